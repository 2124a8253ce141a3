// The result of the last check, kept for as long as all that it rests on is unchanged. It loads no parser.
import fs from 'node:fs';
import path from 'node:path';
import { version } from '../../../package.json';
import type { Git, Workspace } from '../../core/ports';
import {
  LIST_FILES,
  LIST_IGNORED,
  READ_HISTORY,
  READ_SETTINGS,
  READ_STATE,
} from '../../core/project/openingCalls';
import { parsedJson } from '../json';
import { nodeWorkspace } from '../ports';
import { cacheFileOf } from '../store/location';
import { attempt } from '../systemErrors';
import { digestOf, stampOf, stillHolds, type Evidence } from './evidence';
import { Witness } from './witness';

interface Entry<T> {
  key: string;
  evidence: Evidence;
  result: T;
}

/** Works the result out through these ports alone, and names the files that git may have searched. */
type Work<T> = (workspace: Workspace) => Promise<{ result: T; searched: string[] }>;

/** The calls that test the cache serve the check too. */
function askingOnce(git: Git): Git {
  const answers = new Map<string, Promise<Buffer | undefined>>();
  return {
    run(...call) {
      const key = JSON.stringify(call);
      const answer = answers.get(key) ?? git.run(...call);
      answers.set(key, answer);
      return answer;
    },
  };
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
    fs.writeFileSync(staged, `${digestOf(Buffer.from(body))}\n${body}`);
    fs.renameSync(staged, file);
  });
  attempt(() => fs.rmSync(staged, { force: true }));
}

/** For a process that makes one check. `request` tells apart the ways in which it can be asked for. */
export async function cached<T>(root: string, request: string[], work: Work<T>): Promise<T> {
  const ports = nodeWorkspace(root);
  const git = ports.git && askingOnce(ports.git);
  const workspace = { ...ports, git };
  for (const call of [LIST_FILES, LIST_IGNORED, READ_STATE, READ_SETTINGS]) void git?.run(...call);

  const file = cacheFileOf(root);
  const key = JSON.stringify([version, stampOf(__filename).id, workspace.today, root, ...request]);
  const known = file ? readEntry<T>(file) : undefined;
  if (known?.key === key && (await stillHolds(known.evidence, workspace))) return known.result;

  // Git reads while the parsers load. A project without a bank must not wait for that.
  if (await workspace.files.kindOf('memory-bank')) void git?.run(...READ_HISTORY);
  const witness = new Witness(root, workspace);
  const { result, searched } = await work(witness.workspace);
  if (file)
    writeEntry(file, (startMs) => {
      const evidence = witness.evidence(searched, startMs);
      return evidence && { key, evidence, result };
    });
  return result;
}
