import type { Watch } from '../base/ports';
import { headOf } from '../project/head';
import type { Project } from '../project/project';
import { committedText } from './commits';
import { guardedPaths, watchedPages } from './guardedFiles';
import { Judge } from './judge';
import { surveyLosses } from './losses';
import { linesOf, wordCount, Wording } from './wording';

/** Fewer words than this are not worth a question. */
const TRIFLE = 3;

/** The files that have lost text, or were deleted, of which a snapshot is the only copy. No snapshot need have seen it go. */
export async function onlyCopiesOf(project: Project): Promise<string[]> {
  const { snapshots } = project.workspace;
  const watches = await snapshots?.watches();
  if (!snapshots || !watches?.size) return [];
  const [{ losses }, { blobs }] = await Promise.all([surveyLosses(project), headOf(project)]);
  const judge = new Judge(project, snapshots, await guardedPaths(project, watchedPages(watches)));
  const pages = new Wording([...(await judge.pageTexts()).values()]);
  const present = new Set<string>();
  for (const file of watches.keys()) present.add((await snapshots.saved(file))?.id ?? '');

  const isAtStake = async (file: string, watch: Watch): Promise<boolean> => {
    const isGone = (await snapshots.saved(file)) === null && !watch.gone?.isChosen;
    const last = isGone ? (watch.latest ?? watch.gone?.copy) : undefined;
    const committed = watch.gone?.committed ?? watch.committed;
    if (watch.isAttachment) return Boolean(last && !committed && !present.has(last));
    const own = losses.filter((loss) => loss.path === file);
    const copies =
      own.length > 0 ? [...own.map(({ id }) => id), watch.latest, ...(watch.loss?.later ?? [])] : [];
    const texts = await Promise.all([...copies, last].map(async (id) => id && snapshots.textOf(id)));
    const missing = pages.lacking(linesOf(texts.join('\n')));
    if (missing.length === 0) return false;
    const inGit = [blobs.get(file), committed, ...own.map(({ change }) => change?.from)];
    const held = await Promise.all(inGit.map(async (blob) => (await committedText(project, blob)) ?? ''));
    return wordCount(new Wording(held).lacking(missing)) >= TRIFLE;
  };
  const files: string[] = [];
  for (const [file, watch] of watches) if (await isAtStake(file, watch)) files.push(file);
  return files;
}
