// What the user sees and can do once the agent has written.
import { commands, env, l10n, type Disposable } from 'vscode';
import { describeOutcome, type Outcome } from '../../core/upkeep/update/outcome';
import { comparisonsOf } from '../providers/preview';
import type { CheckedProject } from '../state/checkedProject';
import type { Conclusion } from '../state/followUp';
import { inform } from '../ui/notifications';
import { translate } from '../ui/wording';
import { describeApplied } from './changeText';
import { reportingFailure, type Command, type Services } from './command';

export function announceOutcomes(services: Services): Disposable {
  return services.followUps.onDidConclude((conclusion) =>
    reportingFailure(services, () => announce(services, conclusion)),
  );
}

function sentencesOf({ outcome, news, isOfVerdicts }: Conclusion): string[] {
  if (isOfVerdicts)
    return [
      news ? translate(news) : l10n.t('Your agent has recorded verdicts.'),
      translate(outcome.verification),
    ];
  const hasChanged = outcome.changes.changes.length > 0;
  return [
    hasChanged ? l10n.t('The memory bank has changed.') : l10n.t('The bank is as it was before.'),
    translate(describeOutcome(outcome)),
  ];
}

async function announce(services: Services, conclusion: Conclusion): Promise<void> {
  const { followUp, outcome } = conclusion;
  const { project, nextTitle } = followUp;
  const [diff, review] = [l10n.t('Show Diff'), l10n.t('Review Findings')];
  const onward = nextTitle && translate(nextTitle);
  // Offered and not applied, since the agent may only be pausing.
  const left = await followUp.planRest();
  const finishing = left?.changes.length ? [translate(left.title)] : [];
  const hasFindings = outcome.remaining.length + outcome.added.length > 0;
  const answer = await inform(
    [...sentencesOf(conclusion), ...(left?.notes.map(translate) ?? [])],
    ...(onward ? [onward] : []),
    ...(outcome.changes.changes.length > 0 ? [diff] : []),
    ...(finishing.length === 0 && hasFindings ? [review] : finishing),
  );
  if (answer === undefined) return;
  if (answer === onward) await commands.executeCommand('memoryBank.goOn', { project, followUp });
  else if (answer === diff) await showDiff(services, followUp.outcome ?? outcome);
  else if (answer === review) await commands.executeCommand('memoryBank.review', { project });
  else {
    const plan = await followUp.planRest();
    if (!plan) return;
    await project.apply(plan);
    const done = describeApplied(project, plan);
    void inform(done.length > 0 ? done : [l10n.t('Your agent has done that meanwhile.')]);
  }
}

async function showDiff({ preview }: Services, { changes }: Outcome): Promise<void> {
  if (changes.changes.length === 0) return void inform([l10n.t('The bank is as it was before.')]);
  await preview.show(l10n.t("Your agent's changes"), comparisonsOf(changes));
}

export const showOutcome: Command<{ project: CheckedProject }> = async (services, { project }) => {
  const outcome = services.followUps.of(project)?.outcome;
  if (outcome) await showDiff(services, outcome);
};

export const copyRequest: Command<{ project: CheckedProject }> = async ({ followUps }, { project }) => {
  const brief = followUps.of(project)?.brief;
  if (brief === undefined) return;
  await env.clipboard.writeText(brief);
  void inform([l10n.t("Copied the request. Paste it into your agent's chat.")]);
};

export const dismissOutcome: Command<{ project: CheckedProject }> = ({ followUps }, { project }) =>
  followUps.end(project);
