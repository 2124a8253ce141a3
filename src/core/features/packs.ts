import type { Agent, AgentName, UserFolders } from '../agents/agent';
import { AGENTS, agentsAmong, agentsForUser, agentsInUse } from '../agents/agents';
import { Draft } from '../changes/draft';
import { putGeneratedFile, removeGeneratedFile } from '../changes/generatedFile';
import { placeOf, putPart, takePart, type Receipt, type Setup } from '../changes/parts';
import type { ChangePlan } from '../changes/plan';
import { message, UserError, type Message } from '../message';
import type { Files } from '../ports';
import type { Pack, PackOptions } from './packs/packs';
import { readRecord, RECORD_FILE, writeRecord, type Installation, type PackRecord } from './packs/record';
import { STUB_FILES } from './packs/stubFiles';

export { packNamed, PACKS, type Pack } from './packs/packs';

export interface PackTarget {
  /** The project's files, or with `user` the home folder's. */
  files: Files;
  /** Set for an install for all of a user's projects. */
  user?: UserFolders;
}

export function agentsServed(pack: Pack, { files, user }: PackTarget): Agent[] {
  return (user ? agentsForUser(user) : AGENTS).filter(
    (agent) => pack.setupFor(agent, files, {}) !== undefined,
  );
}

export async function installedPacks(files: Files): Promise<Installation[]> {
  return (await readRecord(files)).installed;
}

/** The agents that have no project setting for the pack, but one for all of a user's projects. */
export function agentsNeedingGlobal(pack: Pack, files: Files): Agent[] {
  const global = agentsServed(pack, { files, user: { config: '', cline: '', launcher: '' } }).map(
    ({ name }) => name,
  );
  return agentsAmong(AGENTS, global).filter((agent) => !agentsServed(pack, { files }).includes(agent));
}

function whyNotServed(pack: Pack, agent: Agent, { files, user }: PackTarget): Message {
  if (user) return message('The {0} pack has no global install for {1}.', pack.name, agent.title);
  return agentsNeedingGlobal(pack, files).includes(agent)
    ? message(
        '{1} has no project setting for this. "mb add {0} --agent {2} --global" writes its own settings.',
        pack.name,
        agent.title,
        agent.name,
      )
    : message('The {0} pack does not serve {1}.', pack.name, agent.title);
}

/** Without names: the agents that have the pack, and those in use. */
async function chosenAgents(
  pack: Pack,
  target: PackTarget,
  record: PackRecord,
  names?: AgentName[],
): Promise<Agent[]> {
  if (names) return agentsAmong(AGENTS, names);
  const inUse = target.user ? [] : await agentsInUse(target.files);
  const hasPack = ({ name }: Agent): boolean =>
    record.installed.some((each) => each.pack === pack.name && each.agent === name);
  const found = AGENTS.filter((agent) => inUse.includes(agent) || hasPack(agent));
  if (found.length > 0) return found;
  const served = agentsServed(pack, target).map(({ name }) => name);
  throw new UserError(
    message('Name the agents with --agent. The {0} pack serves {1}.', pack.name, served.join(', ')),
  );
}

/** The receipts of the parts that stay. They go in reverse, so that what was made first is emptied first. */
async function takeBack(draft: Draft, receipts: Receipt[], record: PackRecord): Promise<Receipt[]> {
  const staying: Receipt[] = [];
  for (const receipt of receipts.toReversed())
    if (!(await takePart(draft, receipt, record.created))) staying.unshift(receipt);
  return staying;
}

async function install(
  draft: Draft,
  record: PackRecord,
  installation: Installation,
  { parts, notes = [] }: Setup,
): Promise<void> {
  const earlier = installation.parts;
  const wanted = new Set(parts.map(placeOf));
  installation.parts = await takeBack(
    draft,
    earlier.filter((receipt) => !wanted.has(placeOf(receipt))),
    record,
  );
  for (const part of parts) {
    const receipt = await putPart(draft, part, earlier, record.created);
    if (receipt) installation.parts.push(receipt);
  }
  for (const note of notes) draft.note(note);
}

async function finish(draft: Draft, { user }: PackTarget, record: PackRecord): Promise<void> {
  const installed = record.installed.filter(({ parts }) => parts.length > 0);
  for (const file of user ? [] : STUB_FILES)
    await (installed.length > 0 ? putGeneratedFile(draft, file) : removeGeneratedFile(draft, file.path));
  await writeRecord(draft, { ...record, installed });
}

/** Also refreshes a pack that is there. An option that is not given stays as it was. */
export async function planAddPack(
  target: PackTarget,
  pack: Pack,
  { agents, ...options }: PackOptions & { agents?: AgentName[] } = {},
): Promise<ChangePlan> {
  const draft = new Draft(target.files);
  const obstacle = await draft.obstacleTo(RECORD_FILE);
  if (obstacle) throw new UserError(obstacle, 'refused');
  const record = await readRecord(draft);
  const served = agentsServed(pack, target);
  const chosen = await chosenAgents(pack, target, record, agents);
  const unserved = chosen.filter(({ name }) => !served.some((agent) => agent.name === name));
  if (unserved[0] && unserved.length === chosen.length)
    throw new UserError(whyNotServed(pack, unserved[0], target));
  for (const agent of unserved) draft.note(whyNotServed(pack, agent, target));

  for (const agent of agentsAmong(
    served,
    chosen.map(({ name }) => name),
  )) {
    let installation = record.installed.find((each) => each.pack === pack.name && each.agent === agent.name);
    if (!installation)
      record.installed.push((installation = { pack: pack.name, agent: agent.name, parts: [] }));
    if (options.readOnly !== undefined) installation.options = options.readOnly ? options : undefined;
    const setup = await pack.setupFor(agent, draft, installation.options ?? {});
    if (setup) await install(draft, record, installation, setup);
  }
  await finish(draft, target, record);
  return { title: message('Add the {0} pack', pack.name), ...draft.changes() };
}

/** For every agent unless some are named. */
export async function planRemovePack(
  target: PackTarget,
  pack: Pack,
  agents?: AgentName[],
): Promise<ChangePlan> {
  const draft = new Draft(target.files);
  const record = await readRecord(draft);
  const leaving = record.installed.filter(
    (each) => each.pack === pack.name && (agents?.some((name) => name === each.agent) ?? true),
  );
  for (const installation of leaving) installation.parts = await takeBack(draft, installation.parts, record);
  if (leaving.length > 0) await finish(draft, target, record);
  else draft.note(message('The {0} pack is not installed here.', pack.name));
  return { title: message('Remove the {0} pack', pack.name), ...draft.changes() };
}
