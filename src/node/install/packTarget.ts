import fs from 'node:fs';
import path from 'node:path';
import type { Project } from '../../core/project/project';
import type { PackTarget } from '../../core/setup/packs/packs';
import { attempt } from '../files/systemErrors';

export function packTargetOf(project: Project): PackTarget & { project: Project } {
  const checker = (): string | undefined =>
    attempt(() => fs.readFileSync(path.join(__dirname, 'standalone.js'), 'utf8'));
  return { files: project.workspace.files, project, checker };
}
