// The commands of personal-memory-bank that this tool lacks. Each fails, so that no script takes it for a check that passed.
import type { Command } from 'commander';
import { complain } from './output';

const instead = (call: string): string => `Use "${call}".`;

const ANSWERS: Record<string, string> = {
  'validate audit': instead('mb doctor'),
  budget: instead('mb status'),
  'compact slim archive': instead('mb clean'),
  'install-hooks': instead('mb add git-hooks'),
  setup: instead('mb init'),
  preflight: `This tool needs only git. ${instead('mb doctor')}`,
  'change-check': '"mb add commands" gives your agent /test-audit and /code-review.',
  plan: 'Your files in docs/plans and .claude/plans are left alone.',
  backlog: 'Your files in docs/backlog are left alone.',
};

export function register(program: Command): void {
  for (const [names, answer] of Object.entries(ANSWERS)) {
    for (const name of names.split(' '))
      program
        .command(`${name} [args...]`, { hidden: true })
        .allowUnknownOption()
        .helpOption(false)
        .action(() => {
          complain(
            `mb: "${name}" is a command of personal-memory-bank, not of Memory Bank Keeper. ${answer}`,
          );
          process.exitCode = 2;
        });
  }
}
