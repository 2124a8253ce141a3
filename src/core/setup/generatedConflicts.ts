// Generated text is not merged but written anew, since only the merged project tells what it should be.
import { headerValue } from '../agents/ruleHeader';
import { message } from '../base/message';
import { textIn } from '../base/textIn';
import type { Draft } from '../changes/draft';
import { ownershipOf } from '../changes/generatedFile';
import { findBlock } from '../changes/managedBlock';
import { bySide, SIDES, type Sides, type Versions } from '../merge/pieces';
import { readBlobs } from '../project/blobs';
import type { Project } from '../project/project';
import { mergeSettings, SHARED_SETTINGS } from './packs/sharedSettings';

const CONFLICT = /^<{7} [^\n]*\n([^]*?)(?:^\|{7}[^\n]*\n[^]*?)?^={7}\r?\n([^]*?)^>{7} [^\n]*\n?/gm;

const linesOf = (text: string): string[] => text.split(/\r?\n/);

function aroundBlock(text: string): { before: string; block: string; after: string } | undefined {
  const found = findBlock(text);
  if (!('range' in found)) return undefined;
  const { start, end } = found.range;
  return { before: text.slice(0, start), block: text.slice(start, end), after: text.slice(end) };
}

/** Whether nobody has written into it since the merge. */
function isMadeOf(now: Sides<string>, committed: Sides<string>): boolean {
  const known = new Set(SIDES.flatMap((side) => linesOf(committed[side])));
  return SIDES.every((side) => linesOf(now[side]).every((line) => known.has(line)));
}

function wholeFile(now: Sides<string>, committed: Sides<string>): string | undefined {
  // A subagent's model is the user's choice, and is stored nowhere else.
  const { ours, theirs } = bySide((side) => headerValue(committed[side], 'model'));
  const areIntact = SIDES.every((side) => ownershipOf(committed[side]) === 'intact');
  return areIntact && ours === theirs && isMadeOf(now, committed) ? committed.ours : undefined;
}

function withOurBlock(now: Sides<string>, committed: Sides<string>): string | undefined {
  const { ours, theirs } = bySide((side) => aroundBlock(now[side]));
  if (!ours || ours.before !== theirs?.before || ours.after !== theirs.after) return undefined;
  if (!SIDES.every((side) => findBlock(committed[side]).state === 'intact')) return undefined;
  const blocks = bySide((side) => aroundBlock(committed[side])?.block ?? '');
  return isMadeOf({ ours: ours.block, theirs: theirs.block }, blocks)
    ? ours.before + blocks.ours + ours.after
    : undefined;
}

function settled(path: string, text: string, committed: Versions<string>): string | undefined {
  const now = { ours: text.replace(CONFLICT, '$1'), theirs: text.replace(CONFLICT, '$2') };
  if (now.ours === text) return undefined;
  if (SHARED_SETTINGS.includes(path)) return mergeSettings({ ...now, base: committed.base });
  const ending = text.includes('\r\n') ? '\r\n' : '\n';
  const saved = bySide((side) => linesOf(committed[side]).join(ending));
  return wholeFile(now, saved) ?? withOurBlock(now, saved);
}

/** Takes our side of each conflict that lies in unedited generated text. Gives those files' texts from before. */
async function takeOurSides(draft: Draft, project: Project): Promise<Map<string, string>> {
  const taken = new Map<string, string>();
  const git = await project.git();
  const listing = (await git?.run(['ls-files', '-z', '--unmerged']))?.toString() ?? '';
  for (const [, path = ''] of listing.matchAll(/ 3\t([^\0]+)/g)) {
    const text = await textIn(draft, path);
    if (!git || text === undefined) continue;
    const names = [1, 2, 3].map((stage) => `:${stage}:./${path}`);
    const stages = await readBlobs(git, names);
    const [base = '', ours = '', theirs = ''] = names.map((name) => stages.get(name));
    const result = settled(path, text, { base, ours, theirs });
    if (result === undefined) continue;
    await draft.write(path, result);
    taken.set(path, text);
  }
  return taken;
}

/** Lets `refresh` reach generated text that git left in conflict. What it does not write stays in conflict. */
export async function throughConflicts(
  draft: Draft,
  project: Project,
  refresh: () => Promise<void>,
): Promise<void> {
  const taken = await takeOurSides(draft, project);
  await refresh();
  for (const [path, conflicted] of taken)
    if (SHARED_SETTINGS.includes(path) || draft.refreshed.has(draft.realPath(path)))
      draft.note(
        message(
          'Only generated text was in conflict in {0}, and it is written anew. "git add" the file.',
          path,
        ),
      );
    else await draft.write(path, conflicted);
}
