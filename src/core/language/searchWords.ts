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
export const EVERYDAY_WORDS = wordSet(`
  ok okay yes yeah yep no nope not sure thanks thank hi hello great good nice fine cool perfect right sorry now still
  go ahead continue proceed carry keep stop wait try retry done finish let lets look looks sounds seems see like want need
  get gets got make take put give tell say mean know think use used uses using happen happens way thing things one other
  up out off more same exactly actually currently supposed kind project
  继续 繼續 好的 谢谢 謝謝 да нет спасибо продолжай хорошо sim nao obrigado si gracias oui non merci`);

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
  dev development`;

const rowsByStem = onDemand(() =>
  indexBy(
    KINDRED.trim()
      .split('\n')
      .map((row) => row.trim().split(' ').map(stemOf)),
    (stems) => stems,
  ),
);

export const kindredOf = (stem: string): string[] => rowsByStem().get(stem)?.flat() ?? [];
