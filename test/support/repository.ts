import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

/** Content by path; null deletes. */
export type FileSet = Record<string, string | Buffer | null>;

export const lines = (...rows: string[]) => `${rows.join('\n')}\n`;

/** A source file long enough for git to recognise it after a rename. */
export const source = (name: string) =>
  lines(...Array.from({ length: 12 }, (_, i) => `export const ${name}${i} = '${name} ${i}';`));

/** A real folder under the run's scratch folder. */
export class Folder {
  readonly root = fs.realpathSync.native(
    fs.mkdtempSync(path.join(process.env.TEST_SCRATCH ?? os.tmpdir(), 'project-')),
  );

  constructor(files: FileSet = {}) {
    this.write(files);
  }

  path(file: string) {
    return path.join(this.root, file);
  }

  read(file: string) {
    return fs.readFileSync(this.path(file), 'utf8');
  }

  has(file: string) {
    return fs.existsSync(this.path(file));
  }

  write(files: FileSet) {
    const entries = Object.entries(files);
    for (const [file, content] of entries) if (content === null) this.remove(file);
    for (const [file, content] of entries) {
      if (content === null) continue;
      fs.mkdirSync(path.dirname(this.path(file)), { recursive: true });
      fs.writeFileSync(this.path(file), content);
    }
    return this;
  }

  /** Takes emptied folders along, as git does. */
  private remove(file: string) {
    fs.rmSync(this.path(file), { recursive: true });
    for (
      let dir = path.dirname(file);
      dir !== '.' && fs.readdirSync(this.path(dir)).length === 0;
      dir = path.dirname(dir)
    ) {
      fs.rmdirSync(this.path(dir));
    }
  }
}

/** A real git repository with one commit for each file set. */
export class Repository extends Folder {
  constructor(...history: FileSet[]) {
    super();
    this.git('init', '-qb', 'main');
    history.forEach((files, step) => this.commit(files, `Step ${step + 1}`));
  }

  git(...args: string[]) {
    return this.gitWith({}, args);
  }

  /** Returns the commit's id. `date` is YYYY-MM-DD. */
  commit(files: FileSet = {}, subject = 'Change', date?: string) {
    this.write(files);
    const when = date && `${date}T12:00:00Z`;
    this.git('add', '-A');
    this.gitWith(when ? { GIT_AUTHOR_DATE: when, GIT_COMMITTER_DATE: when } : {}, [
      'commit',
      '-q',
      '--allow-empty',
      '-m',
      subject,
    ]);
    return this.git('rev-parse', 'HEAD');
  }

  private gitWith(env: Record<string, string>, args: string[]) {
    const identity = ['-c', 'user.name=Dev', '-c', 'user.email=dev@example.invalid'];
    return execFileSync('git', [...identity, ...args], {
      cwd: this.root,
      env: { ...process.env, ...env },
      encoding: 'utf8',
      stdio: 'pipe',
    }).trim();
  }
}

/** Every file's text and every folder's name outside `.git`, to compare a folder with its earlier self. */
export function contentsOf({ root }: Folder) {
  // Not even listed, since a running editor makes and removes its lock in there.
  const names = fs
    .readdirSync(root, { withFileTypes: true })
    .filter(({ name }) => name !== '.git')
    .flatMap((entry) => {
      const below = entry.isDirectory()
        ? fs.readdirSync(path.join(root, entry.name), { recursive: true, encoding: 'utf8' })
        : [];
      return [entry.name, ...below.map((name) => path.join(entry.name, name))];
    });
  const contentOf = (file: string) => (fs.statSync(file).isFile() ? fs.readFileSync(file, 'utf8') : null);
  return Object.fromEntries(names.sort().map((name) => [name, contentOf(path.join(root, name))]));
}
