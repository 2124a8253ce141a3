// Made-up verdicts on a project's statements. They cite its real lines, and are recorded as an agent's are.
import fs from 'node:fs';
import path from 'node:path';
import { runOnce } from './timing.mjs';

/** As in a batch, so that the ledger has as many files as a real one. */
const AT_ONCE = 60;
/** Steps through the files in an order that has nothing to do with the pages'. */
const STRIDE = 7919;

/** Of twenty verdicts. Each row is given a line of code, a second one from another file, and a name that is absent. */
const MIX = [
  [9, (line) => ({ verdict: 'holds', evidence: [line] })],
  [3, (line, other) => ({ verdict: 'holds', evidence: [line, other] })],
  [2, (line) => ({ verdict: 'holds', evidence: [{ path: line.path }] })],
  [
    1,
    (line) => ({ verdict: 'wrong', why: 'It is not so.', replacement: 'It is otherwise.', evidence: [line] }),
  ],
  [1, (_line, _other, absent) => ({ verdict: 'unsupported', why: 'There is none.', evidence: [{ absent }] })],
  [1, (_line, _other, absent) => ({ verdict: 'open', evidence: [{ absent }] })],
  [3, () => ({ verdict: 'skip' })],
].flatMap(([share, verdictOf]) => Array(share).fill(verdictOf));

const ABSENT = [
  'Retry',
  'Cache',
  'Audit',
  'Export',
  'Session',
  'Webhook',
  'Limit',
  'Queue',
  'Search',
  'Theme',
];
const absentName = (at) => `${ABSENT[at % ABSENT.length]}${ABSENT[(at % 7) + 1]}Planner${at}`;

function lineOf(cwd, sources, at) {
  const file = sources[(at * STRIDE) % sources.length];
  const lines = fs
    .readFileSync(path.join(cwd, file), 'utf8')
    .split(/\r?\n/)
    .map((line) => line.trim())
    .filter((line) => /^\w.{20,120}$/.test(line));
  return { path: file, quote: lines[at % lines.length] };
}

/** Records up to `wanted`, and says how many it did. `sources` are the files to cite. */
export function recordVerdicts(cli, cwd, sources, wanted) {
  const verify = (args, input) =>
    JSON.parse(runOnce({ args: [cli, 'verify', '--format', 'json', ...args], cwd, input }).stdout);
  const ids = [...new Set(verify([]).due.map(({ id }) => id))];
  let [sent, recorded] = [0, 0];
  while (recorded < wanted && sent < ids.length) {
    const verdicts = ids.slice(sent, sent + Math.min(AT_ONCE, wanted - recorded)).map((id, place) => {
      const at = sent + place;
      const [line, other] = [at, at + ids.length].map((each) => lineOf(cwd, sources, each));
      return { id, ...MIX[at % MIX.length](line, other, absentName(at)) };
    });
    sent += verdicts.length;
    recorded += verify(['--record', '-'], JSON.stringify({ verdicts })).recorded;
  }
  return recorded;
}
