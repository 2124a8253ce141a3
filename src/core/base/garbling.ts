// What a failed write leaves in a text. Each sign is a pattern that sound prose does not have.
import type { Range } from './range';

export type Garbling =
  'misread' | 'lost-letters' | 'lost-symbol' | 'escaped' | 'tool-syntax' | 'line-numbers';

export interface Sign extends Range {
  kind: Garbling;
}

/** What Windows-1252 and Latin-1 make of the later bytes of a UTF-8 character. */
const TRAIL = '[\\x80-\\xBF€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ\\uFFFD]';
const CHARACTER = `(?:[Â-ß]${TRAIL}|[à-ï]${TRAIL}{2}|ð${TRAIL}{3})`;

/** UTF-8 as each legacy encoding shows it. One accented letter before a quotation mark or a hard space is no sign. */
const MISREAD = {
  'Windows-1252': `${CHARACTER}{2,}|â${TRAIL}{2}|ðŸ${TRAIL}{2}|(?<![A-ZÀ-Þ])[ÂÃ]${TRAIL}|(?<=[a-z])[ÄÅ]${TRAIL}`,
  'Windows-1251': '(?:[РС][Ђ-Џђ-џҐґ\\xA0-\\xBB\\u2013-\\u2122]){4,}|вЂ[™њќ“”¦ў]',
  'code page 437': 'Γ[Çå£ö][ÇöôÖ£¥ªóÆà]|≡ƒ',
  'Mac Roman': '‚[ÄÜúî][îìôúù¶¢íÖÄ]',
  Shift_JIS: '(?:[縺繧繝][^縺繧繝\\r\\n]{1,2}){3,}',
  GBK: '锟斤拷|[锛銆鐨鈥][^\\r\\n]{1,20}?[锛銆鐨鈥]',
};

/** The elements in which agents wrap a write and its result. */
const TOOL_TAGS =
  `write_to_file replace_in_file apply_diff insert_content final_file_content file_content environment_details
  attempt_completion line_count tool_call tool_use function_calls arg_value`.split(/\s+/);

/** Other XML has these names too, so only one that closes what nothing opened is a sign. */
const INNER_TAGS = 'content diff path parameter function invoke'.split(' ');

const TOOL_LINES = [
  '[-<]{3,} ?SEARCH>?',
  '[+>]{3,} ?REPLACE>?',
  String.raw`\*{3} (?:Begin Patch|End Patch|End of File|(?:Add|Update|Delete) File: .*)`,
  String.raw`:start_line: ?\d+`,
  String.raw`<(?:function|parameter)=[\w.]+>.*`,
  `</?(?:${TOOL_TAGS.join('|')})>.*`,
  '<[|｜][a-z_▁]*(?:tool|im_end|endoftext)[a-z_▁]*[|｜]>.*',
];

/** `atLeast` is for what a person may type once or twice. */
const SIGNS: { kind: Garbling; pattern: RegExp; atLeast?: number }[] = [
  { kind: 'misread', pattern: new RegExp(Object.values(MISREAD).join('|'), 'g') },
  {
    kind: 'lost-letters',
    pattern: /\uFFFD{3,}|\uFFFD{1,2}(?=[\wÀ-\u1FFF\u3040-\uD7AF])|(?<=[\wÀ-\u1FFF\u3040-\uD7AF])\uFFFD+/g,
  },
  { kind: 'lost-letters', pattern: /\?{5,}/g, atLeast: 5 },
  { kind: 'lost-symbol', pattern: /\uFFFD+/g },
  // A sentence about line breaks goes on with a space or a stop.
  {
    kind: 'escaped',
    pattern: /(?<!\\)(?:\\r)?\\n(?=(?:\\r)?\\n[^\s.,;:)"'。、，]|[-*] |#+ |\d+\. )/g,
    atLeast: 2,
  },
  { kind: 'tool-syntax', pattern: new RegExp(`^(?:${TOOL_LINES.join('|')})(?=[ \\t]*$)`, 'gm') },
];

const rangeOf = ({ 0: whole, index }: RegExpExecArray): Range => ({
  start: index,
  end: index + whole.length,
});

function strayClosingTags(text: string): Sign[] {
  const names = [...TOOL_TAGS, ...INNER_TAGS].filter(
    (name) => text.includes(`</${name}>`) && !new RegExp(`<${name}[\\s=>]`).test(text),
  );
  return names.flatMap((name) =>
    [...text.matchAll(new RegExp(`</${name}>(?=[ \\t]*(?:$|</))`, 'gm'))].map((found): Sign => ({
      kind: 'tool-syntax',
      ...rangeOf(found),
    })),
  );
}

/** As agents are shown a file. A numbered list or a table has no heading after its number. */
function lineNumbers(text: string, isDamage: (sign: Sign) => boolean): Sign[] {
  const signOf = (found: RegExpExecArray): Sign => ({ kind: 'line-numbers', ...rangeOf(found) });
  const numbered = [...text.matchAll(/^ *(\d{1,6})(?: ?\| ?|→|\t)(?=(#+ )?)/gm)].filter((found) =>
    isDamage(signOf(found)),
  );
  const following = numbered.filter(
    (found, at) =>
      Number(found[1]) + 1 === Number(numbered[at + 1]?.[1]) ||
      Number(found[1]) - 1 === Number(numbered[at - 1]?.[1]),
  );
  return following.length >= 3 && following.some(([, , heading]) => heading) ? following.map(signOf) : [];
}

/** In the order of the text. `isMeant` tells which of them the page only quotes. */
export function findGarbling(text: string, isMeant: (sign: Sign) => boolean): Sign[] {
  const isDamage = (sign: Sign): boolean => !isMeant(sign);
  const signs = SIGNS.flatMap(({ kind, pattern, atLeast = 1 }) => {
    const found = [...text.matchAll(pattern)]
      .map((each): Sign => ({ kind, ...rangeOf(each) }))
      .filter(isDamage);
    return found.length >= atLeast ? found : [];
  });
  return [...signs, ...strayClosingTags(text).filter(isDamage), ...lineNumbers(text, isDamage)].sort(
    (a, b) => a.start - b.start,
  );
}
