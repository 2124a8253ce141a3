import { message, withRemedy } from '../../base/message';
import { interruptionOf } from '../../project/interruption';
import { titleOf, type Problem, type Rule } from '../rule';

export const missingFile: Rule = {
  name: 'missing-file',
  async check({ project, bank, pages: [first] }) {
    // Undo brings the files back, where a template would take their place.
    if (await interruptionOf(project)) return [];
    const tree = await project.tree();
    // A file that the team ignores is personal, and absent from every fresh clone.
    const isPersonal = (path: string): boolean => tree.isIgnored(path) && !tree.isIgnored(bank.dir);
    // Problems cannot open a file that is not there, so the bank's first page carries the finding.
    if (!first) return [];
    return bank.missing
      .filter(({ path }) => !isPersonal(path))
      .map(({ path }): Problem => ({
        ...titleOf(first),
        level: 'warning',
        message: withRemedy(message('{0} is missing from the bank.', path), {
          job: 'createFile',
          advice: '"mb init" creates it.',
          file: path,
        }),
      }));
  },
};
