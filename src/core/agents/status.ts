import type { Bank } from '../bank/bank';
import { folderOf, isInside, joinPath, relativePath } from '../base/paths';
import type { Files } from '../base/ports';
import type { Project } from '../project/project';
import type { Agent } from './agent';
import { AGENTS, agentsInUse } from './agents';
import { isStandingOrder, leadsToBank, leadsToBankIn, mentionsBank } from './existingInstructions';
import { foundRulesOf, type FoundRules } from './foundRules';
import { hidingAmong, type Hiding } from './ignoreFiles';
import { isInForce, rulesFoundBy, type FoundRule } from './loading';

/**
 * `perhaps`: it depends on the version, the mode or the model. `idle`: its rule for the bank is not in force.
 * `hidden`: it is told to read a page that its ignore file keeps from it.
 */
export type LoadState = 'loaded' | 'twice' | 'perhaps' | 'idle' | 'hidden' | 'missing';

interface Reach {
  state: LoadState;
  /** The rules behind that state. */
  through: FoundRule[];
  hiding?: Hiding;
}

/** Whether one agent gets to one bank. */
export interface AgentStatus extends Reach {
  agent: Agent;
  /** The project has files of the agent's own. */
  inUse: boolean;
}

/** A bank, with paths from the folder that the agent is started in. */
interface View {
  files: Files;
  userFiles?: Files;
  dir: string;
  home: string;
  core: string[];
}

async function leadsAmong(found: FoundRule[], { files, dir, home, core }: View): Promise<FoundRule[]> {
  const leads: FoundRule[] = [];
  for (const rule of found.filter(({ path }) => !core.includes(path))) {
    // A package's own rule names the bank from the package.
    const folder = folderOf(rule.path);
    const isNested = folder !== '' && isInside(folder, home);
    if (
      isNested
        ? leadsToBank(rule.text, dir) || leadsToBank(rule.text, relativePath(folder, dir))
        : await leadsToBankIn(files, rule.text, dir)
    )
      leads.push(rule);
  }
  return leads;
}

async function reachByRules(agent: Agent, found: FoundRule[], view: View): Promise<Reach> {
  const leads = await leadsAmong(found, view);
  const inForce = leads.filter(isInForce);
  const standing = inForce.filter(({ text }) => isStandingOrder(text));
  if (standing.length > 1) return { state: 'twice', through: standing };
  const first =
    standing[0] ?? inForce[0] ?? found.find((rule) => isInForce(rule) && view.core.includes(rule.path));
  if (first) return { state: 'loaded', through: [first] };
  const holders = agent.sources.filter(
    ({ path, subfolders, ignored }) => subfolders && !ignored && isInside(path, view.dir),
  );
  if (holders.some(({ unsure }) => !unsure)) return { state: 'loaded', through: [] };

  const unsure = leads.filter(({ idle }) => !idle);
  if (unsure.length > 0 || holders.some(({ extensions }) => extensions?.includes('md')))
    return { state: 'perhaps', through: unsure };
  // A rule in force that speaks of the bank may call the idle one in, so that one is not surely a fault.
  const isCalled = found.some((rule) => isInForce(rule) && mentionsBank(rule.text));
  const idle = leads
    .filter((rule) => !rule.unsure)
    .map((rule) => (isCalled && rule.idle ? { ...rule, idle: { ...rule.idle, broken: false } } : rule))
    .sort((a, b) => Number(b.idle?.broken) - Number(a.idle?.broken));
  return { state: idle.length > 0 ? 'idle' : 'missing', through: idle };
}

/** A page that is imported, or lies among the rules, arrives without the agent's tools. */
async function reachOf(agent: Agent, found: FoundRule[], view: View): Promise<Reach> {
  const reach = await reachByRules(agent, found, view);
  if (reach.state === 'idle' || reach.through.length === 0) return reach;
  const toOpen = view.core.filter((page) => !found.some((rule) => rule.path === page && isInForce(rule)));
  const hiding = await hidingAmong(toOpen, agent, view.files, view.userFiles);
  return hiding ? { ...reach, state: 'hidden', hiding } : reach;
}

/** The files of a package, with paths from its folder. */
function filesBelow(files: Files, folder: string): Files {
  return {
    read: (path) => files.read(joinPath(folder, path)),
    list: (path) => files.list(joinPath(folder, path)),
    kindOf: (path) => files.kindOf(joinPath(folder, path)),
    realPath: (path) => files.realPath?.(joinPath(folder, path)) ?? joinPath(folder, path),
  };
}

/** A package's bank counts as loaded from the project's root or from the package opened alone. */
async function reachInProject(
  rules: FoundRules,
  { dir, home, files: pages }: Bank,
  agent: Agent,
): Promise<Reach> {
  const core = pages.filter((page) => page.core).map(({ path }) => path);
  const { userFiles } = rules;
  const fromRoot = await reachOf(agent, await rules.by(agent), {
    files: rules.files,
    userFiles,
    dir,
    home,
    core,
  });
  if (fromRoot.state !== 'missing' || home === '') return fromRoot;
  const below = (path: string): string => path.slice(home.length + 1);
  const files = filesBelow(rules.files, home);
  const { state, through, hiding } = await reachOf(agent, await rulesFoundBy(files, agent, { userFiles }), {
    files,
    userFiles,
    dir: below(dir),
    home: '',
    core: core.map(below),
  });
  const fromAbove = <T extends { path: string }>(file: T): T => ({
    ...file,
    path: joinPath(home, file.path),
  });
  return {
    state,
    through: through.map(fromAbove),
    hiding: hiding && { page: joinPath(home, hiding.page), by: fromAbove(hiding.by) },
  };
}

async function gather(rules: FoundRules, bank: Bank): Promise<AgentStatus[]> {
  const { files, userFiles } = rules;
  const inUse = await agentsInUse(files);
  const statuses = await Promise.all(
    AGENTS.map(async (agent) => ({
      agent,
      inUse: inUse.includes(agent),
      ...(await reachInProject(rules, bank, agent)),
    })),
  );
  // A rule may send its agent to another agent's rule, which a model may or may not open.
  const leading = statuses.flatMap(({ through }) => through.map(({ path }) => path));
  for (const status of statuses.filter(({ state }) => state === 'missing' && leading.length > 0)) {
    const fromRoot =
      bank.home === '' ? rules.by(status.agent) : rulesFoundBy(files, status.agent, { userFiles });
    const pointers = (await fromRoot).filter(
      (rule) => isInForce(rule) && leading.some((path) => rule.text.includes(path)),
    );
    if (pointers.length > 0) Object.assign(status, { state: 'perhaps', through: pointers });
  }
  return statuses;
}

const known = new WeakMap<Bank, Promise<AgentStatus[]>>();

/** One for each agent. A check reads its banks anew, so the answer is kept with the bank. */
export function agentStatuses(project: Project, bank: Bank): Promise<AgentStatus[]> {
  const statuses = known.get(bank) ?? gather(foundRulesOf(project, bank), bank);
  known.set(bank, statuses);
  return statuses;
}
