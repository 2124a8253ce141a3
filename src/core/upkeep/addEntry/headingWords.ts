// What a heading says once its decoration is off.
import { findDate } from '../../base/dates';

/** Tags, anchors, the label of a reference link, entities and emoji, by sign or by name. */
const MARKUP =
  /<!--.*?-->|<\/?[a-z][^<>]*>|\{:? ?#[^{}]*\}|(?<=\])\[[^[\]]*\]|&#?\w+;|(?<!\w):[a-z][\w+-]*:|\p{Extended_Pictographic}/giu;
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;
/** `2.`, `1.3`, `(2)`, `IV.`, `b)`, `三、`, and a number in a circle or on a key. */
const NUMBERING =
  /^[^\p{L}\p{N}#]*(?:\d{1,2}(?:\.\d{1,2})*(?![\d/-])(?=[^\p{L}\p{N}]|[^\0-\u04ff])|(?:[ivx]{1,4}|[a-z]|[一二三四五六七八九十]{1,3})[.)、](?![a-z]))/iu;
const BRACKETED = /(?<=[\p{L}\p{N}].*)[([【]([^()[\]【】]*)[)\]】]/gu;
const SUBTITLE = /(?<=\p{L}.*)(?::| [-|]+ |[–—])/u;
const NOT_LATIN = /^[^a-z]*$/;

export interface HeadingWords {
  /** All of them, in lower case. */
  whole: string;
  unnumbered: string;
  /** Without its number and date. */
  undated: string;
  unbracketed: string;
  /** Without any of its remarks. */
  name: string;
  /** What stands in brackets, or after a colon or dash. */
  remarks: string[];
}

/** The signs of `C#` and `C++` are no decoration. */
const wordsIn = (text: string): string =>
  text
    .replaceAll('&', ' and ')
    .replace(/(?:[^\p{L}\p{N}\p{Mn}\p{Mc}+#]|(?<![a-z][+#]?)[+#])+/gu, ' ')
    .trim();

function withoutDate(text: string): string {
  const date = findDate(text, true);
  return date ? text.slice(0, date.start) + text.slice(date.end).replace(/^ ?[日月]/, '') : text;
}

export function headingWordsOf(title: string): HeadingWords {
  const bare = title
    .slice(0, 300)
    .replaceAll('&amp;', '&')
    .replace(INVISIBLE, '')
    .replace(MARKUP, ' ')
    .normalize('NFKC')
    .toLowerCase();
  const undated = withoutDate(bare).replace(NUMBERING, '');
  const unbracketed = undated.replace(BRACKETED, ' ');
  const [name = '', ...subtitles] = unbracketed.split(SUBTITLE);
  const bracketed = [...undated.matchAll(BRACKETED)].map(([, remark = '']) => remark);
  return {
    whole: wordsIn(bare),
    unnumbered: wordsIn(bare.replace(NUMBERING, '')),
    undated: wordsIn(undated),
    unbracketed: wordsIn(unbracketed),
    name: wordsIn(name),
    remarks: [...bracketed, ...subtitles].map(wordsIn),
  };
}

/**
 * How far a heading is from the one that is asked for, from 0; undefined for another one. Only one of the two sheds
 * words, since "Phase 2 (API)" is not "Phase 2 (web)".
 */
export function distanceOf(heading: HeadingWords, wanted: HeadingWords): number | undefined {
  const { whole, unnumbered, undated, unbracketed, name, remarks } = heading;
  // A heading in another script often gives its English name in brackets.
  const forms = [whole, unnumbered, undated, unbracketed, name, ...(NOT_LATIN.test(name) ? remarks : [])];
  const at = wanted.whole ? forms.indexOf(wanted.whole) : -1;
  if (at >= 0) return at;
  return whole && [wanted.unnumbered, wanted.undated].includes(whole) ? forms.length : undefined;
}
