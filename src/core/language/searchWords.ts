// What a search knows of words. All are in lower case and without accents.
import { indexBy, wordSet } from '../base/grouping';
import { onDemand } from '../base/remembering';
import { stemOf } from './stems';

/** They make a sentence, and say nothing of its subject. */
export const FUNCTION_WORDS = wordSet(`
  a about again all also am an and any anything are aren as at be because been being both but by can cannot could d did
  didn do does doesn doing don each either else ever for from had has have having he her here him his how i if in into
  is isn it its itself just ll m many may me might much my of on or our ours please re s shall she should so some
  something such t than that the their them then there these they this those to too us ve very was wasn we were what
  whatever when where whether which while who whom whose why will with would you your
  ao aos como da das de dos e ela ele em essa esse esta este eu foi mais na nas nos o onde ou para pela pelo por porque
  quais qual quando que quem sao se ser um uma
  al con cual cuales cuando del donde el en es hay la las lo los quien son su un una y
  au aux avec ce ces cette dans des du est et il je le les nous pour pourquoi quand quel quelle quelles quels qui sont sur une
  а в во где для есть же за зачем и из или к как какая какие каким какое какой когда кто ли мы на нас о об от по почему
  при с сколько у чем что это я`);

/** The same in Chinese, where they also part the words around them. */
export const UNSPACED_FUNCTION_WORDS =
  /为什么|為什麼|什么|什麼|怎么样|怎么|怎麼|怎样|如何|哪些|哪个|哪個|哪里|哪裡|多少|是否|我们|我們|这个|這個|可以|应该|應該|请问|[吗嗎呢吧]|(?<!目)的/g;

/** Any request or reply may hold them, so alone they name no subject. */
const EVERYDAY = `
  ok okay yes yeah yep no nope not sure thanks thank hi hello great good nice fine cool perfect right sorry now still
  go goes went ahead continue proceed carry keep stop wait try done let look seem see seen like want need
  get got make take put give gave given tell told say said mean meant know think use happen way thing one other
  up out off over more same exactly actually really already yet far even anyway anymore somewhere someone anyone
  everything nothing another several suppose kind project come came through between before after during within without
  instead once only every
  继续 繼續 好的 谢谢 謝謝 да нет спасибо продолжай хорошо sim nao obrigado si gracias oui non merci`;

/** Common in speech and rare in terse notes, where they would pass for telling. */
const PLAIN = `
  able add allow always answer appear apply ask available back bad become begin belong best better bring call case
  certain cover currently day different down early easy end enough example exist expect explain fall few find finish
  first follow full hand handle help high hold important include inside intend last later leave less little long lot
  low matter middle miss most move must never new next often old outside own part people person place point possible
  pretty quick rather ready real run second set small soon start stay time together turn under until usual well whole
  work write wrong`;

export type Commonness = 'everyday' | 'plain';

const commonWords = onDemand(() => {
  const entriesOf = (words: string, kind: Commonness): [string, Commonness][] =>
    [...wordSet(words)].map((word) => [word, kind]);
  const words = [...entriesOf(PLAIN, 'plain'), ...entriesOf(EVERYDAY, 'everyday')];
  return { words: new Map(words), stems: new Map(words.map(([word, kind]) => [stemOf(word), kind])) };
});

/** A noun that is made from a common word, as "helper" or "application" is, names a thing. */
const DERIVED = /(?:ion|er|or|ment|ity|al|ive|ure|age|[ae]nce)s?$/;

export function commonnessOf(word: string): Commonness | undefined {
  const { words, stems } = commonWords();
  return words.get(word) ?? (DERIVED.test(word) ? undefined : stems.get(stemOf(word)));
}

/** The headings under which notes answer a kind of question. */
export const ANSWERING_HEADINGS: [question: RegExp, headings: string][] = [
  [
    /\bwhy\b|\bpor ?que\b|pourquoi|почему|зачем|なぜ|为什么|為什麼/,
    'why rationale reason decision cause 理由 原因',
  ],
  [/\bwho\b.*\b(?:for|uses?)\b/, 'users audience personas'],
  [/\bwhat\b.*\bfor\b *(?:[?,]|$)/, 'purpose overview'],
  [/\b(?:yet|still|already|unfinished|finished)\b/, 'remaining status left progress'],
  [/\b(?:plans?|planned|intend|ever|some point|one day)\b/, 'future roadmap planned next'],
  [/\bwhat happens\b|\bwhat (?:do|does) .* (?:if|when)\b/, 'flow handling'],
];

/** Each row holds words that a question and its answer may use for the same thing. */
const KINDRED = `
  auth authentication login signin logon
  authorization permission role access privilege
  db database sql
  config configuration setting option preference
  env environment
  repo repository
  doc documentation readme
  dependency dep library lib package
  folder directory dir
  app application
  ui interface frontend screen
  backend server
  api endpoint route
  error exception failure crash
  bug issue problem defect
  fix resolve solve repair workaround
  delete remove drop erase purge
  create add generate
  start launch run boot startup
  stop halt shutdown kill terminate
  deploy release publish ship host
  store save persist
  fetch load retrieve download
  limit maximum max cap quota threshold
  minimum min
  timeout expire expiry ttl lifetime
  fast speed performance slow latency
  big large size
  check validate verify
  test spec
  goal purpose objective aim
  todo remaining pending left outstanding
  plan roadmap future upcoming
  decide choose pick rationale reason
  user customer audience
  image picture photo
  color colour theme
  language locale i18n translation localization
  accessibility a11y
  notification alert notify
  email mail
  message msg
  secret credential password
  payment billing price cost
  phone mobile
  show display render
  change modify edit update
  rule convention guideline standard
  architecture structure layout
  schedule cron interval periodic
  parameter param argument arg flag
  js javascript
  ts typescript
  postgres postgresql
  k8s kubernetes
  prod production
  dev development
  lesson learning insight takeaway
  column field schema table
  restriction constraint limitation
  requirement prerequisite
  finish complete done
  step workflow process flow procedure
  mock fake stub
  link url
  call request
  switch swap toggle
  split separate modular
  live realtime
  success succeed
  metric target kpi
  gotcha pitfall caveat quirk
  sound audio
  retain retention
  install setup
  build compile bundle
  cache memoize
  log trace
  search query lookup
  sort order priority precedence
  copy clone duplicate
  admin administrator`;

const rowsByStem = onDemand(() =>
  indexBy(
    KINDRED.trim()
      .split('\n')
      .map((row) => row.trim().split(' ').map(stemOf)),
    (stems) => stems,
  ),
);

export const kindredOf = (stem: string): string[] => rowsByStem().get(stem)?.flat() ?? [];
