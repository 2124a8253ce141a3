// The file in which an agent with neither a terminal nor MCP answers.
import texts from '../../../../templates/verify.json';
import { inEnglish, message, UserError, type Message } from '../../base/message';
import { baseName, folderOf, joinPath } from '../../base/paths';
import { lineEndingOf } from '../../base/range';
import { fillTemplate } from '../../base/template';
import type { ChangePlan, FileChange } from '../../changes/plan';
import type { Project } from '../../project/project';
import { ANSWER_FILE } from '../../verdicts/places';
import { verdictsOfAnswer } from '../../verdicts/recording/answer';

const IGNORE_FILE = joinPath(folderOf(ANSWER_FILE), '.gitignore');
const RULE = `/${baseName(ANSWER_FILE)}`;

/** Why an answer cannot be read at all. */
export function faultOf(answer: string): Message | undefined {
  try {
    verdictsOfAnswer(answer);
    return undefined;
  } catch (error) {
    if (error instanceof UserError) return error.reason;
    throw error;
  }
}

export const repairBrief = (fault: Message): string =>
  fillTemplate(texts.broken, { answer: ANSWER_FILE, fault: inEnglish(fault) });

/** An unchecked answer can quote anything, so git must never take it. A new ignore file hides itself too. */
export async function planIgnoringAnswer({ workspace }: Project): Promise<ChangePlan> {
  const content = await workspace.files.read(IGNORE_FILE);
  const changes: FileChange[] = [];
  if (content.kind === 'missing')
    changes.push({ kind: 'create', path: IGNORE_FILE, text: `/.gitignore\n${RULE}\n` });
  if (content.kind === 'text' && !content.text.split(/\r?\n/).includes(RULE)) {
    const { text: expected } = content;
    const ending = lineEndingOf(expected);
    const text = (/[^\n]$/.test(expected) ? ending : '') + RULE + ending;
    changes.push({
      kind: 'edit',
      path: IGNORE_FILE,
      expected,
      edits: [{ start: expected.length, end: expected.length, text }],
    });
  }
  return { title: message("Keep the agent's answer out of git"), changes, notes: [] };
}
