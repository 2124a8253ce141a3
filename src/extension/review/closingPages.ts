// After the last finding: the decisions before they are written, and then what was done and what is left.
import type { Finding } from '../../core/check/finding';
import type { Report } from '../../core/check/report';
import { describeVerification, omissionsOf } from '../../core/check/verification';
import type { Decision } from '../../core/upkeep/review/decisions';
import { markedWordsOf } from '../../core/upkeep/review/excerpts';
import { groupsWithoutLine, hasLine, type Item } from '../../core/upkeep/review/items';
import type { FindingsReview } from '../../core/upkeep/review/review';
import { AGE_RULES } from '../../core/upkeep/update/reviewed';
import { isDue } from '../../core/verdicts/assessment';
import type { WrittenReview } from '../../workflows/review';
import { html, type Content, type Markup } from '../overview/html';
import { joined, problemsOf } from '../ui/figures';
import { buttonsFor } from '../ui/remedies';
import { l10n, translate } from '../ui/wording';
import {
  caution,
  describeDecision,
  heading,
  placeOf,
  ReviewPage,
  unusedKey,
  words,
  type Deed,
  type Drawing,
} from './page';

const placeOfItem = ({ finding }: Item): string => placeOf({ path: finding.file, line: finding.line });

function tally(review: FindingsReview, decisions: Decision[]): string {
  const count = (...kinds: Decision['kind'][]): number =>
    decisions.filter(({ kind }) => kinds.includes(kind)).length;
  const undecided = review.items.filter((item) => !review.decisionOn(item));
  const moot = undecided.filter((item) => review.isMoot(item)).length;
  const part = (number: number, text: (number: number) => string): string | undefined =>
    number > 0 ? text(number) : undefined;
  return joined(
    part(count('fixed') + moot, (number) => l10n.t('{0} fixed', number)),
    part(count('edited'), (number) => l10n.t('{0} edited', number)),
    part(count('ignored', 'confirmed'), (number) => l10n.t('{0} dismissed', number)),
    part(count('asked'), (number) => l10n.t('{0} for your agent', number)),
    part(undecided.length - moot, (number) => l10n.t('{0} skipped', number)),
  );
}

export function drawSummary(review: FindingsReview, notice?: string): Drawing {
  const page = new ReviewPage();
  const { decisions } = review;
  const row = (item: Item, at: number): Markup => {
    const decision = review.decisionOn(item);
    const isMoot = review.isMoot(item);
    const outcome = decision
      ? describeDecision(decision)
      : isMoot
        ? l10n.t('Settled with another finding')
        : l10n.t('Left as it is');
    return html`<li class="${!decision && 'quiet'}">
      <span
        >${isMoot ? placeOfItem(item) : page.link(`item:${at}`, { step: () => (review.at = at) }, placeOfItem(item))}</span
      >
      ${words(markedWordsOf(item))}
      <span>${outcome}</span>
    </li>`;
  };
  const hasRequest = decisions.some(({ kind }) => kind === 'asked');
  const write = hasRequest
    ? l10n.t('Write, then ask your agent')
    : l10n.t('Write decisions ({0})', decisions.length);
  const body = html`${heading(l10n.t('Nothing is written yet'))}
    <p id="about">${tally(review, decisions)}</p>
    <nav>
      ${page.keyed('write', ['W'], 'write', decisions.length > 0 ? write : l10n.t('Finish'), 'primary')}
      ${page.keyed('back', ['B', 'ArrowLeft'], { step: () => review.move(-1) }, l10n.t('Back'))}
      ${decisions.length > 0 && page.button('discard', 'discard', l10n.t('Discard all and start again'), { kind: 'link last' })}
    </nav>
    ${unusedKey()} ${notice && caution(notice)}
    <p class="quiet">${l10n.t('It is all one change, which Undo Last Change takes back.')}</p>
    <ul class="decisions">
      ${review.items.map(row)}
    </ul>`;
  return { body, actions: page.actions };
}

export interface Ending {
  review: FindingsReview;
  /** Absent where there was nothing to step through. */
  written?: WrittenReview;
  request?: 'sent' | 'unsent';
  /** As they are now. The report is absent after a check that failed. */
  report?: Report;
  findings: Finding[];
}

