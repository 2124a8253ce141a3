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

export function withoutComments(source: string): string {
  return withoutBlockComments(source).split('\n').map(withoutComment).join('\n');
}
