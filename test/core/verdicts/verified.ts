import assert from 'node:assert/strict';
import fs from 'node:fs';
import { checkProject } from '../../../src/core/check/check';
import { LEDGER } from '../../../src/core/verdicts/places';
import { openProject } from '../../../src/node/project';
import { recordVerdicts } from '../../../src/workflows/verify';
import { ACTIVE, TECH } from '../../support/expectations';
import { lines, Repository, source, type FileSet, type Folder } from '../../support/repository';
import { scriptedUser } from '../../workflows/scriptedUser';

export const SERVER = 'src/server.ts';
export const serverWith = (...rows: string[]) => source('route') + lines(...rows);
export const PORT = { path: SERVER, quote: 'app.listen(8080);' };

export const depot = (files: FileSet = {}) =>
  new Repository({
    [SERVER]: serverWith('function start() {', '  app.listen(8080);', '}', 'const timeout = 60'),
    'src/queue.ts': lines('export class ParcelQueue {}'),
    // A heading, so that the file has no statement of its own.
    'AGENTS.md': lines('# Read memory-bank/ first. The port is 8080.'),
    [TECH]: lines('# Tech', '', '- The API listens on port 8080.', '- Parcels wait in a list.'),
    [ACTIVE]: lines('# Active', '', '## Next steps', '', '- [ ] Add a rate limit'),
    ...files,
  });

export const reportOn = ({ root }: Folder) => checkProject(openProject(root));

export async function assessmentOf(folder: Folder, words: string) {
  const found = (await reportOn(folder)).assessments.find(({ statement }) => statement.text.includes(words));
  assert.ok(found, `no statement says "${words}"`);
  return found;
}

export const statusOf = async (folder: Folder, words: string) => (await assessmentOf(folder, words)).status;

/** Records verdicts that name their statements by some of their words. */
export async function record(folder: Folder, ...verdicts: ({ on: string } & Record<string, unknown>)[]) {
  const { assessments } = await reportOn(folder);
  const withIds = verdicts.map(({ on, ...verdict }) => ({
    id: assessments.find(({ statement }) => statement.text.includes(on))?.statement.id ?? on,
    ...verdict,
  }));
  return recordVerdicts(scriptedUser(folder), JSON.stringify({ verdicts: withIds }));
}

export const holds = (on: string, ...evidence: object[]) => ({ on, verdict: 'holds', evidence });

export const ledgerFiles = (folder: Folder) =>
  folder.has(LEDGER) ? fs.readdirSync(folder.path(LEDGER)).map((name) => `${LEDGER}/${name}`) : [];
