// node esbuild.config.mjs [FOLDER]
import fs from 'node:fs';
import path from 'node:path';
import { build, transform } from 'esbuild';
import { BUNDLE_OPTIONS, OUTPUT_OPTIONS } from './scripts/setup/bundling.mjs';
import { noticesFor } from './scripts/setup/notices.mjs';

const outdir = path.resolve(process.argv[2] ?? 'dist');
const options = { ...BUNDLE_OPTIONS, outdir, metafile: true };

// All that lies in `dist` is packed.
if (!process.argv[2]) fs.rmSync(outdir, { recursive: true, force: true });

const [shared, standalone] = await Promise.all([
  // These share their code. It is split at each `import()`, so that a hook or a cached check loads no parser.
  build({
    ...options,
    entryPoints: { cli: 'src/cli/entry.mts', extension: 'src/extension/extension.ts', index: 'src/index.ts' },
    format: 'esm',
    splitting: true,
    chunkNames: 'chunk-[hash]',
    write: false,
  }),
  build({ ...options, entryPoints: { standalone: 'src/cli/standalone.mts' } }),
]);

// esbuild splits only ES modules, which the editor cannot load and Node is slower to start.
for (const { path: file, text } of shared.outputFiles) {
  const supported = { ...OUTPUT_OPTIONS.supported, 'dynamic-import': false };
  const { code } = await transform(text, { ...OUTPUT_OPTIONS, supported });
  fs.writeFileSync(file, code, { mode: code.startsWith('#!') ? 0o755 : 0o644 });
}

fs.writeFileSync(path.join(outdir, 'THIRD-PARTY-NOTICES.txt'), noticesFor(shared, standalone));
// It is committed to projects on its own, so it carries its notices with it.
const notices = noticesFor(standalone).replaceAll('*/', '* /');
fs.appendFileSync(path.join(outdir, 'standalone.js'), `/*!\n${notices}*/\n`);
