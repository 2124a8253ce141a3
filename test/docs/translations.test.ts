import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { translatableTexts } from '../support/messages';

const read = (file: string) => fs.readFileSync(path.join(__dirname, '../..', file), 'utf8');
const textsIn = (file: string): Record<string, string> => JSON.parse(read(file));

/** What a translation must carry over: its slots and its commands. */
const fixedPartsOf = (text: string) => [...new Set(text.match(/\{\d+\}|\(command:[^)]*\)/g))].sort();

function assertComplete(english: Record<string, string>, translated: Record<string, string>) {
  const lacking = (a: object, b: object) => Object.keys(a).filter((key) => !(key in b));
  assert.deepEqual(
    { missing: lacking(english, translated), unused: lacking(translated, english) },
    { missing: [], unused: [] },
  );
  for (const [key, text] of Object.entries(english)) {
    assert.deepEqual(fixedPartsOf(translated[key]), fixedPartsOf(text), key);
    if (/[a-z]{4}/.test(text)) assert.notEqual(translated[key], text);
  }
}

describe('translations', () => {
  const manifest = JSON.parse(read('package.json'));

  it('cover each text of the manifest', () => {
    const shown =
      /"(?:title|name|label|category|description|markdownDescription|contents|altText)":"([^"]*)"/g;
    const texts = [...JSON.stringify([manifest.contributes, manifest.capabilities]).matchAll(shown)].map(
      ([, text]) => text,
    );
    assert.deepEqual(
      texts.filter((text) => !/^%[\w.]+%$/.test(text)),
      [],
    );
    const used = new Set(read('package.json').match(/(?<="%)[\w.]+(?=%")/g));
    assert.deepEqual([...used].sort(), Object.keys(textsIn('package.nls.json')).sort());
  });

  for (const language of ['ja', 'zh-cn']) {
    it(`are complete for ${language}`, () => {
      assertComplete(textsIn('package.nls.json'), textsIn(`package.nls.${language}.json`));
      assertComplete(
        Object.fromEntries(translatableTexts().map((text) => [text, text])),
        textsIn(`l10n/bundle.l10n.${language}.json`),
      );
    });
  }
});
