// npm run bench:merge -- REPOSITORY… [--skip PAIRS] [--keep FOLDER]
// Replays the conflicts that git leaves in these repositories' banks. With --keep, each result is saved for reading.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { mergePage } from '../../src/core/merge/merge';
import { casesIn, type Case } from './cases';
import { faultsOf, lostLines } from './faults';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { keep: { type: 'string' }, skip: { type: 'string', default: '0' } },
});
if (positionals.length === 0) throw new Error('Name the repositories.');

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'mb-merge-'));
const cases = positionals.flatMap((folder) => casesIn(folder, folder, scratch, Number(values.skip)));
fs.rmSync(scratch, { recursive: true });

const outcomes = cases.map((each, at) => {
  const { text, conflicts } = mergePage(each, each);
  const faults = conflicts > 0 ? lostLines(each, text) : faultsOf(each, text);
  for (const fault of faults) console.log(`${each.name}: ${fault.slice(0, 160)}`);
  if (values.keep) {
    const folder = path.join(values.keep, `${at}-${each.source}-${conflicts > 0 ? 'left' : 'settled'}`);
    fs.mkdirSync(folder, { recursive: true });
    for (const [name, content] of Object.entries({ ...each, result: text }))
      fs.writeFileSync(path.join(folder, name), content);
  }
  return { source: each.source, isSettled: conflicts === 0, isWrong: faults.length > 0 };
});

console.log('source\tconflicts\tsettled\twrong');
for (const source of ['merge', 'pair', 'overlapping'] satisfies Case['source'][]) {
  const all = outcomes.filter((outcome) => outcome.source === source);
  const counts = [all, all.filter(({ isSettled }) => isSettled), all.filter(({ isWrong }) => isWrong)];
  console.log([source, ...counts.map(({ length }) => length)].join('\t'));
}
process.exitCode = Number(outcomes.some(({ isWrong }) => isWrong));
