import { baseName, extensionOf, isInside } from '../base/paths';
import { takesAway, type Commit, type History } from '../project/history';
import type { Bank, BankFile } from './bank';
import { coreRoleOf, shortRoleOf } from './layouts';

/** One commit's change to a page. */
export interface PageEdit {
  commit: Commit;
  /** The page's name then. */
  path: string;
  oldBlob: string;
  newBlob: string;
  /** For a topic, its core page before the same commit changed that. */
  sourceBlob?: string;
  /** For a merge, the other branch's version. */
  otherBlob?: string;
  isCreation?: boolean;
}

/** Git pairs only exact renames here, and a page that moves has its links changed. So it is known by its name or role. */
export function mayHaveBeen(bank: Bank, { path, role, core }: BankFile, former: string): boolean {
  if (extensionOf(former) !== 'md' || !isInside(bank.home, former)) return false;
  const name = baseName(former);
  return (
    name === baseName(path) ||
    (core && isInside(bank.dir, former) && (coreRoleOf(name) ?? shortRoleOf(name)) === role)
  );
}

/** The edits of the file at `path`, newest first, and those under its earlier names. */
export function editsOf(history: History, path: string, wasPage: (former: string) => boolean): PageEdit[] {
  const edits: PageEdit[] = [];
  let name = path;
  let touches = history.touches(name);
  for (let at = 0, touch; (touch = touches[at]); at += 1) {
    if (takesAway(touch.change, name)) continue;
    const { commit, change } = touch;
    const source =
      change.status === 'added'
        ? commit.changes.find((other) => other.status === 'deleted' && wasPage(other.path))
        : undefined;
    edits.push({
      commit,
      path: name,
      oldBlob: (source ?? change).oldBlob,
      newBlob: change.newBlob,
      isCreation: change.status === 'added' && !source,
    });
    const earlierName = change.from ?? source?.path;
    if (earlierName === undefined) continue;
    name = earlierName;
    touches = history.touches(name);
    at = touches.findIndex((earlier) => earlier.commit === commit);
  }
  return edits;
}

/** Going back to an earlier version takes back the edits in between. */
export function withoutUndone(edits: PageEdit[]): PageEdit[] {
  const oldest = new Map(edits.map(({ newBlob }, at) => [newBlob, at]));
  const kept: PageEdit[] = [];
  for (let at = 0, edit; (edit = edits[at]); at += 1) {
    at = oldest.get(edit.newBlob) ?? at;
    kept.push(edits[at] ?? edit);
  }
  return kept;
}

/** A topic's edits, and then those of its core page from before the topic was split off. */
export function editsOfTopic(own: PageEdit[], ofSource: PageEdit[]): PageEdit[] {
  const splitAt = ofSource.findIndex(({ commit }) => commit === own.at(-1)?.commit);
  return [
    ...own.map((edit) => ({
      ...edit,
      sourceBlob: ofSource.find(({ commit }) => commit === edit.commit)?.oldBlob,
    })),
    ...(splitAt < 0 ? [] : ofSource.slice(splitAt)),
  ];
}
