import template from '../../../../templates/verify-brief.md';
import texts from '../../../../templates/verify.json';
import { indexBy } from '../../base/grouping';
import { fenced } from '../../base/quoting/fencing';
import { fillTemplate } from '../../base/template';
import type { Project } from '../../project/project';
import type { Assessment } from '../../verdicts/assessment';
import { ANSWER_FILE } from '../../verdicts/places';
import { Excerpt } from './excerpt';
import { likelyFilesOf } from './likelyFiles';

/** What one turn of an agent can look up with care, and answer without being cut off. */
const MOST_STATEMENTS = 60;
/** Characters of a whole brief. Agents cut a command's output off from about 20,000. */
export const BATCH_ROOM = 16_000;

/** How the answer comes back. `model` is a bare model, whose reply is the answer. */
export type Delivery = keyof typeof texts.delivery;

export interface BatchOptions {
  delivery: Delivery;
  /** For a route that carries less. A batch has at least one statement. */
  room?: number;
  /** Why the last verdicts on these ids were refused. */
  refusals?: ReadonlyMap<string, string>;
}

export interface Batch {
  brief: string;
  ids: string[];
  /** The statements of the queue that it leaves for later batches. */
  left: number;
}

/** The first statements of the queue, as a brief. Undefined for an empty queue. */
export async function batchOf(
  project: Project,
  queue: Assessment[],
  { delivery, room = BATCH_ROOM, refusals }: BatchOptions,
): Promise<Batch | undefined> {
  const groups = [...indexBy(queue, ({ statement }) => statement.id).values()].slice(0, MOST_STATEMENTS);
  const filesOf = await likelyFilesOf(project, groups.flat());
  const excerpt = new Excerpt();
  const [lines, ids]: [string[], string[]] = [[], []];
  let size = template.length + texts.delivery[delivery].length + texts.more[delivery].length;
  let left = queue.length;
  for (const [due, ...twins] of groups) {
    if (!due) continue;
    const own = excerpt.linesFor(
      due,
      twins.map(({ statement }) => statement),
      filesOf(due),
      refusals?.get(due.statement.id),
    );
    size += own.join('\n').length + 1;
    if (size > room && ids.length > 0) break;
    lines.push(...own);
    ids.push(due.statement.id);
    left -= 1 + twins.length;
  }
  if (ids.length === 0) return undefined;
  const rest = left > 0 ? fillTemplate(texts.more[delivery], { left: String(left) }) : texts.last;
  const brief = fillTemplate(template, {
    count: String(ids.length),
    statements: fenced(lines.join('\n')),
    delivery: fillTemplate(texts.delivery[delivery], { rest, answer: ANSWER_FILE }),
  });
  return { brief, ids, left };
}
