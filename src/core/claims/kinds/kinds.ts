import type { ClaimKind } from '../claim';
import { anchorKind } from './anchor';
import { commandKind } from './command';
import { dependencyKind } from './dependency';
import { pathKind } from './path';
import { routeKind } from './route';
import { symbolKind } from './symbol';
import { versionKind } from './version';

/** Where the same words are of several kinds, the earlier one has the finding of a shared rule, and the hover. */
export const KINDS: ClaimKind[] = [
  pathKind,
  anchorKind,
  routeKind,
  commandKind,
  versionKind,
  dependencyKind,
  symbolKind,
];
