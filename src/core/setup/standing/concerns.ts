// Can an agent trust these notes, and if not, what is to be done first?
import type { Bank } from '../../bank/bank';
import { QUESTION_MARK } from '../../bank/questions';
import { message, remediesOf, type Message } from '../../base/message';
import { baseName } from '../../base/paths';
import type { Finding } from '../../check/finding';
import { provesFalse } from '../../check/verification';
import { countsOf, type Assessment } from '../../verdicts/assessment';
import { ASPECTS, aspectOf, type Aspect } from './aspects';

/** What is known of a bank, of instruction files, or of both. */
export interface Notes {
  bank?: Bank;
  findings: Finding[];
  assessments: Assessment[];
  /** The files that have lost text. */
  lost: string[];
  isInterrupted: boolean;
  /** Git may not run. */
  isRestricted: boolean;
  /** The check has left something out. */
  hasNotices: boolean;
}

export type Step =
  | 'undo'
  | 'restore'
  | 'fix'
  | 'review'
  | 'answer'
  | 'create'
  | 'writeRules'
  | 'compact'
  | 'update'
  | 'verify'
  | 'trust'
  | 'explain';

/** `open` is work that is left, where nothing is known to be wrong. */
export type Level = 'error' | 'warning' | 'open';

export interface Concern {
  /** Its place among all concerns that there can be. The lowest is the most pressing. */
  rank: number;
  aspect: Aspect;
  level: Level;
  sentence: Message;
  step: Step;
  findings: Finding[];
  /** The file that the step is for. */
  file?: string;
}

type Said = Pick<Concern, 'sentence' | 'step'> & Partial<Concern>;

interface Kind {
  aspect: Aspect;
  /** Its findings, of those that no kind above has taken. */
  takes?: (finding: Finding, notes: Notes) => boolean;
  say: (findings: Finding[], notes: Notes) => Said | false;
}

const isProblem = ({ severity }: Finding): boolean => severity !== 'info';

const problemOf =
  (...rules: string[]) =>
  (finding: Finding): boolean =>
    isProblem(finding) && rules.includes(finding.rule);

const isFalse = (finding: Finding): boolean =>
  provesFalse(finding) || problemOf('wrong-statement', 'contradiction')(finding);

export const wrongLinesIn = (findings: Finding[]): number =>
  new Set(findings.filter(isFalse).map(({ file, line }) => `${line} ${file}`)).size;

const lacksRule = (finding: Finding): boolean =>
  finding.rule === 'not-loaded' && remediesOf(finding.message).some(({ job }) => job === 'writeRules');

function isQuestion({ rule, file, line }: Finding, { bank }: Notes): boolean {
  const document = rule === 'placeholder' && bank?.files.find(({ path }) => path === file)?.document;
  return !!document && document.text.startsWith(QUESTION_MARK, document.lineStarts[line - 1]);
}

/** A kind that has something to say only when it has findings. */
const found = (
  aspect: Aspect,
  takes: Kind['takes'],
  say: (findings: Finding[], notes: Notes) => Said,
): Kind => ({ aspect, takes, say: (findings, notes) => findings.length > 0 && say(findings, notes) });

const told = (aspect: Aspect, rule: string, sentence: Message, step: Step = 'review'): Kind =>
  found(aspect, problemOf(rule), () => ({ sentence, step }));

function sayMissing(findings: Finding[], { bank }: Notes): Said | false {
  const missing = bank?.missing.find(({ path }) => findings.some((each) => each.message.args.includes(path)));
  if (!missing) return false;
  return { sentence: message('{0} is missing.', baseName(missing.path)), step: 'create', file: missing.path };
}

function sayDue(_findings: Finding[], { assessments }: Notes): Said | false {
  const { due } = countsOf(assessments);
  if (due === 0) return false;
  if (!assessments.some(({ entry }) => entry))
    return { sentence: message('Never verified.'), step: 'verify' };
  const sentence = due === 1 ? message('1 line is unverified.') : message('{0} lines are unverified.', due);
  return { sentence, step: 'verify' };
}

