/** A file's name is the project's text, so it must not pass for part of the message. */
export const quotedPath = (path: string): string =>
  `\`${path.replace(/[^\p{L}\p{N} ./@()[\]+_-]/gu, '?').slice(0, 120)}\``;
