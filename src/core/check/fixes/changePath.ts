import type { TextEdit } from '../../base/edits';
import { message } from '../../base/message';
import { baseName, folderOf, relativePath, resolvePath } from '../../base/paths';
import { servesAlike } from '../../claims/evidence/purposes';
import type { PathClaim } from '../../claims/reading/pathWords';
import { isPlainCode } from '../../claims/reading/shell';
import type { Fix } from '../finding';
import type { TextFile } from '../rule';
import { keepsForm } from './form';
import { staysTrue } from './staysTrue';

/** The new path, starting where the old one did. Undefined when a tree would have to be redrawn. */
function shorten(claim: PathClaim, from: string, to: string, page: string): string | undefined {
  if (claim.isOnDisk)
    return claim.path.endsWith(`/${from}`) ? claim.path.slice(0, -from.length) + to : undefined;
  const ownFolder = folderOf(page);
  const isFromPage =
    !claim.rooted && resolvePath(ownFolder, claim.path)?.toLowerCase() === from.toLowerCase();
  if (isFromPage && claim.source !== 'tree') return relativePath(ownFolder, to);
  const [, alias = '', tail = ''] = /^([@#]\/|@)?(.*)$/.exec(claim.path) ?? [];
  const prefix = from.toLowerCase().endsWith(tail.toLowerCase()) ? from.slice(0, -tail.length) : '';
  const inside = to.startsWith(prefix) ? to.slice(prefix.length) : undefined;
  if (claim.source === 'tree')
    return inside?.split('/').length === tail.split('/').length ? inside : undefined;
  if (inside !== undefined && (prefix !== '' || alias === '')) return alias + inside;
  return alias === '@' ? alias + to : to;
}

/** Keeps the old words' slashes, in front, behind and between. */
function spellLike(written: string, path: string, claim: PathClaim): string {
  const lead = path.startsWith('..') ? '' : (/^\.?[\\/]/.exec(written)?.[0] ?? '');
  const trail = /[\\/]$/.exec(written)?.[0] ?? '';
  if (claim.source === 'link') {
    return (
      lead + path.replace(/[ ()%#?]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`) + trail
    );
  }
  return lead + (/\\(?!_)/.test(written) ? path.replaceAll('/', '\\') : path) + trail;
}

/** Outside a code span, `__main__.py` would turn bold and `[id]` could be a link. */
const asText = (name: string): string => (/(?:^|\W)_|_(?:\W|$)|[[\]~$&]/.test(name) ? `\`${name}\`` : name);

/** A link that is labelled with its target's name gets the new name as its label. */
function labelEdits({ block, range }: PathClaim, from: string, to: string, target: string): TextEdit[] {
  const written = block.text.slice(range.start - block.range.start, range.end - block.range.start);
  const before = block.text.slice(0, range.start - block.range.start).slice(-400);
  const [whole, label] = /(?<=\[[`*]{0,3})([^[\]`*]+)[`*]{0,3}\]\(<?$/.exec(before) ?? [];
  const text =
    label === written ? target : label === from ? to : label === baseName(from) ? baseName(to) : undefined;
  if (!whole || !label || text === undefined) return [];
  const start = range.start - whole.length;
  return [{ start, end: start + label.length, text: whole.includes('`') ? text : asText(text) }];
}

/** In a drawn box, the spaces before the next border take up the difference in length. */
function paddingEdits({ block, range }: PathClaim, text: string): TextEdit[] {
  const [start, end] =
    /^[^\r\n|│┃║]*?( +)[|│┃║]/d.exec(block.text.slice(range.end - block.range.start))?.indices?.[1] ?? [];
  if (start === undefined || end === undefined) return [];
  const width = end - start - (text.length - (range.end - range.start));
  return width > 0 ? [{ start: range.end + start, end: range.end + end, text: ' '.repeat(width) }] : [];
}

/** How sure it is that the words mean the new path. */
type Certainty = 'certain' | 'likely' | 'guess';

/** Nothing is offered that would break the block around the name. */
export function changePath(
  page: TextFile,
  claim: PathClaim,
  from: string,
  to: string,
  certainty: Certainty,
): Fix[] {
  const path = shorten(claim, from, to, page.path);
  if (path === undefined || /[`<>|*\p{C}]/u.test(path)) return [];
  const { block, range, source } = claim;
  const old = page.document.text.slice(range.start, range.end);
  const text = spellLike(old, path, claim);
  const edits = [
    { ...range, text: source === 'prose' && block.kind !== 'code' ? asText(text) : text },
    ...(source === 'link' ? labelEdits(claim, from, to, text) : []),
    ...(source === 'diagram' && isPlainCode(block) ? paddingEdits(claim, text) : []),
  ];
  if (!keepsForm(page.document, edits)) return [];
  if (certainty === 'guess' || !servesAlike(from, to))
    return [{ title: message('Change {0} → {1} (a guess)', old, text), safe: false, isGuess: true, edits }];
  const safe = certainty === 'certain' && staysTrue(claim, from, to, text);
  return [{ title: message('Change {0} → {1}', old, text), safe, edits }];
}
