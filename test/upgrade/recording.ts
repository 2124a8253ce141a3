import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { Repository } from '../support/repository';

type Ids = Record<string, string | null>;

interface Recording {
  steps: { command?: string; files: Ids; commit?: { subject: string; day: string; id: string } }[];
  store: Ids;
  executable: string[];
  findings: string[];
  /** Since 0.2.0. */
  verification?: object;
  texts: Record<string, string>;
}

/** What `scripts/testing/recordRelease.mjs` recorded of that release. */
export function recordingOf(version: string) {
  const file = path.join(__dirname, '../fixtures', `release-${version}.json`);
  const { steps, store, executable, findings, verification, texts }: Recording = JSON.parse(
    fs.readFileSync(file, 'utf8'),
  );

  const filesOf = (ids: Ids) =>
    Object.fromEntries(Object.entries(ids).map(([file, id]) => [file, id && texts[id]]));
  const stepOf = (start: string) => steps.findIndex(({ command }) => command?.startsWith(start));

  /** The files before that step. Null stands for one that is not there then. */
  const filesBefore = (step: number) =>
    filesOf(
      Object.assign(
        Object.fromEntries(steps.flatMap(({ files }) => Object.keys(files)).map((file) => [file, null])),
        ...steps.slice(0, step).map(({ files }) => files),
      ),
    );

  /** The project, its commits and its store, as the release left them. */
  function releasedProject() {
    const project = new Repository();
    for (const { files, commit } of steps) {
      project.write(filesOf(files));
      if (commit) assert.equal(project.commit({}, commit.subject, commit.day), commit.id);
    }
    for (const file of executable) fs.chmodSync(project.path(file), 0o755);
    return project.write(filesOf(store));
  }

  return { steps, findings, verification, stepOf, filesBefore, releasedProject };
}
