import type { Files, Git, Workspace } from '../base/ports';
import { rememberSecretsIn } from '../base/secrets/mask';
import { estimateTokens } from '../base/tokens';
import type { Document } from '../markdown/document';
import { parseDocument } from '../markdown/parse';
import { readBlobs } from './blobs';
import { FileTree } from './fileTree';
import { readHistory, type History } from './history';
import { KeptFacts } from './keptFacts';
import { listProject } from './listing';
import type { Manifest } from './manifests/manifest';
import { readManifests } from './manifests/readers';
import { readRepository, type Repository } from './repository';

/** Each is worked out when it is first read. */
interface Parsed {
  readonly text: string;
  readonly document: Document;
  readonly tokens: number;
}

function parsedOnDemand(text: string): Parsed {
  let document: Document | undefined;
  let tokens: number | undefined;
  return {
    text,
    get document() {
      return (document ??= parseDocument(text));
    },
    get tokens() {
      return (tokens ??= estimateTokens(text));
    },
  };
}

/**
 * One state of a project on disk. Each fact is gathered when first asked for, and only once. Make a new Project once
 * files or git have changed: given `kept.next()`, it gathers only what rests on the change.
 */
export class Project {
  private facts = new Map<string, Promise<unknown>>();
  private documents: Map<string, Parsed>;

  constructor(
    readonly workspace: Workspace,
    readonly kept = new KeptFacts(),
  ) {
    this.documents = kept.lastRead('documents');
  }

  /** Does the work without starting a process. Undefined if it needs something that only git can tell. */
  async withoutGit<T>(work: (project: Project) => Promise<T>): Promise<T | undefined> {
    if (!this.facts.has('tree') || !this.facts.has('repository')) return undefined;
    const { files, git } = this.workspace;
    const [{ listing }, { lacksLinks }] = await Promise.all([this.tree(), this.repository()]);
    let needsGit = false;
    const view = new Project(
      {
        ...this.workspace,
        files: files.withStandIns?.(lacksLinks ? listing.links : []) ?? files,
        git: git && { run: () => Promise.resolve(void (needsGit = true)) },
      },
      this.kept,
    );
    // What it concludes from git's silence must not pass for a fact.
    view.facts = new Map(this.facts);
    const result = await work(view);
    if (needsGit) return undefined;
    for (const [name, fact] of view.facts) if (!this.facts.has(name)) this.facts.set(name, fact);
    return result;
  }

  /** The same project as if these Markdown files held these texts. It shares the facts. */
  withDrafts(drafts: ReadonlyMap<string, string>): Project {
    const { files } = this.workspace;
    const read: Files['read'] = async (path) => {
      const text = drafts.get(path);
      return text === undefined ? files.read(path) : { kind: 'text', text };
    };
    const draft = new Project(
      { ...this.workspace, files: { ...files, read, withStandIns: undefined } },
      this.kept,
    );
    draft.facts = this.facts;
    draft.documents = new Map(this.documents);
    return draft;
  }

  tree(): Promise<FileTree> {
    return this.once('tree', async () => new FileTree(await listProject(this.workspace)));
  }

  /** Undefined when the project is in no repository, or git may not or cannot run. */
  async git(): Promise<Git | undefined> {
    return (await this.tree()).listing.fromGit ? this.workspace.git : undefined;
  }

  history(): Promise<History | undefined> {
    return this.once('history', async () => {
      const git = await this.git();
      return git && readHistory(git, this.keptById());
    });
  }

  repository(): Promise<Repository> {
    return this.once('repository', async () => readRepository(await this.git()));
  }

  /** For facts that rest on the ids of git's objects. None is kept while `git replace` can change what an id stands for. */
  async keptById(): Promise<KeptFacts> {
    return (await this.repository()).mayReplace ? new KeptFacts() : this.kept;
  }

  manifests(): Promise<Manifest[]> {
    const { files, pause } = this.workspace;
    return this.once('manifests', async () =>
      readManifests(files, (await this.tree()).files, pause, this.kept.lastRead('manifests')),
    );
  }

  blobs(ids: string[]): Promise<Map<string, string | undefined>> {
    return this.eachOnce('blob', ids, async (unread) => {
      const git = await this.git();
      return git ? readBlobs(git, unread) : new Map<string, string>();
    });
  }

  /** The files, for looking at the same places many times: only their text is read anew. */
  listedFiles(): Files {
    const { files } = this.workspace;
    return {
      read: (path) => files.read(path),
      realPath: files.realPath,
      list: (folder) => this.once(`entries of ${folder}`, () => files.list(folder)),
      kindOf: (path) => this.once(`kind of ${path}`, () => files.kindOf(path)),
    };
  }

  /** Parses a file again only when its text has changed. */
  parsed(path: string, text: string): Parsed {
    let parsed = this.documents.get(path);
    if (parsed?.text !== text) {
      rememberSecretsIn(text);
      parsed = parsedOnDemand(text);
      this.documents.set(path, parsed);
    }
    return parsed;
  }

  once<T>(name: string, gather: () => Promise<T>): Promise<T> {
    if (!this.facts.has(name)) this.facts.set(name, gather());
    return this.facts.get(name) as Promise<T>;
  }

  /** Gathers in one batch the keys that nobody has asked for yet. */
  async eachOnce<T>(
    name: string,
    keys: string[],
    gather: (fresh: string[]) => Promise<Map<string, T>>,
  ): Promise<Map<string, T | undefined>> {
    const unique = [...new Set(keys)];
    const fresh = unique.filter((key) => !this.facts.has(`${name}\0${key}`));
    let gathering: Promise<Map<string, T>> | undefined;
    // Each key is filed with its whole batch, since there may be thousands and a promise for each is dear.
    const filed = unique.map((key) => ({
      key,
      batch: this.once(`${name}\0${key}`, () => (gathering ??= gather(fresh))),
    }));
    const batches = [...new Set(filed.map((each) => each.batch))];
    const answers = new Map(await Promise.all(batches.map(async (each) => [each, await each] as const)));
    return new Map(filed.map((each) => [each.key, answers.get(each.batch)?.get(each.key)]));
  }
}
