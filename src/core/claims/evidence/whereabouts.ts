import type { FileTree } from '../../project/fileTree';
import type { PathIndex } from '../../project/pathIndex';
import type { Removal } from '../../project/removals';

export interface PathFacts {
  tree: FileTree;
  /** What the project once had. */
  former: PathIndex;
  /** The page's package, and the name of the project's folder. */
  home: string;
  projectName: string;
}

/** Where a path is, or what there is in its stead. */
export type Whereabouts =
  /** With `namesakes`, the words fit several files, and `path` is a guess. */
  | { kind: 'exists'; path: string; namesakes?: string[] }
  /** `paths` holds each former path that the words fit, and `removals` what became of the first few, the most telling first. */
  | { kind: 'gone'; paths: string[]; removals?: Removal[] }
  /** Never there, but `actual` is: in another case, under a similar name, or in another folder. */
  | { kind: 'case' | 'similar' | 'elsewhere'; path: string; actual: string }
  /** Never there. `folder` is where it is said to be, if that exists. */
  | { kind: 'absent'; path: string; folder?: string; isNamedInCode?: boolean };
