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
const WORKING_FILES = ['handoff.md', '.claude/contracts/active-task.json', '.pmb-checksums'];

export async function ignore(draft: Draft, project: Project, path: string): Promise<void> {
  const tree = await project.tree();
  if (!tree.listing.fromGit || tree.isIgnored(path)) return;
  const added = [...WORKING_FILES, path]
    .filter((each) => each === path || !(tree.isIgnored(each) || tree.listing.blobs.has(each)))
    .map((each) => `/${each}`);
  await putBlock(draft, IGNORE_FILE, [...new Set([...(await ourLines(draft)), ...added])].join('\n'), {
    syntax: 'hash',
  });
}

/** The whole block stays while one of its files is there. */
export async function unignore(draft: Draft): Promise<void> {
  const lines = await ourLines(draft);
  for (const line of lines)
    if (WORKING_FILES.includes(line.slice(1)) && (await draft.kindOf(line.slice(1)))) return;
  if (lines.length > 0) await takeBlock(draft, IGNORE_FILE, '');
}
