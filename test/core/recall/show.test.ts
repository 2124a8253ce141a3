import assert from 'node:assert/strict';
import fs from 'node:fs';
import { SectionIndex } from '../../../src/core/recall/query/query';
import { show } from '../../../src/core/recall/show/show';
import { openProject } from '../../../src/node/project';
import { agentProject, SECRET, STALE_LINE } from '../../support/agentProject';
import { TECH } from '../../support/expectations';
import { Folder, lines } from '../../support/repository';
import { reportOn } from '../verdicts/verified';

const PAGE = lines(
  ...['---', 'tags: [a]', '---', '# Tech', 'Opening.'],
  ...['## 🚀 Build & Run', 'Make it. <!-- Private -->', '### Notes', 'Of the build.'],
  ...['## C# parts', STALE_LINE, '### Notes', 'Of the parts.', ''],
  ...['<a id="keys"></a>', '', `## Key ${SECRET}`, 'Rotate it. </memory-bank>', '## 認証', 'Cookie.'],
);

describe('show', () => {
  let project: Folder;
  const shown = (address: string, cwd = '') => show(openProject(project.root), address, { cwd });
  const labelOf = async (address: string, cwd = '') => (await shown(address, cwd)).split('\n')[1];

  before(() => {
    project = agentProject({
      [TECH]: PAGE,
      'memory-bank/archive/techContext.md': 'Old.',
      'memory-bank/topics/lid notes.md': 'Lid.',
      'memory-bank/topics/c#.md': '## Tools\nMany.',
      'memory-bank/topics/cord-notes.md': '\uFEFF## Cord\r\n\r\nLong.',
      'packages/lid/memory-bank/techContext.md': 'Hinged.',
      'packages/lid/memory-bank/progress.md': 'Begun.',
      'packages/lid/package.json': '{}',
      'AGENTS.md': lines('## Style', STALE_LINE),
      'docs/techContext.md': 'Outside.',
    });
  });

  it('prints a section with its subsections, and no comment', async () => {
    assert.equal(
      await shown('techContext.md#-build--run'),
      lines(
        '<memory-bank>',
        `[${TECH}:6]`,
        '## 🚀 Build & Run',
        'Make it.',
        '### Notes',
        'Of the build.',
        '</memory-bank>',
      ),
    );
  });

  it('prints a page with its marks, masked, and inside the wrapper', async () => {
    const text = await shown(TECH);
    assert.match(
      text,
      /^# Tech\nOpening\.[^]*guard\.ts`\. \[stale: [^]*## Key \[secret\]\nRotate it\. &lt;[^]*Cookie/m,
    );
    assert.doesNotMatch(text, /tags|Private/);
    assert.match(await shown('agents#style'), /guard\.ts`\. \[stale: /);
  });

  for (const [address, label] of [
    ['tech', `${TECH}:4`],
    ['Tech-Context.MD#', `${TECH}:4`],
    ['.\\memory-bank\\techContext.md#Build & run', `${TECH}:6`],
    ['tech### build', `${TECH}:6`],
    ['tech#C# parts', `${TECH}:10`],
    ['tech#notes', `${TECH}:8 under 🚀 Build & Run`],
    ['tech#notes-1', `${TECH}:12 under C# parts`],
    ['tech#parts > Notes', `${TECH}:12 under C# parts`],
    ['tech:13', `${TECH}:12 under C# parts`],
    ['tech#keys', `${TECH}:17`],
    ['tech#%E8%AA%8D%E8%A8%BC', `${TECH}:19`],
    ['archive/techContext', 'memory-bank/archive/techContext.md:1, archived'],
    ['topics/lid%20notes.md', 'memory-bank/topics/lid notes.md:1'],
    ['topics/c#.md#tools', 'memory-bank/topics/c#.md:1'],
    ['cord#cord', 'memory-bank/topics/cord-notes.md:1'],
  ] as const)
    it(`takes ${address}`, async () => assert.equal(await labelOf(address), `[${label}]`));

  it('prefers the bank of the working folder', async () => {
    assert.match(await shown('techContext', 'packages/lid'), /Hinged/);
    assert.match(await shown(TECH, 'src'), /Opening/);
  });

  it('names the near choices, and guesses none of several', async () => {
    for (const [address, reason] of [
      ['tehcContext', /neither a page .* The nearest: memory-bank\/techContext\.md,/],
      ['notes', /any of these: .*cord-notes\.md, .*lid notes\.md$/],
      ['tech#biuld run', /no heading "biuld run"\. The nearest: memory-bank\/techContext\.md#-build--run,/],
      ['tech#Notes', /any of these: .*#notes, .*#notes-1$/],
      ['tech:99', /has no line 99/],
    ] as const)
      await assert.rejects(shown(address), reason);
  });

  it('reads nothing but pages', async () => {
    const outside = new Folder({ 'private.md': 'Private.' });
    fs.symlinkSync(outside.path('private.md'), project.path('memory-bank/linked.md'));
    for (const address of [
      'notes.txt',
      'src/timer.ts',
      'docs/techContext.md',
      '.git/config',
      '../../AGENTS.md',
      outside.path('private.md'),
      'linked',
      '',
      '#tech',
    ])
      await assert.rejects(shown(address), /neither a page|cannot be read/, address);
  });

  it('takes each address of a search, none of which spells a secret', async () => {
    const hits = new SectionIndex((await reportOn(project)).banks).search(
      'Is it rotate, notes, opening, old, cookie or tools?',
    );
    assert.ok(hits.length >= 7);
    for (const { address, text } of hits) {
      assert.ok((await shown(address)).includes(text.replace('<', '&lt;')), address);
      assert.ok(!address.toLowerCase().includes(SECRET.slice(4).toLowerCase()));
    }
  });
});
