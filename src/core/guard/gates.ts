// The gates of memory-bank-skill that depend on what a session has done so far.
import phrases from '../../../templates/guard.json';
import { quotedPath } from '../base/quoting/quotedPath';
import { fillTemplate } from '../base/template';
import { isSourceFile } from '../project/fileKinds';
import type { BankMap } from './bankWrites';
import { riskOf } from './risk';
import type { Ruling, Write } from './ruling';

const READS_KEPT = 5;
const ANCHORS = 5;

export type GateMode = 'off' | 'warn' | 'block';

export interface GateModes {
  readFirst: GateMode;
  docFirst: GateMode;
}

/** One thing that happened in a session. A list of them is all the state that the guard has. */
export type Step =
  | { kind: 'message' | 'reader' | 'bankWrite' }
  | { kind: 'read'; path: string }
  | { kind: 'compaction'; anchors: string[] }
  | { kind: 'warned'; key: string }
  | { kind: 'bank'; map: BankMap }
  /** A warning that the agent can only be given after the call. */
  | { kind: 'held'; text: string }
  | { kind: 'delivered' };

export const since = (steps: Step[], kind: Step['kind']): Step[] =>
  steps.slice(steps.findLastIndex((step) => step.kind === kind) + 1);

const hasRead = (steps: Step[], path: string): boolean =>
  steps.some((step) => step.kind === 'reader' || (step.kind === 'read' && step.path === path));

/** What must be read again after a compaction: the main pages, and the last that the work rested on. */
export function anchorsOf(steps: Step[], { pages, active, patterns }: BankMap): string[] {
  const read = steps.flatMap((step) =>
    step.kind === 'read' &&
    pages.includes(step.path) &&
    /\/(?:requirements|design)\/|progress\.md$/i.test(step.path)
      ? [step.path]
      : [],
  );
  return [
    ...new Set([active, patterns, ...read.slice(-READS_KEPT).reverse()].flatMap((path) => path ?? [])),
  ].slice(0, ANCHORS);
}

function recovery(steps: Step[], { pages }: BankMap, writes: Write[]): Ruling[] {
  const anchors = steps.findLast((step) => step.kind === 'compaction')?.anchors ?? [];
  const unread = anchors.filter((path) => pages.includes(path) && !hasRead(since(steps, 'compaction'), path));
  if (unread.length === 0 || riskOf(writes) === 'low') return [];
  return [
    { tier: 'block', reason: fillTemplate(phrases.recovery, { files: unread.map(quotedPath).join(', ') }) },
  ];
}

function readFirst(steps: Step[], { patterns }: BankMap, writes: Write[], mode: GateMode): Ruling[] {
  const risk = riskOf(writes);
  if (mode === 'off' || risk === 'low' || !patterns || hasRead(since(steps, 'compaction'), patterns))
    return [];
  const reason = fillTemplate(phrases.readFirst, { file: quotedPath(patterns) });
  return [
    mode === 'block' && risk === 'high'
      ? { tier: 'block', reason }
      : { tier: 'warn', reason, once: { key: 'read', per: 'message' } },
  ];
}

function docFirst(steps: Step[], { folders: [folder] }: BankMap, writes: Write[], mode: GateMode): Ruling[] {
  if (mode === 'off' || !writes.some(({ path }) => isSourceFile(path))) return [];
  if (folder === undefined)
    return [{ tier: 'warn', reason: phrases.noBank, once: { key: 'init', per: 'session' } }];
  if (since(steps, 'message').some(({ kind }) => kind === 'bankWrite')) return [];
  const reason = fillTemplate(phrases.docFirst[mode], { folder: quotedPath(`${folder || '.'}/`) });
  return [
    mode === 'block'
      ? { tier: 'block', reason }
      : { tier: 'warn', reason, once: { key: 'doc', per: 'message' } },
  ];
}

/** `writes` are those outside the bank. */
export function judgeGates(steps: Step[], map: BankMap, writes: Write[], modes: GateModes): Ruling[] {
  return [
    ...recovery(steps, map, writes),
    ...readFirst(steps, map, writes, modes.readFirst),
    ...docFirst(steps, map, writes, modes.docFirst),
  ];
}
