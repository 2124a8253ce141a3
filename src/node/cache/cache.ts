// The result of the last check, kept for as long as all that it rests on is unchanged. It loads no parser.
import fs from 'node:fs';
import path from 'node:path';
import { version } from '../../../package.json';
import type { Git, GitCall, Workspace } from '../../core/base/ports';
import { repeatsSecret } from '../../core/base/secrets/mask';
import {
  LIST_FILES,
  LIST_IGNORED,
  READ_HISTORY,
  READ_SETTINGS,
  READ_STATE,
} from '../../core/project/openingCalls';
import { parsedJson } from '../files/json';
import { attempt } from '../files/systemErrors';
import { cacheFileOf } from '../store/location';
import { nodeWorkspace } from '../workspace';
import { digestOf, fileStampOf, stillHolds, type Observations } from './observations';
import { Witness } from './witness';

interface Entry<T> {
  key: string;
  observations: Observations;
  result: T;
}

/** Works the result out through these ports alone, and names the files that git may have searched. */
type Work<T> = (workspace: Workspace) => Promise<{ result: T; searched: string[] }>;

/** A call that was started early serves the test of the cache, and then the check. */
class EarlyGit implements Git {
  private readonly started = new Map<string, ReturnType<Git['run']>>();

  constructor(private readonly git: Git | undefined) {}

  start(call: GitCall): void {
    this.started.set(JSON.stringify(call), this.run(...call));
  }

  async run(...call: GitCall): ReturnType<Git['run']> {
    return this.started.get(JSON.stringify(call)) ?? this.git?.run(...call);
  }
}

function readEntry<T>(file: string): Entry<T> | undefined {
  const [digest, body = ''] = attempt(() => fs.readFileSync(file, 'utf8'))?.split('\n') ?? [];
  return digest === digestOf(Buffer.from(body)) ? parsedJson(body) : undefined;
}

/** `entryAsOf` gets the time at which this process began, by the disk's clock, which a file server keeps itself. */
function writeEntry<T>(file: string, entryAsOf: (startMs: number) => Entry<T> | undefined): void {
  const staged = `${file}.${process.pid}`;
  attempt(() => {
    fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    fs.writeFileSync(staged, '', { mode: 0o600, flag: 'wx' });
    const entry = entryAsOf(fs.statSync(staged).mtimeMs - process.uptime() * 1000);
    if (!entry) return;
    const body = JSON.stringify(entry);
    // Git may have been asked about a word of a page that is a secret.
    if (repeatsSecret(body)) return;
    fs.writeFileSync(staged, `${digestOf(Buffer.from(body))}\n${body}`);
    fs.renameSync(staged, file);
  });
  attempt(() => fs.unlinkSync(staged));
}

/** For a process that makes one check. `request` tells apart the ways in which it can be asked for. */
export async function cached<T>(root: string, request: string[], work: Work<T>): Promise<T> {
  const ports = nodeWorkspace(root);
  const git = new EarlyGit(ports.git);
  const workspace = { ...ports, git };
  for (const call of [LIST_FILES, LIST_IGNORED, READ_STATE, READ_SETTINGS]) git.start(call);

  const file = cacheFileOf(root);
  const key = JSON.stringify([version, fileStampOf(__filename).id, workspace.today, root, ...request]);
  const known = file ? readEntry<T>(file) : undefined;
  if (known?.key === key && (await stillHolds(known.observations, workspace))) return known.result;

  // Git reads while the parsers load. A project without a bank must not wait for that.
  if (await workspace.files.kindOf('memory-bank')) git.start(READ_HISTORY);
  const witness = new Witness(root, workspace);
  const { result, searched } = await work(witness.workspace);
  if (file)
    writeEntry(file, (startMs) => {
      const observations = witness.observations(searched, startMs);
      return observations && { key, observations, result };
    });
  return result;
}
