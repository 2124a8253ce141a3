import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import type { Finding, Location } from '../../core/check/finding';
import type { CheckedProject } from '../state/checkedProject';
import type { Projects } from '../state/projects';
import type { WindowState } from '../state/state';
import { translate } from '../ui/wording';

const SOURCE = 'Memory Bank';
const SEVERITIES = {
  error: vscode.DiagnosticSeverity.Error,
  warning: vscode.DiagnosticSeverity.Warning,
  info: vscode.DiagnosticSeverity.Information,
};

export function rangeOf({ line, column, endLine, endColumn }: Omit<Location, 'file'>): vscode.Range {
  return new vscode.Range(line - 1, column - 1, endLine - 1, endColumn - 1);
}

export function diagnosticOf(project: CheckedProject, finding: Finding): vscode.Diagnostic {
  const severity = SEVERITIES[finding.severity];
  const diagnostic = new vscode.Diagnostic(rangeOf(finding), translate(finding.message), severity);
  diagnostic.source = SOURCE;
  diagnostic.code = finding.rule;
  diagnostic.relatedInformation = finding.related.map(
    (place) =>
      new vscode.DiagnosticRelatedInformation(
        new vscode.Location(project.uriOf(place.file), rangeOf(place)),
        finding.statement ? vscode.l10n.t('The code that was cited') : vscode.l10n.t('Also here'),
      ),
  );
  return diagnostic;
}

export function publishDiagnostics(projects: Projects): vscode.Disposable {
  const collection = vscode.languages.createDiagnosticCollection('memoryBank');
  let shown: unknown;
  const publish = ({ folders }: WindowState): void => {
    // Setting the same again would cancel a light bulb's list that is about to open.
    const found = folders.map(({ root, findings }) => ({ root, findings }));
    if (isDeepStrictEqual(found, shown)) return;
    shown = found;
    // Entries for one file are merged in order, so this replaces everything in one step, with no flicker.
    const entries: [vscode.Uri, vscode.Diagnostic[] | undefined][] = [];
    collection.forEach((uri) => entries.push([uri, undefined]));
    for (const project of projects.all) {
      for (const finding of projects.folderOf(project)?.findings ?? []) {
        entries.push([project.uriOf(finding.file), [diagnosticOf(project, finding)]]);
      }
    }
    collection.set(entries);
  };
  return vscode.Disposable.from(collection, projects.onDidChange(publish));
}
