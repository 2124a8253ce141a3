import { Option, type Command } from 'commander';
import { AGENTS, agentsNamed } from '../core/agents/agents';
import { openQuestions } from '../core/bank/questions';
import { LANGUAGE_NAMES, type Language } from '../core/bank/templates/languages';
import { NEW_LAYOUTS, type NewLayout } from '../core/setup/init/targetBank';
import { findProjectRoot, projectPathOf } from '../node/project';
import { initialize } from '../workflows/initialize';
import { acting } from './frontEnd';
import { say } from './output';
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

async function run(dir: string | undefined, flags: InitFlags): Promise<void> {
  const { agent, lang: language, layout, frontMatter } = flags;
  const agents = agentsNamed(agent);
  const front = acting(flags, findProjectRoot(dir ?? process.cwd()));
  const folder = dir === undefined ? '' : projectPathOf(front.root, dir);
  const { bank, written } = await initialize(front, { agents, language, layout, frontMatter }, folder);
  if (written.length === 0) return;
  const { length } = openQuestions(bank);
  if (length > 0)
    say(
      `Open questions, marked ❓: ${length}. Answer them yourself, or tell your agent "initialize memory bank".`,
    );
  say('Optional: "mb rules" adds skills such as /memory-bank-refresh, and "mb add --help" lists the packs.');
}
