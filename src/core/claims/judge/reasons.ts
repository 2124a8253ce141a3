// Every reason for which a contradicted claim gets no finding, or only an info. Where history proves that a name is gone,
// only the page's structure, or words about that very name, excuse it: a `hint` does not. Without proof a claim is
// excused in doubt. Any row can be deleted by itself, and `npm run accuracy` tells how often each is right.
import type { Role } from '../../bank/bank';
import { describesCode, isJournal } from '../../bank/roles';
import { hasDate } from '../../base/dates';
import { wordSet } from '../../base/grouping';
import { hasLetter } from '../../base/names';
import { contains } from '../../base/range';
import { remembering, rememberingFor } from '../../base/remembering';
import { findCue, hasCue, isCueNearStart, opensWithCue, wordCountOf, type Cue } from '../../language/cues';
import type { Block } from '../../markdown/document';
import { ancestorsOf } from '../../markdown/outline';
import { isSourceFile } from '../../project/fileKinds';
import type { ClaimKind } from '../claim';
import { argumentKind } from '../kinds/argument';
import { commandKind } from '../kinds/command';
import { dependencyKind } from '../kinds/dependency';
import { KINDS } from '../kinds/kinds';
import { packageManagerKind } from '../kinds/packageManager';
import { pathKind } from '../kinds/path';
import { placedSymbolKind } from '../kinds/placedSymbol';
import { routeKind } from '../kinds/route';
import { symbolKind } from '../kinds/symbol';
import { unusedLibraryKind } from '../kinds/unusedLibrary';
import { releaseLineOf, versionKind } from '../kinds/version';
import { namesDependency, type DependencyClaim } from '../reading/dependencyWords';
import {
  announcesNextSteps,
  introductionsOf,
  isDatedEntry,
  isEntryHeading,
  isHeading,
  isOpenTask,
  isStruck,
  isUnder,
  labelOf,
  saysCurrent,
  saysFinished,
} from '../reading/headings';
import { isInText } from '../reading/pathWords';
import { isReadable } from '../reading/readable';
import { comesAfter, follows, leadsUpTo, surroundingsOf, wordsOf } from '../reading/wording';
import * as clear from './clearSigns';
import { WORDS_APART } from './clearSigns';
import * as dependencies from './dependencySigns';
import * as instructions from './instructionSigns';
import * as paths from './pathSigns';
import {
  demote,
  example,
  excuse,
  given,
  hint,
  hintUnless,
  past,
  planned,
  reading,
  type Doubt,
  type Reason,
  type Subjects,
} from './reason';
import * as symbols from './symbolSigns';

/** An indexed bank is read by its routes, so one that leads nowhere is wrong whatever the words around it. */
const WORDED = KINDS.filter((kind) => kind !== routeKind);

/** What a project names itself, unlike a library or a tool. */
const OWN_NAMES: ClaimKind[] = [pathKind, commandKind, symbolKind];

/** "React 18 → 19" and "`a.ts` → `b.ts`" tell of a change. */
const CHANGE_ARROW = /^[\s`*v\d.]{0,16}(?:→|->|=>|⇒|➡)[\s*]*(?:[v^~]?[\d`]|\S+[./]\w)/;

/** "`a.ts` handled it", "it lived in `a.ts`" and "we put it in `a.ts`", but not "`a.ts`, used by…". */
const PAST_VERB_AFTER =
  /^[`*]* +(?:was|were|[a-z]{2,}[^e\s]ed(?! (?:at|as|by|for|from|in|on|to|via|with)\b))\b/;
const PAST_VERB_BEFORE = /\b(?:[Ww]e (?:[a-z]+[^e\s]ed|put|kept|had)|lived|[Cc]ommit [\da-f]{7,})\b/;

/** "pnpm, not `npm`" and "No `a.ts`", but not "fica no `a.ts`", where it is Portuguese for "in the". */
const BARE_DENIAL = /(?:\bnot|\bnever|(?:^|[,;:(])\W*no)[\s*_`]*$/i;

