// The commands under More…, by job. Their titles are those of package.json.
import { l10n } from '../ui/wording';
import type { Situation } from './situation';

/** What follows `memoryBank.` in the command's id, whether it applies, and what it does for the user. */
export type Entry = [name: string, applies: boolean, benefit: string];

export function entriesFor(situation: Situation): { job: string; entries: Entry[] }[] {
  const { hasFolder, hasBank, hasPages, hasPast, hasAddOns, hasOpenFile, comesFromPmb, lists } = situation;
  return [
    {
      job: l10n.t('Keep the notes true'),
      entries: [
        [
          'review',
          situation.hasFindings,
          l10n.t('Goes through what is wrong, one line at a time, with the evidence'),
        ],
        ['update', hasBank, l10n.t('Fixes what is safe to fix, and asks your agent to record the rest')],
        ['verify', hasPages, l10n.t('Asks your agent to check each line against the code')],
        [
          'markReviewed',
          hasBank,
          l10n.t('Ends the reminders for files that you have read and found still true'),
        ],
        ['chooseAgent', hasPages, l10n.t('Sets where the requests of Update and Verify go')],
        ['exportFindings', hasPages, l10n.t('Opens the findings as JSON or SARIF, for another tool')],
      ],
    },
    {
      job: l10n.t('Read and write'),
      entries: [
        ['showOverview', hasBank, l10n.t('Shows on one page how far the notes can be trusted')],
        ['search', hasBank, l10n.t('Finds a section as you type')],
        [
          'showMentions',
          hasBank && hasOpenFile,
          l10n.t('Lists the notes on the file that you are looking at'),
        ],
        [
          'addEntry',
          hasBank,
          l10n.t('Notes a decision, learning, next step or known issue in the right place'),
        ],
        ['handoff', hasBank, l10n.t("Leaves a note on unfinished work for your agent's next task")],
        ['compact', hasBank, l10n.t('Moves old and rarely needed text aside, so that each task loads less')],
      ],
    },
    {
      job: l10n.t('Get text back'),
      entries: [
        [
          'undo',
          situation.canUndo,
          l10n.t('Takes back the last change that Memory Bank made, after a preview'),
        ],
        ['showHistory', hasPast, l10n.t('Compares a file with an earlier version, committed or not')],
        ['restore', hasPast, l10n.t('Brings back an earlier version, also of a deleted file')],
      ],
    },
    {
      job: l10n.t('Set up'),
      entries: [
        ['initialize', hasFolder, l10n.t('Writes the first notes from your project, and overwrites nothing')],
        ['initializeWithOptions', hasFolder, l10n.t('The same, with a choice of layout')],
        ['writeRules', hasBank, l10n.t('Has your agents read the notes before each task')],
        ['copyInstructions', hasFolder, l10n.t("The same rules as text, to paste into an agent's settings")],
        ['addPack', hasPages, l10n.t('Hooks, tools for your agent, easier merges or a check in CI')],
        ['upgrade', hasPast, l10n.t('Renews the rules and add-ons that you have not edited')],
        [
          'migrate',
          hasBank,
          l10n.t('Converts between six files and one index with details, keeping every line'),
        ],
        ['removeRules', hasPages, l10n.t('Takes the rules out again, and leaves the notes')],
        [
          'removeGlobalRules',
          situation.hasGlobalRules,
          l10n.t('Takes out the rule that applies to all your projects'),
        ],
        ['removePack', hasAddOns, l10n.t('Puts back what was there before it')],
      ],
    },
    {
      job: l10n.t('As in personal-memory-bank'),
      entries: [
        ['showStatus', comesFromPmb, l10n.t('Its five signals, and what needs attention')],
        ['commit', hasBank && lists('commit'), l10n.t('Commits the notes, and nothing else')],
        [
          'verifyIntegrity',
          hasPast && lists('verify-integrity'),
          l10n.t('Says which files have changed since you accepted their checksums'),
        ],
        ['contract', lists('contract'), l10n.t('Warns your agent when it edits any other file')],
      ],
    },
    {
      job: l10n.t('When something seems wrong'),
      entries: [
        ['doctor', hasPast, l10n.t('Examines git, rules and add-ons, and says how to mend each problem')],
        ['refresh', hasFolder, l10n.t('Checks everything again now')],
        ['showLog', true, l10n.t('Says what could not be checked, and why')],
      ],
    },
  ];
}
