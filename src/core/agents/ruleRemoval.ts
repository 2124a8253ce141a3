import { isInside } from '../base/paths';
import type { Files } from '../base/ports';
import { textIn } from '../base/textIn';
import { takeBlock } from '../changes/blockInFile';
import type { Draft } from '../changes/draft';
import { findBlock } from '../changes/managedBlock';
import type { Agent } from './agent';
import { headersOf, textAroundBlock } from './borrowedRules';
import { isInForce, rulesFoundBy, type FoundRule } from './loading';
import { ruleFilesIn } from './ruleFiles';

/** It holds our instructions, as they were written or edited since. A block that only imports a file does not. */
export function isOurRule(text: string): boolean {
  if (!text.includes('memory-bank:')) return false;
  const block = findBlock(text);
  if (!('range' in block)) return block.state === 'broken';
  return !/^[^>]*>\s*@\S+\s*<[^<]*$/.test(text.slice(block.range.start, block.range.end));
}

/** Takes our block out, and deletes a file of ours that holds nothing else and that no link stands for. */
export async function removeRule(draft: Draft, all: Agent[], path: string): Promise<void> {
  const places = all.flatMap((agent) => agent.places);
  const names = new Set([
    path,
    ...[...places, ...all.flatMap(({ sources }) => sources)].map((each) => each.path),
  ]);
  const isLinked = [...names].filter((name) => draft.realPath(name) === draft.realPath(path)).length > 1;
  const rest = textAroundBlock((await textIn(draft, path)) ?? '');
  await takeBlock(draft, path, !isLinked && headersOf(all, path).includes(rest) ? rest : undefined);
}

/** A file that several agents read belongs to those that we write it for. */
function ownsRule(agent: Agent, all: Agent[], path: string): boolean {
  const writesTo = ({ places }: Agent): boolean => places.some((place) => place.path === path);
  return all.some(writesTo)
    ? writesTo(agent)
    : agent.sources.some((source) => !source.unsure && isInside(source.path, path));
}

/** Our rules that are written for this agent, whether or not they are switched on. */
export async function ownRulesOf(files: Files, agent: Agent, all: Agent[]): Promise<FoundRule[]> {
  return (await rulesFoundBy(files, agent)).filter(
    ({ path, text }) => isOurRule(text) && ownsRule(agent, all, path),
  );
}

/** Takes back the chosen agents' rules, except where a file is also the own rule of one that stays. */
export async function planRuleRemoval(
  draft: Draft,
  chosen: Agent[],
  staying: Agent[],
  all: Agent[],
): Promise<void> {
  const needed = (await Promise.all(staying.map((agent) => ownRulesOf(draft, agent, all))))
    .flat()
    .filter(isInForce)
    .map(({ path }) => draft.realPath(path));
  for (const agent of chosen) {
    for (const path of await ruleFilesIn(draft, [agent]))
      if (
        (chosen.length === all.length || ownsRule(agent, all, path)) &&
        !needed.includes(draft.realPath(path))
      )
        await removeRule(draft, all, path);
  }
  // An import of ours goes with the instructions that it brought.
  for (const { path, imports } of chosen.length > 0 ? all.flatMap(({ places }) => places) : []) {
    if (!imports || isOurRule((await textIn(draft, imports)) ?? '')) continue;
    if (!isOurRule((await textIn(draft, path)) ?? '')) await removeRule(draft, all, path);
  }
}
