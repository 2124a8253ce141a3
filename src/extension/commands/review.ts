import type { Selection } from '../../core/upkeep/review/items';
import type { Target } from './choices';
import { reportingFailure } from './command';
import { job, quietly } from './job';

/** A file's row stands for its page. The review's own page says what was written. */
export const review = job<Target & (Selection | undefined)>('pages', (editor, target) => {
  const { services, project } = editor;
  const { file, pages = file ? [file] : undefined, rules, severities } = target ?? {};
  return services.reviews.show(project, {
    front: quietly(editor),
    selection: { pages, rules, severities },
    reportingFailure: (work) => reportingFailure(services, work),
  });
});
