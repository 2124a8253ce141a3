import { commands, l10n, Uri, window, type QuickPickItem } from 'vscode';
import { INITIALIZING } from '../../core/bank/absence';
import { message, UserError, withRemedy } from '../../core/base/message';
import { baseName } from '../../core/base/paths';
import { maskedLinesOf, maskedName, shortened } from '../../core/markdown/masking';
import { plainText } from '../../core/markdown/outline';
import { sectionsMentioning } from '../../core/recall/context/mentions';
import { SectionIndex } from '../../core/recall/query/query';
import { cites } from '../../core/verdicts/assessment';
import { openingOf } from '../../core/verdicts/statements/shown';
import { headingsOf } from '../../core/verdicts/statements/statements';
import type { CheckedProject } from '../state/checkedProject';
import type { Projects } from '../state/projects';
import { joined } from '../ui/figures';
import { goTo } from '../ui/opening';
import { standingOf } from '../ui/verdicts';
import { withoutIcons } from '../ui/wording';
import { answered, offer, type Command } from './command';

const MOST_HITS = 50;
const LONGEST_DETAIL = 200;

interface SectionItem extends QuickPickItem {
  uri: Uri;
  line: number;
}

function itemOf(
  projects: Projects,
  project: CheckedProject,
  place: { file: string; line: number; headings: string[]; text: string },
  note?: string,
): SectionItem {
  const { file, line, headings, text } = place;
  const banks = projects.all.flatMap((each) => projects.banksOf(each));
  const name =
    banks.length > 1
      ? joined(projects.all.length > 1 ? project.folder.name : undefined, file)
      : baseName(file);
  return {
    label: withoutIcons(headings.join(' › ') || baseName(file)),
    description: withoutIcons(joined(`${name}:${line}`, note)),
    detail: withoutIcons(text),
    uri: project.uriOf(file),
    line,
  };
}

export const search: Command = async ({ projects }) => {
  await Promise.all(projects.all.map((project) => project.settled()));
  const { withBank } = projects;
  if (withBank.length === 0)
    throw new UserError(withRemedy(message('There is no memory bank here.'), INITIALIZING));
  const indexes = withBank.map((project) => ({
    project,
    index: new SectionIndex(projects.banksOf(project), projects.folderOf(project)),
  }));
  const itemsFor = (words: string): SectionItem[] =>
    indexes.flatMap(({ project, index }) =>
      index.search(words, MOST_HITS).map((hit) => {
        const note = joined(
          hit.archived ? l10n.t('archived') : undefined,
          hit.partial ? l10n.t('some of the words') : undefined,
        );
        return { ...itemOf(projects, project, hit, note), alwaysShow: true };
      }),
    );
  const pick = window.createQuickPick<SectionItem>();
  // The editor would otherwise put its own matches of the label first.
  Object.assign(pick, {
    sortByLabel: false,
    matchOnDetail: true,
    placeholder: l10n.t('Search the memory bank by tag, heading or text'),
  });
  const chosen = await new Promise<SectionItem | undefined>((resolve) => {
    pick.onDidChangeValue((words) => (pick.items = words.trim() ? itemsFor(words) : []));
    pick.onDidAccept(() => pick.selectedItems[0] && resolve(pick.selectedItems[0]));
    pick.onDidHide(() => resolve(undefined));
    pick.show();
  });
  pick.dispose();
  await goTo(answered(chosen).uri, chosen?.line);
};

type Mention = SectionItem & { distance: number };

/** Each statement that cites the file, and each section that names it on another line. */
async function mentionsOf(projects: Projects, project: CheckedProject, path: string): Promise<Mention[]> {
  await project.settled();
  const [tree, folder] = [await project.state.facts?.tree(), projects.folderOf(project)];
  if (!tree || !folder) return [];
  const citing = folder.assessments
    .filter((each) => cites(each, path))
    .map((assessment) => {
      const { statement } = assessment;
      const headings = headingsOf(statement.block).filter(({ isTitle }) => !isTitle);
      const place = {
        file: statement.page.path,
        line: statement.line,
        headings: headings.map(({ text }) => plainText(maskedName(text))),
        text: openingOf(statement, LONGEST_DETAIL),
      };
      const note = joined(l10n.t('cites it'), standingOf(assessment)[0]);
      return { ...itemOf(projects, project, place, note), distance: 0, file: place.file };
    });
  const naming = folder.banks.flatMap((bank) =>
    sectionsMentioning(bank, path, tree).flatMap(({ file, mentionLine: line, headings, distance }) => {
      if (citing.some((each) => each.file === file && each.line === line)) return [];
      const document = bank.files.find((page) => page.path === file)?.document;
      const text = shortened((document && maskedLinesOf(document)[line - 1]?.trim()) ?? '', LONGEST_DETAIL);
      const note = distance > 1 ? l10n.t('about its folder') : undefined;
      return [{ ...itemOf(projects, project, { file, line, headings, text }, note), distance }];
    }),
  );
  return [...citing, ...naming];
}

export const showMentions: Command<Uri | undefined> = async (services, given) => {
  const { projects } = services;
  const uri = given instanceof Uri ? given : window.activeTextEditor?.document.uri;
  const owners = projects.all.filter((project) => uri && project.pathOf(uri));
  if (!uri || owners.length === 0) throw new UserError(message('Open a file of the project first.'));
  const items: Mention[] = [];
  for (const project of owners)
    items.push(...(await mentionsOf(projects, project, project.pathOf(uri) ?? '')));
  const name = baseName(uri.path);
  if (items.length === 0) {
    const add = async (): Promise<void> => void (await commands.executeCommand('memoryBank.addEntry', uri));
    return offer(
      services,
      [l10n.t('The memory bank does not mention {0} or its folder.', name)],
      l10n.t('Add to Memory Bank'),
      add,
    );
  }
  const options = {
    placeHolder: l10n.t('What the memory bank says about {0}', name),
    matchOnDescription: true,
    matchOnDetail: true,
  };
  const chosen = answered(
    await window.showQuickPick(
      items.sort((a, b) => a.distance - b.distance),
      options,
    ),
  );
  await goTo(chosen.uri, chosen.line);
};
