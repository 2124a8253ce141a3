import { l10n, window } from 'vscode';
import { message, UserError } from '../../core/base/message';
import { baseName } from '../../core/base/paths';
import { textOfVersion, versionsOf, type Version } from '../../node/losses/keptVersions';
import { restoreFile } from '../../workflows/restore';
import * as undoing from '../../workflows/undo';
import type { CheckedProject } from '../state/checkedProject';
import { noteIfUnsaved } from '../state/editorBuffers';
import { joined, numberOf, timeOf } from '../ui/figures';
import { inform } from '../ui/notifications';
import { translate } from '../ui/wording';
import { filesOf } from './changeText';
import { answered } from './command';
import { job } from './job';

export const showHistory = job('with a bank', async ({ project, services }, target) => {
  const path = target?.file ?? (await chooseFile(project));
  const version = await chooseVersion(project, path, l10n.t('Which version do you want to compare with?'));
  const [before, after] = [await textOfVersion(project.root, path, version.id), await project.textOf(path)];
  const title = l10n.t('{0} ({1} ↔ now)', baseName(path), timeOf(version.time));
  await services.preview.show(title, [{ path, before, after }]);
});

export const restore = job('with a bank', async (editor, target) => {
  const { project } = editor;
  const path = target?.file ?? (await chooseFile(project));
  const { id, time } = await chooseVersion(project, path, l10n.t('Which version do you want back?'));
  const plan = await restoreFile(editor, path, id, timeOf(time));
  if (plan === 'declined') return;
  if (plan.changes.length > 0)
    return void inform([l10n.t('Restored {0}. Undo Last Change takes that back.', path)]);
  noteIfUnsaved(project.uriOf(path));
  void inform([l10n.t('{0} has this text already.', path)]);
});

export const undo = job('with a bank', async (editor) => {
  const done = await undoing.undo(editor);
  if (done === 'declined') return;
  if (!done) return void inform([l10n.t('There is nothing to undo.')]);
  const undone = done.changes.length > 0 ? [l10n.t('Undid the change to {0}.', filesOf(done))] : [];
  void inform([...undone, ...done.notes.map(translate)]);
});

/** Files that are gone are listed too. The lost ones come first, then the one in view. */
async function chooseFile(project: CheckedProject): Promise<string> {
  await project.settled();
  await project.recorder.settled();
  const present = project.report?.banks.flatMap(({ files }) => files.map(({ path }) => path)) ?? [];
  const lost = project.losses.map(({ path }) => path);
  const stored = (await versionsOf(project.root)).map(({ path }) => path);
  const active = project.activePath;
  const paths = new Set([...lost, ...present.filter((path) => path === active), ...present, ...stored]);
  if (paths.size === 0) throw new UserError(message('{0} has no history yet.', project.folder.name));
  const items = [...paths].map((path) => ({
    label: path,
    description: lost.includes(path) ? l10n.t('has lost text') : undefined,
  }));
  return answered(await window.showQuickPick(items, { placeHolder: l10n.t('Which file?') })).label;
}

/** Versions with the present text are left out, so that Enter takes the one before it. */
async function chooseVersion(project: CheckedProject, path: string, placeHolder: string): Promise<Version> {
  await project.recorder.settled();
  const [versions, now] = await Promise.all([versionsOf(project.root, path), project.textOf(path)]);
  const isPresent = async ({ id, size }: Version): Promise<boolean> =>
    size === Buffer.byteLength(now ?? '') &&
    (await textOfVersion(project.root, path, id).catch(() => null)) === now;
  const present = await Promise.all(versions.map(isPresent));
  const items = versions
    .filter((_version, at) => !present[at])
    .map((version) => ({
      version,
      label: timeOf(version.time),
      description: joined(translate(version.title), l10n.t('{0} bytes', numberOf(version.size))),
    }));
  if (items.length === 0) throw new UserError(message('There is no earlier version of {0}.', path));
  const options = { title: path, placeHolder, matchOnDescription: true };
  return answered(await window.showQuickPick(items, options)).version;
}
