// How one statement stands, in words.
import type { Destination } from '../../core/claims/claim';
import type { Assessment, Status } from '../../core/verdicts/assessment';
import type { Sighting } from '../../core/verdicts/evidence/recheck';
import { describeBreak } from '../../core/verdicts/touched';
import { hasQuote, type VerdictName } from '../../core/verdicts/verdict';
import { asCodeSpan, asPlainText, linkTo } from './markdown';
import { l10n, translate } from './wording';

/** A short name for it, and a sentence on the day of its verdict. */
type Wording = (day: string) => [string, string];

const BY_VERDICT: Record<VerdictName, Wording> = {
  holds: (day) => [l10n.t('Verified'), l10n.t('On {0} an agent cited this code, which is still there.', day)],
  open: (day) => [l10n.t('Still open'), l10n.t('On {0} an agent found that this is not built yet.', day)],
  confirmed: (day) => [
    l10n.t('Marked as right'),
    l10n.t('Someone said so on {0}. It is not rechecked.', day),
  ],
  wrong: (day) => [l10n.t('Wrong'), l10n.t('On {0} an agent found that the code contradicts this.', day)],
  done: (day) => [l10n.t('Built already'), l10n.t('On {0} an agent found this in the code.', day)],
  doubtful: (day) => [
    l10n.t('In doubt'),
    l10n.t('On {0} an agent found that the code does not quite bear this out.', day),
  ],
  unsupported: (day) => [l10n.t('Unsupported'), l10n.t('On {0} an agent found no code for this.', day)],
  skip: (day) => [l10n.t('Skipped'), l10n.t('On {0} an agent found that code cannot settle this.', day)],
};

/** With these, no verdict counts. */
const BY_STATUS: Partial<Record<Status, Wording>> = {
  refuted: () => [l10n.t('Wrong'), l10n.t('A rule has found that, so no agent is asked.')],
  'evidence-changed': (day) => [
    l10n.t('Due again'),
    l10n.t('The evidence for the verdict of {0} has changed.', day),
  ],
  unchecked: (day) => [
    l10n.t('Not rechecked'),
    l10n.t('The evidence for the verdict of {0} cannot be read here.', day),
  ],
};

export function standingOf({ status, entry }: Assessment): [string, string] {
  const day = entry ? new Date(entry.time).toLocaleDateString(l10n.language, { dateStyle: 'medium' }) : '';
  const wording = BY_STATUS[status] ?? (entry && BY_VERDICT[entry.verdict]);
  return (
    wording?.(day) ?? [l10n.t('Not verified yet'), l10n.t('Verify Memory Bank has your agent check it.')]
  );
}

/** Undefined for what cannot be opened. */
type UriOf = (place: Destination) => string | undefined;

function evidenceOf(sighting: Sighting, uriOf: UriOf): string {
  const { citation, state, path, start } = sighting;
  const uri = path === undefined ? undefined : uriOf({ path, line: start?.line });
  const quote = hasQuote(citation) ? ` ${asCodeSpan(citation.quote)}` : '';
  if (state === 'broken')
    return asPlainText(translate(describeBreak(sighting))) + quote + (uri ? ` ${linkTo(uri)}` : '');
  if ('absent' in citation)
    return asPlainText(
      state === 'intact'
        ? l10n.t('No source file has "{0}".', citation.absent)
        : l10n.t('The code cannot be searched for "{0}".', citation.absent),
    );
  const place = [path, start?.line].filter(Boolean).join(':');
  return (uri ? linkTo(uri, place) : asPlainText(place)) + quote;
}

/** The verdict, its day and its evidence as Markdown. Strangers write the ledger, so none of its text is markup. */
export function verdictMarkdown(assessment: Assessment, uriOf: UriOf): string {
  const { status, entry, sightings } = assessment;
  const [name, sentence] = standingOf(assessment);
  const why = entry?.why && !BY_STATUS[status] ? [asPlainText(entry.why)] : [];
  const evidence = status === 'refuted' ? [] : sightings.map((each) => `- ${evidenceOf(each, uriOf)}`);
  return [`**${asPlainText(name)}** · ${asPlainText(sentence)}`, ...why, evidence.join('\n')]
    .join('\n\n')
    .trim();
}
