// The list of commands in `mb --help`. It loads none of them, so that it comes at once.
import type { Command } from 'commander';
import { indexBy } from '../core/base/grouping';
import { glanceAtBank, unlistedIn } from '../core/setup/switching';
import { nodeFiles } from '../node/files/files';
import { findProjectRoot } from '../node/files/root';

/** By job, each with a line that fits 80 columns. */
export const LISTED: Record<string, Record<string, string>> = {
  'Start:': {
    init: 'write the first notes, and the rules that load them',
    status: 'show how the notes stand, and what needs attention',
  },
  'Keep the notes true:': {
    check: 'report what the notes get wrong',
    fix: 'fix the lines that one change made wrong, or a conflict',
    verify: 'have your agent check each line against the code',
    update: 'apply safe fixes, and have your agent record what is new',
    reviewed: 'record that a file needed no change',
  },
  'Keep them small:': {
    clean: 'move old text aside, so that each task loads less',
  },
  'Get text back:': {
    history: 'list the earlier versions of a file',
    restore: 'bring back an earlier version, or a lost file',
    undo: 'take back the last change that this tool made',
  },
  'Read and write:': {
    query: 'find sections by some words or a question',
    show: 'print one page or section, with its wrong lines marked',
    context: 'print the most useful part of the notes, for an agent',
    handoff: 'note where you stopped, for the next task',
  },
  'Set up:': {
    rules: 'have your agents read the notes before each task',
    add: 'add hooks, agent tools, easier merges or a check in CI',
    remove: 'take one of those out again',
    upgrade: 'renew the generated files that you have not edited',
    migrate: 'convert the notes to another layout',
    doctor: 'check the whole set-up, and say how to mend each problem',
  },
  'As in personal-memory-bank:': {
    commit: 'commit the notes, and nothing else',
    'verify-integrity': 'compare the notes with their recorded checksums',
    contract: 'limit a task to certain files',
  },
};

export const PLUMBING = ['mcp', 'hook', 'git-hook', 'git-merge'];

const ROWS = Object.entries(LISTED).flatMap(([job, commands]) =>
  Object.entries(commands).map(([name, summary]) => ({ job, name, summary })),
);

/** Help is wanted most where something is broken, so a folder that cannot be read gets the whole list. */
async function unlistedHere(): Promise<string[]> {
  try {
    const files = nodeFiles(findProjectRoot(process.cwd()));
    return await unlistedIn(files, [await glanceAtBank(files)]);
  } catch {
    return [];
  }
}

/** Registered after the commands, or in their place where only the list is asked for. */
export async function helpFor(args: string[]): Promise<{ register(program: Command): void }> {
  const isAsked = args.length === 0 || /^(?:help$|-)/.test(args[0] ?? '');
  const unlisted = isAsked ? await unlistedHere() : [];
  return {
    register(program) {
      const commands = ROWS.map(({ job, name, summary }) =>
        (program.commands.find((each) => each.name() === name) ?? program.command(name))
          .helpGroup(job)
          .summary(summary),
      );
      const listed = commands.filter((command) => !unlisted.includes(command.name()));
      program
        .configureHelp({
          visibleCommands: () => listed,
          subcommandTerm: (command) => command.name(),
          // In the order of the table, whatever that of registering.
          groupItems: (_all, visible, groupOf) => indexBy(visible, groupOf),
        })
        .addHelpText(
          'after',
          `\n"mb help COMMAND" explains each. Agents and git call these themselves:\n  ${PLUMBING.join(', ')}`,
        );
    },
  };
}
