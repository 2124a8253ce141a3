// Judges one tool call before it runs. It catches mistakes, and is no sandbox.
import phrases from '../../../templates/guard.json';
import { CONTRACT_FILE, hasExpired, isInScope, parseContract } from '../agents/contract/contract';
import type { Files } from '../base/ports';
import { quotedPath } from '../base/quoting/quotedPath';
import { fillTemplate } from '../base/template';
import { textIn } from '../base/textIn';
import { isCode } from '../project/fileKinds';
import { holdsVerdicts } from '../verdicts/places';
import { judgeSweeps } from './bankLosses';
import { isInBank, judgeBankWrites, type BankMap } from './bankWrites';
import { isKeyFile } from './dangers';
import { judgeGates, since, type GateModes, type Step } from './gates';
import { judgeLedgerWrites } from './ledgerWrites';
import { TIERS, type Ruling, type Write } from './ruling';
import { effectsOf } from './shell';
import { inProject, type Surroundings } from './surroundings';
import { sweepOfFile } from './sweeps';

/** A tool call in no agent's terms. Paths are as the agent gave them. */
export interface ToolCall {
  scripts: string[];
  isPowerShell: boolean;
  writes: Write[];
  reads: string[];
  /** It asks the memory-reader subagent. */
  asksReader: boolean;
  /** It adds to the bank through our own server. */
  records: boolean;
}

export interface Guard {
  files: Files;
  around: Surroundings;
  steps: Step[];
  modes: GateModes & { contract: 'warn' | 'block' };
  now: number;
  /** Only called for a write, since it takes time. Undefined when they cannot be read. `withGit` asks git afresh. */
  findBanks(withGit: boolean): Promise<BankMap | undefined>;
}

export interface Judgement {
  /** Absent when there is nothing to say. */
  ruling?: Ruling;
  /** To add to the session's. */
  steps: Step[];
}

async function judgeContract({ files, modes, now }: Guard, writes: Write[]): Promise<Ruling[]> {
  const contract = parseContract(await textIn(files, CONTRACT_FILE));
  const outside =
    contract &&
    writes.filter(
      ({ path }) => path !== CONTRACT_FILE && path !== 'handoff.md' && !isInScope(contract, path),
    );
  if (contract?.status !== 'active' || !outside || writes.length === 0) return [];
  if (hasExpired(contract, now))
    return [{ tier: 'warn', reason: phrases.expired, once: { key: 'expired', per: 'message' } }];
  return outside.map(({ path }) => ({
    tier: modes.contract,
    reason: fillTemplate(phrases.outOfScope, { file: quotedPath(path) }),
    once: { key: `scope ${path}`, per: 'message' },
  }));
}

/** Build output and logs are no part of the work. */
const isWork = ({ path, byShell, deletes }: Write): boolean =>
  !byShell ||
  (!deletes && isCode(path) && !/\.(?:log|out|tmp|txt)$/.test(path)) ||
  /\.md$|requirements\.txt$/.test(path);

export async function judgeCall(guard: Guard, call: ToolCall): Promise<Judgement> {
  const { files, around, steps, modes } = guard;
  const effects = call.scripts.map((script) => effectsOf(script, around, call.isPowerShell));
  const own = call.writes.flatMap((write) => {
    const path = inProject(write.path, around);
    return path ? [{ ...write, path }] : [];
  });
  const writes = [...own, ...effects.flatMap((each) => each.writes)];
  const reads = [
    ...call.reads.flatMap((path) => inProject(path, around) ?? []),
    ...effects.flatMap((each) => each.reads),
  ];
  const done: Step[] = reads.filter((path) => path.endsWith('.md')).map((path) => ({ kind: 'read', path }));
  if (call.asksReader) done.push({ kind: 'reader' });
  if (call.records) done.push({ kind: 'bankWrite' });

  const rulings = effects.flatMap(({ dangers }) => dangers);
  if (call.reads.some(isKeyFile)) rulings.push({ tier: 'warn', reason: phrases.dangers.keyFile });
  const sweeps = [
    ...effects.flatMap((each) => each.sweeps),
    ...own.filter(({ deletes }) => deletes).map(sweepOfFile),
  ];
  rulings.push(...(await judgeLedgerWrites(files, writes, sweeps)));
  const map =
    writes.length + sweeps.length > 0 &&
    (await guard.findBanks(sweeps.some(({ among }) => among !== undefined)));
  if (map) {
    const others = writes.filter(
      (write) => !isInBank(map, write.path) && !holdsVerdicts(write.path) && isWork(write),
    );
    if (writes.some(({ path }) => isInBank(map, path))) done.push({ kind: 'bankWrite' });
    rulings.push(
      ...(await judgeBankWrites(files, map, writes)),
      ...(await judgeSweeps(files, map, sweeps)),
      ...(await judgeContract(guard, others)),
      ...judgeGates([...steps, ...done], map, others, modes),
    );
  }

  const isRepeat = ({ tier, once }: Ruling): boolean =>
    tier === 'warn' &&
    (once?.per === 'message' ? since(steps, 'message') : steps).some(
      (step) => step.kind === 'warned' && step.key === once?.key,
    );
  const fresh = rulings.filter((ruling) => !isRepeat(ruling));
  const tier = TIERS.find((each) => fresh.some((ruling) => ruling.tier === each));
  const said = fresh.filter((ruling) => ruling.tier === tier);
  const ruling = tier && { tier, reason: [...new Set(said.map(({ reason }) => reason))].join(' ') };
  // A call that is held back has read and written nothing.
  if (tier && tier !== 'warn') return { ruling, steps: [] };
  return {
    ruling,
    steps: [
      ...done,
      ...said.flatMap(({ once }): Step[] => (once ? [{ kind: 'warned', key: once.key }] : [])),
    ],
  };
}
