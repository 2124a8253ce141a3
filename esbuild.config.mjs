// node esbuild.config.mjs [FOLDER]
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { noticesFor } from './scripts/setup/notices.mjs';
import { BUNDLE_OPTIONS } from './scripts/setup/bundling.mjs';
import { asCommonJs, WITHOUT_IMPORT } from './scripts/setup/commonJs.mjs';
import { entitiesOnDemand, parsersApart, requiringBuiltins } from './scripts/setup/bundlePlugins.mjs';

const outdir = path.resolve(process.argv[2] ?? 'dist');

const options = { ...BUNDLE_OPTIONS, outdir, write: false, metafile: true, plugins: [requiringBuiltins] };
const files = new Map();
const leavingParsers = parsersApart(files);

const [shared, standalone] = await Promise.all([
  // The front ends share their code, and each `import()` is loaded only when it is reached.
  build({
    ...options,
    entryPoints: {
      cli: 'src/cli/dispatch.ts',
      extension: 'src/extension/extension.ts',
      index: 'src/index.ts',
    },
    format: 'esm',
    splitting: true,
    chunkNames: 'chunk-[hash]',
    plugins: [requiringBuiltins, leavingParsers, entitiesOnDemand],
  }),
  build({ ...options, entryPoints: { standalone: 'src/cli/standalone.ts' } }),
]);

/** esbuild escapes all but patterns. In ASCII, a script is read without decoding and takes half the memory. */
function inAscii(text) {
  const [raw] = /(?:String\.raw`[^`]*|[^\\]\\)[\u0080-\uffff]/.exec(text) ?? [];
  if (raw) throw new Error(`An escape would change the meaning of ${raw}`);
  return text.replace(/[\u0080-\uffff]/g, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

function chunkOf(source) {
  const [file] = Object.entries(shared.metafile.outputs).find(
    ([, { entryPoint }]) => entryPoint && path.resolve(entryPoint) === path.resolve(source),
  );
  return path.basename(file);
}

/** Hooks and cached checks are mostly start-up, and one file loads faster than many. Each `import()` stays apart. */
async function inOnePiece(source) {
  const leavingLazyParts = ({ onResolve }) =>
    onResolve({ filter: /^\./ }, ({ path: part, kind, resolveDir }) =>
      kind === 'dynamic-import'
        ? { path: `./${chunkOf(path.join(resolveDir, `${part}.ts`))}`, external: true }
        : undefined,
    );
  const { outputFiles } = await build({
    ...options,
    entryPoints: [source],
    supported: WITHOUT_IMPORT,
    plugins: [requiringBuiltins, leavingParsers, { name: 'lazy-parts', setup: leavingLazyParts }],
  });
  return outputFiles[0].text;
}

files.set('THIRD-PARTY-NOTICES.txt', noticesFor(shared.metafile, standalone.metafile));
for (const { path: file, text } of shared.outputFiles)
  files.set(path.basename(file), await asCommonJs(path.basename(file), text));
for (const source of [
  'src/hooks/main.ts',
  'src/hooks/respond.ts',
  'src/hooks/guard.ts',
  'src/cli/quickCheck.ts',
])
  files.set(chunkOf(source), await inOnePiece(source));
// It is committed to projects on its own, so it carries its notices with it.
const notices = noticesFor(standalone.metafile).replaceAll('*/', '* /');
files.set('standalone.js', `${standalone.outputFiles[0].text}/*!\n${notices}*/\n`);

fs.rmSync(path.join(outdir, 'compiled'), { recursive: true, force: true });
fs.mkdirSync(outdir, { recursive: true });
for (const name of fs.readdirSync(outdir))
  if (/^chunk-\w+\.js$/.test(name) && !files.has(name)) fs.rmSync(path.join(outdir, name));
for (const [name, text] of files)
  fs.writeFileSync(path.join(outdir, name), name.startsWith('chunk-') ? inAscii(text) : text, {
    mode: text.startsWith('#!') ? 0o755 : 0o644,
  });
