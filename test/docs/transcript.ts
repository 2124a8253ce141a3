import assert from 'node:assert/strict';
import { parseDocument } from '../../src/core/markdown/parse';

/** A command after `$ `, with what is shown below it. */
export interface Command {
  kind: 'command';
  line: string;
  output: string[];
  /** 0, unless `echo $?` follows. */
  status: number;
}

/** A line after `# `: what somebody does between two commands. */
export interface Event {
  kind: 'event';
  line: string;
}

const ASKS_STATUS = 'echo $?';

function stepsInBlock(text: string): (Command | Event)[] {
  const steps: (Command | Event)[] = [];
  for (const part of text.trimEnd().split(/\r?\n(?=[$#] )/)) {
    const [first, ...output] = part.split(/\r?\n/);
    const line = first.slice(2);
    const last = steps.at(-1);
    if (first.startsWith('$ ') && line !== ASKS_STATUS) {
      steps.push({ kind: 'command', line, output, status: 0 });
    } else if (line === ASKS_STATUS && last?.kind === 'command') {
      last.status = Number(output.join());
    } else {
      assert.ok(first.startsWith('# ') && output.length === 0, `No command prints this: ${part}`);
      steps.push({ kind: 'event', line });
    }
  }
  return steps;
}

/** What the page's `console` blocks show, in order. */
export const stepsIn = (page: string) =>
  parseDocument(page)
    .blocks.filter(({ language }) => language === 'console')
    .flatMap(({ text }) => stepsInBlock(text));

/** The commands that the page shows anywhere else: in a sentence, a table or another kind of block. */
export function mentionedCommands(page: string): string[] {
  const { text, blocks } = parseDocument(page);
  return blocks
    .filter(({ language }) => language !== 'console')
    .flatMap((block) =>
      block.kind === 'code'
        ? block.text.split('\n').map((line) => line.replace(/ +#.*/, '').trim())
        : block.spans.filter(({ kind }) => kind === 'code').map(({ start, end }) => text.slice(start, end)),
    )
    .filter((code) => /^(\$ |(mb|memory-bank-keeper|git|node|np[mx]) )/.test(code));
}

export const wordsOf = (line: string) =>
  [...line.matchAll(/"([^"]*)"|\S+/g)].map(([word, quoted]) => quoted ?? word);

const withoutIdsAndDates = (text: string) =>
  text.replace(/\b\d{4}-\d\d-\d\d\b/g, 'DATE').replace(/\b[\da-f]{7,}\b/g, 'ID');

/** A line of "…" stands for any lines, and "…" within a line for any text. Ids and dates may differ. */
export function fits(shown: string[], printed: string): boolean {
  const literal = (text: string) => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
  const patterns = shown.map((line) =>
    line === '…' ? '(?:.*\n)*' : `${withoutIdsAndDates(line).split('…').map(literal).join('.*')}\n`,
  );
  return new RegExp(`^${patterns.join('')}$`).test(`${withoutIdsAndDates(printed).trimEnd()}\n`);
}
