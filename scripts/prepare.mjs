// npm runs this before it packs the package or installs it from git.
import fs from 'node:fs';
import path from 'node:path';
import { installAndBuild } from './setup/build.mjs';
import { CHECKOUT, removeFolder } from './setup/locations.mjs';
import { main } from './setup/programs.mjs';

const PUBLIC_FILES = ['index', 'core/base/publicTypes'];

await main(async () => {
  installAndBuild();
  const { default: ts } = await import('typescript');
  const types = path.join(CHECKOUT, 'dist', 'types');
  removeFolder(types);
  for (const name of PUBLIC_FILES) {
    const source = fs.readFileSync(path.join(CHECKOUT, 'src', `${name}.ts`), 'utf8');
    const file = path.join(types, `${name}.d.ts`);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, ts.transpileDeclaration(source, {}).outputText);
  }
});
