import { Project } from '../core/project/project';
import { nodeWorkspace, type OpenOptions } from './workspace';

export { findProjectRoot, projectPathOf } from './files/root';

export function openProject(root: string, options?: OpenOptions): Project {
  return new Project(nodeWorkspace(root, options));
}
