import { standingOf } from '../../bank/authority';
import { indexBy } from '../../base/grouping';
import { message } from '../../base/message';
import { baseName } from '../../base/paths';
import { positionAt } from '../../base/range';
import type { Page } from '../../claims/claim';
import { declarationsOf, type Declarations } from '../../claims/evidence/declarations';
import { claimsOf } from '../../claims/judge/stances';
import { rangeOfDigits, releaseLineOf, versionKind } from '../../claims/kinds/version';
import { isDatedEntry } from '../../claims/reading/headings';
import type { Block } from '../../markdown/document';
import { plainText } from '../../markdown/outline';
import type { Project } from '../../project/project';
import type { Problem, Rule } from '../rule';

/** Shorter tasks, such as "Write tests", recur under every feature. */
const TASK_BYTES = 20;

function versionConflicts(project: Project, pages: Page[], declarations: Declarations): Problem[] {
  const stated = pages.flatMap((page) =>
    claimsOf(versionKind, project, page).flatMap((claim) => {
      const [{ version }, [technology]] = [claim, claim.technologies];
      if (version.floor || !technology || claim.excuses.length > 0) return [];
      // Where a manifest knows the answer, stale-version gives it.
      if (declarations.givingVersion(claim).some(({ dependency }) => dependency.version?.below)) return [];
      return [{ page, claim, version, name: technology.name, line: releaseLineOf(claim) }];
    }),
  );
  const agree = (a: number[], b: number[]): boolean => a.every((number, at) => (b[at] ?? number) === number);
  return [...indexBy(stated, ({ name }) => name).values()].flatMap(([first, ...later]) =>
    later.flatMap((other): Problem[] => {
      if (!first || other.page === first.page) return [];
      if ([first, ...later].some(({ page, line }) => page === first.page && agree(line, other.line)))
        return [];
      const { line } = positionAt(first.page.document.lineStarts, first.claim.range.start);
      const [said, saidHere] = [first, other].map(({ version }) => version.numbers.join('.'));
      return [
        {
          file: other.page,
          range: {
            start: other.claim.range.start,
            end: Math.max(other.claim.range.end, rangeOfDigits(other.claim).end),
          },
          level: 'info',
          message: message(
            'This says {0} {1}, but {2}:{3}, which has more authority, says {4}.',
            other.name,
            saidHere ?? '',
            baseName(first.page.path),
            line,
            said ?? '',
          ),
          related: [{ file: first.page, range: first.claim.range }],
        },
      ];
    }),
  );
}

function taskConflicts(pages: Page[]): Problem[] {
  const keyOf = ({ task }: Block): string =>
    plainText(task?.text ?? '')
      .toLowerCase()
      .replace(/[^\p{L}\d]+/gu, ' ')
      .trim();
  const tasks = pages.flatMap((page) =>
    page.document.blocks.filter(({ task }) => task).map((block) => ({ page, block })),
  );
  return [...indexBy(tasks, ({ block }) => keyOf(block))].flatMap(
    ([key, [higher, lower, third]]): Problem[] => {
      if (!higher || !lower || third || higher.page === lower.page || Buffer.byteLength(key) < TASK_BYTES)
        return [];
      const [done, open] = higher.block.task?.state === 'done' ? [higher, lower] : [lower, higher];
      if (done.block.task?.state !== 'done' || open.block.task?.state === 'done' || isDatedEntry(open.block))
        return [];
      const where = [baseName(higher.page.path), higher.block.line];
      return [
        {
          file: lower.page,
          range: lower.block.range,
          // An emoji may mean something else than a task's state; two checkboxes cannot.
          level: [higher, lower].every(({ block }) => block.text.startsWith('[')) ? 'warning' : 'likely',
          message:
            lower === done
              ? message('This task is done here, but open in {0}:{1}, which has more authority.', ...where)
              : message('This task is open here, but done in {0}:{1}, which has more authority.', ...where),
          related: [{ file: higher.page, range: higher.block.range }],
        },
      ];
    },
  );
}

/** No fix is offered: which is right is for the user to say. */
export const contradiction: Rule = {
  name: 'contradiction',
  readsWording: true,
  async check({ project, pages }) {
    const current = pages
      .filter(({ role }) => role !== 'record')
      .sort((a, b) => standingOf(a) - standingOf(b));
    return [...versionConflicts(project, current, await declarationsOf(project)), ...taskConflicts(current)];
  },
};
