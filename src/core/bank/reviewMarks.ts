// The files of Mark as Reviewed, as docs/stored-formats.md describes them. They are data from strangers.
import { OWN_FOLDER } from '../base/ownFolder';
import { sha256Of } from '../base/sha256';
import { textIn } from '../base/textIn';
import { valueAt } from '../changes/jsonEdits';
import type { Project } from '../project/project';

export const REVIEWS = `${OWN_FOLDER}/reviews`;

const VERSION = 1;
const ENDING = '.json';

export interface ReviewMark {
  page: string;
  /** YYYY-MM-DD. */
  date: string;
  /** HEAD at the time. */
  commit?: string;
}

export interface MarkFile extends ReviewMark {
  path: string;
  text: string;
}

export const isMarkFile = (path: string): boolean => path.startsWith(`${REVIEWS}/`) && path.endsWith(ENDING);

/**
 * The name follows from the content, so two branches never write different files of one name. They would still conflict
 * if git took their files for renames of the one that both replace, so more than half of each is padding of its own.
 */
export function markFileOf(mark: ReviewMark): MarkFile {
  const fields = { version: VERSION, ...mark };
  const stamp = sha256Of(JSON.stringify(fields)).slice(0, 10);
  const repeats = Math.ceil((2 * Buffer.byteLength(JSON.stringify(fields))) / stamp.length);
  const text = `${JSON.stringify({ ...fields, padding: `${stamp} `.repeat(repeats) }, null, 2)}\n`;
  return { ...mark, path: `${REVIEWS}/${mark.date}-${stamp}${ENDING}`, text };
}

function markIn(text: string): ReviewMark | undefined {
  const { version, page, date, commit } = (valueAt(text, []) ?? {}) as Record<string, unknown>;
  const isDay = typeof date === 'string' && /^\d{4}-\d\d-\d\d$/.test(date) && !isNaN(Date.parse(date));
  return version === VERSION && typeof page === 'string' && isDay
    ? { page, date, commit: typeof commit === 'string' ? commit : undefined }
    : undefined;
}

/** A damaged or newer file is no review, so its page keeps the age that it had. */
export function reviewMarksOf(project: Project): Promise<MarkFile[]> {
  return project.once('review marks', async () => {
    const { files } = project.workspace;
    const marks: MarkFile[] = [];
    for (const path of (await files.list(REVIEWS)).map(({ name }) => `${REVIEWS}/${name}`).sort()) {
      const text = (isMarkFile(path) && (await textIn(files, path))) || '';
      const mark = markIn(text);
      if (mark) marks.push({ ...mark, path, text });
    }
    return marks;
  });
}
