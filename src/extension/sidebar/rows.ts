import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { relativePath } from '../../core/base/paths';
import { overviewFor } from '../state/overview';
import type { FolderState, WindowState } from '../state/state';
import { badgeOf, joined, problemsOf, shortTokensOf, tokensOf } from '../ui/figures';
import { failureHeadlineOf, headlineOf, scopesOf, windowHeadlineOf, type Scope } from '../ui/standing';
import { explain } from '../ui/wording';
import { fileRows, iconFor } from './fileRows';
import { initializeRow, instructionRows } from './instructionRows';
import { lossRows } from './lossRows';
import { noticeRows } from './noticeRows';
import { outcomeRows } from './outcomeRows';
import { placed, type PlacedRow, type Row } from './row';
import { aspectRows, headlineRow } from './standingRows';
import { workRows } from './workRows';

type OnFault = (error: unknown) => void;

/** The whole sidebar. A bank's files are still listed when its overview fails. */
export async function rowsOf(state: WindowState, onFault: OnFault): Promise<PlacedRow[]> {
  const { folders } = state;
  const scopes = scopesOf(state);
  const headline = windowHeadlineOf(state, scopes);
  // In a window with several folders, each row has to say whose it is, even a lone bank's.
  const ownerOf = ({ name }: FolderState): string | undefined => (folders.length > 1 ? name : undefined);
  const forEach = (draw: (folder: FolderState) => Row[]): PlacedRow[] =>
    folders.flatMap((folder) => placed(draw(folder), folder.root));
  const notes: PlacedRow[] = [];
  for (const scope of scopes) {
    const rows = await scopeRows(scope, onFault);
    const own = scopes.length > 1 ? [headlineRow(headlineOf(scope))] : [];
    const isAlone = scopes.length === 1 && folders.length === 1;
    if (rows.length > 0)
      notes.push(...placed(isAlone ? rows : [scopeRow(scope, [...own, ...rows])], scope.folder.root));
  }
  return [
    ...(folders.some(({ failure }) => failure) || !headline
      ? forEach(failureRows)
      : placed([headlineRow(headline)], headline.folder.root)),
    ...forEach((folder) => lossRows(folder.losses, ownerOf(folder))),
    ...forEach((folder) => outcomeRows(folder, ownerOf(folder))),
    ...(headline ? placed(noticeRows(state), headline.folder.root, 'notices') : []),
    ...notes,
  ];
}

/** The topmost rows that look different or have other children. Undefined when the list itself differs. */
export function changedRows(before: PlacedRow[], after: PlacedRow[]): PlacedRow[] | undefined {
  if (before.length !== after.length || after.some(({ id }, at) => id !== before[at]?.id)) return undefined;
  return after.flatMap((row, at) => {
    const { children = [], ...look } = before[at] ?? {};
    const isSame = isDeepStrictEqual({ ...look, children: row.children }, row);
    return (isSame && changedRows(children, row.children)) || [row];
  });
}

/** None for a bank of which only its losses are left. */
async function scopeRows(scope: Scope, onFault: OnFault): Promise<Row[]> {
  const { folder, bank, pages, lost } = scope;
  const instructions = bank && pages ? [] : instructionRows(folder, !bank);
  if (!bank && instructions.length === 0) return [];
  const overview = await overviewFor(scope).catch((error) => void onFault(error));
  return [
    ...aspectRows(scope, overview),
    ...(bank ? [...workRows(bank), ...fileRows(folder, bank)] : []),
    // Beside several banks, the row above these has their name already.
    ...(pages ? instructions.flatMap(({ children = [] }) => children) : instructions),
    ...(folder.banks.length === 0 && lost.length === 0 ? [initializeRow()] : []),
  ];
}

function scopeRow({ folder, bank, name, findings }: Scope, children: Row[]): Row {
  const row = { label: name, badge: badgeOf(findings), startsOpen: true, children };
  if (!bank) return { ...row, key: 'instructions', ...iconFor(findings, 'law') };
  const dir = relativePath(bank.home, bank.dir);
  return {
    ...row,
    key: `bank ${bank.dir}`,
    bank: bank.dir,
    description: joined(dir === 'memory-bank' ? undefined : dir, shortTokensOf(bank.tokens)),
    tooltip: joined(path.join(folder.root, bank.dir), problemsOf(findings), tokensOf(bank.tokens)),
    icon: 'book',
    contextValue: 'bank',
  };
}

function failureRows(folder: FolderState): Row[] {
  if (!folder.failure) return [];
  const [row, reason] = [headlineRow(failureHeadlineOf(folder)), explain(folder.failure)];
  return [{ ...row, description: reason, tooltip: `${row.label}\n${reason}` }];
}
