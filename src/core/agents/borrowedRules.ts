// Cline's older engine also reads Cursor's rules, so with a rule of its own it would get ours twice.
import { applyEdits } from '../base/edits';
import type { Draft } from '../changes/draft';
import { removeBlock } from '../changes/managedBlock';
import type { Agent } from './agent';
import { rulesFoundBy } from './loading';
import { headerEdit } from './ruleHeader';

/** Each header that we may have put above the block of a file that we made. */
export function headersOf(all: Agent[], path: string): string[] {
  const plain = all.flatMap(({ places }) => places).filter((place) => place.path === path);
  const skips = all.flatMap((agent) => agent.headerToSkip?.(path) ?? []);
  return plain.flatMap(({ header }) =>
    header === undefined
      ? []
      : [header, ...skips.map((skip) => applyEdits(header, [headerEdit(header, skip)]))],
  );
}

export const textAroundBlock = (text: string): string =>
  applyEdits(text, removeBlock(text).edits).replace(/\r\n?/g, '\n');

/** Has an agent that is served pass over our rules for other agents. A file with text of the user's stays in reach. */
export async function skipBorrowedRules(draft: Draft, agent: Agent, all: Agent[]): Promise<void> {
  for (const { path, text, unsure, idle } of await rulesFoundBy(draft, agent)) {
    const skip = unsure && !idle ? agent.headerToSkip?.(path) : undefined;
    if (skip && headersOf(all, path).includes(textAroundBlock(text)))
      await draft.write(path, applyEdits(text, [headerEdit(text, skip)]));
  }
}
