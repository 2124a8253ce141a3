// From what a model really sends to a list of verdicts, none of them checked yet.
import { parse, printParseErrorCode, type ParseError } from 'jsonc-parser';
import { message, UserError } from '../../base/message';
import { lineStartsOf, positionAt } from '../../base/range';
import { isTable } from '../../project/manifests/formats/data';

export const LARGEST_ANSWER = 2 * 1024 * 1024;
const MOST_VERDICTS = 5000;
/** The parser recurses. */
const DEEPEST = 50;

export const tooLargeAnswer = (): UserError =>
  new UserError(message('The answer is over the limit of 2 MB or 5,000 verdicts. Send it in parts.'));

const FENCED = /^[ \t]*(`{3,}|~{3,}(?!~))[^\r\n`]*[\r\n][^]*?^[ \t]*\1/gm;

function isTooDeep(json: string): boolean {
  let depth = 0;
  for (const [mark] of json.matchAll(/"(?:[^"\\\n]|\\.)*"?|[[\]{}]/g))
    if ((depth += Number('[{'.includes(mark)) - Number(']}'.includes(mark))) > DEEPEST) return true;
  return false;
}

function verdictsIn(value: unknown): unknown[] | undefined {
  if (Array.isArray(value)) return value.every(isTable) ? value : undefined;
  if (!isTable(value)) return undefined;
  if (Array.isArray(value.verdicts)) return value.verdicts as unknown[];
  return 'id' in value && 'verdict' in value ? [value] : undefined;
}

interface Reading {
  verdicts?: unknown[];
  error?: ParseError;
}

/** From the first line that opens an object or list, or else from the first brace, to the last bracket. */
function readingOf(text: string, from = 0): Reading {
  const start = /^[ \t]*(?:\{|\[(?=\s*[{\]]))/m.exec(text)?.index ?? text.indexOf('{');
  const end = Math.max(text.lastIndexOf('}'), text.lastIndexOf(']')) + 1;
  const json = text.slice(start, end > start ? end : undefined);
  if (start < 0 || isTooDeep(json)) return {};
  const errors: ParseError[] = [];
  const value: unknown = parse(json, errors, { allowTrailingComma: true });
  const [error] = errors;
  return error
    ? { error: { ...error, offset: from + start + error.offset } }
    : { verdicts: verdictsIn(value) };
}

/** Accepts words and code fences around the JSON, comments, trailing commas and a bare list. */
export function verdictsOfAnswer(answer: string): unknown[] {
  if (answer.length > LARGEST_ANSWER) throw tooLargeAnswer();
  const inFences = [...answer.matchAll(FENCED)]
    .filter(([block]) => block.includes('"verdict'))
    .map(({ 0: block, index }) => readingOf(block, index));
  const readings = inFences.length > 0 ? inFences : [readingOf(answer)];
  const error = readings.find((reading) => reading.error)?.error;
  const verdicts = readings.flatMap((reading) => reading.verdicts ?? []);
  if (error)
    throw new UserError(
      message(
        'The answer is not valid JSON at line {0} ({1}). Nothing was recorded.',
        positionAt(lineStartsOf(answer), error.offset).line,
        printParseErrorCode(error.error),
      ),
    );
  if (readings.some((reading) => !reading.verdicts))
    throw new UserError(message('The answer has no list of "verdicts". Nothing was recorded.'));
  if (verdicts.length > MOST_VERDICTS) throw tooLargeAnswer();
  return verdicts;
}
