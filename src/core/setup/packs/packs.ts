import type { Agent, AgentName } from '../../agents/agent';
import { AGENTS, agentsAmong, agentsForUser, agentsInUse, NoAgentHere } from '../../agents/agents';
import { message, refusal, UserError, type Message } from '../../base/message';
import type { Files } from '../../base/ports';
import { Draft } from '../../changes/draft';
import { putGeneratedFile, removeGeneratedFile } from '../../changes/generatedFile';
import { slotOf, putPart, takePart, type Receipt } from '../../changes/parts';
import type { ChangePlan } from '../../changes/plan';
import { refreshRules } from '../agentRules';
import { targetBank } from '../init/targetBank';
import { PACKS, type Pack, type PackOptions, type PackTarget } from './catalogue';
import {
  readInventory,
  INVENTORY_FOLDER,
  writeInventory,
  type Installation,
  type Inventory,
} from './inventory';
import { lineEndingsFor } from './lineEndings';
import { STUB_FILES } from './stubFiles';

export { packNamed, PACKS, type Pack, type PackTarget } from './catalogue';

export function agentsServed(pack: Pack, { files, user }: PackTarget): Agent[] {
  return (user ? agentsForUser(user) : AGENTS).filter(
    (agent) => pack.setupFor?.(agent, files, {}) !== undefined,
  );
}

export async function installedPacks(files: Files): Promise<Installation[]> {
  return (await readInventory(files)).installed;
}

/** Whether a pack is installed whose hooks or server call this tool. */
export async function isToolCalled(files: Files): Promise<boolean> {
  const packs = await installedPacks(files).catch(() => []);
  return PACKS.some(({ name, callsTool }) => callsTool && packs.some(({ pack }) => pack === name));
}

/** Whichever of the user's folders holds their settings. */
function servedGlobally(pack: Pack, files: Files): AgentName[] {
  return agentsServed(pack, { files, user: { config: '', cline: '', launcher: '' } }).map(({ name }) => name);
}

/** The agents that have no project setting for the pack, but one for all of a user's projects. */
export function agentsNeedingGlobal(pack: Pack, files: Files): Agent[] {
  return agentsAmong(AGENTS, servedGlobally(pack, files)).filter(
    (agent) => !agentsServed(pack, { files }).includes(agent),
  );
}

function whyNotServed(pack: Pack, agent: Agent, { files, user }: PackTarget): Message {
  if (user) return message('The {0} add-on has no global install for {1}.', pack.name, agent.title);
  return agentsNeedingGlobal(pack, files).includes(agent)
    ? message(
        '{1} has no project setting for this. "mb add {0} --agent {2} --global" writes its own settings.',
        pack.name,
        agent.title,
        agent.name,
      )
    : message('The {0} add-on does not serve {1}.', pack.name, agent.title);
}

/** Without names: the agents that have the pack, and those in use. */
async function chosenAgents(
  pack: Pack,
  target: PackTarget,
  inventory: Inventory,
  names?: AgentName[],
): Promise<Agent[]> {
  if (names) return agentsAmong(AGENTS, names);
  const inUse = target.user ? [] : await agentsInUse(target.files);
  const hasPack = ({ name }: Agent): boolean =>
    inventory.installed.some((each) => each.pack === pack.name && each.agent === name);
  const found = AGENTS.filter((agent) => inUse.includes(agent) || hasPack(agent));
  if (found.length > 0) return found;
  const served = target.user
    ? servedGlobally(pack, target.files)
    : agentsServed(pack, target).map(({ name }) => name);
  throw new NoAgentHere(
    message('Name the agents with --agent. The {0} pack serves {1}.', pack.name, served.join(', ')),
  );
}

/** Keeps the parts that stay. They go in reverse, so that what was made first is emptied first. */
async function takeBack(
  draft: Draft,
  inventory: Inventory,
  installation: Installation,
  leaving: Receipt[],
): Promise<void> {
  const others = inventory.installed.flatMap((each) => (each === installation ? [] : each.parts));
  const isShared = ({ kind, path }: Receipt): boolean =>
    kind === 'file' && others.some((other) => other.path === path);
  for (const receipt of leaving.toReversed())
    if (isShared(receipt) || (await takePart(draft, receipt, inventory.created)))
      installation.parts = installation.parts.filter((part) => part !== receipt);
}

async function install(
  draft: Draft,
  target: PackTarget,
  inventory: Inventory,
  installation: Installation,
): Promise<void> {
  const pack = PACKS.find(({ name }) => name === installation.pack);
  const agent = pack && agentsServed(pack, target).find(({ name }) => name === installation.agent);
  const setup = await (agent
    ? pack.setupFor?.(agent, draft, installation.options ?? {})
    : target.project && pack?.setupOf?.(target.project, target));
  if (!setup)
    return draft.note(
      message(
        'This version does not know the {0} add-on as it is installed here, so it is left alone.',
        installation.pack,
      ),
    );

  const earlier = installation.parts;
  const parts = [...setup.parts, ...(target.user ? [] : lineEndingsFor(setup.parts))];
  const wanted = new Set(parts.map(slotOf));
  await takeBack(
    draft,
    inventory,
    installation,
    earlier.filter((receipt) => !wanted.has(slotOf(receipt))),
  );
  installation.parts = installation.parts.filter((receipt) => !wanted.has(slotOf(receipt)));
  for (const part of parts) {
    const receipt = await putPart(draft, part, earlier, inventory.created);
    if (receipt) installation.parts.push(receipt);
  }
  for (const note of setup.notes ?? []) draft.note(note);
}

