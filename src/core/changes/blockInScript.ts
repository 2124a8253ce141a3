// Our lines in someone's shell script. They go first, since a script may end early with `exit` or `exec`.
import { message } from '../base/message';
import { lineEndingOf } from '../base/range';
import { textIn } from '../base/textIn';
import { putBlock } from './blockInFile';
import { noteCreated, wasCreated, type Created } from './created';
import type { Draft } from './draft';
import { explainObstacle, findBlock, writeBlock } from './managedBlock';

const SHEBANG = '#!/bin/sh\n';

/** False when no block of ours can be there. */
export async function putInScript(
  draft: Draft,
  path: string,
  body: string,
  created: Created,
): Promise<boolean> {
  const present = await textIn(draft, path);
  if (findBlock(present ?? '').state !== 'absent') {
    await putBlock(draft, path, body, { syntax: 'hash' });
    return true;
  }
  const text = present ?? SHEBANG;
  const [first = ''] = /^#!.*(?:\r?\n)?/.exec(text) ?? [];
  const isShell = first === '' || /[/ ](?:ba|da|z|k)?sh\b[^\n]*\n/.test(first);
  const obstacle =
    (await draft.obstacleTo(path)) ??
    (!isShell || draft.realPath(path) !== path
      ? message('{0} is a link or no shell script, so it is left alone. Have it run:\n{1}', path, body)
      : undefined);
  if (obstacle) {
    draft.note(obstacle);
    return false;
  }
  const block = (writeBlock('', body, 'hash').edits[0]?.text ?? '').replaceAll('\n', lineEndingOf(text));
  if (present === undefined) noteCreated(created, path);
  await draft.write(path, first + block + text.slice(first.length), true);
  return true;
}

/** False when the block stays. */
export async function takeFromScript(draft: Draft, path: string, created: Created): Promise<boolean> {
  const text = (await textIn(draft, path)) ?? '';
  const block = findBlock(text);
  if (block.state === 'absent' || block.state === 'open-fence') return true;
  if (block.state !== 'intact') {
    draft.note(explainObstacle(path, block.state));
    return false;
  }
  const rest = text.slice(0, block.range.start) + text.slice(block.range.end).replace(/^\r?\n/, '');
  await draft.write(path, rest === SHEBANG && wasCreated(created, path) ? undefined : rest);
  return true;
}
