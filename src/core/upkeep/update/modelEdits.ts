import template from '../../../../templates/draft-request.md';
import type { TextEdit } from '../../base/edits';
import { indexBy } from '../../base/grouping';
import { findHiddenCharacters } from '../../base/hiddenText';
import { message, refusal } from '../../base/message';
import { escapeRegExp } from '../../base/patterns';
import { asRow, fenced } from '../../base/quoting/fencing';
import { lineEndingOf, overlaps } from '../../base/range';
import { withoutSecrets } from '../../base/secrets/mask';
import { fillTemplate } from '../../base/template';
import type { ChangePlan, FileChange } from '../../changes/plan';
import { checkProject, type Report } from '../../check/check';
import type { Project } from '../../project/project';

/** Small models have small windows; files that do not fit are left out whole. */
const FILE_TOKENS = 24_000;

interface ModelEdit {
  file: string;
  find: string;
  replace: string;
}

/** `dir` is the bank that the brief is about. `report` holds the texts that the model saw, which its edits are then planned against. */
export async function draftPrompt(
  project: Project,
  brief: string,
  dir?: string,
): Promise<{ prompt: string; report: Report }> {
  const report = await checkProject(project);
  const hasFindings = (path: string): boolean => report.findings.some(({ file }) => file === path);
  const wanted = report.banks
    .flatMap((bank) => (dir === undefined || bank.dir === dir ? bank.files : []))
    .filter(({ core, topicOf, path }) => core || topicOf || hasFindings(path));
  const urgency = ({ core, role, path }: (typeof wanted)[number]): number =>
    2 * Number(core && role === 'active') + Number(hasFindings(path)) + 2 * Number(brief.includes(path));
  const files: string[] = [];
  let room = FILE_TOKENS;
  for (const { path, document, tokens } of wanted.sort((a, b) => urgency(b) - urgency(a))) {
    if (!document || tokens > room) continue;
    room -= tokens;
    files.push(
      `### ${asRow(path)}\n\n${fenced(withoutSecrets(document.text).replace(/\r\n?/g, '\n'), 'markdown')}`,
    );
  }
  return {
    prompt: fillTemplate(template, { brief: brief.trim(), files: files.join('\n\n') }),
    report,
  };
}

const isEdit = (value: unknown): value is ModelEdit =>
  typeof value === 'object' &&
  value !== null &&
  ['file', 'find', 'replace'].every((key) => typeof Reflect.get(value, key) === 'string');

function editsIn(answer: string): ModelEdit[] {
  let edits: unknown;
  try {
    edits = Reflect.get(
      JSON.parse(answer.slice(answer.indexOf('{'), answer.lastIndexOf('}') + 1)) as object,
      'edits',
    );
  } catch {
    // An answer that was cut off ends up here.
  }
  if (Array.isArray(edits) && edits.every(isEdit)) return edits;
  throw refusal(message("The model's answer is incomplete or is no list of edits. Nothing was changed."));
}

function locate(text: string, { file, find, replace }: ModelEdit): TextEdit {
  const pattern = escapeRegExp(find).replace(/\r?\n/g, '(?:\\r\\n?|\\n)');
  const [found, second] = find === '' ? [] : text.matchAll(new RegExp(pattern, 'g'));
  if (!found || second)
    throw refusal(message('An edit by the model fits no single place in {0}. Nothing was changed.', file));
  if (
    withoutSecrets(replace) !== replace ||
    findHiddenCharacters(replace).some(({ kind }) => kind !== 'stray')
  ) {
    throw refusal(
      message('An edit by the model would put a secret or hidden text into {0}. Nothing was changed.', file),
    );
  }
  return {
    start: found.index,
    end: found.index + found[0].length,
    text: replace.replace(/\r?\n/g, lineEndingOf(text)),
  };
}

/** All of the answer is used, or none of it. */
export function planModelEdits(report: Report, answer: string): ChangePlan {
  const changes = [...indexBy(editsIn(answer), ({ file }) => file)].map(([path, drafted]): FileChange => {
    const expected = report.banks.flatMap(({ files }) => files).find((file) => file.path === path)
      ?.document?.text;
    if (expected === undefined)
      throw refusal(
        message(
          'The model wants to edit {0}, which is no file of the bank. Nothing was changed.',
          asRow(path),
        ),
      );
    const edits = drafted.map((edit) => locate(expected, edit));
    if (edits.some((edit, at) => edits.slice(at + 1).some((other) => overlaps(edit, other)))) {
      throw refusal(message("Two of the model's edits to {0} overlap. Nothing was changed.", path));
    }
    return { kind: 'edit', path, expected, edits };
  });
  return { title: message("Apply the model's edits"), changes, notes: [] };
}
