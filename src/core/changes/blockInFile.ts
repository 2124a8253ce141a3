import { applyEdits } from '../base/edits';
import { textIn } from '../base/textIn';
import type { Draft } from './draft';
import {
  explainObstacle,
  findBlock,
  removeBlock,
  writeBlock,
  type BlockText,
  type Syntax,
} from './managedBlock';

/** Writes our block into a file, or into a new one below `header`. False when the file is left alone. */
export async function putBlock(
  draft: Draft,
  path: string,
  body: BlockText,
  { header = '', syntax }: { header?: string; syntax?: Syntax } = {},
): Promise<boolean> {
  const present = await textIn(draft, path);
  const { edits, obstacle } = writeBlock(present ?? header, body, syntax);
  const refusal = obstacle ? explainObstacle(path, obstacle) : await draft.obstacleTo(path);
  const block = findBlock(present ?? '');
  if (present && block.state === 'edited')
    draft.withhold(
      path,
      present,
      applyEdits(present, [
        { ...block.range, text: writeBlock('', body, syntax).edits[0]?.text.trimEnd() ?? '' },
      ]),
    );
  if (refusal) {
    draft.skip({ path, cause: obstacle === 'edited' ? 'edited' : 'other', note: refusal });
    return false;
  }
  const text = applyEdits(present ?? header, edits);
  // An empty file gets no final line ending, which tells removal that the file is the user's.
  await draft.write(path, present === '' ? text.trimEnd() : text);
  draft.refreshed.add(draft.realPath(path));
  return true;
}

/** Takes our block out. A file that then holds only `header` is deleted. False when a block stays. */
export async function takeBlock(draft: Draft, path: string, header?: string): Promise<boolean> {
  const text = (await textIn(draft, path)) ?? '';
  const { edits, obstacle } = removeBlock(text);
  if (obstacle) draft.note(explainObstacle(path, obstacle));
  if (edits.length === 0) return !obstacle;
  const rest = applyEdits(text, edits);
  const isAllOurs = /[\r\n]$/.test(text) && rest.replace(/\r\n?/g, '\n') === header;
  await draft.write(path, isAllOurs ? undefined : rest);
  return true;
}
