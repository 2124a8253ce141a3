import type { FoundRule } from '../../agents/loading';
import { agentStatuses } from '../../agents/status';
import { indexBy } from '../../base/grouping';
import { message } from '../../base/message';
import { lineRange, positionAt } from '../../base/range';
import { findBlock } from '../../changes/managedBlock';
import type { Project } from '../../project/project';
import { titleOf, type Place, type Problem, type Rule } from '../rule';

function placeOf(project: Project, { path, text }: FoundRule): Place {
  const file = { path, document: project.parsed(path, text).document };
  const block = findBlock(text);
  if (!('range' in block)) return titleOf(file);
  const { lineStarts } = file.document;
  return { file, range: lineRange(text, lineStarts, positionAt(lineStarts, block.range.start).line) };
}

export const loadedTwice: Rule = {
  name: 'loaded-twice',
  async check({ project, bank }) {
    const doubled = (await agentStatuses(project, bank)).filter(
      ({ state, inUse }) => state === 'twice' && inUse,
    );
    const byFiles = indexBy(doubled, ({ through }) => through.map(({ path }) => path).join());
    return [...byFiles.values()].flatMap((statuses): Problem[] => {
      const [first, ...others] = statuses[0]?.through ?? [];
      if (!first) return [];
      const agents = statuses.map(({ agent }) => agent.title).join(', ');
      const names = others.map(({ path }) => path).join(', ');
      return [
        {
          ...placeOf(project, first),
          level: 'info',
          message: message(
            '{0} gets instructions for the bank from this file and from {1}. Each task pays for both.',
            agents,
            names,
          ),
          related: others.map((rule) => placeOf(project, rule)),
        },
      ];
    });
  },
};
