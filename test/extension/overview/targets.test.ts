import assert from 'node:assert/strict';
import fs from 'node:fs';
import { drawOverview } from '../../../src/extension/overview/overview';
import type { Action } from '../../../src/extension/ui/action';
import { ACTIVE, bankIn, CODE, logOf, PROGRESS, RENAME } from '../../editor/projects';
import { lines, Repository, source } from '../../support/repository';
import { windowOn } from '../window';

/** The command that each button's words promise. */
const PROMISED: [RegExp, string][] = [
  [/^Search$/, 'search'],
  [/^(Fix|Review)…$/, 'review'],
  [/^Answer…$/, 'answerQuestions'],
  [/^Verify…$/, 'verify'],
  [/^Update…$/, 'update'],
  [/^Compact…$/, 'compact'],
  [/^Write Rules…$/, 'writeMissingRules'],
  [/^Add a note…$/, 'addEntry'],
  [/^(Repair|Add rule)$/, 'repairAgent'],
  [/^Create$|missing · create$/, 'createFile'],
];

function busyProject() {
  const project = new Repository();
  const steps = Array.from({ length: 8 }, (_, at) => `- [ ] Descale urn ${at + 10}`);
  project.commit(
    {
      ...CODE,
      ...Object.fromEntries(
        Object.entries(bankIn('memory-bank')).filter(([file]) => !file.includes('product')),
      ),
      'memory-bank/api.md': '# API\n\nIt is small.\n',
      [ACTIVE]: lines('# Active', '## Current Focus', 'Whistling.', '## Next Steps', ...steps),
      [PROGRESS]: logOf(80),
      '.memorybank.json': '{ "budget": 1000, "behindAfterCommits": 3 }',
      '.clinerules/bank.md': 'Read memory-bank/ before each task.\n',
      'CLAUDE.md': 'Use tabs.\n',
      'old/pan.ts': source('pan'),
    },
    'Start',
    '2020-01-01',
  );
  const areas = Array.from({ length: 7 }, (_, at) => [`area${at}/part.ts`, source(`part${at}`)]);
  const manifest = JSON.stringify({ name: 'kettle', scripts: { test: 'node --test', brew: 'node brew' } });
  project.commit(Object.fromEntries(areas), 'Add parts', '2020-01-05');
  project.commit({ 'package.json': manifest, 'old/pan.ts': null }, 'Brew', '2020-01-10');
  project.commit(RENAME, 'Rename', '2020-01-20');
  return project;
}

const wordsIn = (markup: string) =>
  markup
    .replace(/<[^>]*>/g, ' ')
    .replace(/\s+/g, ' ')
    .trim();

describe('each clickable part of the overview', () => {
  let project: Repository;
  let page: string;
  let buttons: { key: string; words: string; label?: string; action: Action }[];
  before(async () => {
    project = busyProject();
    const { body, actions } = await drawOverview(await windowOn(project.root), project.root, 'memory-bank');
    page = body.source;
    buttons = [...page.matchAll(/<button([^>]*)>([^]*?)<\/button>/g)].map(([, attributes, content]) => {
      const [key, label] = ['data-key', 'aria-label'].map(
        (name) => RegExp(`${name}="([^"]*)"`).exec(attributes)?.[1],
      );
      return { key: key!, label, words: wordsIn(content), action: actions!.get(key!)! };
    });
  });

  it('has a key of its own, and the page has one of every kind', () => {
    assert.equal(new Set(buttons.map(({ key }) => key)).size, buttons.length);
    assert.deepEqual([...new Set(buttons.map(({ key }) => key.split(':')[0]))].sort(), [
      'add',
      'agent',
      'area',
      'concern',
      'file',
      'next',
      'part',
      'repair',
      'rules',
      'search',
      'shift',
      'update',
      'work',
    ]);
  });

  it('reaches what its words name', () => {
    for (const { key, words, label = '', action } of buttons) {
      const where = `${key} "${words}" does ${JSON.stringify(action)}`;
      if ('command' in action) {
        assert.equal(action.command, `memoryBank.${PROMISED.find(([said]) => said.test(words))?.[1]}`, where);
        const { agent, file } = action.on ?? {};
        if (agent) assert.match(label.toLowerCase(), RegExp(`^make .*${agent}`), where);
        if (file) assert.ok(`${words} ${label}`.includes(file.split('/').at(-1)!), where);
      } else if ('reveal' in action) {
        assert.ok(words.startsWith(`${action.reveal}/`) && fs.existsSync(project.path(action.reveal)), where);
      } else if (key.startsWith('work:')) {
        const line = project.read(action.open).split('\n')[action.line! - 1];
        assert.ok(line.endsWith(words.replace('☐ ', '')), where);
      } else if (key.startsWith('shift:')) {
        assert.ok(/brew/.test(words) && project.read(action.open).includes('brew'), where);
      } else {
        assert.ok(
          words.includes(action.open.split('/').at(-1)!) && fs.existsSync(project.path(action.open)),
          where,
        );
      }
    }
  });

  it('is no bar of a chart, and "and N more" unfolds just those', () => {
    assert.match(page, /<div class="column" role="img"/);
    assert.ok(!buttons.some(({ words }) => words === '' || /more$/.test(words)));
    const folds = [...page.matchAll(/>and (\d+) more<\/summary>([^]*?)<\/details>/g)];
    assert.ok(folds.length >= 3);
    for (const [, count, rest] of folds) assert.equal(rest.match(/class="row"/g)?.length, Number(count));
  });
});
