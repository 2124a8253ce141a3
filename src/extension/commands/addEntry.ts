import { l10n, Uri, window, workspace, type QuickPickItem } from 'vscode';
import { planTick, type WorkItem } from '../../core/recall/work';
import { planEntry, refuseUnfitText, type BankEntryKind } from '../../core/upkeep/addEntry/addEntry';
import { entryFrom } from '../../core/upkeep/addEntry/selection';
import type { CheckedProject } from '../state/checkedProject';
import { noteIfUnsaved } from '../state/editorBuffers';
import { inform } from '../ui/notifications';
import { goTo } from '../ui/opening';
import { explain } from '../ui/wording';
import { describeApplied } from './changeText';
import { chooseProject, type Target } from './choices';
import { answered, offer, type Command } from './command';

async function chooseKind(title: string): Promise<BankEntryKind> {
  const items: (QuickPickItem & { entry: BankEntryKind })[] = [
    {
      entry: 'decision',
      label: `$(law) ${l10n.t('Decision')}`,
      description: l10n.t('What was chosen, and why'),
    },
    {
      entry: 'learning',
      label: `$(lightbulb) ${l10n.t('Learning')}`,
      description: l10n.t('What the code does not show'),
    },
    {
      entry: 'next-step',
      label: `$(checklist) ${l10n.t('Next step')}`,
      description: l10n.t('What is to be done'),
    },
    {
      entry: 'known-issue',
      label: `$(bug) ${l10n.t('Known issue')}`,
      description: l10n.t('What is broken or lacking'),
    },
  ];
  return answered(
    await window.showQuickPick(items, { title, placeHolder: l10n.t('What do you want to record?') }),
  ).entry;
}

function objectionTo(text: string): string | undefined {
  try {
    return void refuseUnfitText(text);
  } catch (error) {
    return explain(error);
  }
}

export const addEntry: Command<Uri | (Target & { contextValue?: string })> = async (services, given) => {
  const { projects } = services;
  const editor = window.activeTextEditor;
  const row = given instanceof Uri ? undefined : given;
  const uri = given instanceof Uri ? given : row?.project ? undefined : editor?.document.uri;
  const owner = projects.withBank.findLast((project) => uri && project.pathOf(uri));
  const checked = await chooseProject(projects, owner ? { project: owner } : row, 'bank');
  const path = uri && checked.pathOf(uri);
  const selected =
    editor && editor.document.uri.toString() === uri?.toString()
      ? editor.document.getText(editor.selection)
      : '';
  const isInBank = uri && (await projects.pageAt(uri)) !== undefined;
  const value = entryFrom(selected, isInBank || !(selected || given instanceof Uri) ? undefined : path);

  const title = l10n.t('Add to Memory Bank');
  const kind = row?.contextValue === 'next' ? 'next-step' : await chooseKind(title);
  const prompt = l10n.t('A sentence or two that the next task should know');
  const options = {
    title,
    prompt,
    value,
    valueSelection: [value.length, value.length] as [number, number],
    ignoreFocusOut: true,
    validateInput: objectionTo,
  };
  const text = answered((await window.showInputBox(options))?.trim() || undefined);
  const plan = await planEntry(checked.open(), { text, kind, near: path ?? row?.bank });
  if (plan.changes.length === 0) {
    noteIfUnsaved(checked.uriOf(plan.file));
    return void inform(describeApplied(checked, plan));
  }
  await checked.apply(plan);
  offer(services, [l10n.t('Added to "{0}" in {1}.', plan.section, plan.file)], l10n.t('Show'), async () => {
    const document = await workspace.openTextDocument(checked.uriOf(plan.file));
    await goTo(document.uri, document.positionAt(plan.offset).line + 1);
  });
};

export const tick: Command<{ project: CheckedProject; task: WorkItem; done: boolean }> = (
  _services,
  { project, task, done },
) => project.planAndApply((now) => planTick(now, task, done));