/** No package installs a program by one of these names. */
const USUAL_SCRIPTS = wordSet(
  'dev start build test lint format check typecheck type-check preview watch clean coverage seed release e2e',
);

/** A bare number this far from the real one counts something else. */
const PLAUSIBLE_DISTANCE = 8;

export const UNKNOWN_LANGUAGE = 'unknown-language';

const always = (): boolean => true;
const onceThere = ({ wasThere }: Doubt): boolean => !!wasThere;
const neverThere = ({ wasThere }: Doubt): boolean => !wasThere;
const isOnOtherPage = ({ page }: Doubt): boolean => !describesCode(page.role);
const inInstructions = ({ page }: Doubt): boolean => page.role === 'instructions';
const inProcedure = ({ page }: Doubt): boolean => page.role === 'procedure';
const newInInstructions = (doubt: Doubt): boolean => inInstructions(doubt) && neverThere(doubt);
const isProductWithHint = ({ wasThere, claim: { stance, place } }: Doubt<DependencyClaim>): boolean =>
  !!wasThere && stance !== undefined && place !== 'subject' && (place === 'passing' || stance !== 'past');
const inJournal = ({ block, role }: Subjects['log']): boolean => block.kind !== 'code' && isJournal(role);
const inReference = ({ block, role }: Subjects['log']): boolean => block.kind !== 'code' && !isJournal(role);

/** A heading or a label says it of all that is under it. A longer sentence does so only by its first word. */
const announces =
  (cue: Cue) =>
  ({ block, label }: Subjects['heading']): boolean =>
    isHeading(block) || wordCountOf(label) <= WORDS_APART
      ? hasCue(cue, label)
      : isCueNearStart(cue, label, 0);

