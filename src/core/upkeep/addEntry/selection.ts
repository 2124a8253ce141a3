import { shortened } from '../../markdown/masking';

const LONGEST = 500;
const COMMENT_MARKS = /^\s*(?:\/\/+|\/\*+|\*+\/?|#+|--|;+|<!--)\s?|\s*(?:\*\/|-->)\s*$/g;

/** A first wording for an entry: the selected words without their comment marks, or code as code, after the file's path. */
export function entryFrom(selection: string, path?: string): string {
  const rows = selection.split(/\r\n?|\n/).filter((row) => row.trim() !== '');
  const words = shortened(
    rows
      .map((row) => row.replace(COMMENT_MARKS, '').trim())
      .join(' ')
      .trim(),
    LONGEST,
  );
  const isComment = rows.every((row) => row.search(COMMENT_MARKS) === 0);
  const isCode =
    !isComment &&
    !/\.(?:md|txt)$/.test(path ?? '.md') &&
    !words.includes('`') &&
    /[=;{}()]|^\S+$/.test(words);
  return [path && `\`${path}\`:`, isCode ? `\`${words}\`` : words]
    .filter((part) => part !== undefined)
    .join(' ');
}
