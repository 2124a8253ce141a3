import { commands, l10n, Range, type Command, type Uri } from 'vscode';

export function openAt(uri: Uri, line?: number): Command {
  const options = line === undefined ? {} : { selection: new Range(line - 1, 0, line - 1, 0) };
  return { command: 'vscode.open', title: l10n.t('Open'), arguments: [uri, options] };
}

export async function goTo(uri: Uri, line?: number): Promise<void> {
  const { command, arguments: given = [] } = openAt(uri, line);
  await commands.executeCommand(command, ...(given as unknown[]));
}
