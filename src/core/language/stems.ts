// The forms of a word share a stem. It need not be a word, and a wrong one costs only a little rank.

/** In each step the first ending that fits is replaced. */
type Step = [ending: RegExp, replacement: string][];

/** English, and the endings of Portuguese, Spanish and French that do it no harm. Accents are gone by now. */
const LATIN: Step[] = [
  [
    [/(?<=..)ie[sd]$/, 'y'],
    [/(?<=..)(?:coes|cao|ciones|cion)$/, 'tion'],
    [/(?<=..[^su])s$/, ''],
  ],
  [
    [/(?<=[aeiouy].*[^e])ed$|(?<=[aeiouy].+)ing$|(?<=^.[aeiouy]|^us)ing$/, ''],
    [/(?<=.{4})(?:ly|mente)$/, ''],
    [/(?<=.{4})(?:[aei]ndo|[ai]d[ao]|ador|ar)$/, ''],
  ],
  [
    [/(?<=..)ification$/, 'ify'],
    [/(?<=.{4})i[sz](?:ation|er|e)?$/, ''],
    [
      /(?<=.{4})(?:ation|ator|ate?|ability|ibility|able|ible|ment|ness|ity|[ae]nc[ey]|[ae]nt|ive|ure?|al)$/,
      '',
    ],
    [/(?<=.{3}[st])ion$/, ''],
    [/(?<=.{4})[eo]r$/, ''],
  ],
  [[/(?<=.{3})e$|(?<=.{4})[aoy]$/, '']],
  [[/(?<=..)([b-df-hj-np-tv-z])\1$/, '$1']],
];

const RUSSIAN: Step[] = [
  [[/(?<=.{4})с[яь]$/, '']],
  [
    [
      /(?<=.{3})(?:и?[ая]ми|[ое]го|[ое]му|[ыи]ми|[аеиоуыя]ть|[аеуя]?[ею]т|и?[ая]х|и?[ое][вйм]|[ыи][мх]|[аеийоуыьэюя]{1,2})$/,
      '',
    ],
  ],
];

const IRREGULAR = new Map(
  `built build, chose choose, chosen choose, wrote write, written write, ran run, sent send, kept keep, made make,
  found find, held hold, shown show, broke break, broken break, hidden hide, began begin, took take, taken take,
  children child, people person, indices index, statuses status, aliases alias, decision decide, decisions decide,
  failure fail, failures fail, storage store, usage use, deletion delete, creation create`
    .split(',')
    .map((pair) => pair.trim().split(' ') as [string, string]),
);

const LONGEST_WORD = 30;

/** Of a word in lower case. */
export function stemOf(word: string): string {
  if (word.length > LONGEST_WORD) return word;
  const steps = /^[a-z]+$/.test(word) ? LATIN : /^[а-я]+$/.test(word) ? RUSSIAN : [];
  return steps.reduce(
    (stem, step) => {
      const rule = step.find(([ending]) => ending.test(stem));
      return rule ? stem.replace(...rule) : stem;
    },
    IRREGULAR.get(word) ?? word,
  );
}
