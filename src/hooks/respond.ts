// Runs on every prompt and tool call, so the parsers are loaded only once there is something to read.
import path from 'node:path';
import { withoutSecrets } from '../core/base/secrets/mask';
import { isCode } from '../core/project/fileKinds';
import { queryOf, subjectOf } from '../core/recall/query/terms';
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
const PROMPT_CHARACTERS = 4000;
const EDITS_KEPT = 50;
const GIVEN_KEPT = 2000;

/** Cline puts these around what the user typed. */
const PROMPT_TAGS = /<\/?(?:user_input|user_message|task|feedback)\b[^<>]{0,100}>/g;

const bankReader = (): Promise<typeof BankReader> => import('./bankReader');

const joined = (...texts: (string | undefined)[]): string | undefined =>
  texts.filter(Boolean).join('\n\n') || undefined;

function budgetWithin(limit: number): number {
  const wanted = Math.floor(Number(process.env.MEMORY_BANK_MAX_CHARS));
  return Math.min(limit, wanted > 0 ? wanted : DEFAULT_CHARACTERS);
}

const hasChanged = (root: string, { stamps, instructions }: BankView): boolean =>
  Object.entries({ ...stamps, ...instructions }).some(([file, stamp]) => writeMarkOf(root, file) !== stamp);

export async function respond(root: string, event: HookEvent, limit: number): Promise<Reply> {
  const known = readSession(root, event.session);
  const isOpening = ['start', 'context', 'prompt', 'unheard'].includes(event.kind);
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
      const { text, given, bank, outset, watch } = await (await bankReader()).greet(root, folder, budget);
      // Faults that the agent has caused since, and has not heard of, stay new.
      session.bank ??= bank;
      session.outset ??= outset;
      session.lacksContext = undefined;
      if (event.kind === 'start' && event.speaks) session.given = [];
      noteGiven(session, given);
      if (event.kind === 'context') return { text, watch: watch.map((file) => path.join(root, file)) };
      if (!event.speaks) return {};
      const notes = await notesOn(root, session, { prompt: event.prompt ?? '' }, folder, budget);
      return { text: text && text + (notes ?? '') };
    }
    case 'prompt':
      if (event.prompt.includes(TAG)) return {};
      hear(session, event.prompt);
      return { text: await notesOn(root, session, event, folder, budget) };
    case 'unheard': {
      if (!session.given) {
        await answer(root, session, { ...event, kind: 'start', speaks: false }, budget);
        session.lacksContext = true;
      }
      const notes = await notesOn(root, session, event, folder, budget);
      session.held = joined(session.held, notes && withoutSecrets(notes));
      return {};
    }
    case 'compaction':
      session.lacksContext = true;
      session.given = [];
      return {};
    case 'tool': {
      const written = filesWrittenBy(event.tool, event.input).map((file) =>
        projectPathOf(root, path.resolve(root, folder, file)),
      );
      const text = joined(await afterTool(root, session, written, folder, budget), session.held);
      session.held = undefined;
      return { text };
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

function noteGiven(session: Session, keys: string[]): void {
  session.given = [...new Set([...(session.given ?? []), ...keys])].slice(-GIVEN_KEPT);
}

/** The sections that a prompt is about. One without a subject, such as "Go on", reads nothing. */
async function notesOn(
  root: string,
  session: Session,
  { prompt, hasBank }: { prompt: string; hasBank?: boolean },
  folder: string,
  budget: number,
): Promise<string | undefined> {
  const wanted = process.env.MEMORY_BANK_PROMPT_CHARS ?? '';
  const size = Math.min(budget, /^\d+$/.test(wanted) ? Number(wanted) : PROMPT_CHARACTERS);
  const lacksBank = session.bank && session.bank.folder === undefined && !hasChanged(root, session.bank);
  if (size === 0 || lacksBank) return undefined;
  const query = queryOf(prompt.replace(PROMPT_TAGS, ' '));
  if (subjectOf(query).length === 0) return undefined;
  const { greet, recall } = await bankReader();
  if (hasBank && !session.given) noteGiven(session, (await greet(root, folder, budget)).given);
  const { text, keys } = await recall(root, folder, query, session.given ?? [], size);
  noteGiven(session, keys);
  return text;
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
  const { text, given } = await (await bankReader()).greet(root, folder, budget);
  noteGiven(session, given);
  return text;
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
  return joined(reminder, touched);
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
