import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import manifestTexts from '../../package.nls.json';
import { translatableTexts } from '../support/messages';

const root = path.join(__dirname, '../..');
const read = (file: string) => fs.readFileSync(path.join(root, file), 'utf8');

const found = (text: string, pattern: RegExp) =>
  [...text.matchAll(pattern)].map(([, words]) => words.replace(/\s+/g, ' '));

/** A guide sets the title of a command in italics, and any other words of the editor in bold. */
const titlesIn = (text: string) => found(text, /(?<=\s)_([^_]+)_/g);
const labelsIn = (text: string) => found(text.replace(/^\*\*Goal: .*/m, ''), /\*\*([^*]+)\*\*/g);

describe("the editor's words in a guide", () => {
  const titles = Object.entries(manifestTexts).flatMap(([key, text]) =>
    key.startsWith('command.') ? text : [],
  );
  let texts: Set<string>;
  before(() => (texts = new Set([...Object.values(manifestTexts), ...translatableTexts()])));

  const isText = (words: string) => texts.has(words) || texts.has(words.replace(/\d+/, '{0}'));
  /** The first row of the view is a sentence and then its step. */
  const isShown = (label: string) => label.split(/(?<=\.) /).every(isText);

  for (const name of fs.readdirSync(path.join(root, 'docs/guides'))) {
    const prose = read(`docs/guides/${name}`).replace(/^```[^]*?^```/gm, '');

    it(`exist, in ${name}`, () => {
      assert.ok(titlesIn(prose).length > 0);
      assert.deepEqual(
        [
          ...titlesIn(prose).filter((title) => !titles.includes(title)),
          ...labelsIn(prose).filter((label) => !isShown(label)),
        ],
        [],
      );
    });

    it(`have a walk with each numbered step, in ${name}`, () => {
      const walk = read(`test/editor/walk/guides/${path.basename(name, '.md')}.test.ts`);
      assert.deepEqual(found(walk, /\bit\(['"](\d+)\. /g), found(prose, /^(\d+)\. /gm));
    });
  }
});
