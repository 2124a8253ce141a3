import { lines, Repository, type FileSet } from './repository';

export const PAGE = 'memory-bank/techContext.md';
export const LISTEN = 'server.listen(8080, onReady);';

/** A bank with one false statement, and so many others that code cannot settle. */
export const portProject = (others: number, files: FileSet = {}) =>
  new Repository({
    'src/server.ts': lines('const server = createServer();', LISTEN),
    'memory-bank/projectbrief.md': '# Brief\n',
    [PAGE]: lines(
      '# Tech',
      '',
      '- The kettle listens on port 3000.',
      ...Array.from(
        { length: others },
        (_, at) => `- Floor ${at + 1} likes its tea brewed for ${at + 3} minutes.`,
      ),
    ),
    ...files,
  });

export const idsIn = (brief: string) => [...brief.matchAll(/^\s*\[([\da-f]{10})\] /gm)].map(([, id]) => id);

/** An agent's answer to a brief on that bank. */
export function answerTo(brief: string, quote = LISTEN) {
  const port = /\[(\w+)\] The kettle listens/.exec(brief)?.[1];
  const wrong = { verdict: 'wrong', why: 'The port is 8080.', evidence: [{ path: 'src/server.ts', quote }] };
  return JSON.stringify({
    verdicts: idsIn(brief).map((id) => ({ id, ...(id === port ? wrong : { verdict: 'skip' }) })),
  });
}
