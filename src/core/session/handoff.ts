import template from '../../../templates/handoff.md';
import { keepOutOfGit } from '../agents/workingFiles';
import { findBanks } from '../bank/discovery';
import { HANDOFF_FILE } from '../bank/layouts';
import { message, refusal } from '../base/message';
import { asRow, listSection } from '../base/quoting/fencing';
import { lineEndingOf } from '../base/range';
import { withoutSecrets } from '../base/secrets/mask';
import { findSecrets } from '../base/secrets/secrets';
import { fillTemplate } from '../base/template';
import { textIn } from '../base/textIn';
import { Draft } from '../changes/draft';
import type { ChangePlan } from '../changes/plan';
import { shortId } from '../project/history';
import type { Project } from '../project/project';
import { uncommittedPaths } from '../project/uncommitted';
import { rankPassages } from '../recall/context/ranking';
import { holdsVerdicts } from '../verdicts/places';

async function sectionsOf(project: Project): Promise<string[]> {
  const [git, history, uncommitted, [bank]] = await Promise.all([
    project.git(),
    project.history(),
    uncommittedPaths(project),
    findBanks(project),
  ]);
  const branch = (await git?.run(['rev-parse', '--abbrev-ref', 'HEAD']))?.toString().trim();
  const [last] = history?.commits ?? [];
  const position = [
    branch && `Branch: ${branch}`,
    last && `Last commit: ${shortId(last)} ${withoutSecrets(last.subject)}`,
  ];
  const next = bank && rankPassages(bank, []).find(({ topic }) => topic === 'next')?.passage;
  return [
    ...listSection(
      'Position',
      position.flatMap((row) => row || []),
      1000,
    ),
    ...listSection(
      'Uncommitted files',
      uncommitted.filter((path) => !holdsVerdicts(path)),
      4000,
    ),
    ...(next ? [`## Next steps\n\nSee \`${asRow(next.file.path)}\`, line ${next.line}.`] : []),
  ];
}

/** Whole lines only: "do not deploy" does not say "deploy". */
const holdsLines = (text: string, note: string): boolean =>
  `\n${text.replace(/\r\n?/g, '\n')}\n`.includes(`\n${note}\n`);

/** A handoff that still waits is never replaced: a new note is added to it. */
export async function planHandoff(project: Project, words = ''): Promise<ChangePlan> {
  const note = words.trim().replace(/\r\n?/g, '\n');
  if (findSecrets(note).length > 0)
    throw refusal(message('The note seems to hold a secret, so nothing was written.'));
  const draft = new Draft(project.workspace.files);
  const obstacle = await draft.obstacleTo(HANDOFF_FILE);
  if (obstacle) throw refusal(obstacle);
  const tree = await project.tree();
  if (tree.listing.blobs.has(HANDOFF_FILE))
    draft.note(message('Git tracks {0}. "git rm --cached {0}" ends that.', HANDOFF_FILE));

  const waiting = await textIn(draft, HANDOFF_FILE);
  const section = `## In flight\n\n${note}`;
  if (waiting === undefined) {
    const sections = [...(note ? [section] : []), ...(await sectionsOf(project))].join('\n\n');
    await draft.write(HANDOFF_FILE, fillTemplate(template, { date: project.workspace.today, sections }));
  } else if (note === '' || holdsLines(waiting, note)) {
    draft.note(message('{0} is still waiting for the next task, and stays as it is.', HANDOFF_FILE));
  } else {
    const added = `${/[^\r\n]$/.test(waiting) ? '\n' : ''}\n${section}\n`;
    await draft.write(HANDOFF_FILE, waiting + added.replaceAll('\n', lineEndingOf(waiting)));
  }
  await keepOutOfGit(draft, project, HANDOFF_FILE);
  return { title: message('Write the handoff'), ...draft.changes() };
}
