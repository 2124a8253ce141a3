// The paths that a block names: in its text, links, commands, trees and charts.
import { percentDecoded } from '../../base/paths';
import { rememberingFor } from '../../base/remembering';
import type { Block, Span } from '../../markdown/document';
import { isSourceFile } from '../../project/fileKinds';
import { pathsOfCommand } from './commandPaths';
import { pathsInText, pathsInWord, pathWord, shapeOf, type PathClaim } from './pathWords';
import { commandLinesOf, commandsIn, isDiagram, isShell } from './shell';
import { treeOf } from './trees';
import { linesOf, proseOf, withoutAddresses, type Line } from './wording';

/** Of `src/jobs/*.ts` and `src/jobs/{name}.ts`, the folder can be checked. */
function literalPart(code: string): string {
  return /^(?![@/])[^*{<]+\/(?=[^/]*[*{<])/.exec(code)?.[0] ?? code;
}

/** `docs/release notes.md` may as well be a command, so it is as weak as an argument. */
function nameWithSpaces({ text, start }: Line, block: Block): PathClaim[] {
  const claim =
    block.kind !== 'code' &&
    /^\S+\/[^/]* /.test(text) &&
    !text.includes(' / ') &&
    pathWord(text, start, block, 'argument');
  return claim && claim.shape === 'file' ? [claim] : [];
}

function linkClaim({ start, end }: Span, block: Block): PathClaim[] {
  const whole = block.text.slice(start - block.range.start, end - block.range.start);
  // Cursor's own links start at the root.
  const target = whole.replace(/^mdc:|^file:\/\/(?=\/)/, '');
  const [, written = '', anchor] =
    /^([^#?]*?)(?::\d+(?:[:-]\d+)?)?(?:\?[^#]*)?(?:#(.*))?$/.exec(target) ?? [];
  if (/^(?:[a-z][\w+.-]*:|\/\/|www\.|~)|[<>{}*$]|\.\.\./i.test(written) || (written === '' && !anchor))
    return [];
  const path = percentDecoded(written)
    .replace(/\\([_()])/g, '$1')
    .replaceAll('\\', '/')
    .normalize();
  const shape = path.endsWith('/') ? 'folder' : (shapeOf(path) ?? 'unsure');
  const from = end - target.length;
  return [
    {
      path: path.replace(/^\/|\/$/g, ''),
      source: 'link',
      shape,
      rooted: path.startsWith('/') || (target !== whole && !path.startsWith('..')),
      isOnDisk: whole.startsWith('file:'),
      anchor: anchor && percentDecoded(anchor),
      block,
      range: { start: from, end: written === '' ? end : from + written.length },
    },
  ];
}

/** A snippet often opens with the name of the file that it comes from. */
function sourceOfSnippet(block: Block): PathClaim[] {
  return linesOf(block).flatMap(({ text, start }) => {
    const [, mark, word] =
      /^(\s*(?:\/\/|#|--|\/\*|<!--) *(?:File: *|From |In )?)(\S+\.\w+)(?: |$)/i.exec(text) ?? [];
    const claim = mark && word && pathWord(word, start + mark.length, block, 'argument');
    return claim && claim.shape === 'file' ? [claim] : [];
  });
}

/** A folder's comment in a tree often lists its files. */
function filesInComments(block: Block): PathClaim[] {
  return linesOf(block).flatMap(({ text, start }) => {
    const at = /\/\s+(?:#|\/\/|←|—)/.exec(text)?.index;
    const named = at === undefined ? [] : pathsInText(text.slice(at + 1), start + at + 1, block, 'prose');
    return named.filter(({ path }) => isSourceFile(path));
  });
}

export const pathsOf = rememberingFor((block: Block): PathClaim[] => {
  if (block.spans.length === 0 && block.kind !== 'code' && !/[/\\├└]|\.\S|file/.test(block.text)) return [];
  if (block.kind === 'html') return block.spans.flatMap((link) => linkClaim(link, block));
  const tree = block.kind === 'code' || /[├└]/.test(block.text) ? treeOf(block) : undefined;
  if (tree) return [...tree, ...filesInComments(block)];
  if (isDiagram(block)) {
    return linesOf(
      block,
      withoutAddresses(block.text).replace(/[[\]()]|<br\/?>/g, (mark) => ' '.repeat(mark.length)),
    )
      .flatMap(({ text, start }) => pathsInText(text, start, block, 'diagram'))
      .filter(({ shape }) => shape === 'file');
  }
  const inCode = commandLinesOf(block).flatMap((line) =>
    block.kind !== 'code' && !/\s/.test(line.text)
      ? pathsInWord(literalPart(line.text), line.start, block, 'code')
      : [
          ...commandsIn(line).flatMap((words) => pathsOfCommand(words, block)),
          ...nameWithSpaces(line, block),
        ],
  );
  if (block.kind === 'code') return isShell(block) ? inCode : [...inCode, ...sourceOfSnippet(block)];
  const links = block.spans.filter(({ kind }) => kind === 'link');
  const inProse = linesOf(block, proseOf(block)).flatMap(({ text, start }) =>
    pathsInText(text, start, block, 'prose'),
  );
  // A link's label names what the link points at, which may be in another project.
  const isLabel = ({ range }: PathClaim): boolean =>
    /^(?:(?::|#L)[\dL:-]+)?[`*]{0,3}\][([]/.test(
      block.text.slice(range.end - block.range.start, range.end - block.range.start + 24),
    );
  return [
    ...[...inCode, ...inProse].filter((claim) => !isLabel(claim)),
    ...links.flatMap((link) => linkClaim(link, block)),
  ];
});
