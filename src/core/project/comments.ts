const COMMENT_LINE = /^\s*(?:\/\/|\/\*|\*|#(?![![]|include|define|import|if|pragma)|--\s|<!--|;|REM\s)/;
const TRAILING_COMMENT = /\s(?:\/\/|#)\s.*/;

/** By the look of the line, in any language. What it cannot tell, it keeps. */
export function withoutComment(line: string): string {
  return line.length > 500 ? line : COMMENT_LINE.test(line) ? '' : line.replace(TRAILING_COMMENT, '');
}

/** Each opens a line, and a docstring follows a colon. One that is never closed ends the search. */
const BLOCK_COMMENT =
  /(?:^[ \t]*(?:\{?\/\*[^]*?(?:\*\/|(?![^]))|<!--[^]*?(?:-->|(?![^]))|<#[^]*?(?:#>|(?![^])))|(?<=:\r?\n|(?<![^]))[ \t]*"""[^]*?(?:"""|(?![^])))/gm;

export const withoutBlockComments = (source: string): string =>
  source.replace(BLOCK_COMMENT, (comment) => (/(?:\*\/|>|""")$/.test(comment) ? '' : comment));

const COMMENT_MARKS = [
  ['/*', '*/'],
  ['<!--', '-->'],
] as const;

/** Whether a place lies within a closed comment that opens a line. It looks no further than the nearest marks. */
export const isInBlockComment = (source: string, at: number): boolean =>
  COMMENT_MARKS.some(([opener, closer]) => {
    const start = source.lastIndexOf(opener, at - opener.length);
    if (start < 0 || start >= at || source.indexOf(closer, start + opener.length) < at) return false;
    return /^[ \t]*\{?$/.test(source.slice(source.lastIndexOf('\n', start) + 1, start));
  });

export function withoutComments(source: string): string {
  return withoutBlockComments(source).split('\n').map(withoutComment).join('\n');
}
