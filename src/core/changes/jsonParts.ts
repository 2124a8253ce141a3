import { message, type Message } from '../base/message';
import { textIn } from '../base/textIn';
import { noteCreated, wasCreated, type Created } from './created';
import type { Draft, Skipped } from './draft';
import {
  addItem,
  EMPTY_JSON,
  hasCommentAt,
  removeAt,
  setMember,
  valueAt,
  withObject,
  type Json,
  type JsonPath,
} from './jsonEdits';
import { hashOf } from './stamp';

/** A member of an object, or an item of a list. The keys in `at` lead to the member or to the list. */
export interface JsonPart {
  kind: 'member' | 'item';
  path: string;
  at: string[];
  value: Json;
  /** The file is not valid without it, so any value will do, and it stays while the file holds anything else. */
  required?: boolean;
  /** Text that tells this entry from another pack's in the same list, also after an edit. */
  mark?: string;
}

export type JsonReceipt = Omit<JsonPart, 'value'> & { hash: string };

/** Each of our entries names the stub or the launcher, also after someone has edited it. */
const CALLS_US = 'memory-bank-keeper';

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;

/** Agents rewrite their settings with the keys in another order, and that is not an edit. */
function hashOfValue(value: Json): string {
  const sorted = (_key: string, inner: unknown): unknown =>
    isObject(inner) && !Array.isArray(inner)
      ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1)))
      : inner;
  return hashOf(JSON.stringify(value, sorted));
}

/** What stands where the part belongs: the member, or each item of the list. */
function occupantsOf(text: string, { kind, at }: JsonPart | JsonReceipt): { at: JsonPath; value: Json }[] {
  const value = valueAt(text, at);
  if (kind === 'member') return value === undefined ? [] : [{ at, value }];
  return Array.isArray(value) ? value.map((item, index) => ({ at: [...at, index], value: item })) : [];
}

const bearsOurMark = ({ mark = CALLS_US }: JsonPart | JsonReceipt, { value }: { value: Json }): boolean =>
  JSON.stringify(value).includes(mark);

function leftAlone({ path, at }: JsonPart | JsonReceipt): Message {
  return message('"{1}" in {0} is not as this tool writes it, so it is left alone.', path, at.join('.'));
}

const notJson = (path: string): Message =>
  message('{0} is not the JSON that is expected there, so it is left alone.', path);

export async function putJsonPart(
  draft: Draft,
  part: JsonPart,
  earlier: JsonReceipt[],
  created: Created,
): Promise<JsonReceipt | undefined> {
  const { value, ...place } = part;
  const { kind, path, at, required } = place;
  const receipt: JsonReceipt = { ...place, hash: hashOfValue(value) };
  const old = earlier.find((each) => each.path === path && each.at.join() === at.join());
  const refuse = (note: Message, cause: Skipped['cause'] = 'other'): JsonReceipt | undefined => {
    draft.skip({ path, cause, note });
    return old;
  };
  const obstacle = await draft.obstacleTo(path);
  if (obstacle) return refuse(obstacle);

  const present = await textIn(draft, path);
  let text = withObject(present ?? EMPTY_JSON);
  const occupants = occupantsOf(text, part);
  // In a file that another pack made, either may be the last to leave.
  if (required && occupants.length > 0) return old ?? (wasCreated(created, path) ? receipt : undefined);
  if (occupants.some((each) => hashOfValue(each.value) === receipt.hash)) return receipt;
  const outdated = occupants.find(
    (each) => hashOfValue(each.value) === old?.hash && !hasCommentAt(text, each.at),
  );
  if (outdated) text = removeAt(text, outdated.at);
  else if (occupants.some((each) => kind === 'member' || bearsOurMark(part, each)))
    return refuse(leftAlone(part), 'edited');

  const after = kind === 'member' ? setMember(text, at, value) : addItem(text, at, value);
  if (after === undefined) return refuse(notJson(path));
  const containers = at.map((_key, depth) => at.slice(0, kind === 'item' ? depth + 1 : depth));
  const made = containers.filter((keys) => valueAt(text, keys) === undefined);
  for (const keys of present === undefined ? [[], ...made] : made) noteCreated(created, path, ...keys);
  await draft.write(path, after);
  return receipt;
}

export async function takeJsonPart(draft: Draft, receipt: JsonReceipt, created: Created): Promise<boolean> {
  const { path, at, required } = receipt;
  if (!(await draft.kindOf(path))) return true;
  let text = (await textIn(draft, path)) ?? 'unreadable';
  const whole = valueAt(withObject(text), []);
  if (!isObject(whole)) {
    draft.note(notJson(path));
    return false;
  }
  if (required && Object.keys(whole).length > 1) return true;
  const occupants = occupantsOf(text, receipt);
  const ours = occupants.find(
    (each) => hashOfValue(each.value) === receipt.hash && !hasCommentAt(text, each.at),
  );
  if (ours) text = removeAt(text, ours.at);
  else if (occupants.some((each) => bearsOurMark(receipt, each))) {
    draft.note(leftAlone(receipt));
    return false;
  }

  const isSpare = (keys: string[]): boolean => {
    const value = valueAt(text, keys);
    const isOurs = wasCreated(created, path, ...keys);
    return isOurs && isObject(value) && Object.keys(value).length === 0 && !hasCommentAt(text, keys);
  };
  for (let depth = at.length; depth > 0; depth--)
    if (isSpare(at.slice(0, depth))) text = removeAt(text, at.slice(0, depth));
  await draft.write(path, isSpare([]) ? undefined : text);
  return true;
}
