import { onDemand } from '../base/remembering';
import { fenceAfter } from '../markdown/fences';

/** By language: words for the text that was left out, and words that say it was. A stand-in has one of each. */
const CUES: Record<string, { rest: string; same: string }> = {
  en: {
    rest: 'rest|remainder|remaining|previous|prior|earlier|existing|original|other|older|everything else|content|sections?|entries',
    same: 'unchanged|(?:remains?|stays?|is|are) the same|same as (?:before|above)|as before|as[ -]is|omitted|truncated|preserved|retained|kept|no changes?|continues?|for brevity',
  },
  es: {
    rest: 'resto|contenido|secciones|anterior(?:es)?',
    same: 'sin cambios|igual(?:es)?|se mantienen?|omitid[oa]s?',
  },
  pt: {
    rest: 'resto|restante|conteúdo|seções|anterior(?:es)?',
    same: 'inalterad[oa]s?|sem alterações|igual|mantid[oa]s?|omitid[oa]s?',
  },
  fr: {
    rest: 'reste|contenu|sections|précédente?s?',
    same: 'inchangée?s?|identiques?|sans changement|omise?s?',
  },
  de: {
    rest: 'rest|restliche[rn]?|übrige[rn]?|inhalt|bisherige[rn]?',
    same: 'unverändert|bleibt gleich|wie zuvor|ausgelassen',
  },
  ru: {
    rest: 'остальн\\p{L}+|предыдущ\\p{L}+|содержимое',
    same: 'без изменений|не изменил\\p{L}+|прежн\\p{L}+|опущен\\p{L}*',
  },
  ja: {
    rest: '以下|以降|残り|その他|既存|以前',
    same: '変更なし|変更無し|変更ありません|省略|同じ|同様|そのまま',
  },
  zh: {
    rest: '其余|其餘|其他|以下|剩余|剩餘|原有|之前|现有',
    same: '不变|不變|省略|同上|未更改|未修改|保持原样',
  },
  ko: { rest: '나머지|이하|기존|이전', same: '동일|변경 없음|생략|그대로' },
};

/** These need no second word, once brackets or dots set them off. */
const whole = onDemand(
  () =>
    new RegExp(
      '^(?:unchanged|snip|truncated|omitted(?: for brevity)?|same as before|no changes' +
        '|(?:the )?rest of (?:the )?\\w+(?: \\w+)?|(?:keep )?(?:all )?(?:existing|previous|original) (?:content|text|code|entries|sections?)(?: here)?' +
        '|(?:以下|中|後|前|省)略|略|생략|resto del \\p{L}+|resto do \\p{L}+|reste du \\p{L}+|остальной текст)$',
      'iu',
    ),
);

/** With nothing to set it off, only a whole sentence that speaks of the file itself counts. */
const SENTENCE =
  /^(?:the )?(?:rest|remainder) of (?:the |this )?(?:file|document|content)(?: content)? (?:(?:is|remains|stays) )?(?:unchanged|the same|omitted)$/i;

const cue = (words: string): RegExp =>
  new RegExp(`(?<![\\p{sc=Latin}\\p{sc=Cyrillic}])(?:${words})(?![\\p{sc=Latin}\\p{sc=Cyrillic}])`, 'iu');

const pairs = onDemand(() => Object.values(CUES).map(({ rest, same }) => [cue(rest), cue(same)]));
const SET_OFF = /^(?:\.{3}|…|<!--|\/\/|\/\*)|(?:\.{3}|…)$|^[[(（【<].*[\])）】>]$/;
const LONGEST = 140;

function isElision(line: string): boolean {
  const bare = line.replace(/^[\s>#*_+-]+|[\s*_]+$/g, '');
  if (/\]\(|`|^\[[ x]\]/i.test(bare)) return false;
  const words = bare.replace(/^\P{L}+|\P{L}+$/gu, '');
  if (!SET_OFF.test(bare)) return SENTENCE.test(words);
  return whole().test(words) || pairs().some((pair) => pair.every((pattern) => pattern.test(words)));
}

/** The lines that stand in for text, like "… rest unchanged …". Code samples leave things out on purpose. */
export function elisionsIn(text: string): string[] {
  let fence = '';
  return text.split(/\r\n?|\n/).flatMap((line) => {
    fence = fenceAfter(fence, line.trimStart());
    return !fence && line.length <= LONGEST && isElision(line) ? [line.trim()] : [];
  });
}
