import { message } from '../../base/message';
import { withoutHiddenText } from '../../base/quoting/markdownLine';
import type { Assessment, Status } from '../../verdicts/assessment';
import type { Sighting } from '../../verdicts/evidence/recheck';
import { describeBreak } from '../../verdicts/touched';
import type { Location } from '../finding';
import { rewording, tickOf } from '../fixes/statementFixes';
import type { Problem, PageRule } from '../rule';

const locationsOf = (sightings: Sighting[]): Location[] =>
  sightings.flatMap(({ path, start, end }) =>
    path !== undefined && start && end
      ? [{ file: path, ...start, endLine: end.line, endColumn: end.column }]
      : [],
  );

const whyOf = ({ entry }: Assessment): string => withoutHiddenText(entry?.why ?? '');

function ruleFor(
  name: string,
  status: Status,
  problemOf: (assessment: Assessment) => Pick<Problem, 'level' | 'message'> & Partial<Problem>,
): PageRule {
  return {
    name,
    check: async ({ assessments }) =>
      (await assessments)
        .filter((each) => each.status === status)
        .map((each) => ({
          file: each.statement.page,
          range: each.statement.range,
          statement: each.statement.id,
          ...problemOf(each),
        })),
  };
}

export const WRONG_STATEMENT = 'wrong-statement';

export const VERDICT_RULES: PageRule[] = [
  ruleFor(WRONG_STATEMENT, 'wrong', (assessment) => {
    const { statement, entry, sightings } = assessment;
    const cited = locationsOf(sightings);
    const place = withoutHiddenText(`${cited[0]?.file}:${cited[0]?.line}`);
    const { fixes, range } = rewording(statement, entry?.replacement);
    return entry?.verdict === 'done'
      ? {
          level: 'warning',
          message: message('This is built already ({1}): {0}', whyOf(assessment), place),
          cited,
          fixes: [...tickOf(statement.block), ...fixes],
        }
      : {
          level: 'warning',
          message: message('The code contradicts this ({1}): {0}', whyOf(assessment), place),
          cited,
          fixes,
          range,
        };
  }),
  ruleFor('unsupported-statement', 'unsupported', (assessment) => ({
    level: 'info',
    message:
      assessment.entry?.verdict === 'doubtful'
        ? message('The code does not quite bear this out: {0}', whyOf(assessment))
        : message('No code was found for this: {0}', whyOf(assessment)),
    cited: locationsOf(assessment.sightings),
    ...rewording(assessment.statement, assessment.entry?.replacement),
  })),
  ruleFor('evidence-changed', 'evidence-changed', ({ sightings }) => ({
    level: 'info',
    message: message(
      'This is due to be verified again. {0}',
      ...sightings
        .filter(({ state }) => state === 'broken')
        .slice(0, 1)
        .map(describeBreak),
    ),
  })),
];
