import assert from 'node:assert/strict';
import fs from 'node:fs';
import { globalInstructions } from '../../src/core/agents/instructions';
import { applyEdits } from '../../src/core/base/edits';
import { estimateTokens } from '../../src/core/base/tokens';
import { writeBlock } from '../../src/core/changes/managedBlock';
import { mb } from '../support/cli';
import { Folder } from '../support/repository';

const RULE = 'Cline/Rules/memory-bank-keeper-global.md';

describe('global rules', () => {
  const { HOME, USERPROFILE, PATH } = process.env;
  let home: Folder;

  beforeEach(() => {
    home = new Folder();
    // With this PATH the system cannot be asked for the real Documents folder.
    Object.assign(process.env, { HOME: home.root, USERPROFILE: home.root, PATH: home.path('bin') });
  });
  afterEach(() => void Object.assign(process.env, { HOME, USERPROFILE, PATH }));

  async function install(project = new Folder(), ...flags: string[]) {
    const { status, stdout, stderr } = await mb(project.root, 'rules', '--global', ...flags);
    assert.equal(status, 0, stderr);
    return { changed: stdout.match(/^(Created|Updated|Deleted) /gm)?.length ?? 0, notes: stdout };
  }

  it('is generic, is written once and can be removed', async () => {
    const project = new Folder({ '.memorybank.json': '{ "folder": "notes/ai", "language": "ja" }' });
    await install(project);
    assert.match(home.read(`Documents/${RULE}`), /activeContext\.md/);
    assert.doesNotMatch(home.read(`Documents/${RULE}`), /notes\/ai|Reply in/);
    assert.equal((await install()).changed, 0);
    await install(project, '--remove');
    assert.ok(!home.has(`Documents/${RULE}`));
  });

  it('goes where the system keeps documents', async function () {
    if (process.platform !== 'linux') this.skip();
    home.write({ 'bin/xdg-user-dir': '#!/bin/sh\necho "$HOME/Dokumente"\n' });
    fs.chmodSync(home.path('bin/xdg-user-dir'), 0o755);
    await install();
    assert.ok(home.has(`Dokumente/${RULE}`));
  });

  it("is not added to the user's own global instructions", async () => {
    home.write({
      'Documents/Cline/Rules/custom_instructions.md': 'Read the memory bank before each task.\n',
    });
    const { changed, notes } = await install();
    assert.equal(changed, 0);
    assert.match(notes, /custom_instructions\.md, so no second set/);
  });

  it('mentions a project rule that loads as well', async () => {
    const { notes } = await install(
      new Folder({ '.clinerules': 'Read memory-bank/ first.\n', 'memory-bank/progress.md': '# Progress\n' }),
    );
    assert.match(notes, /loads \.clinerules as well/);
  });

  it('follows a Documents folder that was moved out of the home folder', async function () {
    if (process.platform !== 'linux') this.skip();
    const elsewhere = new Folder();
    home.write({ 'bin/xdg-user-dir': `#!/bin/sh\necho "${elsewhere.root}"\n` });
    fs.chmodSync(home.path('bin/xdg-user-dir'), 0o755);
    await install();
    assert.ok(elsewhere.has(RULE) && !home.has('Documents'));
  });

  it("installs for OpenCode, and leaves the user's own folders when removed", async () => {
    fs.mkdirSync(home.path('.config/opencode'), { recursive: true });
    await install(undefined, '--agent', 'opencode', '--model', 'acme/small');
    assert.match(home.read('.config/opencode/AGENTS.md'), /Ignore this rule where/);
    assert.match(home.read('.config/opencode/agents/memory-reader.md'), /^model: acme\/small$/m);
    assert.match(
      home.read('.config/opencode/skills/memory-bank-refresh/SKILL.md'),
      /usually `memory-bank\/`/,
    );
    await install(undefined, '--remove');
    assert.deepEqual(fs.readdirSync(home.path('.config/opencode')), []);
  });

  it("takes none of the project's settings, and keeps its own modes", async () => {
    const project = new Folder({ '.memorybank.json': '{ "writing": "ask", "replyLanguage": "Welsh" }' });
    await install(project, '--reading', 'essentials');
    const text = home.read(`Documents/${RULE}`);
    assert.match(text, /Open another of these only[^]*Update the bank unasked/);
    assert.doesNotMatch(text, /Welsh/);
    assert.equal((await install(project)).changed, 0);
  });

  it('suits another layout, within 600 tokens', () => {
    assert.match(globalInstructions(), /If it has others, use those instead, `MEMORY\.md` first/);
    assert.doesNotMatch(globalInstructions(), /files are complete/);
    assert.ok(estimateTokens(globalInstructions()) <= 600);
  });

  describe('on an upgrade', () => {
    const FILE = `Documents/${RULE}`;
    const withBlock = (body: string) => applyEdits('Be kind.\n', writeBlock('Be kind.\n', body).edits);
    const upgrade = async () => (await mb(new Folder().root, 'upgrade', '--global', '--yes')).stdout;
    const ofProject = async () => {
      const { root } = new Folder({ '.memorybank.json': '{ "folder": "notes/ai", "writing": "ask" }' });
      return (await mb(root, 'rules', '--print')).stdout;
    };

    it("is renewed, with its modes and the user's text", async () => {
      const fresh = globalInstructions({ reading: 'essentials', writing: 'ask' });
      home.write({ [FILE]: withBlock(fresh.replace('Be brief.', 'Be short.')) });
      await upgrade();
      assert.equal(home.read(FILE), withBlock(fresh));
    });

    it("loses a project's text that came with a copied block", async () => {
      home.write({ [FILE]: withBlock(await ofProject()) });
      await upgrade();
      assert.equal(home.read(FILE), withBlock(globalInstructions()));
    });

    it("is named and kept where a project's text was pasted or edited", async () => {
      const text = await ofProject();
      for (const own of [text, withBlock(text).replace('Be brief.', 'Be short.')]) {
        home.write({ [FILE]: own });
        assert.match(await upgrade(), /holds the instructions of one, whose bank is in notes\/ai\//);
        assert.equal(home.read(FILE), own);
      }
    });
  });

  it("is named when Cline's rule is taken out of a project", async () => {
    await install();
    const { stdout } = await mb(new Folder().root, 'rules', '--remove', '--agent', 'cline');
    assert.match(stdout, /Cline still loads the memory bank through your global rule/);
  });

  it('can be undone', async () => {
    await install();
    assert.match((await mb(new Folder().root, 'undo', '--global')).stdout, /Deleted Documents/);
    assert.ok(!home.has('Documents'));
  });
});
