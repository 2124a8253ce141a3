// Every reason for which a contradicted claim gets no finding, or only an info. In doubt a claim is excused: a wrong
// warning costs more than a miss. Any row can be deleted by itself, and `npm run accuracy` tells how often each is right.
import type { Role } from '../../bank/bank';
import { describesCode, isJournal } from '../../bank/roles';
import { hasDate } from '../../base/dates';
import { wordSet } from '../../base/grouping';
import { hasLetter, wordsOfName } from '../../base/names';
import { contains } from '../../base/range';
import { remembering, rememberingFor } from '../../base/remembering';
import { findCue, hasCue, opensWithCue, type Cue } from '../../language/cues';
import type { Block } from '../../markdown/document';
import { ancestorsOf } from '../../markdown/outline';
import { isSourceFile } from '../../project/fileKinds';
import type { ClaimKind } from '../claim';
import { commandKind } from '../kinds/command';
import { dependencyKind } from '../kinds/dependency';
import { KINDS } from '../kinds/kinds';
import { lostPageKind } from '../kinds/lostPage';
import { pathKind } from '../kinds/path';
import { routeKind } from '../kinds/route';
import { isLooselyWritten, symbolKind } from '../kinds/symbol';
import { releaseLineOf, versionKind } from '../kinds/version';
import { namesDependency } from '../reading/dependencyWords';
import {
  announcesNextSteps,
  introductionsOf,
  isDatedEntry,
  isHeading,
  isOpenTask,
  isStruck,
  isUnder,
  labelOf,
  saysCurrent,
  saysFinished,
} from '../reading/headings';
import { isReadable } from '../reading/readable';
import { surroundingsOf, wordsOf } from '../reading/wording';
import {
  isBroughtAlong,
  isChoice,
  isHosting,
  isInForeignStack,
  isKnownStranger,
  isOutside,
  isOutsideStack,
  isServiceWithoutClient,
  isSurelyPackage,
  isToBeInstalled,
  isTool,
  wouldLeaveNoTrace,
} from './dependencySigns';
import {
  depictsProject,
  hasRealNeighbours,
  isInRealFolder,
  isInText,
  isMerelyMissing,
  isMissingEntry,
  isMissingName,
  isSaidToBeElsewhere,
  mayBeMadeAtRunTime,
  namesSuccessor,
  standsForMany,
} from './pathSigns';
import {
  demote,
  example,
  excuse,
  past,
  planned,
  type Reason,
  type Setting,
  type StanceReason,
  type Wording,
} from './reason';
import { isCompound, isForeignVariable, mayBeProduct, realNeighboursOf } from './symbolSigns';

/** An indexed bank is read by its routes, so one that leads nowhere is wrong whatever the words around it. */
const WORDED = KINDS.filter((kind) => kind !== routeKind);
const NAMES: ClaimKind[] = [dependencyKind, symbolKind];
const [PATH, COMMAND, VERSION, DEPENDENCY, SYMBOL] = [
  [pathKind],
  [commandKind],
  [versionKind],
  [dependencyKind],
  [symbolKind],
];

/** "React 18 → 19" and "`a.ts` → `b.ts`" tell of a change. */
const CHANGE_ARROW = /^[\s`*v\d.]{0,16}(?:→|->|=>|⇒|➡)[\s*]*(?:[v^~]?[\d`]|\S+[./]\w)/;

