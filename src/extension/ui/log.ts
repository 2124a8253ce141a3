import type { Disposable, LogOutputChannel } from 'vscode';
import type { Projects } from '../state/projects';
import { forLog, translate } from './wording';

/** Logs what could not be checked, once for as long as it lasts. */
export function logNotices(projects: Projects, log: LogOutputChannel): Disposable {
  let logged = new Set<string>();
  return projects.onDidChange(({ folders }) => {
    const current = folders.flatMap(({ name, report, failure }) =>
      (failure ? [forLog(failure)] : (report?.notices.map(translate) ?? [])).map(
        (line) => `${name}: ${line}`,
      ),
    );
    for (const line of current) if (!logged.has(line)) log.warn(line);
    logged = new Set(current);
  });
}
