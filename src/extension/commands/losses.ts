// Compare, Restore and Keep, and the notification that offers them.
import { setTimeout as pause } from 'node:timers/promises';
import { l10n, window, type Disposable } from 'vscode';
import { message, UserError } from '../../core/base/message';
import { baseName } from '../../core/base/paths';
import type { Loss } from '../../core/losses/losses';
import { keepLosses } from '../../node/losses/keptVersions';
import { restoreLosses } from '../../node/losses/restoreTogether';
import { reasonOf } from '../sidebar/lossRows';
import type { CheckedProject } from '../state/checkedProject';
import { editorBuffers, noteIfUnsaved } from '../state/editorBuffers';
import { about, inform, warn } from '../ui/notifications';
import { answered, reportingFailure, type Command, type Services } from './command';

/** A checkout or a slow writer passes through states that look like a loss. */
const SECOND_LOOK_MS = 1000;

/** A row or a quick fix names one file; a notification, or the row above the others, several. */
interface LossTarget {
  project: CheckedProject;
  file?: string;
  files?: string[];
}

/** A notification can be answered long after it appeared. */
async function openLosses({ project, file, files = file ? [file] : undefined }: LossTarget): Promise<Loss[]> {
  await project.refresh();
  const losses = project.losses.filter(({ path }) => files?.includes(path) ?? true);
  if (losses.length > 0) return losses;
  throw new UserError(message('That loss is already settled. Show History lists the earlier versions.'));
}

/** Resolves to the diff's title. */
async function showLosses({ preview }: Services, project: CheckedProject, losses: Loss[]): Promise<string> {
  const files = await Promise.all(
    losses.map(async ({ path, before }) => ({ path, before, after: await project.textOf(path) })),
  );
  const [only] = files.length === 1 ? files : [];
  const name = only ? baseName(only.path) : l10n.t('Memory Bank');
  const title = l10n.t('{0} (before the loss ↔ now)', name);
  await preview.show(title, files);
  return title;
}

function describeLosses(losses: Loss[]): string {
  const [only] = losses.length === 1 ? losses : [];
  return only
    ? reasonOf(only)
    : l10n.t('{0} files of the memory bank were deleted or have lost text.', losses.length);
}

export const compareLoss: Command<LossTarget> = async (services, target) => {
  await showLosses(services, target.project, await openLosses(target));
};

export const restoreLoss: Command<LossTarget> = async (_services, target) => {
  const { project } = target;
  const losses = await openLosses(target);
  const files = losses.map(({ path }) => path);
  const { changes, notes } = await project.write(() =>
    restoreLosses(project.root, files, { buffers: editorBuffers }),
  );
  for (const file of files) noteIfUnsaved(project.uriOf(file));
  const [first, second] = changes;
  const restored = second
    ? l10n.t('Restored {0} files. Undo Last Change takes that back.', changes.length)
    : first && l10n.t('Restored {0}. Undo Last Change takes that back.', first.path);
  void (notes.length > 0 ? warn : inform)([
    ...(restored ? [restored] : []),
    ...notes.map((note) => about(project, note)),
  ]);
};

export const keepLoss: Command<LossTarget> = async (_services, target) => {
  const { project } = target;
  const losses = await openLosses(target);
  const files = losses.map(({ path }) => path);
  await project.write(() => keepLosses(project.root, files));
};

/** Asks above the diff, as every other preview does, so that Enter restores. */
export const settleLoss: Command<LossTarget> = async (services, target) => {
  const losses = await openLosses(target);
  const { project } = target;
  const title = await showLosses(services, project, losses);
  const choices = [
    { label: l10n.t('Restore'), settle: restoreLoss },
    { label: l10n.t('Keep the present text'), settle: keepLoss },
  ];
  const options = { placeHolder: describeLosses(losses), ignoreFocusOut: true };
  const choice = await window.showQuickPick(choices, options);
  await services.preview.close(title);
  await answered(choice).settle(services, { project, files: losses.map(({ path }) => path) });
};

/** Each loss is announced once. Those that are found together, as in a deleted folder, share a notification. */
export function announceLosses(services: Services): Disposable {
  const { projects } = services;
  const announced = new WeakMap<CheckedProject, string[]>();
  const looking = new Set<CheckedProject>();
  const keyOf = ({ path, id }: Loss): string => `${id} ${path}`;
  const newsOf = (project: CheckedProject): Loss[] =>
    projects.lossesOf(project).filter((loss) => !announced.get(project)?.includes(keyOf(loss)));
  const remember = (project: CheckedProject): unknown => announced.set(project, project.losses.map(keyOf));

  const lookAgain = async (project: CheckedProject): Promise<void> => {
    looking.add(project);
    await pause(SECOND_LOOK_MS);
    await project.refresh();
    looking.delete(project);
    const news = newsOf(project);
    remember(project);
    if (news.length > 0 && projects.all.includes(project)) await announce(services, project, news);
  };
  return projects.onDidChange(() => {
    for (const project of projects.all.filter((each) => !looking.has(each))) {
      if (newsOf(project).length > 0) void reportingFailure(services, () => lookAgain(project));
      else remember(project);
    }
  });
}

async function announce(services: Services, project: CheckedProject, losses: Loss[]): Promise<void> {
  const files = losses.map(({ path }) => path);
  const text = describeLosses(losses);
  const [compare, restore, keep] = [l10n.t('Compare'), l10n.t('Restore'), l10n.t('Keep')];
  const where = services.projects.all.length > 1 ? [`${project.folder.name}:`] : [];
  let answer = await warn([...where, text], compare, restore, keep);
  if (answer === compare) {
    await compareLoss(services, { project, files });
    // Any button closes the notification, and the question is still open.
    answer = await warn([...where, text], restore, keep);
  }
  if (answer) await (answer === restore ? restoreLoss : keepLoss)(services, { project, files });
}
