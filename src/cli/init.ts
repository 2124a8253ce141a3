import path from 'node:path';
import { Option, type Command } from 'commander';
import { AGENTS, agentsNamed } from '../core/agents/agents';
import { openQuestions } from '../core/bank/questions';
import { LANGUAGE_NAMES, type Language } from '../core/bank/templates/languages';
import { message } from '../core/base/message';
import { joinPath } from '../core/base/paths';
import type { Project } from '../core/project/project';
import { planInit } from '../core/setup/init/init';
import { NEW_LAYOUTS, targetBank, type NewLayout } from '../core/setup/init/targetBank';
import { findProjectRoot, openProject, projectPathOf } from '../node/project';
import { say } from './output';
import { carryOut } from './plans';
import { withProgress } from './progress';
import { addWriteFlags, type WriteFlags } from './writeFlags';

interface InitFlags extends WriteFlags {
  agent?: string;
  lang?: Language;
  layout?: NewLayout;
  frontMatter?: boolean;
}

export function register(program: Command): void {
  const known = AGENTS.map(({ name }) => name).join(',');
  const command = program
    .command('init [dir]')
    .description('create what is missing of the bank and the rule files')
    .option('--agent <names>', `which agents get rules, of ${known} (default: those detected)`)
    .addOption(new Option('--lang <language>', 'the language of new files').choices(LANGUAGE_NAMES))
    .addOption(
      new Option('--layout <layout>', 'six files, or an index with details read on demand').choices(
        NEW_LAYOUTS,
      ),
    )
    .option('--front-matter', 'give each core file an authority, review limits and tags');
  addWriteFlags(command).action(run);
}

async function run(
  dir: string | undefined,
  { agent, lang, layout, frontMatter, dryRun, yes }: InitFlags,
): Promise<void> {
  const agents = agent === undefined ? undefined : agentsNamed(agent);
  const root = findProjectRoot(dir ?? process.cwd());
  // A named folder gets a bank of its own, but the project's root keeps the snapshots, where undo finds them.
  const folder = dir === undefined ? '' : projectPathOf(root, dir);
  const open = (): Project => openProject(path.join(root, folder));
  const plan = await withProgress('Reading the project', () =>
    planInit(open(), { agents, language: lang, layout, frontMatter }),
  );
  const changes = plan.changes.map((change) => ({ ...change, path: joinPath(folder, change.path) }));
  if (!(await carryOut(root, { ...plan, changes }, { dryRun, yes }))) return;

  const questions = openQuestions(await targetBank(open()));
  if (questions.length > 0)
    say(
      message(
        'Open questions, marked ❓: {0}. Answer them yourself, or tell your agent "initialize memory bank".',
        questions.length,
      ),
    );
  say('Optional: "mb rules" adds skills such as /memory-bank-refresh, and "mb add --help" lists the packs.');
}