async function finish(draft: Draft, { user }: PackTarget, inventory: Inventory): Promise<void> {
  const installed = inventory.installed.filter(({ parts }) => parts.length > 0);
  for (const file of user ? [] : STUB_FILES)
    await (installed.length > 0 ? putGeneratedFile(draft, file) : removeGeneratedFile(draft, file.path));
  await writeInventory(draft, { ...inventory, installed });
}

/** The rules point to the standards for as long as those are installed. */
async function followInRules(draft: Draft, { project }: PackTarget, pack: Pack): Promise<boolean> {
  return pack.name !== 'standards' || !project || refreshRules(draft, project, await targetBank(project));
}

/** The agents to install for, the choosiest first, so that the others can share its files. */
async function agentsToServe(
  draft: Draft,
  pack: Pack,
  target: PackTarget,
  inventory: Inventory,
  names?: AgentName[],
): Promise<Agent[]> {
  const served = agentsServed(pack, target);
  const chosen = await chosenAgents(pack, target, inventory, names);
  const unserved = chosen.filter(({ name }) => !served.some((agent) => agent.name === name));
  if (unserved[0] && unserved.length === chosen.length)
    throw new NoAgentHere(whyNotServed(pack, unserved[0], target));
  const elsewhere = target.user ? servedGlobally(pack, target.files) : [];
  for (const agent of unserved)
    if (!elsewhere.includes(agent.name)) draft.note(whyNotServed(pack, agent, target));
  return served
    .filter(({ name }) => chosen.some((agent) => agent.name === name))
    .sort((a, b) => a.skillFolders.length - b.skillFolders.length);
}

function checkScope(pack: Pack, { user }: PackTarget, agents?: AgentName[]): void {
  if (pack.setupOf && (user || agents))
    throw new UserError(
      message('The {0} pack is for a whole project, so it takes neither --agent nor --global.', pack.name),
    );
}

/** Also refreshes a pack that is there. An option that is not given stays as it was. */
export async function planAddPack(
  target: PackTarget,
  pack: Pack,
  { agents, ...options }: PackOptions & { agents?: AgentName[] } = {},
): Promise<ChangePlan> {
  checkScope(pack, target, agents);
  const draft = new Draft(target.files);
  const obstacle = await draft.obstacleTo(`${INVENTORY_FOLDER}/${pack.name}.json`);
  if (obstacle) throw refusal(obstacle);
  const inventory = await readInventory(draft);
  const served = pack.setupOf ? [undefined] : await agentsToServe(draft, pack, target, inventory, agents);
  for (const agent of served.map((each) => each?.name)) {
    let installation = inventory.installed.find((each) => each.pack === pack.name && each.agent === agent);
    if (!installation) inventory.installed.push((installation = { pack: pack.name, agent, parts: [] }));
    if (options.readOnly !== undefined) installation.options = options.readOnly ? options : undefined;
    await install(draft, target, inventory, installation);
  }
  await finish(draft, target, inventory);
  if (!(await followInRules(draft, target, pack)))
    draft.note(
      message(
        'There is no rule of ours to point to the standards. Name the standards folder in your own rules.',
      ),
    );
  return { title: message('Install the {0} add-on', pack.name), ...draft.changes() };
}

/** Refreshes each pack that is installed. One that cannot be does not hold up the others. */
export async function refreshPacks(draft: Draft, target: PackTarget): Promise<void> {
  const inventory = await readInventory(draft);
  for (const installation of inventory.installed) {
    await install(draft, target, inventory, installation).catch((error: unknown) => {
      if (!(error instanceof UserError)) throw error;
      draft.note(error.reason);
    });
  }
  if (inventory.installed.length > 0) await finish(draft, target, inventory);
}

/** For every agent unless some are named. */
export async function planRemovePack(
  target: PackTarget,
  pack: Pack,
  agents?: AgentName[],
): Promise<ChangePlan> {
  checkScope(pack, target, agents);
  const draft = new Draft(target.files);
  const inventory = await readInventory(draft);
  const leaving = inventory.installed.filter(
    (each) => each.pack === pack.name && (agents?.some((name) => name === each.agent) ?? true),
  );
  const isInGitFolder = leaving.some(({ parts }) => parts.some(({ path }) => path.startsWith('.git/')));
  if (isInGitFolder && (await draft.kindOf('.git')) === 'file')
    throw refusal(message('Its hooks are in the main worktree, so remove the add-on there.'));
  for (const installation of leaving) await takeBack(draft, inventory, installation, installation.parts);
  if (leaving.length > 0) {
    await finish(draft, target, inventory);
    await followInRules(draft, target, pack);
  } else if (!target.user) {
    // A global pack may be in another of the user's folders.
    draft.note(message('The {0} add-on is not installed here.', pack.name));
  }
  return { title: message('Remove the {0} add-on', pack.name), ...draft.changes() };
}
