import { baseName } from '../../core/base/paths';
import type { Assessment } from '../../core/verdicts/assessment';
import { openingOf } from '../../core/verdicts/statements/shown';
import { describeBreak, type Touched } from '../../core/verdicts/touched';
import type { Overview } from '../state/overview';
import { l10n, translate } from '../ui/wording';
import { folded, type Row } from './row';

const LONGEST_LABEL = 300;
/** A longer list would push the other rows out of view. */
const MOST_UNFOLDED = 6;

type Listed = Pick<Touched, 'assessment' | 'why'>;

function touchedRow({ assessment: { statement }, why }: Listed): Row {
  const label = openingOf(statement, LONGEST_LABEL);
  const { page, line } = statement;
  return {
    label,
    description: baseName(page.path),
    tooltip: [label, `${page.path}:${line}`, translate(why)].join('\n'),
    icon: 'question',
    action: { open: page.path, line },
  };
}

/** The statements whose evidence has changed, committed or not, and then those that `named` has. */
export function touchedRows(assessments: Assessment[], named: Overview['named']): Row[] {
  const broken = assessments.flatMap((assessment): Listed[] => {
    const sighting = assessment.sightings.find(({ state }) => state === 'broken');
    return sighting && assessment.status === 'evidence-changed'
      ? [{ assessment, why: describeBreak(sighting) }]
      : [];
  });
  const naming = assessments.flatMap((assessment): Listed[] => {
    const why = assessment.status === 'new' && named.get(assessment.statement.id);
    return why ? [{ assessment, why }] : [];
  });
  const touched = [...broken, ...naming];
  if (touched.length === 0) return [];
  const ids = touched.map(({ assessment }) => assessment.statement.id);
  const verify = {
    label: l10n.t('Verify These'),
    icon: 'play',
    action: { command: 'memoryBank.verify', on: { ids } },
  };
  return [
    {
      label: l10n.t('Touched by code changes'),
      description: String(touched.length),
      tooltip: l10n.t(
        'The code has changed under these statements. Correct those that are false now, or verify them.',
      ),
      icon: 'git-compare',
      startsOpen: touched.length <= MOST_UNFOLDED,
      children: [verify, ...folded(touched.map(touchedRow))],
    },
  ];
}
