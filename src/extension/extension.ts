import path from 'node:path';
import { env, l10n as editorL10n, window, type ExtensionContext } from 'vscode';
import { pickUpAnswers } from './commands/answers';
import type { Services } from './commands/command';
import { announceOutcomes } from './commands/followUp';
import { announceInterruptions } from './commands/interruptions';
import { registerCommands } from './commands/list';
import { announceLosses } from './commands/losses';
import type { Manifest } from './more/items';
import { OverviewPanel } from './overview/panel';
import { publishContexts } from './providers/contexts';
import { publishDiagnostics } from './providers/diagnostics';
import { keepLaunchers } from './providers/launchers';
import { offerMcpServers } from './providers/mcpServers';
import { offerNavigation } from './providers/navigation';
import { Preview } from './providers/preview';
import { offerQuickFixes } from './providers/quickFixes';
import { followRenames } from './providers/renames';
import { tickWalkthrough } from './providers/walkthrough';
import { ReviewTabs } from './review/tabs';
import { BankTree } from './sidebar/bankTree';
import { drawBadges } from './sidebar/treeItem';
import { SplitPanel } from './split/panel';
import { FollowUps } from './state/followUps';
import { Projects } from './state/projects';
import { followUserChanges } from './state/userChanges';
import { logNotices } from './ui/log';
import { showStatusBar } from './ui/statusBar';
import { l10n } from './ui/wording';

/** For the tests, which have no other way to read a tree view. It is not a public API. */
export interface Internals extends Services {
  tree: BankTree;
}

/** Only wires: the first checks start after it has returned. */
export function activate(context: ExtensionContext): Internals {
  l10n.t = editorL10n.t;
  // The pseudo-language for testing translations is no language tag.
  if (env.language !== 'pseudo') l10n.language = env.language;
  const log = window.createOutputChannel('Memory Bank', { log: true });
  const projects = new Projects();
  const preview = new Preview();
  const followUps = new FollowUps(projects);
  const overview = new OverviewPanel(projects, context.extensionUri, log);
  const split = new SplitPanel(context.extensionUri, preview);
  const reviews = new ReviewTabs({ projects, context, log });
  const services: Services = {
    reviews,
    overview,
    split,
    projects,
    followUps,
    preview,
    choices: context.workspaceState,
    log,
    manifest: context.extension.packageJSON as Manifest,
    storage: path.dirname(context.globalStorageUri.fsPath),
  };
  const tree = new BankTree(projects, log);
  context.subscriptions.push(
    log,
    projects,
    followUps,
    preview,
    overview,
    split,
    reviews,
    tree,
    offerNavigation(projects, log),
    followRenames(projects, log),
    drawBadges(),
    showStatusBar(projects),
    logNotices(projects, log),
    publishContexts(projects),
    tickWalkthrough(projects, context.extension.id, log),
    publishDiagnostics(projects),
    offerQuickFixes(projects),
    followUserChanges(projects),
    announceLosses(services),
    announceInterruptions(services),
    announceOutcomes(services),
    pickUpAnswers(services),
    keepLaunchers(context, log),
    offerMcpServers(projects, context.extensionPath, log),
    ...registerCommands(services),
  );
  return { ...services, tree };
}
