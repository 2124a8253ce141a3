import { wordSet } from '../../base/grouping';
import { wordsOfName } from '../../base/names';
import { baseName, extensionOf } from '../../base/paths';
import { familyOf } from './lookalikes';

/** Words of a path that say what its file is kept for, where that is not the running product. */
const PURPOSES = [
  `archive archives archived attic graveyard trash legacy deprecated obsolete retired unused backup backups bak bkp orig
    archiv antigo antigos legado antiguo obsoleto ancien архив старое 旧 归档 歸檔 备份 備份 废弃 アーカイブ バックアップ`,
  'test tests spec specs e2e fixture fixtures testdata mock mocks stub stubs',
  'example examples sample samples demo demos playground sandbox experiment experiments experimental',
  'doc docs documentation',
].map(wordSet);

/** These set a file aside when a move adds them. Their loss says little: `old/` may just have had a poor name. */
const SET_ASIDE = wordSet(
  'old older alt dead disabled removed deleted copy previous former tmp temp scratch draft drafts wip',
);

const isSetAside = (path: string): boolean =>
  /^\.|~$/.test(baseName(path)) || wordsOfName(path).some((word) => SET_ASIDE.has(word));

function purposesOf(path: string): string {
  const words = wordsOfName(path);
  // A page is a document wherever it lies.
  if (familyOf('md').includes(extensionOf(path))) words.push('doc');
  return PURPOSES.map((purpose) => words.some((word) => purpose.has(word))).join();
}

/** False where a move has retired a file, brought it back, or made a test, an example or another kind of file of it. */
export function servesAlike(from: string, to: string): boolean {
  const isSameKind = familyOf(extensionOf(from)).includes(extensionOf(to));
  if (from.toLowerCase() === to.toLowerCase()) return true;
  return isSameKind && purposesOf(from) === purposesOf(to) && (isSetAside(from) || !isSetAside(to));
}
