// Compiling takes a tenth of a first check, so V8's bytecode is kept. It lies beside the scripts, where only those
// who could change the scripts can change it. An installation that is read-only does without.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { Script } from 'node:vm';
import { attempt } from './systemErrors';

const FOLDER = path.join(__dirname, 'compiled');

type ModuleBody = (...context: unknown[]) => void;

function save(file: string, script: Script): void {
  attempt(() => {
    fs.mkdirSync(FOLDER, { recursive: true });
    fs.writeFileSync(`${file}.${process.pid}`, script.createCachedData());
    fs.renameSync(`${file}.${process.pid}`, file);
  });
}

/** Applies to the scripts that are loaded from now on. Call the result once they have done a typical job. */
export function useCompiledCode(): () => void {
  const uncached = new Map<string, Script>();
  createRequire(__filename).extensions['.js'] = (module, filename) => {
    // A chunk's name holds a hash of its text.
    const file = path.join(FOLDER, `${path.basename(filename)}-${process.versions.v8}-${process.arch}`);
    const source = `(function (exports, require, module, __filename, __dirname) {${fs.readFileSync(filename, 'utf8')}\n})`;
    const script = new Script(source, { filename, cachedData: attempt(() => fs.readFileSync(file)) });
    if (script.cachedDataRejected !== false) uncached.set(file, script);
    const body = script.runInThisContext() as ModuleBody;
    body(module.exports, createRequire(filename), module, filename, __dirname);
  };
  return () => uncached.forEach((script, file) => save(file, script));
}
