import { commands, l10n, Range, type Command, type Uri } from 'vscode';
import type { CheckedProject } from '../state/checkedProject';
import type { Action } from './action';

function openAt(uri: Uri, line?: number): Command {
  const options = line === undefined ? {} : { selection: new Range(line - 1, 0, line - 1, 0) };
  return { command: 'vscode.open', title: l10n.t('Open'), arguments: [uri, options] };
}

export function commandFor(project: CheckedProject, action: Action): Command {
  if ('open' in action) return openAt(project.uriOf(action.open), action.line);
  if ('reveal' in action)
    return { command: 'revealInExplorer', title: '', arguments: [project.uriOf(action.reveal)] };
  return { command: action.command, title: '', arguments: action.on && [{ project, ...action.on }] };
}

export async function execute({ command, arguments: given = [] }: Command): Promise<void> {
  await commands.executeCommand(command, ...(given as unknown[]));
}

export const goTo = (uri: Uri, line?: number): Promise<void> => execute(openAt(uri, line));
