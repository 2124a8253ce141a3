// The block of ours in .gitignore, for files that are one person's working state.
import { textIn } from '../base/textIn';
import { putBlock, takeBlock } from '../changes/blockInFile';
import type { Draft } from '../changes/draft';
import { findBlock } from '../changes/managedBlock';
import type { Project } from './project';

const IGNORE_FILE = '.gitignore';

async function ourLines(draft: Draft): Promise<string[]> {
  const text = (await textIn(draft, IGNORE_FILE)) ?? '';
  const block = findBlock(text);
  return 'range' in block
    ? text
        .slice(block.range.start, block.range.end)
        .split(/\r\n?|\n/)
        .slice(1, -1)
    : [];
}

/** Whichever of these comes first brings the others, so that two branches write the same block. */
const LATECOMERS = ['.claude/contracts/active-task.json', '.pmb-checksums'];

export async function ignore(draft: Draft, project: Project, path: string): Promise<void> {
  const tree = await project.tree();
  if (!tree.listing.fromGit || tree.isIgnored(path)) return;
  const added = (LATECOMERS.includes(path) ? LATECOMERS : [path])
    .filter((each) => each === path || !(tree.isIgnored(each) || tree.listing.blobs.has(each)))
    .map((each) => `/${each}`);
  await putBlock(draft, IGNORE_FILE, [...new Set([...(await ourLines(draft)), ...added])].join('\n'), {
    syntax: 'hash',
  });
}

/** The line stays while the file is there. */
export async function unignore(draft: Draft, path: string): Promise<void> {
  const lines = await ourLines(draft);
  if (!lines.includes(`/${path}`) || (await draft.kindOf(path))) return;
  const rest = lines.filter((line) => line !== `/${path}`);
  await (rest.length > 0
    ? putBlock(draft, IGNORE_FILE, rest.join('\n'), { syntax: 'hash' })
    : takeBlock(draft, IGNORE_FILE, ''));
}