const running = (name: string, on = {}): Deed => ({ run: { command: `memoryBank.${name}`, on } });

function remediesFor({ rule, file, line, message }: Finding): [string, Deed][] {
  if (rule === 'content-lost') {
    // The finding of a deleted file stands in another.
    const lost = buttonsFor(message)[0]?.on.file;
    return [[l10n.t('Restore…'), running('settleLoss', { file: lost })]];
  }
  if (AGE_RULES.includes(rule)) return [[l10n.t('Update Memory Bank'), running('update')]];
  if (rule === 'evidence-changed') return [[l10n.t('Verify Memory Bank'), running('verify')]];
  const own = buttonsFor(message).map(({ title, command, on }): [string, Deed] => [
    title,
    { run: { command, on } },
  ]);
  return own.length > 0 ? own : [[l10n.t('Open'), { show: { path: file, line } }]];
}

const leftRow = (text: Content, button: Content): Markup =>
  html`<li><span>${text}</span><span>${button}</span></li>`;

function whatIsLeft(page: ReviewPage, report: Report, findings: Finding[]): Markup {
  const withLine = findings.filter((finding) => hasLine(report, finding));
  const secondary = { kind: 'secondary' };
  const remedies = groupsWithoutLine(report, findings).map(([first, ...more], at) => {
    if (!first) return undefined;
    const others =
      more.length > 0 && html` <span class="quiet">${l10n.t('And {0} more like it.', more.length)}</span>`;
    const text = [html`<span class="quiet">${first.file}</span> `, translate(first.message), others];
    return leftRow(
      text,
      remediesFor(first).map(([title, deed]) => page.button(`remedy:${at}:${title}`, deed, title, secondary)),
    );
  });
  return html`<ul class="left">
    ${withLine.length > 0 && leftRow(l10n.t('Still in the notes: {0}', problemsOf(withLine) ?? ''), page.keyed('rest', ['R'], 'reviewRest', l10n.t('Review Findings')))}
    ${remedies}
    ${leftRow(
      [
        translate(describeVerification(report.assessments)),
        omissionsOf(report).map((each) => html`<p class="quiet">${translate(each)}</p>`),
      ],
      report.assessments.some(isDue) &&
        page.keyed('verify', ['V'], running('verify'), l10n.t('Verify Memory Bank')),
    )}
  </ul>`;
}

function whatWasDone(
  page: ReviewPage,
  { review, request }: Ending,
  { decisions, overtaken, plan }: WrittenReview,
): Content {
  const places = overtaken.map(({ item }) => placeOfItem(item)).join(', ');
  return [
    html`<p id="about">${tally(review, decisions)}</p>`,
    plan.notes.map((note) => html`<p class="quiet">${translate(note)}</p>`),
    overtaken.length > 0 &&
      caution([
        l10n.t('Not written, since these lines changed during the review: {0}.', places),
        overtaken.some(({ typed }) => typed) &&
          ` ${l10n.t('What you typed for them is in an untitled editor.')}`,
      ]),
    request === 'unsent' &&
      caution([
        l10n.t('Your agent has not been asked yet.'),
        ' ',
        page.keyed('send', ['A'], 'send', l10n.t('Ask your agent')),
      ]),
  ];
}

export function drawEnding(ending: Ending): Drawing {
  const { written, report, findings } = ending;
  const page = new ReviewPage();
  const title = !written
    ? l10n.t('There is no line to decide on')
    : written.hasWritten
      ? l10n.t('Your decisions are written')
      : l10n.t('No file was changed');
  const body = html`${heading(title)} ${written && whatWasDone(page, ending, written)}
    <nav>
      ${written?.hasWritten && page.keyed('undo', ['U'], running('undo'), l10n.t('Undo Last Change'))}
      ${page.keyed('close', ['Escape'], 'close', l10n.t('Close'))}
    </nav>
    <h2>${l10n.t('What is left')}</h2>
    ${report ? whatIsLeft(page, report, findings) : caution(l10n.t('The check failed, so what is left is not known.'))}`;
  return { body, actions: page.actions };
}
