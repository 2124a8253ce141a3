import path from 'node:path';
import { Disposable, l10n, workspace, type ExtensionContext, type LogOutputChannel } from 'vscode';
import { binOf, installedLauncher, installLauncher, userLauncherHome } from '../../node/install/launcher';
import { forLog } from '../ui/wording';

/** Puts `mb` into the integrated terminal, from the extension's own storage, and keeps the user's launcher current. */
export function keepLaunchers(context: ExtensionContext, log: LogOutputChannel): Disposable {
  const { environmentVariableCollection: variables, globalStorageUri } = context;
  const update = (): void => {
    if (!workspace.isTrusted) return;
    try {
      if (installedLauncher(userLauncherHome())) installLauncher(userLauncherHome());
      if (!workspace.getConfiguration('memoryBank').get('terminalCommand')) return variables.clear();
      installLauncher(globalStorageUri.fsPath);
      variables.description = l10n.t('Adds the mb command');
      // Last on PATH, since other tools also install an `mb`. A login shell may reset PATH, hence both moments.
      const moments = { applyAtProcessCreation: true, applyAtShellIntegration: true };
      variables.append('PATH', path.delimiter + binOf(globalStorageUri.fsPath), moments);
    } catch (error) {
      log.error(l10n.t('The mb command could not be set up: {0}', forLog(error)));
    }
  };
  const timer = setTimeout(update);
  return Disposable.from(
    { dispose: () => clearTimeout(timer) },
    workspace.onDidGrantWorkspaceTrust(update),
    workspace.onDidChangeConfiguration(
      (event) => event.affectsConfiguration('memoryBank.terminalCommand') && update(),
    ),
  );
}
