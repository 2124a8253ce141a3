import { message, withRemedy } from '../base/message';
import { isInside } from '../base/paths';
import { textIn } from '../base/textIn';
import { takeBlock } from '../changes/blockInFile';
import type { Draft } from '../changes/draft';
import { findBlock } from '../changes/managedBlock';
import type { Agent } from './agent';
import { headersOf, textAroundBlock } from './borrowedRules';
import { isInForce, rulesFoundBy } from './loading';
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

/** Takes back the chosen agents' rules, and names each agent in use that is left with more or less than asked for. */
export async function planRuleRemoval(
  draft: Draft,
  chosen: Agent[],
  all: Agent[],
  inUse: Agent[],
): Promise<void> {
  const ourRuleFor = async (agent: Agent): Promise<string | undefined> =>
    (await rulesFoundBy(draft, agent)).find((rule) => isInForce(rule) && isOurRule(rule.text))?.path;
  const others = inUse.filter((agent) => !chosen.includes(agent));
  const before = await Promise.all(others.map(ourRuleFor));
  for (const agent of chosen) {
    for (const path of await ruleFilesIn(draft, [agent]))
      if (chosen.length === all.length || ownsRule(agent, all, path)) await removeRule(draft, all, path);
  }
  for (const [at, agent] of others.entries()) {
    const path = before[at];
    if (path && !(await ourRuleFor(agent)))
      draft.note(
        withRemedy(message('{0} relied on {1} too.', agent.title, path), {
          job: 'writeRules',
          advice: `"mb rules --agent ${agent.name}" gives it a rule of its own.`,
        }),
      );
  }
  for (const agent of chosen.length === all.length ? [] : chosen) {
    const path = await ourRuleFor(agent);
    if (path && !ownsRule(agent, all, path))
      draft.note(
        message('{0} still reads the block in {1}, which is there for other agents.', agent.title, path),
      );
  }
}
