// node esbuild.config.mjs [FOLDER]
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { BUNDLE_OPTIONS } from './scripts/setup/bundling.mjs';
import { noticesFor } from './scripts/setup/notices.mjs';

const outdir = path.resolve(process.argv[2] ?? 'dist');

// Each is one whole file. What it reaches only by `import()` is not run until then.
const entryPoints = {
  cli: 'src/cli/entry.ts',
  extension: 'src/extension/extension.ts',
  index: 'src/index.ts',
  standalone: 'src/cli/standalone.ts',
};

// All that lies in `dist` is packed.
if (!process.argv[2]) fs.rmSync(outdir, { recursive: true, force: true });
const { metafile } = await build({ ...BUNDLE_OPTIONS, entryPoints, outdir, metafile: true });
const outputs = Object.values(metafile.outputs);

fs.writeFileSync(path.join(outdir, 'THIRD-PARTY-NOTICES.txt'), noticesFor(outputs));
// It is committed to projects on its own, so it carries its notices with it.
const notices = noticesFor(outputs.filter(({ entryPoint }) => entryPoint === entryPoints.standalone));
fs.appendFileSync(path.join(outdir, 'standalone.js'), `/*!\n${notices.replaceAll('*/', '* /')}*/\n`);