/** The most pressing first: what may cost text, what misleads, what is only unknown. */
const KINDS: Kind[] = [
  {
    aspect: 'intact',
    takes: ({ rule }) => rule === 'interrupted-change',
    say: (_findings, { isInterrupted }) =>
      isInterrupted && { sentence: message('A change was cut short.'), step: 'undo', level: 'error' },
  },
  {
    aspect: 'intact',
    takes: ({ rule }) => rule === 'content-lost',
    say: (_findings, { lost }) =>
      lost.length > 0 && { sentence: message('Text was lost.'), step: 'restore', level: 'warning' },
  },
  told('intact', 'secret', message('The notes hold a secret.')),
  told('intact', 'hidden-text', message('The notes hold hidden text.')),
  told('intact', 'conflict-marker', message('A merge left a conflict.')),
  told('intact', 'garbled', message('Some text is garbled.')),
  told('intact', 'unreadable', message('Some text cannot be checked.')),
  found('true', isFalse, (findings) => {
    const count = wrongLinesIn(findings);
    const sentence = count === 1 ? message('1 line is wrong.') : message('{0} lines are wrong.', count);
    return { sentence, step: 'fix' };
  }),
  found(
    'loaded',
    (finding, { bank }) =>
      problemOf('not-loaded')(finding) &&
      !!bank?.files.some(({ path }) => path === finding.file) &&
      !lacksRule(finding),
    () => ({ sentence: message('An ignore file hides the notes.'), step: 'review' }),
  ),
  found(
    'loaded',
    (finding) => problemOf('not-loaded')(finding) && !lacksRule(finding),
    () => ({ sentence: message('A rule is switched off.'), step: 'fix' }),
  ),
  told('loaded', 'never-loads', message('A rule never loads.')),
  { aspect: 'intact', takes: ({ rule }) => rule === 'missing-file', say: sayMissing },
  told('true', 'behind-code', message('The code has moved on.'), 'update'),
  told('true', 'review-overdue', message('A review is overdue.'), 'update'),
  found('small', problemOf('oversized'), (_findings, { bank }) => ({
    sentence: message('Each task loads too much.'),
    step: bank ? 'compact' : 'review',
  })),
  ...ASPECTS.map((aspect) =>
    found(
      aspect,
      (finding) => isProblem(finding) && aspectOf(finding.rule) === aspect,
      ({ length }) => ({
        sentence:
          length === 1 ? message('1 problem was found.') : message('{0} problems were found.', length),
        step: 'review',
      }),
    ),
  ),
  {
    aspect: 'true',
    say: (_findings, { isRestricted }) =>
      isRestricted && { sentence: message('Only partly checked.'), step: 'trust' },
  },
  found('true', isQuestion, ({ length }) => ({
    sentence: length === 1 ? message('1 question is open.') : message('{0} questions are open.', length),
    step: 'answer',
  })),
  { aspect: 'true', takes: ({ rule }) => rule === 'evidence-changed', say: sayDue },
  // A global rule may load the notes, or the agent may be left out on purpose. So this must not hide what is due.
  found('loaded', lacksRule, () => ({ sentence: message('An agent has no rule.'), step: 'writeRules' })),
  ...ASPECTS.map((aspect) =>
    found(
      aspect,
      ({ rule }) => aspectOf(rule) === aspect,
      ({ length }) => ({
        sentence: length === 1 ? message('There is 1 hint.') : message('There are {0} hints.', length),
        step: 'review',
      }),
    ),
  ),
  {
    aspect: 'true',
    say: (_findings, { hasNotices, isRestricted }) =>
      hasNotices && !isRestricted && { sentence: message('Only partly checked.'), step: 'explain' },
  },
];

const levelOf = (findings: Finding[]): Level =>
  (['error', 'warning'] as const).find((level) => findings.some(({ severity }) => severity === level)) ??
  'open';

/** The most pressing first. Each finding is in exactly one. */
export function concernsOf(notes: Notes): Concern[] {
  const left = new Set(notes.findings);
  return KINDS.flatMap(({ aspect, takes, say }, rank): Concern[] => {
    const findings = [...left].filter((finding) => takes?.(finding, notes));
    const said = say(findings, notes);
    if (!said) return [];
    for (const finding of findings) left.delete(finding);
    return [{ rank, aspect, level: levelOf(findings), findings, ...said }];
  });
}

/** For notes with no concern. It says how much was checked, since the rest could not be. */
export function describeSoundness(assessments: Assessment[]): Message {
  const { verified, statements } = countsOf(assessments);
  return statements > 0
    ? message('Nothing wrong found; {0} of {1} verified.', verified, statements)
    : message('Nothing to check yet.');
}
