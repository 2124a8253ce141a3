import { setTimeout as pause } from 'node:timers/promises';
import { commands, l10n, QuickPickItemKind, window, type QuickPickItem } from 'vscode';
import { installedLauncher, userLauncherHome } from '../../node/install/launcher';
import { agentsWithGlobalRule } from '../../workflows/rules';
import { groupsOf } from '../more/items';
import { situationOf } from '../more/situation';
import { answered, type Services } from './command';

const LONGEST_WAIT_MS = 300;

/** Windows takes a while to name the Documents folder. Without an answer, the command itself will find out. */
const mayHaveGlobalRules = (): Promise<boolean> =>
  Promise.race([
    agentsWithGlobalRule().then(
      ({ length }) => length > 0,
      () => true,
    ),
    pause(LONGEST_WAIT_MS, true),
  ]);

export async function more(
  { projects, manifest }: Services,
  needsTrust: (name: string) => boolean,
): Promise<void> {
  const globalRules = mayHaveGlobalRules();
  // Only a first check is waited for: this is also the way to Refresh and the log.
  const unchecked = projects.all.filter(({ state }) => !state.report && !state.failure);
  const items = Promise.all(unchecked.map((project) => project.settled())).then(async () => {
    const hasOpenFile = projects.all.some(({ activePath }) => activePath);
    const hasLauncher = !!installedLauncher(userLauncherHome());
    const situation = await situationOf(projects.state, {
      hasOpenFile,
      hasLauncher,
      hasGlobalRules: await globalRules,
    });
    return groupsOf(manifest, situation, needsTrust).flatMap(
      ({ job, items }): (QuickPickItem & { command?: string })[] => [
        { label: job, kind: QuickPickItemKind.Separator },
        ...items,
      ],
    );
  });
  const { command } = answered(
    await window.showQuickPick(items, {
      title: projects.state.isTrusted
        ? undefined
        : l10n.t('More commands appear once you trust the workspace.'),
      placeHolder: l10n.t('What do you want to do?'),
      matchOnDetail: true,
    }),
  );
  if (command) await commands.executeCommand(command);
}
