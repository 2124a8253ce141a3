import type { KeptFacts } from '../core/project/keptFacts';
import { Project } from '../core/project/project';
import { factsOnDisk } from './cache/shelf';
import { nodeWorkspace, type OpenOptions } from './workspace';

export { findProjectRoot, projectPathOf } from './files/root';

/** Kept facts rest on the code as it is saved, so they go only with buffers that hold no unsaved code. */
export function openProject(root: string, options?: OpenOptions & { kept?: KeptFacts }): Project {
  return new Project(nodeWorkspace(root, options), options?.kept);
}

/** For a command that checks: it starts from the facts that earlier ones have left on disk. */
export function reopenProject(root: string, signal?: AbortSignal): Project {
  return openProject(root, { signal, kept: factsOnDisk(root) });
}
