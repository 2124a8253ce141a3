import { message } from '../core/base/message';
import { checkProject, type Report } from '../core/check/check';
import type { Project } from '../core/project/project';
import { diagnose, type Diagnosis } from '../core/setup/doctor/doctor';
import { statusOf, type Status } from '../core/setup/status';
import { isLinkedWorktree } from '../node/git/commit';
import { isReachable } from '../node/install/launcher';
import { packTargetOf } from '../node/install/packTarget';
import { userSites } from '../node/install/userFolders';
import { hookFailures, hookLogOf } from '../node/session/log';
import { read, type FrontEnd } from './frontEnd';

export const readStatus = (front: FrontEnd): Promise<Status & { project: Project; report: Report }> =>
  read(front, message('Checking the memory bank…'), async (project) => {
    const report = await checkProject(project);
    return { project, report, ...(await statusOf(project, report, hookFailures(front.root).length)) };
  });

export const examine = (front: FrontEnd, only?: string[]): Promise<Diagnosis> =>
  read(front, message('Checking the memory bank…'), async (project) => {
    const machine = {
      hookFailures: hookFailures(front.root),
      hookLog: hookLogOf(front.root),
      isReachable: isReachable(),
      isLinkedWorktree: isLinkedWorktree(front.root),
      sites: await userSites(),
    };
    return diagnose(packTargetOf(project), machine, only);
  });
