// What the window shows, as one value that is replaced and never changed. It needs no editor.
import path from 'node:path';
import { writtenFilesOf, type Pages } from '../../core/agents/pages/pages';
import type { Message } from '../../core/base/message';
import { isInside, joinPath } from '../../core/base/paths';
import type { Interruption } from '../../core/base/ports';
import type { Report } from '../../core/check/check';
import type { Finding } from '../../core/check/finding';
import type { Loss } from '../../core/losses/losses';
import type { Project } from '../../core/project/project';
import type { Outcome } from '../../core/upkeep/update/outcome';
import type { Assessment } from '../../core/verdicts/assessment';

/** What is known of a project, as if it were open alone. */
export type ProjectState = Readonly<{
  /** Absent before the first check ends, and after one that failed. */
  report?: Report;
  /** What `report` rests on, which can be outdated. Asking them again starts no process. */
  facts?: Project;
  /** The files that git tracks or could track. */
  sourceFiles?: { hasFile(file: string): boolean; hasFolder(folder: string): boolean };
  failure?: unknown;
  /** Kept apart from the report, which is empty once the whole bank is gone. */
  losses: Loss[];
  interruption?: Interruption;
  canUndo?: boolean;
  /** Why the latest snapshot could not be taken. */
  snapshotFailure?: unknown;
  /** From a hand-off until it is dismissed or expires. It has an outcome once the agent has written. `next` names the loop's next step. */
  followUp?: { outcome?: Outcome; next?: Message; awaited?: Message; usersPart?: string };
}>;

type OpenProject = ProjectState & Readonly<{ root: string; name: string }>;

/** A project in its place in the window. What two nested folders both hold belongs to the inner one. */
export type FolderState = OpenProject &
  Readonly<Pages & { isFirst: boolean; findings: Finding[]; assessments: Assessment[] }>;

export type WindowState = Readonly<{ folders: FolderState[]; isTrusted: boolean }>;

/** The project path of a file on disk; undefined when it lies outside. */
export function pathIn(root: string, file: string): string | undefined {
  const relative = path.relative(root, file);
  const segments = relative.split(path.sep);
  return segments[0] === '..' || path.isAbsolute(relative) ? undefined : segments.join('/');
}

export function isListed({ sourceFiles }: ProjectState, file: string): boolean {
  return sourceFiles?.hasFile(file) ?? true;
}

export function windowStateOf(projects: OpenProject[], isTrusted: boolean): WindowState {
  const folders = projects.map((outer, index) => {
    const taken = projects.flatMap(({ root, report, losses }) => {
      const place = pathIn(outer.root, root);
      const held = [
        ...(report?.banks ?? []).map(({ dir }) => dir),
        ...[...losses, ...(report ? writtenFilesOf(report.instructions) : [])].map((each) => each.path),
      ];
      return place ? held.map((each) => joinPath(place, each)) : [];
    });
    const isOwn = (file: string): boolean => !taken.some((each) => isInside(each, file));
    return {
      ...outer,
      isFirst: index === 0,
      banks: outer.report?.banks.filter(({ dir }) => !taken.includes(dir)) ?? [],
      instructions: { files: outer.report?.instructions.files.filter((file) => isOwn(file.path)) ?? [] },
      findings: outer.report?.findings.filter(({ file }) => isOwn(file)) ?? [],
      assessments: outer.report?.assessments.filter(({ statement }) => isOwn(statement.page.path)) ?? [],
      losses: outer.losses.filter((loss) => isOwn(loss.path)),
    };
  });
  return { folders, isTrusted };
}
