// Types into one page and checks again, as the editor does. Prints the median times and the git calls as JSON.
import MarkdownIt from 'markdown-it';
import { checkProject } from '../src/core/check/check';
import { Project } from '../src/core/project/project';
import { openProject } from '../src/node/project';

const KEYSTROKES = 200;

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;

async function timed(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

async function measure(root: string, page: string): Promise<void> {
  const { workspace } = openProject(root);
  const saved = await workspace.files.read(page);
  if (saved.kind !== 'text') throw new Error(`${page} cannot be read.`);
  let { text } = saved;
  let gitCalls = 0;
  const project = new Project({
    ...workspace,
    files: {
      ...workspace.files,
      read: async (path) => (path === page ? { kind: 'text', text } : workspace.files.read(path)),
    },
    git: {
      async run(...call) {
        gitCalls += 1;
        return workspace.git?.run(...call);
      },
    },
  });
  await checkProject(project);
  gitCalls = 0;
  const parser = new MarkdownIt({ html: true });
  const caret = text.indexOf('\n\n', text.length / 2);
  const [checks, parses]: [number[], number[]] = [[], []];
  for (let typed = 0; typed < KEYSTROKES; typed += 1) {
    text = text.slice(0, caret + typed) + ' and so on'.charAt(typed % 10) + text.slice(caret + typed);
    checks.push(await timed(() => checkProject(project)));
    parses.push(await timed(() => parser.parse(text, {})));
  }
  console.log(JSON.stringify({ check: median(checks), parse: median(parses), gitCalls }));
}

void measure(process.argv[2] ?? '.', process.argv[3] ?? '');
