// The form of one verdict. Whether its evidence is true is for `citing.ts`.
import { findHiddenCharacters } from '../../base/hiddenText';
import { withoutHiddenText } from '../../base/quoting/markdownLine';
import { holdsSecret } from '../../base/secrets/mask';
import { shortened } from '../../markdown/masking';
import { isTable, type Table } from '../../project/manifests/formats/data';
import { ANSWERS, lackOf, LIMITS, type Citation, type StatementVerdict } from '../verdict';
import { Objection } from './objection';

const SHORTEST_ABSENT = 3;

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : [value]).filter(Boolean);

/** Models write null or "" for what they leave out. */
function textOf(table: Table, key: string): string | undefined {
  const value = table[key] ?? '';
  if (typeof value !== 'string') throw new Objection('notText', { key });
  return value.trim() === '' ? undefined : value;
}

export function idOf(given: unknown): string {
  const id = isTable(given) ? given.id : undefined;
  return typeof id === 'string' || typeof id === 'number'
    ? String(id)
        .replace(/[[\]\s]/g, '')
        .toLowerCase()
    : '';
}

function absentOf(name: unknown): Citation {
  const absent = typeof name === 'string' ? name.trim().replace(/^`(.*)`$/, '$1') : '';
  const isName = absent.length >= SHORTEST_ABSENT || /^[^\0-~]{2}/.test(absent);
  if (!isName || absent.length > LIMITS.absent || absent !== withoutHiddenText(absent))
    throw new Objection('noName');
  if (holdsSecret(absent)) throw new Objection('secret', { key: 'absent' });
  return { absent };
}

function citationsOf(given: unknown): Citation[] {
  if (!isTable(given)) throw new Objection('noCitation');
  const absences = listOf(given.absent).map(absentOf);
  const path = textOf(given, 'path') ?? textOf(given, 'file');
  // A file that is named beside an absent name counts too: it may be a private one.
  if (path !== undefined) return [{ path, quote: textOf(given, 'quote') }, ...absences];
  if (absences.length === 0) throw new Objection('noCitation');
  return absences;
}

function wordsOf(given: Table, key: 'why' | 'replacement'): string | undefined {
  const text = textOf(given, key);
  if (text === undefined) return undefined;
  if (key === 'replacement' && text.length > LIMITS.replacement) throw new Objection('longReplacement');
  const kept = text.slice(0, LIMITS.replacement);
  if (holdsSecret(kept)) throw new Objection('secret', { key });
  if (findHiddenCharacters(kept).some(({ kind }) => kind !== 'stray')) throw new Objection('hidden', { key });
  return key === 'why' ? shortened(withoutHiddenText(kept), LIMITS.why) || undefined : kept.trim();
}

/** It keeps only what the verdict has a use for. */
export function readVerdict(given: Table): StatementVerdict {
  const name = textOf(given, 'verdict')?.trim().toLowerCase() ?? '';
  if (!Object.hasOwn(ANSWERS, name))
    throw new Objection('noVerdict', { names: Object.keys(ANSWERS).join(', ') });
  const verdict = name as keyof typeof ANSWERS;
  const [why, replacement] = [wordsOf(given, 'why'), wordsOf(given, 'replacement')];
  if (verdict === 'skip') return { id: idOf(given), verdict };
  const evidence = [...listOf(given.evidence).flatMap(citationsOf), ...listOf(given.absent).map(absentOf)];
  if (evidence.length > LIMITS.citations) throw new Objection('manyCitations');
  const read = { id: idOf(given), verdict, ...('why' in ANSWERS[verdict] && { why, replacement }), evidence };
  const lack = lackOf(read);
  if (lack) throw new Objection(`needs-${lack}`, { verdict });
  return read;
}
