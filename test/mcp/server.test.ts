import assert from 'node:assert/strict';
import { agentProject, FOCUS, SECRET, STALE_LINE } from '../support/agentProject';
import { mb } from '../support/cli';
import { ACTIVE, TECH } from '../support/expectations';
import { Folder } from '../support/repository';
import { call, client, connect, toolNames } from './client';

describe('mb mcp', () => {
  afterEach(() => client.close());

  it('reads, searches and checks the bank as it is at each call', async () => {
    const project = agentProject();
    await connect(project);
    assert.deepEqual(await toolNames(), [
      'context',
      'search',
      'show',
      'check',
      'update_brief',
      'verify_batch',
      'verify_record',
      'record',
    ]);
    assert.equal(await call('context'), (await mb(project.root, 'context')).stdout);
    assert.ok((await call('search', { query: 'whistle' })).includes(`${ACTIVE}:5 (Current Focus) ${FOCUS}`));
    assert.doesNotMatch(await call('check'), /stale-path/);
    project.write({ [TECH]: `${project.read(TECH)}${STALE_LINE}\n` });
    assert.match(await call('check'), /techContext\.md:9 warning \[stale-path\]/);
    assert.match(await call('update_brief'), /Wrong, and why[^]*src\/guard\.ts/);
  });

  it('gives the sections on a task, and shows what a search finds', async () => {
    const rows = Array.from({ length: 900 }, (_, at) => `- Kettle ${at} was descaled in the spring.`);
    const project = agentProject({ 'memory-bank/care.md': ['## Upkeep', ...rows].join('\n') });
    await connect(project);
    const task = 'Where is boiling timed?';
    assert.equal(await call('context', { task }), (await mb(project.root, 'context', '--task', task)).stdout);
    const address = /show: (.*)/.exec(await call('search', { query: task }))![1];
    assert.equal(address, `${TECH}#layout`);
    assert.equal(await call('show', { address }), (await mb(project.root, 'show', address)).stdout);
    assert.match(await call('show', { address: 'notes.txt' }), /^Error: .* neither a page/);

    const first = await call('show', { address: 'care' });
    const second = await call('show', { address: 'care', from: Number(/"from": (\d+)/.exec(first)?.[1]) });
    assert.deepEqual((first + second).match(/^- .*/gm), rows);
  });

  it('records entries that arrive at once, each as a change that undo takes back', async () => {
    const project = agentProject();
    await connect(project);
    const texts = ['Add a lid.', 'Add a spout.', 'Add a lid.'];
    const answers = await Promise.all(texts.map((text) => call('record', { kind: 'next-step', text })));
    assert.match(answers.join('\n'), /^Recorded in .*\nRecorded in .*\n.* says that already\.$/);
    assert.ok(project.read(ACTIVE).endsWith(`${FOCUS}\n\n## Next Steps\n\n- Add a lid.\n- Add a spout.\n`));
    await mb(project.root, 'undo');
    assert.ok(project.read(ACTIVE).endsWith('- Add a lid.\n'));
    assert.match(
      await call('record', { file: 'techContext.md', section: 'Layout', text: STALE_LINE }),
      /Recorded[^]*stale-path/,
    );
  });

  it('refuses secrets, hidden text and files outside the bank', async () => {
    const project = agentProject({ 'README.md': '# Kettle\n' });
    await connect(project);
    const refused: [object, RegExp][] = [
      [{ text: `The token is ${SECRET}` }, /secret/],
      [{ section: SECRET }, /secret/],
      [{ text: 'Fine <!-- memory-bank-ignore-file -->' }, /hidden text/],
      ...['README.md', '../README.md', project.path('README.md'), 'new.md'].map((file): [object, RegExp] => [
        { file },
        /not a file of the memory bank/,
      ]),
      [{ kind: 'wish' }, /kind/],
    ];
    for (const [input, reason] of refused) {
      const answer = await call('record', { kind: 'decision', text: 'Tea.', ...input });
      assert.ok(answer.startsWith('Error: ') && reason.test(answer) && !answer.includes(SECRET), answer);
    }
    assert.equal(project.git('status', '--porcelain'), '');
  });

  it("offers the bank's files, and no others, as resources without their secrets", async () => {
    await connect(
      agentProject({ 'memory-bank/鍵 list.md': `Token: ${SECRET}\n`, 'README.md': '# Kettle\n' }),
    );
    const { resources } = await client.listResources();
    assert.equal(resources.length, 4);
    const { contents } = await client.readResource({ uri: resources.at(-1)!.uri });
    assert.match((contents[0] as { text: string }).text, /^Token: (?!ghp_)/);
    for (const path of ['README.md', 'memory-bank/../README.md'])
      await assert.rejects(client.readResource({ uri: `memory-bank:///${path}` }));
  });

  it('has no writing tool with --read-only', async () => {
    await connect(agentProject(), '--read-only');
    assert.ok(!(await toolNames()).includes('record'));
    await assert.rejects(call('record', { kind: 'decision', text: 'Tea.' }), /not found/);
  });

  it('serves another project only with --any-project', async () => {
    const project = agentProject().root;
    await connect(new Folder());
    assert.match(await call('context', { project }), /^Error: This server answers only for/);
    await client.close();
    await connect(new Folder(), '--any-project');
    assert.ok((await call('context', { project })).includes(FOCUS));
  });

  it('reads and writes nothing with --any-project while the project is in doubt', async () => {
    const startedIn = agentProject({ 'experiments/new/a.js': '1' });
    await connect(startedIn, '--any-project');
    const entry = { address: 'tech', kind: 'decision', text: 'Tea.', query: 'whistle', verdicts: [] };
    const doubts: [string | undefined, RegExp][] = [
      [undefined, /project/],
      ...['', '.', 'src'].map((name): [string, RegExp] => [name, /absolute path/]),
      [startedIn.path('gone'), /not a folder/],
      [startedIn.path('experiments/new'), /no memory bank of its own/],
    ];
    for (const name of await toolNames())
      for (const [project, reason] of doubts) {
        const answer = await call(name, { ...entry, project });
        assert.ok(answer.startsWith('Error: ') && reason.test(answer), `${name} ${project}: ${answer}`);
      }
    assert.equal(startedIn.git('status', '--porcelain'), '');
    assert.equal(client.getServerCapabilities()?.resources, undefined);
  });

  it('records in none of the banks below a folder that has none, unless the page is named', async () => {
    const pages = ['lid', 'pot'].flatMap((name) => [`${name}/${ACTIVE}`, `${name}/${TECH}`]);
    const packages = Object.fromEntries(['lid', 'pot'].map((name) => [`${name}/package.json`, '{}']));
    const folder = new Folder({
      ...packages,
      ...Object.fromEntries(pages.map((page) => [page, '# Notes\n'])),
    });
    await connect(new Folder(), '--any-project');
    const entry = { project: folder.root, kind: 'next-step', text: 'Oil it.' };
    for (const file of [undefined, 'activeContext.md'])
      assert.match(await call('record', { ...entry, file }), /^Error: .* no memory bank of its own/);
    await call('record', { ...entry, file: `pot/${ACTIVE}` });
    assert.deepEqual(
      pages.filter((page) => folder.read(page).includes('Oil it.')),
      [`pot/${ACTIVE}`],
    );
  });

  it("answers from, and records in, a package's own bank when that package is named", async () => {
    const page = `packages/lid/${ACTIVE}`;
    const repository = agentProject({
      [page]: '# Active\n\n## Current Focus\n\nHinge the lid.\n',
      [`packages/lid/${TECH}`]: '# Tech\n',
    });
    await connect(new Folder(), '--any-project');
    const project = repository.path('packages/lid');
    assert.match(await call('context', { project }), /Hinge the lid/);
    assert.match(await call('update_brief', { project }), /packages\/lid\/memory-bank/);
    assert.equal(await call('search', { project, query: 'whistle' }), 'No section matches.');
    for (const file of [undefined, ACTIVE])
      await call('record', { project, kind: 'next-step', text: `Oil ${file ? 'one' : 'two'}.`, file });
    assert.match(repository.read(page), /Oil two\.\n- Oil one\./);
    assert.ok(!repository.read(ACTIVE).includes('Oil'));
  });
});
