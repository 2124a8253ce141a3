// Starts the suite in test/editor/host. Run by test.mjs, which gives it an editor and a scratch HOME.
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { runHostSuite } from '../editors/editor.mjs';
import { THRIFTY_SETTINGS } from '../editors/profile.mjs';
import { CHECKOUT } from '../setup/locations.mjs';
import { main } from '../setup/programs.mjs';

await main(async () => {
  // Inside the checkout, so that the editor gives the suite this extension's `vscode`.
  const out = path.join(CHECKOUT, 'out', 'host');
  const sources = path.join(CHECKOUT, 'test', 'editor', 'host');
  fs.rmSync(out, { recursive: true, force: true });
  const tests = fs.readdirSync(sources).filter((name) => name.endsWith('.test.ts'));
  const all = path.join(out, 'tests.ts');
  fs.mkdirSync(out, { recursive: true });
  fs.writeFileSync(
    all,
    tests
      .sort()
      .map((name) => `import ${JSON.stringify(path.join(sources, name))};\n`)
      .join(''),
  );
  await build({
    entryPoints: { index: path.join(sources, 'index.ts'), tests: all },
    outdir: out,
    bundle: true,
    platform: 'node',
    packages: 'external',
    loader: { '.md': 'text', '.txt': 'text' },
    logLevel: 'warning',
  });

  // Tests add their own folders after this one: replacing the first would restart the extension host.
  const scratch = process.env.TEST_SCRATCH;
  const workspace = path.join(scratch, 'tests.code-workspace');
  fs.mkdirSync(path.join(scratch, 'empty'));
  fs.writeFileSync(workspace, JSON.stringify({ folders: [{ path: 'empty' }] }));

  await runHostSuite(JSON.parse(process.env.TEST_EDITOR), {
    folder: workspace,
    extension: path.resolve(CHECKOUT),
    suite: path.join(out, 'index.js'),
    standIns: ['cline', 'copilot', 'model'].map((name) => path.join(sources, '..', 'standIns', name)),
    // With AI features off, the editor disables whatever has Copilot's id.
    settings: { ...THRIFTY_SETTINGS, 'git.enabled': false, 'chat.disableAIFeatures': false },
  });
});