export const REASONS: Reason[] = [
  ...reading('words', WORDED, {
    'struck-out': past(({ block, range }) =>
      block.spans.some((span) => span.kind === 'struck' && contains(span, range)),
    ),
    'said-to-be-gone': hintUnless(
      clear.isSaidToBeGone,
      past((line) => leadsUpTo('absent', line, WORDS_APART) || comesAfter('absent', line, WORDS_APART)),
    ),
    disowned: hintUnless(
      clear.isDisowned,
      past((line) => leadsUpTo('disowning', line, 2) || BARE_DENIAL.test(line.before)),
    ),
    'before-an-arrow': hintUnless(
      clear.isNoFlow,
      past(({ block, range }) => {
        const end = range.end - block.range.start;
        return block.kind !== 'code' && CHANGE_ARROW.test(block.text.slice(end, end + 30));
      }),
    ),
    'past-verb-after': past(({ block, clause }) => block.kind !== 'code' && PAST_VERB_AFTER.test(clause)),
    'past-verb-before': hintUnless(
      clear.isToldOfThePast(PAST_VERB_BEFORE),
      past(({ block, before }) => block.kind !== 'code' && PAST_VERB_BEFORE.test(before)),
    ),
    'word-of-absence': hint(
      past(
        ({ sentence, before, clause }) =>
          hasCue('absent', sentence) || hasCue('negated', `${before} ${clause}`),
      ),
    ),
    'word-of-a-plan': hint(
      planned(
        ({ sentence, before, clause }) =>
          hasCue('planned', sentence) || hasCue('hedged', `${before} ${clause}`),
      ),
    ),
    'given-as-example': hint(example(({ before }) => hasCue('example', before))),
    // "Wrong: `a.ts`" and "✗ `a.ts`", but not "Wrong passwords: `a.ts`".
    'counter-example': hintUnless(
      clear.isMarkedWrong,
      example(({ before }) => {
        const [, label = ''] = /([^:：|]*)[:：][\s*_`]*$/.exec(before) ?? [];
        const cue = findCue('mistake', label);
        return /[✗✘🚫⛔👎]/u.test(before) || (!!cue && !hasLetter(label.toLowerCase().replace(cue[0], '')));
      }),
    ),
    'open-task': hintUnless(
      clear.isRealTask,
      planned((line) => inReference(line) && isOpenTask(line.block)),
    ),
    'order-to-create': hint(planned((line) => inReference(line) && opensWithCue('create', line.before))),
    // "Enhanced logging:" is a label, and "Implemented in" tells where something is.
    'report-of-work': hintUnless(
      clear.isReportOfWork,
      past((line) => {
        const opening = line.before.replace(/^[^:：]*[:：]/, '');
        const tellsWhere = /^\W*\w+ (?:in|by|with|as|on|using|via)\b/.test(opening);
        return inReference(line) && opensWithCue('done', opening) && !tellsWhere;
      }),
    ),
    'journal-work-done': hintUnless(
      clear.isEntryOfWork,
      past(
        (line) => inJournal(line) && (hasCue('done', line.before) || comesAfter('done', line, WORDS_APART)),
      ),
    ),
    'journal-dated-line': past((line) => inJournal(line) && hasDate(line.block.text)),
    'journal-work-to-do': hint(planned((line) => inJournal(line) && hasCue('create', line.sentence))),
  }),
  ...reading('log', WORDED, {
    'record-page': past(({ role }) => role === 'record'),
    'journal-dated-entry': past(({ block, role }) => isJournal(role) && isDatedEntry(block)),
  }),
  ...reading('heading', WORDED, {
    'under-struck-out': past(({ block }) => isStruck(block)),
    'under-plan-heading': hintUnless(clear.isNoProcedure, planned(announces('plannedHeading'))),
    'under-next-steps': hintUnless(
      clear.isNoProcedure,
      planned(({ block }) => announcesNextSteps(block)),
    ),
    'under-past-heading': hintUnless(clear.isNoProcedure, past(announces('pastHeading'))),
    'under-gone': hintUnless(
      clear.isNoProcedure,
      past(
        (above) =>
          announces('absent')(above) || (/[:：]\W*$/.test(above.label) && hasCue('absent', above.label)),
      ),
    ),
    'under-entry-heading': past(({ block }) => isEntryHeading(block)),
    // "History" is a log, and "History panel" a component.
    'under-history': past(({ label }) => /^\W*(?:history|changes|before)\W*(?:$|\()/i.test(label)),
    'under-word-of-a-plan': hint(
      planned(
        ({ block, label }) =>
          hasCue('plannedHeading', label) ||
          hasCue('planned', isHeading(block) ? label : wordsOf(block).slice(0, 200)) ||
          (!isHeading(block) && (hasCue('hedged', label) || opensWithCue('create', label))),
      ),
    ),
    'under-word-of-absence': hint(
      past(
        ({ block, label }) =>
          hasCue('pastHeading', label) ||
          hasCue('absent', label) ||
          hasCue(isHeading(block) ? 'disowning' : 'negated', label),
      ),
    ),
    'under-example': hint(
      example(({ label }) => hasCue('exampleHeading', label) || hasCue('example', label)),
    ),
    'under-open-task': hintUnless(
      clear.isRealTask,
      planned(({ block, role }) => !isJournal(role) && isOpenTask(block)),
    ),
    'journal-under-work-done': past(({ block, role }) => isJournal(role) && saysFinished(block)),
  }),
  ...reading('page', WORDED, {
    'progress-page': past(
      ({ block, role }) => role === 'progress' && !introductionsOf(block, role).some(saysCurrent),
    ),
  }),

  ...given(KINDS, always, {
    // In another language the line may be history or a plan, for all that we can tell.
    [UNKNOWN_LANGUAGE]: demote(({ claim, page }) => !isReadable(page.document, claim.block)),
  }),

  // Products and releases are also talked about, as a file of the project is not.
  ...given([versionKind, dependencyKind] as ClaimKind<DependencyClaim>[], isProductWithHint, {
    'product-in-a-sentence': excuse(({ claim }) => clear.isTalkedAbout(claim)),
    'product-beside-a-hint': demote(always),
  }),

  // A skill or command may have been written for any project, so it takes a name that was this project's own.
  ...given(
    KINDS.filter((kind) => !OWN_NAMES.includes(kind)),
    inProcedure,
    { 'for-any-project': excuse(always) },
  ),
  ...given(OWN_NAMES, inProcedure, { 'never-in-this-project': excuse(neverThere) }),
  ...given([pathKind], inProcedure, {
    'file-of-any-project': excuse(({ claim }) => isInText(claim) && !claim.path.includes('/')),
  }),
  ...given([symbolKind], inProcedure, {
    'symbol-of-any-project': excuse(
      ({ claim, evidence }) => !symbols.isCompound(claim.name) || !evidence.sighting?.wasDefined,
    ),
  }),

  // Rules name what is still to be written, and many were copied from another project.
  ...given([pathKind], newInInstructions, {
    'copied-from-elsewhere': excuse(instructions.isAmongForeignPaths),
    'path-in-an-order': demote(instructions.mayBeOrder),
  }),
  ...given([dependencyKind, symbolKind] as ClaimKind[], newInInstructions, {
    'name-in-an-order': excuse(always),
  }),
  ...given([versionKind], newInInstructions, {
    'version-in-advice': demote(({ claim }) => claim.block.kind === 'code' || !instructions.isListed(claim)),
  }),
  ...given([versionKind], inInstructions, {
    'beside-the-right-version': excuse(instructions.isBesideRightVersion),
  }),
  ...given([pathKind], (doubt) => inInstructions(doubt) || inProcedure(doubt), {
    'made-by-the-agent': excuse(instructions.isMadeOnThePage),
  }),

  ...given([pathKind], paths.isMerelyMissing, {
    // Before the project has code, what was never there is a wish.
    'path-before-any-code': excuse(({ facts }) => !facts.started),
    // It may be in a submodule, or in the rest of the repository.
    'path-out-of-sight': excuse(({ claim, facts }) => isInText(claim) && !facts.whole),
  }),
  ...given([pathKind], neverThere, {
    'link-to-a-plan': excuse(({ claim }) => claim.source === 'link' && claim.stance !== undefined),
    'made-up-argument': excuse(({ claim }) => claim.source === 'argument'),
    // A sentence or a label capitalises a name.
    'capitalised-in-prose': excuse(
      ({ claim: { source, path }, evidence }) =>
        evidence.kind === 'case' && source === 'prose' && !path.includes('/') && !isSourceFile(path),
    ),
    'made-elsewhere': excuse(
      ({ claim, evidence }) =>
        evidence.kind === 'absent' && claim.source !== 'link' && paths.isElsewhere(claim),
    ),
    // Code that names a file which the project never had gets it from a platform, or makes it.
    'named-in-code': excuse(({ evidence }) => evidence.kind === 'absent' && !!evidence.isNamedInCode),
  }),
  ...given([pathKind], (doubt) => onceThere(doubt) && isInText(doubt.claim), {
    // A diagram follows one made-up input through the system.
    'input-in-a-diagram': excuse(({ claim }) => claim.source === 'diagram' && !isSourceFile(claim.path)),
    'now-made-elsewhere': excuse(({ claim }) => !isSourceFile(claim.path) && paths.isSaidToBeMade(claim)),
    'any-example': excuse(paths.isOnlyAnExample),
    'to-be-created': excuse(({ claim }) => paths.isToBeCreated(claim)),
    'in-another-project': demote(({ claim }) => isSourceFile(claim.path) && paths.isInAnotherProject(claim)),
  }),
  ...given([pathKind], always, {
    'stands-for-many': excuse(
      ({ claim, evidence, wasThere }) =>
        evidence.kind !== 'case' &&
        // Where there were many and now is none, it is the convention that has changed.
        !(evidence.kind === 'gone' && evidence.paths.length > 1) &&
        // "Run `lint.sh` before each commit" speaks of one file.
        paths.standsForMany(claim, wasThere ? ['each', 'having'] : ['convention']),
    ),
    'example-tree': excuse((doubt) => doubt.claim.stance === 'example' && paths.isMadeUpTree(doubt)),
  }),
  ...given([pathKind], paths.isMissingEntry, {
    'tree-of-a-convention': excuse((doubt) => {
      const { parent } = doubt.claim.block;
      return (
        !!parent && !parent.isTitle && hasCue('convention', wordsOf(parent)) && paths.isMadeUpTree(doubt)
      );
    }),
    'tree-mostly-missing': demote((doubt) => !paths.hasRealNeighbours(doubt)),
  }),
  ...given([pathKind], paths.isMissingName, {
    'lone-source-file': excuse(paths.isLoneSourceFile),
    // The front end or a client often lives in another repository.
    'file-of-another-language': excuse(paths.isOfAnotherLanguage),
    'lone-data-file': excuse(paths.isLoneDataFile),
    'made-at-run-time': demote(paths.mayBeMadeAtRunTime),
  }),
  ...given([pathKind], always, { 'names-its-successor': excuse(paths.namesSuccessor) }),

  ...given([packageManagerKind], always, {
    'still-runs': demote(({ claim: { manager, job = 'run' } }) => !!manager.runsAnywhere && job === 'run'),
  }),
  // "Use `fetchCart` in `page.ts`" may be an order.
  ...given([placedSymbolKind], neverThere, { 'never-in-that-file': demote(always) }),

  ...given([commandKind], neverThere, {
    'installed-program': excuse(
      ({ claim: { mayBeProgram, runner, script } }) =>
        mayBeProgram && (runner === 'python' || !(script.includes(':') || USUAL_SCRIPTS.has(script))),
    ),
    // With no manifest of its kind, the command may be for another repository.
    'no-manifest-for-it': excuse(({ evidence }) => evidence.length === 0),
    'command-out-of-sight': excuse(({ facts }) => !facts.whole),
    'wished-for-command': demote(isOnOtherPage),
  }),

  ...given([argumentKind], always, { 'wished-for-argument': excuse(isOnOtherPage) }),

  ...given([unusedLibraryKind], always, { 'still-declared': demote(always) }),

  ...given([versionKind], always, {
    'counts-something-else': excuse(({ claim, evidence: { actual } }) => {
      const distance = Math.abs((releaseLineOf(claim)[0] ?? 0) - (actual.lowest[0] ?? 0));
      return claim.version.numbers.length === 1 && distance > PLAUSIBLE_DISTANCE && claim.name !== 'Java';
    }),
    // "React 18 compatible" and "does not work on Node 16" are true at any version.
    'version-compared': excuse(({ claim }) => clear.isCompared(surroundingsOf(claim))),
    'version-in-passing': demote((doubt) => doubt.claim.place === 'passing' && isOnOtherPage(doubt)),
  }),

  ...given([dependencyKind], neverThere, {
    'wished-for-dependency': excuse(isOnOtherPage),
    'dependency-out-of-sight': excuse(({ facts }) => !facts.whole),
    'named-in-passing': excuse(({ claim }) => claim.place === 'passing'),
    'plain-word': excuse(({ claim }) => !namesDependency(claim)),
    // "Also supports Yarn" and "Prerequisites: Docker" say nothing of what the project is made of.
    'supported-or-required': excuse(
      ({ claim }) =>
        isUnder(claim.block, 'outsideHeading') || (!claim.isCode && follows(claim, 'outsideHeading')),
    ),
  }),
  ...given([dependencyKind], always, {
    'one-of-a-choice': excuse(dependencies.isChoice),
  }),
  ...given([dependencyKind], (doubt) => neverThere(doubt) && doubt.claim.technologies.length === 0, {
    'nothing-declared': excuse(({ facts }) => !facts.usage.declaresAnything()),
    'lone-unknown-package': excuse((doubt) => !dependencies.isSurelyPackage(doubt)),
    // After a label, a model, a plan or a region is written as a package is.
    'unknown-name-after-a-label': demote(({ claim }) => claim.place === 'listed' && !claim.version),
  }),
  ...given([dependencyKind], (doubt) => neverThere(doubt) && doubt.claim.technologies.length > 0, {
    'stack-before-any-code': excuse(({ facts }) => !facts.usage.hasAnyCode()),
    'stack-of-another-project': excuse(dependencies.isInForeignStack),
    'comes-with-another': excuse(dependencies.isBroughtAlong),
    hosting: excuse(dependencies.isHosting),
    'leaves-no-trace': excuse(dependencies.wouldLeaveNoTrace),
    'service-without-client': demote(dependencies.isServiceWithoutClient),
    'list-to-install': demote(dependencies.isToBeInstalled),
    'listed-outside-stack': excuse(
      (doubt) => doubt.claim.place !== 'subject' && dependencies.isOutsideStack(doubt),
    ),
    'outside-stack': demote(dependencies.isOutsideStack),
  }),

  ...given([symbolKind], onceThere, {
    // Advice on how to call a library holds whether or not the code does so today.
    'advice-on-a-library': excuse(
      ({ claim, page, evidence }) =>
        !evidence.sighting?.wasDefined && (page.role === 'instructions' || !!claim.stance),
    ),
  }),
  ...given([symbolKind], neverThere, {
    'wished-for-symbol': excuse(isOnOtherPage),
    'symbol-before-any-code': excuse(({ facts }) => !facts.started),
    // Snippets and Mermaid charts are full of names made up for the occasion.
    sketch: excuse(({ claim }) => claim.source === 'snippet' || claim.block.language === 'mermaid'),
    'in-comment-or-lock-file': excuse(({ evidence }) => evidence.presence !== 'absent'),
    'single-word': excuse(({ claim }) => !symbols.isCompound(claim.name)),
    'code-of-others': excuse(
      (doubt) =>
        (isUnder(doubt.claim.block, 'outsideHeading') || follows(doubt.claim, 'elsewhere')) &&
        symbols.realNeighboursOf(doubt) < 2,
    ),
    'variable-of-a-platform': excuse(({ claim }) => symbols.isForeignVariable(claim.name)),
    'product-name': excuse(symbols.mayBeProduct),
    // Such a name is a mistake only beside names that are in the code.
    'lone-symbol': excuse((doubt) => symbols.realNeighboursOf(doubt) < symbols.neighboursNeededBy(doubt)),
  }),
  ...given([symbolKind], always, { 'spelt-otherwise': excuse(({ evidence }) => !!evidence.isRespelt) }),
];

export function applying<Reads extends keyof Subjects>(reads: Reads, subject: Subjects[Reads]): Reason[] {
  return REASONS.filter((reason) => reason.reads === reads && reason.test(subject)).map((reason) =>
    reason.isClear?.(subject) === false ? { ...reason, isHint: true } : reason,
  );
}

/** The reasons that a heading, lead-in or parent item gives to all that is under it. */
export const reasonsSaidBy = remembering((role) =>
  rememberingFor((block: Block) => applying('heading', { block, role: role as Role, label: labelOf(block) })),
);

/** In a journal, beside a word of work or under a heading that says nothing of time, the present is only a guess. */
export function isGuessedCurrent(block: Block, role: Role): boolean {
  const chain = [block, ...ancestorsOf(block)].filter((above) => !above.isTitle);
  const isCurrent = (above: Block): boolean => saysCurrent(above) && !reasonsSaidBy(role)(above)[0];
  return (
    isJournal(role) && (hasCue('done', wordsOf(block)) || (chain.some(isHeading) && !chain.some(isCurrent)))
  );
}
