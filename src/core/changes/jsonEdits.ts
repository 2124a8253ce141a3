// Edits to JSON with comments. jsonc-parser's own `modify` reformats neighbours and drops their comments.
import {
  findNodeAtLocation,
  getNodeValue,
  parseTree,
  stripComments,
  visit,
  type Node,
  type ParseError,
} from 'jsonc-parser';
import { applyEdits, type TextEdit } from '../base/edits';
import { lineEndingOf } from '../base/range';

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** Keys and list positions, from the top. */
export type JsonPath = (string | number)[];

/** What a new file starts as. */
export const EMPTY_JSON = '{}\n';

const endOf = (node: Node): number => node.offset + node.length;

function treeOf(text: string): Node | undefined {
  // Most settings files are absent, and need no parser.
  if (!text.includes('{')) return undefined;
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  return errors.length === 0 && tree?.type === 'object' ? tree : undefined;
}

function nodeAt(text: string, path: JsonPath): Node | undefined {
  const tree = treeOf(text);
  return tree && findNodeAtLocation(tree, path);
}

/** Undefined where there is no such value, or the text is no valid object. */
export function valueAt(text: string, path: JsonPath): Json | undefined {
  const node = nodeAt(text, path);
  return node && (getNodeValue(node) as Json);
}

/** The text with an empty object after it, if it holds only comments and white space. */
export function withObject(text: string): string {
  if (stripComments(text).trim() !== '') return text;
  const ending = lineEndingOf(text);
  return `${text}${/[^\r\n]$/.test(text) ? ending : ''}{}${ending}`;
}

/** A list's item, or a member with its key. */
function entryAt(text: string, path: JsonPath): Node | undefined {
  const node = nodeAt(text, path);
  return node?.parent?.type === 'property' ? node.parent : node;
}

/** Whether `removeAt` would take a comment along. The empty path asks about the whole text. */
export function hasCommentAt(text: string, path: JsonPath): boolean {
  const node = entryAt(text, path);
  const source = node && path.length > 0 ? text.slice(node.offset, endOf(node)) : text;
  return stripComments(source) !== source;
}

export function commentsIn(text: string): string[] {
  const comments: string[] = [];
  visit(text, { onComment: (offset, length) => void comments.push(text.slice(offset, offset + length)) });
  return comments;
}

/** Whether an object names a key twice, so that reading it gives only one of the values. */
export function repeatsKey(text: string): boolean {
  const repeats = ({ type, children = [] }: Node): boolean =>
    (type === 'object' &&
      new Set(children.map((member): unknown => member.children?.[0]?.value)).size < children.length) ||
    children.some(repeats);
  const tree = treeOf(text);
  return tree !== undefined && repeats(tree);
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.slice(0, offset).search(/[^\r\n]*$/)))?.[0] ?? '';
}

/** Where the comma after an entry is, if it has one. */
function commaAfter(text: string, entry: Node): number | undefined {
  const gap = /^(?:\s|\/\/.*|\/\*[^]*?\*\/)*/.exec(text.slice(endOf(entry)))?.[0] ?? '';
  const at = endOf(entry) + gap.length;
  return text[at] === ',' ? at : undefined;
}

function append(text: string, container: Node, value: Json, key?: string): string {
  const ending = lineEndingOf(text);
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const name = key === undefined ? '' : `${JSON.stringify(key)}: `;
  const insert = (start: number, added: string): TextEdit => ({ start, end: start, text: added });
  const ownLines = (indent: string): string =>
    `\n${name}${JSON.stringify(value, null, unit)}`.replaceAll('\n', ending + indent);
  const last = container.children?.at(-1);
  const comma = last && commaAfter(text, last);
  // After whatever comments close the container, so that each stays with the entry that it follows.
  const end = text.slice(0, endOf(container) - 1).trimEnd().length;
  const closesOwnLine = /[\r\n]/.test(text.slice(end, endOf(container)));
  const outer = indentAt(text, container.offset);

  if (!last)
    return applyEdits(text, [insert(end, ownLines(outer + unit) + (closesOwnLine ? '' : ending + outer))]);
  const startsOwnLine = /[\r\n][ \t]*$/.test(text.slice(container.offset, last.offset));
  const entry = closesOwnLine
    ? ownLines(startsOwnLine ? indentAt(text, last.offset) : outer + unit)
    : ` ${name}${JSON.stringify(value)}`;
  return applyEdits(
    text,
    comma === undefined ? [insert(endOf(last), ','), insert(end, entry)] : [insert(end, `${entry},`)],
  );
}

/** Sets a member, making the objects above it. Undefined when the text is invalid or something else is in the way. */
export function setMember(text: string, path: string[], value: Json): string | undefined {
  const [parentPath, key] = [path.slice(0, -1), path.at(-1)];
  if (key === undefined) return undefined;
  const [parent, node] = [nodeAt(text, parentPath), nodeAt(text, path)];
  if (node) return applyEdits(text, [{ start: node.offset, end: endOf(node), text: JSON.stringify(value) }]);
  if (!parent) return setMember(text, parentPath, { [key]: value });
  return parent.type === 'object' ? append(text, parent, value, key) : undefined;
}

/** Adds an item at the end of a list, making the list. Undefined as for `setMember`. */
export function addItem(text: string, path: string[], value: Json): string | undefined {
  const list = nodeAt(text, path);
  if (!list) return setMember(text, path, [value]);
  return list.type === 'array' ? append(text, list, value) : undefined;
}

/** Takes a member or item out with its comma and its line. Comments around it stay. */
export function removeAt(text: string, path: JsonPath): string {
  const entry = entryAt(text, path);
  const container = entry?.parent;
  if (!entry || !container?.children) return text;
  const previous = container.children[container.children.indexOf(entry) - 1];
  const ownComma = commaAfter(text, entry);
  const comma = ownComma ?? (previous && commaAfter(text, previous));
  const lead = /(?:\r\n?|\n)?[ \t]*$/.exec(text.slice(container.offset, entry.offset))?.[0] ?? '';
  // What follows on the entry's last line must not move up into a comment.
  const endsLine = /^[ \t]*,?[ \t]*[\r\n]/.test(text.slice(endOf(entry)));
  const start = entry.offset - (endsLine || !/[\r\n]/.test(lead) ? lead.length : 0);
  const cuts = [{ start, end: endOf(entry), text: '' }];
  if (comma !== undefined) cuts.push({ start: comma, end: comma + 1, text: '' });
  const result = applyEdits(text, cuts);

  const inside = container.offset + 1;
  const blank = /^\s*(?=[}\]])/.exec(result.slice(inside))?.[0] ?? '';
  return result.slice(0, inside) + result.slice(inside + blank.length);
}
