import type { FileTree } from '../../../project/fileTree';
import type { PathIndex } from '../../../project/pathIndex';
import type { Claim, PathMention } from '../../claim';

export type PathClaim = Claim<PathMention>;

export interface PathFacts {
  tree: FileTree;
  /** What the project once had. */
  former: PathIndex;
  /** The bank's package, and the name of the project's folder. */
  home: string;
  projectName: string;
}

export type Verdict =
  | { kind: 'exists'; path: string }
  | { kind: 'unknown' }
  /** `paths` holds each former path that the words fit. */
  | { kind: 'gone'; paths: string[] }
  /** Never there, but `actual` is: in another case, under a similar name, or in another folder. */
  | { kind: 'case' | 'similar' | 'elsewhere'; path: string; actual: string }
  /** Never there. `folder` is where it is said to be, if that exists. */
  | { kind: 'absent'; path: string; folder?: string };

export interface Judged {
  claim: PathClaim;
  verdict: Verdict;
  /** The entries under a dead folder of a tree. */
  below?: PathClaim[];
}

export const UNKNOWN: Verdict = { kind: 'unknown' };
