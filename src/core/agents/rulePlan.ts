import { message, withRemedy, type Message } from '../base/message';
import { baseName } from '../base/paths';
import type { Files } from '../base/ports';
import { textIn } from '../base/textIn';
import { putBlock, takeBlock } from '../changes/blockInFile';
import { Draft } from '../changes/draft';
import { findBlock, type BlockText } from '../changes/managedBlock';
import type { Agent, RulePlace } from './agent';
import { skipBorrowedRules } from './borrowedRules';
import { isStandingOrder, leadsToBankIn } from './existingInstructions';
import { generatorAdvice, saysItIsGenerated } from './generators';
import { isInForce, rulesFoundBy, type FoundRule } from './loading';
import { isOurRule, removeRule } from './ruleRemoval';

export interface RuleRequest {
  chosen: Agent[];
  /** The chosen agents and the others in use, none of which may lose a rule or get a second. */
  concerned: Agent[];
  /** Every agent whose own file may hold a block of ours. */
  all: Agent[];
  instructions: BlockText;
  /** The bank's, where the instructions are about one. */
  folder?: string;
  /** Our block also gives way to the user's own instructions. */
  yields?: boolean;
  /** The rule has to get past this user's settings too. */
  userFiles?: Files;
}

/** First an agent that can only read AGENTS.md, then one that prefers it: that file then serves most others too. */
function rank({ places }: Agent): number {
  const areShared = places.map(({ path }) => baseName(path).startsWith('AGENTS.'));
  return areShared.every(Boolean) ? 0 : areShared[0] ? 1 : 2;
}

async function leadsOf(files: Files, agent: Agent, { folder, userFiles }: RuleRequest): Promise<FoundRule[]> {
  const inForce = (await rulesFoundBy(files, agent, { userFiles })).filter(isInForce);
  const leading = await Promise.all(
    inForce.map(async ({ text }) => isOurRule(text) || leadsToBankIn(files, text, folder)),
  );
  return inForce.filter((_rule, at) => leading[at]);
}

/** Gets the instructions to each chosen agent exactly once, in as few files as that takes. */
export async function planRules(draft: Draft, request: RuleRequest): Promise<void> {
  const advice = request.folder === undefined ? undefined : await generatorAdvice(draft);
  for (const agent of request.chosen.toSorted((a, b) => rank(a) - rank(b))) {
    const leads = await leadsOf(draft, agent, request);
    const ours = (await rulesFoundBy(draft, agent, request)).filter(
      ({ text, unsure }) => !unsure && isOurRule(text),
    );
    const switchedOff = ours.find(({ idle }) => idle?.broken || idle?.remedy);
    const [theirs] = leads.filter(({ text }) => !isOurRule(text));
    if (theirs && !leads.some(({ text }) => isOurRule(text))) {
      draft.note(
        message(
          '{0} already gets memory bank instructions from {1}, so no second set is added.',
          agent.title,
          theirs.path,
        ),
      );
    } else if (advice) {
      if (leads.length === 0) draft.note(advice);
    } else if (leads.length > 0) {
      for (const { path } of leads.filter(({ text }) => isOurRule(text)))
        await putBlock(draft, path, request.instructions);
    } else if (switchedOff) {
      await putBlock(draft, switchedOff.path, request.instructions);
      draft.note(notLoaded(agent, switchedOff.path));
    } else {
      await addRule(draft, agent, request);
    }
  }
  if (!advice) await dropSecondCopies(draft, request);
  for (const agent of request.concerned) {
    const [first, second] = (await leadsOf(draft, agent, request)).filter(({ text }) =>
      isStandingOrder(text),
    );
    if (first && !advice) await skipBorrowedRules(draft, agent, request.all);
    if (first && second)
      draft.note(
        message(
          '{0} gets memory bank instructions from both {1} and {2}.',
          agent.title,
          first.path,
          second.path,
        ),
      );
  }
}

function notLoaded(agent: Agent, path: string): Message {
  return withRemedy(message('{0} does not load {1} for every task.', agent.title, path), {
    job: 'check',
    advice: '"mb check" says why.',
  });
}