/** "`a.ts` handled it", "it lived in `a.ts`" and "we put it in `a.ts`", but not "`a.ts`, used by…". */
const PAST_VERB_AFTER = /^[`*]* +[a-z]{2,}[^e\s]ed\b(?! (?:at|as|by|for|from|in|on|to|via|with)\b)/;
const PAST_VERB_BEFORE = /\b(?:[Ww]e (?:[a-z]+[^e\s]ed|put|kept|had)|lived|[Cc]ommit [\da-f]{7,})\b/;

/** A heading that opens with a date, a release or a session's number is over an entry of a log, on any page. */
const ENTRY_HEADING = /^\W*(?:20\d\d[-/.年]\d|v\d+\.\d|session \d)/i;

/** No package installs a program by one of these names. */
const USUAL_SCRIPTS = wordSet(
  'dev start build test lint format check typecheck type-check preview watch clean coverage seed release e2e',
);

/** A bare number this far from the real one counts something else. */
const PLAUSIBLE_DISTANCE = 8;

export const UNKNOWN_LANGUAGE = 'unknown-language';

const says =
  (cue: Cue) =>
  ({ block }: Setting): boolean =>
    hasCue(cue, labelOf(block));
const leadInSays =
  (cue: Cue) =>
  ({ block }: Setting): boolean =>
    !isHeading(block) && hasCue(cue, labelOf(block));
const inJournal = ({ block, role }: Setting): boolean => block.kind !== 'code' && isJournal(role);
const inReference = ({ block, role }: Setting): boolean => block.kind !== 'code' && !isJournal(role);

export const REASONS: Reason[] = [
  // The claim's own sentence.
  past('struck-out', WORDED, 'words', ({ block, range }) =>
    block.spans.some((span) => span.kind === 'struck' && contains(span, range)),
  ),
  past('said-to-be-gone', WORDED, 'words', ({ before, after }) => hasCue('absent', `${before} ${after}`)),
  past('negated', WORDED, 'words', ({ before, clause }) => hasCue('negated', `${before} ${clause}`)),
  past('before-an-arrow', WORDED, 'words', ({ block, range }) => {
    const end = range.end - block.range.start;
    return block.kind !== 'code' && CHANGE_ARROW.test(block.text.slice(end, end + 30));
  }),
  past(
    'past-tense',
    WORDED,
    'words',
    ({ block, before, clause }) =>
      block.kind !== 'code' && (PAST_VERB_AFTER.test(clause) || PAST_VERB_BEFORE.test(before)),
  ),
  planned('said-to-be-planned', WORDED, 'words', ({ before, after }) =>
    hasCue('planned', `${before} ${after}`),
  ),
  planned('hedged', WORDED, 'words', ({ before, clause }) => hasCue('hedged', `${before} ${clause}`)),
  example('given-as-example', WORDED, 'words', ({ before }) => hasCue('example', before)),
  // "Wrong: `a.ts`" and "✗ `a.ts`", but not "Wrong passwords: `a.ts`".
  example('counter-example', WORDED, 'words', ({ before }) => {
    const [, label = ''] = /([^:：|]*)[:：][\s*_`]*$/.exec(before) ?? [];
    const cue = findCue('mistake', label);
    return (
      /[✗✘🚫⛔👎]/u.test(before) || (cue !== undefined && !hasLetter(label.toLowerCase().replace(cue[0], '')))
    );
  }),
  planned('open-task', WORDED, 'words', (line) => inReference(line) && isOpenTask(line.block)),
  planned(
    'order-to-create',
    WORDED,
    'words',
    (line) => inReference(line) && opensWithCue('create', line.before),
  ),
  // "Enhanced logging:" is a label, and "Implemented in" tells where something is.
  past('report-of-work', WORDED, 'words', (line) => {
    const opening = line.before.replace(/^[^:：]*[:：]/, '');
    return (
      inReference(line) &&
      opensWithCue('done', opening) &&
      !/^\W*\w+ (?:in|by|with|as|on|using|via)\b/.test(opening)
    );
  }),
  past(
    'journal-work-done',
    WORDED,
    'words',
    (line) => inJournal(line) && hasCue('done', `${line.before} ${line.after}`),
  ),
  past('journal-dated-line', WORDED, 'words', (line) => inJournal(line) && hasDate(line.block.text)),
  planned(
    'journal-work-to-do',
    WORDED,
    'words',
    (line) => inJournal(line) && hasCue('create', `${line.before} ${line.after}`),
  ),

  // All of it is a record, whatever its headings say.
  past('record-page', WORDED, 'log', ({ role }) => role === 'record'),
  past('journal-dated-entry', WORDED, 'log', ({ block, role }) => isJournal(role) && isDatedEntry(block)),

  // A heading, lead-in or parent item above the claim.
  past('under-struck-out', WORDED, 'heading', ({ block }) => isStruck(block)),
  planned('under-plan-heading', WORDED, 'heading', says('plannedHeading')),
  planned('under-planned', WORDED, 'heading', ({ block }) =>
    hasCue('planned', isHeading(block) ? labelOf(block) : wordsOf(block).slice(0, 200)),
  ),
  planned('under-next-steps', WORDED, 'heading', ({ block }) => announcesNextSteps(block)),
  past('under-past-heading', WORDED, 'heading', says('pastHeading')),
  past('under-gone', WORDED, 'heading', says('absent')),
  // "History" is a log, and "History panel" a component.
  past(
    'under-log-heading',
    WORDED,
    'heading',
    ({ block }) =>
      isHeading(block) &&
      (ENTRY_HEADING.test(block.text) || /^\W*(?:history|changes)\W*$/i.test(labelOf(block))),
  ),
  example('under-advice-heading', WORDED, 'heading', says('exampleHeading')),
  example('under-example', WORDED, 'heading', says('example')),
  past('under-negated', WORDED, 'heading', leadInSays('negated')),
  planned('under-hedged', WORDED, 'heading', leadInSays('hedged')),
  planned(
    'under-order-to-create',
    WORDED,
    'heading',
    ({ block }) => !isHeading(block) && opensWithCue('create', labelOf(block)),
  ),
  planned('under-open-task', WORDED, 'heading', ({ block, role }) => !isJournal(role) && isOpenTask(block)),
  past(
    'journal-under-work-done',
    WORDED,
    'heading',
    ({ block, role }) => isJournal(role) && saysFinished(block),
  ),
  past(
    'progress-page',
    WORDED,
    'page',
    ({ block, role }) => role === 'progress' && !introductionsOf(block, role).some(saysCurrent),
  ),

  // In another language the line may be history or a plan, for all that we can tell.
  demote(UNKNOWN_LANGUAGE, KINDS, ({ claim, page }) => !isReadable(page.document, claim.block)),

  // Outside the pages on how the project is built, a name that was never there is a wish.
  excuse('wished-for-name', NAMES, ({ wasThere, page }) => !wasThere && !describesCode(page.role)),
  excuse('wished-for-path', PATH, (doubt) => isMerelyMissing(doubt) && !describesCode(doubt.page.role)),
  demote('wished-for-command', COMMAND, ({ wasThere, page }) => !wasThere && !describesCode(page.role)),
  // Before a project has code, its bank describes what is to be built.
  excuse('path-before-any-code', PATH, (doubt) => isMerelyMissing(doubt) && !doubt.facts.started),
  excuse('symbol-before-any-code', SYMBOL, ({ wasThere, facts }) => !wasThere && !facts.started),
  excuse(
    'stack-before-any-code',
    DEPENDENCY,
    (doubt) => isKnownStranger(doubt) && !doubt.facts.usage.hasAnyCode(),
  ),
  // It may be in a submodule, or in the rest of the repository.
  excuse(
    'out-of-sight',
    [commandKind, dependencyKind] as ClaimKind[],
    ({ wasThere, facts }) => !wasThere && !facts.whole,
  ),
  excuse(
    'path-out-of-sight',
    PATH,
    (doubt) => isMerelyMissing(doubt) && isInText(doubt.claim) && !doubt.facts.whole,
  ),
  demote('symbol-out-of-sight', SYMBOL, ({ wasThere, facts }) => !wasThere && !facts.whole),

  // Paths.
  excuse(
    'link-to-a-plan',
    PATH,
    ({ claim, wasThere }) => claim.source === 'link' && !wasThere && claim.stance !== undefined,
  ),
  excuse('made-up-argument', PATH, ({ claim, wasThere }) => claim.source === 'argument' && !wasThere),
  // A diagram follows one made-up input through the system.
  excuse(
    'input-in-a-diagram',
    PATH,
    ({ claim, wasThere }) => claim.source === 'diagram' && !!wasThere && !isSourceFile(claim.path),
  ),
  // A sentence or a label capitalises a name.
  excuse(
    'capitalised-in-prose',
    PATH,
    ({ claim: { source, path }, evidence }) =>
      evidence.kind === 'case' && source === 'prose' && !path.includes('/') && !isSourceFile(path),
  ),
  excuse(
    'stands-for-many',
    PATH,
    ({ claim, evidence }) => isInText(claim) && evidence.kind !== 'case' && standsForMany(claim),
  ),
  excuse(
    'said-to-be-elsewhere',
    PATH,
    ({ claim, evidence, wasThere }) =>
      (wasThere
        ? isInText(claim) && !isSourceFile(claim.path)
        : evidence.kind === 'absent' && claim.source !== 'link') && isSaidToBeElsewhere(claim),
  ),
  demote(
    'in-another-project',
    PATH,
    ({ claim, wasThere }) =>
      !!wasThere &&
      isInText(claim) &&
      isSourceFile(claim.path) &&
      hasCue('otherProject', surroundingsOf(claim).before),
  ),
  excuse(
    'example-tree',
    PATH,
    (doubt) => doubt.claim.source === 'tree' && doubt.claim.stance === 'example' && !depictsProject(doubt),
  ),
  excuse('tree-of-a-convention', PATH, (doubt) => {
    const { parent } = doubt.claim.block;
    return (
      isMissingEntry(doubt) &&
      !!parent &&
      !parent.isTitle &&
      hasCue('convention', wordsOf(parent)) &&
      !depictsProject(doubt)
    );
  }),
  demote('tree-mostly-missing', PATH, (doubt) => isMissingEntry(doubt) && !hasRealNeighbours(doubt)),
  excuse('lone-source-file', PATH, (doubt) => {
    const { path, source } = doubt.claim;
    const isSpecific = source === 'command' || wordsOfName(path).length > 2 || isInRealFolder(doubt);
    return isSourceFile(path) && !isSpecific && isMissingName(doubt) && !hasRealNeighbours(doubt);
  }),
  excuse(
    'lone-data-file',
    PATH,
    (doubt) => mayBeMadeAtRunTime(doubt) && !(isInRealFolder(doubt) && hasRealNeighbours(doubt)),
  ),
  demote('made-at-run-time', PATH, mayBeMadeAtRunTime),
  // Code that names a file which the project never had gets it from a platform, or makes it.
  excuse('named-in-code', PATH, ({ evidence }) => evidence.kind === 'absent' && !!evidence.isNamedInCode),
  excuse('names-its-successor', [pathKind, lostPageKind], namesSuccessor),
  demote('journal-without-tense', PATH, ({ claim, page }) => isGuessedCurrent(claim.block, page.role)),

  // Commands.
  excuse(
    'installed-program',
    COMMAND,
    ({ claim: { mayBeProgram, runner, script }, wasThere }) =>
      !wasThere &&
      mayBeProgram &&
      (runner === 'python' || !(script.includes(':') || USUAL_SCRIPTS.has(script))),
  ),
  // With no manifest of its kind, the command may be for another repository.
  excuse('no-manifest-for-it', COMMAND, ({ evidence, wasThere }) => !wasThere && evidence.length === 0),

  // Versions.
  excuse('counts-something-else', VERSION, ({ claim, evidence: { actual } }) => {
    const distance = Math.abs((releaseLineOf(claim)[0] ?? 0) - (actual.lowest[0] ?? 0));
    return claim.version.numbers.length === 1 && distance > PLAUSIBLE_DISTANCE && claim.name !== 'Java';
  }),
  demote(
    'version-in-passing',
    VERSION,
    ({ claim, page }) => claim.place === 'passing' && !describesCode(page.role),
  ),

  // Dependencies.
  excuse('named-in-passing', DEPENDENCY, ({ claim, wasThere }) => !wasThere && claim.place === 'passing'),
  excuse('plain-word', DEPENDENCY, ({ claim, wasThere }) => !wasThere && !namesDependency(claim)),
  excuse('supported-or-required', DEPENDENCY, ({ claim }) => isOutside(claim)),
  excuse('one-of-a-choice', DEPENDENCY, isChoice),
  excuse(
    'nothing-declared',
    DEPENDENCY,
    ({ claim, wasThere, facts }) =>
      !wasThere && claim.technologies.length === 0 && !facts.usage.declaresAnything(),
  ),
  excuse(
    'lone-unknown-package',
    DEPENDENCY,
    (doubt) => !doubt.wasThere && doubt.claim.technologies.length === 0 && !isSurelyPackage(doubt),
  ),
  excuse(
    'stack-of-another-project',
    DEPENDENCY,
    (doubt) => isKnownStranger(doubt) && isInForeignStack(doubt),
  ),
  excuse('comes-with-another', DEPENDENCY, (doubt) => isKnownStranger(doubt) && isBroughtAlong(doubt)),
  excuse('hosting', DEPENDENCY, (doubt) => isKnownStranger(doubt) && isHosting(doubt.claim)),
  excuse('leaves-no-trace', DEPENDENCY, (doubt) => isKnownStranger(doubt) && wouldLeaveNoTrace(doubt)),
  demote('service-without-client', DEPENDENCY, isServiceWithoutClient),
  demote('list-to-install', DEPENDENCY, isToBeInstalled),
  excuse(
    'listed-outside-the-stack',
    DEPENDENCY,
    (doubt) => doubt.claim.place !== 'subject' && isOutsideStack(doubt),
  ),
  demote(
    'subject-outside-the-stack',
    DEPENDENCY,
    (doubt) => doubt.claim.place === 'subject' && isOutsideStack(doubt),
  ),
  // A library serves only code that imports it, but a tool can do its work inside another.
  demote(
    'tool-in-lock-file',
    DEPENDENCY,
    ({ claim, evidence, wasThere }) => !wasThere && !!evidence.isInLockFile && isTool(claim),
  ),

  // Symbols that the code once had. What it only called, written loosely, is a product or a platform's feature.
  excuse(
    'called-product',
    SYMBOL,
    ({ claim, evidence }) => evidence.sighting?.wasDefined === false && isLooselyWritten(claim),
  ),
  demote('only-ever-called', SYMBOL, ({ evidence }) => evidence.sighting?.wasDefined === false),
  demote('gone-from-a-journal', SYMBOL, ({ wasThere, page }) => !!wasThere && !describesCode(page.role)),

  // Symbols that it never had. Snippets and Mermaid charts are full of names made up for the occasion.
  excuse(
    'sketch',
    SYMBOL,
    ({ claim, wasThere }) => !wasThere && (claim.source === 'snippet' || claim.block.language === 'mermaid'),
  ),
  excuse('in-a-comment', SYMBOL, ({ evidence, wasThere }) => !wasThere && evidence.presence !== 'absent'),
  excuse('single-word', SYMBOL, ({ claim, wasThere }) => !wasThere && !isCompound(claim.name)),
  excuse(
    'code-of-others',
    SYMBOL,
    ({ claim, wasThere }) =>
      !wasThere &&
      (isUnder(claim.block, 'outsideHeading') || hasCue('elsewhere', surroundingsOf(claim).before)),
  ),
  excuse(
    'variable-of-a-platform',
    SYMBOL,
    ({ claim, wasThere }) => !wasThere && isForeignVariable(claim.name),
  ),
  excuse('product-name', SYMBOL, (doubt) => !doubt.wasThere && mayBeProduct(doubt)),
  // Such a name is a mistake only beside names that are in the code.
  excuse(
    'lone-symbol',
    SYMBOL,
    (doubt) =>
      !doubt.wasThere &&
      !doubt.claim.isSubject &&
      realNeighboursOf(doubt) < (doubt.claim.source === 'code' ? 1 : 2),
  ),
  demote(
    'few-real-neighbours',
    SYMBOL,
    (doubt) => !doubt.wasThere && realNeighboursOf(doubt) < (doubt.claim.isSubject ? 1 : 2),
  ),
  excuse('spelt-otherwise', SYMBOL, ({ evidence }) => !!evidence.isRespelt),
];

export function applying(reads: StanceReason['reads'], subject: Setting | Wording): StanceReason[] {
  return REASONS.filter(
    (reason): reason is StanceReason => reason.reads === reads && reason.test(subject as Wording),
  );
}

/** The reasons that a heading, lead-in or parent item gives to all that is under it. */
export const reasonsSaidBy = remembering((role) =>
  rememberingFor((block: Block) => applying('heading', { block, role: role as Role })),
);

/** In a journal, under a heading that says nothing of time, the present is only a guess. */
export function isGuessedCurrent(block: Block, role: Role): boolean {
  const chain = [block, ...ancestorsOf(block)].filter((above) => !above.isTitle);
  const isCurrent = (above: Block): boolean => saysCurrent(above) && reasonsSaidBy(role)(above).length === 0;
  return isJournal(role) && chain.some(isHeading) && !chain.some(isCurrent);
}
