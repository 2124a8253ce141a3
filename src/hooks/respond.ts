// Runs on every prompt and tool call, so the parsers are loaded only once there is something to read.
import path from 'node:path';
import { isCode } from '../core/project/fileKinds';
import { readPrompt } from '../core/session/announcements';
import { reminderOf, TAG } from '../core/session/reminder';
import { isOutside, projectPathOf } from '../node/files/root';
import { changedAt, changedFiles } from '../node/session/changedFiles';
import {
  isFirstTime,
  newSession,
  readSession,
  writeMarkOf,
  writeSession,
  type BankView,
  type Session,
} from '../node/session/state';
import type * as BankReader from './bankReader';
import { isSet, type HookEvent, type Reply } from './event';
import { filesWrittenBy } from './tools';

const DEFAULT_CHARACTERS = 12_000;
const EDITS_KEPT = 50;

const bankReader = (): Promise<typeof BankReader> => import('./bankReader');

function budgetWithin(limit: number): number {
  const wanted = Math.floor(Number(process.env.MEMORY_BANK_MAX_CHARS));
  return Math.min(limit, wanted > 0 ? wanted : DEFAULT_CHARACTERS);
}

const hasChanged = (root: string, { stamps, instructions }: BankView): boolean =>
  Object.entries({ ...stamps, ...instructions }).some(([file, stamp]) => writeMarkOf(root, file) !== stamp);

export async function respond(root: string, event: HookEvent, limit: number): Promise<Reply> {
  const known = readSession(root, event.session);
  const isOpening = ['start', 'context', 'prompt'].includes(event.kind);
  const session = known ?? newSession(isOpening ? Date.now() : 0);
  const before = JSON.stringify(known);
  const reply = await answer(root, session, event, budgetWithin(limit));
  // A reminder that could not be remembered is not given, or it would come again and again.
  if (JSON.stringify(session) !== before) writeSession(root, event.session, session);
  return reply;
}

async function answer(root: string, session: Session, event: HookEvent, budget: number): Promise<Reply> {
  const folder = event.folder ? projectPathOf(root, event.folder) : '';
  switch (event.kind) {
    case 'start':
    case 'context': {
      const { text, bank, outset, watch } = await (await bankReader()).greet(root, folder, budget);
      // Faults that the agent has caused since, and has not heard of, stay new.
      session.bank ??= bank;
      session.outset ??= outset;
      session.lacksContext = undefined;
      if (event.kind === 'context') return { text, watch: watch.map((file) => path.join(root, file)) };
      return event.speaks ? { text } : {};
    }
    case 'prompt':
      if (!event.prompt.includes(TAG)) hear(session, event.prompt);
      return {};
    case 'compaction':
      session.lacksContext = true;
      return {};
    case 'tool': {
      const written = filesWrittenBy(event.tool, event.input).map((file) =>
        projectPathOf(root, path.resolve(root, folder, file)),
      );
      return { text: await afterTool(root, session, written, folder, budget) };
    }
    case 'stop':
      return { text: await atStop(root, session) };
  }
}

function hear(session: Session, prompt: string): void {
  const { announcements, escapes } = readPrompt(prompt);
  session.escapes = [...new Set([...session.escapes, ...escapes])];
  session.statements = [...new Set([...session.statements, ...announcements])];
  if (announcements.length > 0) session.statedAt = Date.now();
}

async function afterTool(
  root: string,
  session: Session,
  written: string[],
  folder: string,
  budget: number,
): Promise<string | undefined> {
  const code = written.filter((file) => !isOutside(file) && isCode(file));
  session.edited = [...new Set([...session.edited, ...code])].slice(-EDITS_KEPT);
  let feedback: string | undefined;
  if (!session.bank || hasChanged(root, session.bank)) {
    const review = await (await bankReader()).review(root, written, session.bank);
    ({ bank: session.bank, feedback } = review);
    session.outset ??= review.outset;
  }
  if (feedback || !session.lacksContext) return feedback;
  session.lacksContext = undefined;
  return (await (await bankReader()).greet(root, folder, budget)).text;
}

/** The files that were changed after a time. */
type ChangesAfter = (time: number) => Promise<string[]>;

async function atStop(root: string, session: Session): Promise<string | undefined> {
  if (isSet('MEMORY_BANK_DISABLED')) return undefined;
  const hasNoBank = session.bank?.folder === undefined;
  if (!session.bank || (hasNoBank && hasChanged(root, session.bank)))
    session.bank = await (await bankReader()).look(root);
  const { bank, edited, escapes } = session;
  const hasPages = bank.folder !== undefined || Object.keys(bank.instructions ?? {}).length > 0;
  if (escapes.includes(hasPages ? 'reviewed' : 'skipInit')) return undefined;

  const answers = new Map<number, string[]>();
  const changesAfter: ChangesAfter = async (time) => {
    const files =
      answers.get(time) ??
      (await changedFiles(root, time)) ??
      edited.filter((file) => changedAt(root, file) > time);
    answers.set(time, files);
    return files;
  };
  const touched = hasPages ? await nameTouched(root, session, changesAfter) : undefined;
  // A project that has only instruction files is not urged to get a bank.
  const reminder =
    hasPages && bank.folder === undefined ? undefined : await remind(root, session, bank, changesAfter);
  return [reminder, touched].filter(Boolean).join('\n\n') || undefined;
}

/** The bank is read only if code has changed since the last time. */
async function nameTouched(
  root: string,
  session: Session,
  changesAfter: ChangesAfter,
): Promise<string | undefined> {
  const now = Date.now();
  session.comparedAt ??= session.since;
  const changed = await changesAfter(session.comparedAt);
  if (!changed.some(isCode)) return undefined;
  const { text, told, outset } = await (await bankReader()).compare(root, changed, session);
  Object.assign(session, { told, outset, comparedAt: now });
  return text;
}

async function remind(
  root: string,
  session: Session,
  bank: BankView,
  changesAfter: ChangesAfter,
): Promise<string | undefined> {
  const { since, statedAt = 0, reminded } = session;
  const pages = Object.keys(bank.stamps).filter((file) => file.endsWith('.md'));
  const touchedAt = Math.max(0, ...pages.map((file) => changedAt(root, file)));
  const announcements = touchedAt > statedAt || reminded.includes('statement') ? [] : session.statements;
  session.statements = [];
  let code: string[] = [];
  if (since > 0 && touchedAt > since) {
    Object.assign(session, { since: Date.now(), edited: [] });
  } else if (!reminded.includes('code')) {
    const changed = await changesAfter(since);
    // Without a known start, any uncommitted change to the bank may be the record of this work.
    if (!changed.some((file) => pages.includes(file))) code = changed.filter(isCode);
  }
  if (code.length + announcements.length === 0) return undefined;
  if (code.length > 0) reminded.push('code');
  if (announcements.length > 0) reminded.push('statement');
  if (bank.folder === undefined && !isFirstTime(root, 'no-bank')) return undefined;
  return reminderOf({ ...bank, code, announcements });
}
