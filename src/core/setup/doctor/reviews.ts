// What the front matter of personal-memory-bank says, against git and the usual values.
import { authorityOf, reviewedOn, usualAuthorityOf } from '../../bank/authority';
import { corePagesOf, type CorePage } from '../../bank/bank';
import { daysBetween } from '../../base/dates';
import { message, withRemedy } from '../../base/message';
import { frontMatterText } from '../../markdown/frontMatter';
import { ailment, type Ailment, type Examination, type Patient } from './examination';

const LONGEST_UNREAD_DAYS = 180;

function* examine(
  { project, report }: Patient,
  { path, role, document }: CorePage,
  isPmb: boolean,
): Iterable<Ailment> {
  const [authority, usual] = [authorityOf(document), usualAuthorityOf(role)];
  const stated = reviewedOn(document);
  const { date: changed, uncommitted, mark } = report.reviews[path] ?? {};
  const reviewed = reviewedOn(document, changed);
  const age = reviewed ? daysBetween(reviewed, project.workspace.today) : 0;
  const review = withRemedy(message('Read it, then mark it as reviewed.'), {
    job: 'markReviewed',
    advice: `"mb reviewed ${path}" does that.`,
    file: path,
  });
  const isReported = report.findings.some(({ rule, file }) => rule === 'review-overdue' && file === path);
  const lacking = ['authority', 'last-reviewed'].filter((key) => !frontMatterText(document.frontMatter, key));
  if (isPmb && lacking.length > 0)
    yield ailment(
      'info',
      message('Its front matter lacks {0}.', lacking.join(', ')),
      withRemedy(message('Add that.'), {
        job: 'addFrontMatter',
        advice: '"mb init --front-matter" writes all of it for a file that has none.',
      }),
      path,
    );
  if (authority && authority !== usual)
    yield ailment(
      'info',
      message(
        'Its authority is {0}, where {1} is usual. That changes which file wins a conflict.',
        authority,
        usual ?? '',
      ),
      message('Change it back unless that is meant.'),
      path,
    );
  if ((authority === 'stable' || authority === 'immutable') && age > LONGEST_UNREAD_DAYS && !isReported)
    yield ailment(
      'warning',
      message('It binds the agent, and nobody has reviewed it for {0} days.', age),
      review,
      path,
    );
  if (stated && changed && changed > stated && !uncommitted && !mark)
    yield ailment(
      'info',
      message('It was changed on {0}, after its last-reviewed of {1}.', changed, stated),
      review,
      path,
    );
}

export const reviews: Examination = {
  name: 'reviews',
  *run(patient) {
    for (const bank of patient.report.banks)
      for (const page of corePagesOf(bank)) yield* examine(patient, page, bank.layout === 'pmb');
  },
};
