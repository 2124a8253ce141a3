import { env, l10n, window } from 'vscode';
import { agentSetups } from '../../core/agents/setups';
import { configOf } from '../../core/bank/config';
import { openQuestions } from '../../core/bank/questions';
import type { Language } from '../../core/bank/templates/languages';
import type { InitOptions } from '../../core/setup/init/init';
import { targetBank } from '../../core/setup/init/targetBank';
import { unlistedIn } from '../../core/setup/switching';
import * as workflow from '../../workflows/initialize';
import { inform } from '../ui/notifications';
import { agentsOfEditor, chooseAgents } from './choices';
import { answered, offer } from './command';
import { job, type Editor } from './job';
import { handOverQuestions } from './questions';

const LANGUAGES = [
  { code: 'en', label: 'English' },
  { code: 'ja', label: '日本語', description: 'Japanese' },
  { code: 'zh', label: '中文', description: 'Chinese' },
] as const;

export const initialize = job('without a bank', (editor) => initializeIn(editor));

export const initializeWithOptions = job('without a bank', async (editor) => {
  const kinds: (InitOptions & { label: string; detail: string })[] = [
    { label: l10n.t('Six files'), detail: l10n.t('The usual layout'), layout: 'cline' },
    {
      label: l10n.t('With front matter'),
      detail: l10n.t('Each file gets an authority, review limits and tags'),
      frontMatter: true,
    },
    {
      label: l10n.t('Indexed'),
      detail: l10n.t('MEMORY.md for each task, and details that are read on demand'),
      layout: 'indexed',
    },
  ];
  await editor.project.settled();
  const unlisted = await unlistedIn(
    editor.project.open().workspace.files,
    editor.project.report?.banks ?? [],
  );
  const listed = kinds.filter(({ frontMatter }) => !frontMatter || !unlisted.includes('--front-matter'));
  await initializeIn(
    editor,
    answered(await window.showQuickPick(listed, { title: l10n.t('Initialize Memory Bank') })),
  );
});

async function initializeIn(editor: Editor, { layout, frontMatter }: InitOptions = {}): Promise<void> {
  const checked = editor.project;
  await checked.settled();
  const title = l10n.t('Initialize Memory Bank');
  const project = checked.open();
  // A bank that is only being completed has its language already.
  const hasLanguage = (await configOf(project)).language ?? checked.report?.banks.length;
  const language = hasLanguage ? undefined : await chooseLanguage(title);
  const setups = await agentSetups(
    project.workspace.files,
    (await targetBank(project)).dir,
    agentsOfEditor(),
  );
  const served = setups.filter(({ isSetUp, rule }) => isSetUp && rule).map(({ agent }) => agent);
  const { agents, unticked: unwanted } = await chooseAgents(project, title, served);
  const { bank, written } = await workflow.initialize(editor, {
    agents,
    unwanted,
    language,
    layout,
    frontMatter,
  });

  // An indexed bank is read from MEMORY.md.
  const first = bank.files.find(({ role }) => bank.layout !== 'indexed' || role === 'active');
  if (first && written.includes(first.path)) await window.showTextDocument(checked.uriOf(first.path));
  const outcome = editor.news(l10n.t('The memory bank is already complete.'));
  const count = openQuestions(bank).length;
  if (count === 0) return void inform(outcome);
  const left =
    count === 1 ? l10n.t('1 question is left open.') : l10n.t('{0} questions are left open.', count);
  offer(editor.services, [...outcome, left], l10n.t('Let My Agent Answer'), () =>
    handOverQuestions(editor, bank.dir),
  );
}

async function chooseLanguage(title: string): Promise<Language> {
  const isEditors = ({ code }: { code: string }): number => Number(env.language.startsWith(code));
  const items = LANGUAGES.toSorted((a, b) => isEditors(b) - isEditors(a));
  const placeHolder = l10n.t('Which language is the memory bank written in?');
  return answered(await window.showQuickPick(items, { title, placeHolder })).code;
}
