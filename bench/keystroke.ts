// Types into one page and checks again, as the editor does. Prints the median times as JSON.
import fs from 'node:fs';
import path from 'node:path';
import MarkdownIt from 'markdown-it';
import { checkProject } from '../src/core/check/check';
import { openProject } from '../src/node/project';

const KEYSTROKES = 200;

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;

async function timed(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

async function measure(root: string, page: string): Promise<void> {
  const file = path.join(root, page);
  let text = fs.readFileSync(file, 'utf8');
  const buffers = { textOf: (asked: string) => (asked === file ? text : undefined), edit: async () => {} };
  const project = openProject(root, { buffers });
  await checkProject(project);
  let deferred = 0;
  const parser = new MarkdownIt({ html: true });
  const caret = text.indexOf('\n\n', text.length / 2);
  const [checks, parses]: [number[], number[]] = [[], []];
  for (let typed = 0; typed < KEYSTROKES; typed += 1) {
    text = text.slice(0, caret + typed) + ' and so on'.charAt(typed % 10) + text.slice(caret + typed);
    checks.push(await timed(async () => (await project.withoutGit(checkProject)) ?? (deferred += 1)));
    parses.push(await timed(() => parser.parse(text, {})));
  }
  console.log(JSON.stringify({ check: median(checks), parse: median(parses), deferred }));
}

void measure(process.argv[2] ?? '.', process.argv[3] ?? '');
