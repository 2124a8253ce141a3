import { configOf } from '../bank/config';
import { withRemedy, type Message } from '../base/message';
import type { PageChange, ReflogMark, Watch } from '../base/ports';
import { headOf } from '../project/head';
import { interruptionOf } from '../project/interruption';
import type { Project } from '../project/project';
import { CommittedLosses } from './committedLosses';
import { guardedPaths, watchedPages } from './guardedFiles';
import { Judge } from './judge';
import { unseenCommitsOf } from './reflog';

export interface Loss {
  path: string;
  /** Its first argument is the path. */
  reason: Message;
  /** The text before the loss. */
  before: string;
  /** The snapshot or commit that holds it. */
  id: string;
  /** Where the loss is committed. */
  change?: PageChange;
}

interface Survey {
  /** A file's oldest loss comes first. Those on other branches are not `isOpen`. */
  losses: (Loss & { isOpen: boolean })[];
  /** The last commits may have opened or closed one, and no snapshot has recorded that. */
  isUnrecorded: boolean;
}

/** Every loss, whatever the configuration says of the rule. */
export function surveyLosses(project: Project): Promise<Survey> {
  return project.once('survey of losses', async () => {
    const { snapshots } = project.workspace;
    const survey: Survey = { losses: [], isUnrecorded: false };
    if (!snapshots) return survey;
    const [watches, head] = await Promise.all([
      snapshots.watches(),
      headOf(project),
      unseenCommitsOf(project),
    ]);
    const paths = await guardedPaths(project, watchedPages(watches));
    await project.blobs(paths.flatMap((path) => head.blobs.get(path) ?? []));
    const judge = new Judge(project, snapshots, paths);
    const committed = new CommittedLosses(project, snapshots, judge, watches);
    for (const path of paths) {
      const now = await snapshots.saved(path);
      if (now === undefined) continue;
      const watch: Watch | undefined = watches.get(path);
      const { open, elsewhere } = await committed.of({ path, now, watch });
      const uncommitted = await judge.lossOf({ path, now, watch });
      for (const loss of [...open, ...(uncommitted ? [uncommitted] : []), ...elsewhere]) {
        const before = await judge.textOf(path, loss.before);
        const change = 'change' in loss ? loss.change : undefined;
        const isOpen = !elsewhere.some((each) => each === loss);
        if (before !== undefined)
          survey.losses.push({
            path,
            reason: restorable(loss.reason, path),
            before,
            id: loss.before,
            change,
            isOpen,
          });
      }
      const [found, recorded] = [[...open, ...elsewhere], watch?.committedLosses ?? []];
      survey.isUnrecorded ||=
        found.length !== recorded.length ||
        found.some((loss) => !recorded.includes(loss)) ||
        (watch?.loss !== undefined && watch.loss !== uncommitted);
    }
    return survey;
  });
}

/** Version 0.1.0 stored the advice as a part of the reason. */
function restorable({ template, args }: Message, file: string): Message {
  return withRemedy(
    { template: template.replace(/ "\w+ restore" brings .*$/, ''), args },
    { job: 'restore', advice: '"mb restore" brings the text back.', file },
  );
}

const isOff = async (project: Project): Promise<boolean> =>
  (await configOf(project)).rules['content-lost'] === 'off';

/** The open losses, one a file, by what is on disk and not by unsaved text. It needs no bank, since that may be what was lost. */
export function lossesOf(project: Project): Promise<Loss[]> {
  return project.once('losses', async () => {
    if (!project.workspace.snapshots || (await isOff(project))) return [];
    // Undo brings these back.
    const halfChanged = (await interruptionOf(project))?.paths ?? [];
    const first = new Map<string, Loss>();
    for (const { isOpen, ...loss } of (await surveyLosses(project)).losses)
      if (isOpen && !first.has(loss.path) && !halfChanged.includes(loss.path)) first.set(loss.path, loss);
    return [...first.values()];
  });
}

/** How far a check has found the commits harmless. Undefined while the next one has to look at them again. */
export async function harmlessUpTo(project: Project): Promise<ReflogMark | undefined> {
  if ((await isOff(project)) || (await surveyLosses(project)).isUnrecorded) return undefined;
  return (await unseenCommitsOf(project)).mark;
}
