// Some agents take all hooks from one file. Git cannot merge two packs' entries there, since they go to one place.
import { isDeepStrictEqual as isSame } from 'node:util';
import { MCP_SERVER, STUB } from '../../agents/stub';
import {
  addItem,
  commentsIn,
  hasCommentAt,
  removeAt,
  repeatsKey,
  setMember,
  valueAt,
  withObject,
  type Json,
  type JsonPath,
} from '../../changes/jsonEdits';
import type { Versions } from '../../merge/pieces';

export const SHARED_SETTINGS = [
  '.claude/settings.json',
  '.codex/hooks.json',
  '.cursor/hooks.json',
  '.gemini/settings.json',
];

const SERVER = ['mcpServers', MCP_SERVER];

interface Entry {
  /** The same in each version of the file, also after an edit. */
  id: string;
  at: JsonPath;
  value: Json;
}

function entriesIn(text: string): Entry[] {
  const hooks = Object.entries(valueAt(text, ['hooks']) ?? {}).flatMap(([event, list]) =>
    (Array.isArray(list) ? (list as Json[]) : []).map((value, place) => ({
      at: ['hooks', event, place],
      value,
    })),
  );
  return [...hooks, { at: SERVER, value: valueAt(text, SERVER) ?? null }].flatMap(({ at, value }) => {
    const source = JSON.stringify(value);
    return source.includes(STUB) ? { id: `${at[1]} ${/hook \w+ [\w-]+/.exec(source)?.[0]}`, at, value } : [];
  });
}

/** Takes along each list or object that this empties, unless `other` has it. */
function without(text: string, { at }: Entry, other: string): string {
  let rest = removeAt(text, at);
  for (let keys = at.slice(0, -1); keys.length > 0; keys = keys.slice(0, -1)) {
    const isEmpty = Object.keys(valueAt(rest, keys) ?? {}).length === 0 && !hasCommentAt(rest, keys);
    if (isEmpty && valueAt(other, keys) === undefined) rest = removeAt(rest, keys);
  }
  return rest;
}

/** All that is not an entry of ours. An empty list of hooks is as good as none. */
function usersPartOf(text: string): unknown {
  const rest = entriesIn(text).reduceRight((each, { at }) => removeAt(each, at), text);
  const { hooks, mcpServers, ...others } = valueAt(rest, []) as Record<string, Json>;
  const filled = (group?: Json): unknown =>
    Object.entries(group ?? {}).filter(([, value]) => !isSame(value, []));
  return [others, filled(hooks), filled(mcpServers), commentsIn(text)];
}

/** The taker's text with what the giver did to our entries. */
function withChanges(base: string, taker: string, giver: string): string | undefined {
  const all = [base, taker, giver].map(entriesIn);
  if (all.some((entries) => new Set(entries.map(({ id }) => id)).size < entries.length)) return undefined;
  let text: string | undefined = taker;
  for (const id of new Set(all.flat().map((entry) => entry.id))) {
    const [old, own, given]: (Entry | undefined)[] = [base, text, giver].map((each) =>
      entriesIn(each).find((entry) => entry.id === id),
    );
    if (isSame(given?.value, old?.value) || isSame(given?.value, own?.value)) continue;
    if (!isSame(own?.value, old?.value) || (own && hasCommentAt(text, own.at))) return undefined;
    if (own) text = without(text, own, giver);
    if (given)
      text = (given.at === SERVER ? setMember : addItem)(text, given.at.slice(0, 2).map(String), given.value);
    if (text === undefined) return undefined;
  }
  return text;
}

/** Undefined where both sides changed one entry, or each changed something of the user's. */
export function mergeSettings(texts: Versions<string>): string | undefined {
  const [base = '', ours = '', theirs = ''] = [texts.base, texts.ours, texts.theirs].map((text) =>
    withObject(text.replace(/^\uFEFF/, '')),
  );
  // A key stands twice where both sides added it, and git merged one of them without a conflict.
  if ([base, ours, theirs].some((text) => valueAt(text, []) === undefined || repeatsKey(text)))
    return undefined;
  const [was, own, other] = [base, ours, theirs].map(usersPartOf);
  const merged =
    isSame(other, was) || isSame(other, own)
      ? withChanges(base, ours, theirs)
      : isSame(own, was)
        ? withChanges(base, theirs, ours)
        : undefined;
  return merged && (texts.ours.startsWith('\uFEFF') ? '\uFEFF' : '') + merged;
}
