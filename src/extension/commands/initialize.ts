import { env, l10n, window } from 'vscode';
import { configOf } from '../../core/bank/config';
import { openQuestions, questionsPrompt } from '../../core/bank/questions';
import { planInit, type InitOptions } from '../../core/setup/init/init';
import type { CheckedProject } from '../state/checkedProject';
import { inform, whileReading } from '../ui/notifications';
import { describeApplied } from './changeText';
import { chooseAgents, chooseProject, type Target } from './choices';
import { answered, offer, type Command, type Services } from './command';

const LANGUAGES = [
  { code: 'en', label: 'English' },
  { code: 'ja', label: '日本語', description: 'Japanese' },
  { code: 'zh', label: '中文', description: 'Chinese' },
] as const;

type Language = (typeof LANGUAGES)[number]['code'];

export const initialize: Command<Target> = {
  name: 'initialize',
  needsTrust: true,
  run: async (services, target) =>
    initializeIn(services, await chooseProject(services.projects, target, 'without a bank')),
};

export const initializeWithOptions: Command<Target> = {
  name: 'initializeWithOptions',
  needsTrust: true,
  async run(services, target) {
    const checked = await chooseProject(services.projects, target, 'without a bank');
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
    await initializeIn(
      services,
      checked,
      answered(await window.showQuickPick(kinds, { title: l10n.t('Initialize Memory Bank') })),
    );
  },
};

async function initializeIn(
  services: Services,
  checked: CheckedProject,
  { layout, frontMatter }: InitOptions = {},
): Promise<void> {
  await checked.settled();
  const title = l10n.t('Initialize Memory Bank');
  const project = checked.open();
  // A bank that is only being completed has its language already.
  const hasLanguage = (await configOf(project)).language ?? checked.report?.banks.length;
  const language = hasLanguage ? undefined : await chooseLanguage(title);
  const agents = await chooseAgents(project, title);
  const plan = await whileReading(l10n.t('Reading the project…'), (signal) =>
    planInit(checked.open(signal), { agents, language, layout, frontMatter }),
  );
  await checked.apply(plan);

  const [bank] = checked.report?.banks ?? [];
  // An indexed bank is read from MEMORY.md.
  const firstFile = bank?.files.find(({ role }) => bank.layout !== 'indexed' || role === 'active');
  if (plan.changes.some(({ path }) => path === firstFile?.path) && firstFile) {
    await window.showTextDocument(checked.uriOf(firstFile.path));
  }
  offerQuestions(services, checked, describeApplied(plan, l10n.t('The memory bank is already complete.')));
}

async function chooseLanguage(title: string): Promise<Language> {
  const isEditors = ({ code }: { code: string }): number => Number(env.language.startsWith(code));
  const items = LANGUAGES.toSorted((a, b) => isEditors(b) - isEditors(a));
  const placeHolder = l10n.t('Which language is the memory bank written in?');
  return answered(await window.showQuickPick(items, { title, placeHolder })).code;
}

function offerQuestions(services: Services, checked: CheckedProject, outcome: string[]): void {
  const [bank] = checked.report?.banks ?? [];
  const count = bank ? openQuestions(bank).length : 0;
  if (!bank || count === 0) return void inform(outcome);

  const left =
    count === 1 ? l10n.t('1 question is left open.') : l10n.t('{0} questions are left open.', count);
  offer(services, [...outcome, left], l10n.t('Let My Agent Answer'), async () => {
    // The user may have answered some meanwhile.
    await env.clipboard.writeText(questionsPrompt(checked.report?.banks[0] ?? bank));
    void inform([l10n.t("Copied a prompt with the open questions. Paste it into your agent's chat.")]);
  });
}
