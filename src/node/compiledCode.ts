// Compiling takes a tenth of a first check, so V8's bytecode is kept. It lies beside the scripts, where only those
// who could change the scripts can change it. An installation that is read-only does without.
import fs from 'node:fs';
import path from 'node:path';
import { Script } from 'node:vm';
import { attempt } from './files/systemErrors';

const FOLDER = path.join(__dirname, 'compiled');
const ENGINE = `${process.versions.v8}-${process.arch}`;

/** V8 compiles only the functions that run, and each project runs others. So many add theirs to what is kept. */
const JOBS_LEARNT = 64;

const OPENING = '(function (exports, require, module, __filename, __dirname) {';
const CLOSING = '\n})';

type ModuleBody = (...context: unknown[]) => void;

/** Fresh memory costs more than reading into it does, so every file passes through the same. */
let space = Buffer.allocUnsafeSlow(2_000_000);

/** The bytes hold until the next call. */
function readBetween(opening: string, file: string, closing: string): Buffer {
  const descriptor = fs.openSync(file, 'r');
  try {
    const { size } = fs.fstatSync(descriptor);
    const length = opening.length + size + closing.length;
    if (length > space.length) space = Buffer.allocUnsafeSlow(length);
    if (fs.readSync(descriptor, space, space.write(opening), size, 0) < size)
      throw new Error(`${file} is cut short.`);
    space.write(closing, opening.length + size);
    return space.subarray(0, length);
  } finally {
    fs.closeSync(descriptor);
  }
}

function save(file: string, data: () => Buffer | string): void {
  attempt(() => {
    fs.mkdirSync(FOLDER, { recursive: true });
    fs.writeFileSync(`${file}.${process.pid}`, data());
    fs.renameSync(`${file}.${process.pid}`, file);
  });
}

/** Notes the job, unless it is known or enough are. */
function isNewJob(job: string): boolean {
  const file = path.join(FOLDER, `jobs-${ENGINE}`);
  const jobs = attempt(() => fs.readFileSync(file, 'utf8'))?.split('\n') ?? [];
  if (jobs.length >= JOBS_LEARNT || jobs.includes(job)) return false;
  save(file, () => [...jobs, job].join('\n'));
  return true;
}

/**
 * Applies to the scripts that are loaded from now on. Call the result once they have done their work.
 * `job` is a short key that is the same for runs of the same kind.
 */
export function useCompiledCode(): (job?: string) => void {
  const scripts = new Map<string, Script>();
  const chunks = new Map<string, { exports: unknown }>();
  // The build makes this a CommonJS file, and `node:module` is slow to load.
  const nodeRequire = require;

  function run(name: string): void {
    const module = { exports: {} };
    // A chunk's name holds a hash of its text.
    const [filename, kept] = [__dirname + path.sep + name, `${FOLDER}${path.sep}${name}-${ENGINE}`];
    // The build writes chunks in ASCII.
    const source = readBetween(OPENING, filename, CLOSING).toString('latin1');
    const script = new Script(source, { filename, cachedData: attempt(() => readBetween('', kept, '')) });
    scripts.set(kept, script);
    chunks.set(`./${name}`, module);
    (script.runInThisContext() as ModuleBody)(module.exports, load, module, filename, __dirname);
  }

  /** The chunks lie side by side, and Node takes longer to find one than to run it. */
  function load(name: string): unknown {
    if (!name.startsWith('./')) return nodeRequire(name);
    if (!chunks.has(name)) run(name.slice(2));
    return chunks.get(name)?.exports;
  }

  nodeRequire.extensions['.js'] = (module, filename) => {
    module.exports = load(`./${path.basename(filename)}`);
  };
  return (job) => {
    const isNew = job !== undefined && isNewJob(job);
    for (const [file, script] of scripts)
      if (isNew || script.cachedDataRejected !== false) save(file, () => script.createCachedData());
  };
}
