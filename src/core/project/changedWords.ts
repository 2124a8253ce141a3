// The names and numbers that a change is about. A line that only uses a name says nothing new of it.
import { textIn } from '../base/textIn';
import { textsBefore, type ChangeSince } from './changeSince';
import { withoutComment } from './comments';
import { isIncidental, isSourceFile, showsUse } from './fileKinds';
import type { Project } from './project';
import { findInSource } from './sourceSearch';

/** Further files are not looked into. */
const FILES_COMPARED = 200;

/** A type, a function, an export, or a name that is given a literal. Other variables are mostly local. */
const DEFINITIONS = [
  /\b(?:class|interface|struct|enum|trait|type|function|def|fn|func|fun|export const) (\w+)/,
  /\b(\w+)["']?(?:: ?\w+)? ?(?::?=|:) ?(?:["'\d]|true\b|false\b)/i,
];
/** In a configuration file, any value is a literal. */
const SETTING = /^(?:- |export |ENV )?["']?(\w+)["']? ?[:=]/;
/** A longer line is generated. */
const LONGEST_LINE = 500;

/** Each word with a file in which it changed. */
export interface ChangedWords {
  /** Its definition went or was altered, or it is gone: a number from its file, a name from all the code. */
  altered: Map<string, string>;
  /** Defined on a new line. */
  added: Map<string, string>;
}

const linesIn = (text = ''): Set<string> =>
  new Set(
    text
      .split(/[\r\n]+/)
      .map((line) => withoutComment(line).replace(/\s+/g, ' ').trim().replace(/[,;]$/, '')),
  );

const wordsIn = (lines: Iterable<string>): Set<string> => new Set([...lines].join(' ').match(/\w+/g));

function definedIn(path: string, lines: string[]): string[] {
  const patterns = isSourceFile(path) ? DEFINITIONS : [SETTING, ...DEFINITIONS];
  return lines
    .filter((line) => line.length <= LONGEST_LINE)
    .flatMap((line) => patterns.flatMap((pattern) => pattern.exec(line)?.[1] ?? []));
}

/** Only the `wanted` names are searched for in the rest of the code. */
export async function changedWordsOf(
  project: Project,
  { base, paths }: ChangeSince,
  wanted: string[],
): Promise<ChangedWords> {
  const compared = paths.filter((path) => showsUse(path) && !isIncidental(path)).slice(0, FILES_COMPARED);
  const before = await textsBefore(project, base, compared);
  const words: ChangedWords = { altered: new Map(), added: new Map() };
  const dropped = new Map<string, string>();
  for (const path of compared) {
    const [then, now] = [linesIn(before(path)), linesIn(await textIn(project.workspace.files, path))];
    const [went, came] = [
      [...then].filter((line) => !now.has(line)),
      [...now].filter((line) => !then.has(line)),
    ];
    for (const word of definedIn(path, went)) words.altered.set(word, path);
    for (const word of definedIn(path, came)) words.added.set(word, path);
    const left = wordsIn(now);
    for (const word of wordsIn(went))
      if (!left.has(word)) (/^\d+$/.test(word) ? words.altered : dropped).set(word, path);
  }
  const names = [...new Set(wanted)].filter((name) => dropped.has(name));
  const presences = names.length > 0 ? await findInSource(project, names, 'symbol') : undefined;
  for (const [name, path] of dropped)
    if (presences?.has(name) && presences.get(name) !== 'code') words.altered.set(name, path);
  return words;
}
