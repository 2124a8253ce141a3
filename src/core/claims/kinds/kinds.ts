import type { ClaimKind } from '../claim';
import { anchorKind } from './anchor';
import { argumentKind } from './argument';
import { brokenScriptKind } from './brokenScript';
import { citedLinesKind } from './citedLines';
import { commandKind } from './command';
import { dependencyKind } from './dependency';
import { packageManagerKind } from './packageManager';
import { pathKind } from './path';
import { placedSymbolKind } from './placedSymbol';
import { routeKind } from './route';
import { symbolKind } from './symbol';
import { unusedLibraryKind } from './unusedLibrary';
import { versionKind } from './version';

/** Where the same words are of several kinds, the earlier one has the finding of a shared rule, and the hover. */
export const KINDS: ClaimKind[] = [
  pathKind,
  anchorKind,
  citedLinesKind,
  routeKind,
  commandKind,
  brokenScriptKind,
  packageManagerKind,
  argumentKind,
  versionKind,
  dependencyKind,
  unusedLibraryKind,
  symbolKind,
  placedSymbolKind,
];