/** Tries each place on a draft of its own, and takes the first that does least harm to other agents. */
async function addRule(draft: Draft, agent: Agent, request: RuleRequest): Promise<void> {
  const refusals: Message[] = [];
  let best: { place: RulePlace; harm: number; notes: Message[] } | undefined;
  for (const place of agent.places) {
    const trial = new Draft(draft);
    const outcome = await tryPlace(trial, agent, place, request);
    refusals.push(...trial.changes().notes);
    if (outcome === 'stop') break;
    if (outcome === 'failed') continue;
    await dropSecondCopies(trial, request);
    const notes = await hiddenRules(draft, trial, request.concerned);
    const copies = await Promise.all(request.concerned.map((other) => leadsOf(trial, other, request)));
    // Hiding the user's rules is worse than any number of second copies.
    const harm = 100 * notes.length + copies.filter(({ length }) => length > 1).length;
    if (!best || harm < best.harm) best = { place, harm, notes: [...refusals, ...notes] };
    if (harm === 0) break;
  }
  if (best) await write(draft, best.place, request);
  for (const note of best?.notes ?? [...refusals, message('No rule is written for {0}.', agent.title)])
    draft.note(note);
  if (best?.place.imports)
    draft.note(
      message(
        '{0} now imports {1}, so {2} reads all of it.',
        best.place.path,
        best.place.imports,
        agent.title,
      ),
    );
}

function write(draft: Draft, { path, header, imports }: RulePlace, request: RuleRequest): Promise<boolean> {
  return putBlock(draft, path, imports ? `@${imports}` : request.instructions, { header });
}

async function tryPlace(
  trial: Draft,
  agent: Agent,
  place: RulePlace,
  request: RuleRequest,
): Promise<'reached' | 'failed' | 'stop'> {
  const isThere = (await trial.kindOf(place.path)) === 'file';
  if (!isThere && place.header === undefined) return 'failed';
  const text = await textIn(trial, place.path);
  if (text !== undefined && saysItIsGenerated(text)) {
    trial.note(
      message(
        '{0} is generated by another tool, so it is left alone. The instructions belong in its source.',
        place.path,
      ),
    );
    return 'failed';
  }
  // A block that is there serves another agent.
  if (text !== undefined && findBlock(text).state === 'intact' && place.imports) return 'failed';
  // A file that cannot be read may well hold instructions, so another file is no way out.
  if (!(await write(trial, place, request))) return isThere && text === undefined ? 'stop' : 'failed';
  if ((await leadsOf(trial, agent, request)).length > 0) return 'reached';
  const reason = (await rulesFoundBy(trial, agent, request)).find(({ path }) => path === place.path)?.idle
    ?.reason;
  if (isThere && reason)
    trial.note(
      message(
        '{0} does not load {1} for every task, so that file is left alone. {2}',
        agent.title,
        place.path,
        reason,
      ),
    );
  return 'failed';
}

/** A new file can hide a fallback, as AGENTS.md hides CLAUDE.md from OpenCode. */
async function hiddenRules(before: Files, after: Files, agents: Agent[]): Promise<Message[]> {
  const notes: Message[] = [];
  for (const agent of agents) {
    const idle = (await rulesFoundBy(after, agent)).filter((rule) => rule.idle).map(({ path }) => path);
    for (const { path } of (await rulesFoundBy(before, agent)).filter(isInForce))
      if (idle.includes(path))
        notes.push(message('{0} no longer reads {1}, since it prefers the new file.', agent.title, path));
  }
  return notes;
}

/** Takes out each block of ours that gives an agent a second copy, unless some agent has no other. */
async function dropSecondCopies(draft: Draft, request: RuleRequest): Promise<void> {
  // A copy that this user's settings hide is still a second one for the team.
  const copiesFor = async (files: Files, agent: Agent, userFiles?: Files): Promise<FoundRule[]> =>
    (await leadsOf(files, agent, { ...request, userFiles })).filter(
      ({ text }) => request.yields || isOurRule(text),
    );
  for (const agent of request.concerned) {
    for (const { path, text } of await copiesFor(draft, agent)) {
      if (findBlock(text).state !== 'intact' || (await copiesFor(draft, agent)).length < 2) continue;
      const trial = new Draft(draft);
      await takeBlock(trial, path);
      const served = request.all.filter(
        (other) => request.concerned.includes(other) || other.places[0]?.path === path,
      );
      let isNeeded = false;
      for (const other of served)
        for (const userFiles of new Set([undefined, request.userFiles]))
          isNeeded ||=
            (await copiesFor(draft, other, userFiles)).length > 0 &&
            (await copiesFor(trial, other, userFiles)).length === 0;
      if (!isNeeded) await removeRule(draft, request.all, path);
    }
  }
}
