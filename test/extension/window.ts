import assert from 'node:assert/strict';
import path from 'node:path';
import { checkProject } from '../../src/core/check/check';
import type { PlacedRow } from '../../src/extension/sidebar/row';
import { rowsOf } from '../../src/extension/sidebar/rows';
import { windowStateOf, type WindowState } from '../../src/extension/state/state';
import { openProject } from '../../src/node/project';

/** The state of a trusted window that has checked these folders. */
export async function windowOn(...roots: string[]) {
  const projects = roots.map(async (root) => {
    const facts = openProject(root);
    return {
      root,
      name: path.basename(root),
      facts,
      report: await checkProject(facts),
      sourceFiles: await facts.tree(),
      losses: [],
    };
  });
  return windowStateOf(await Promise.all(projects), true);
}

export const rowsIn = (state: WindowState) => rowsOf(state, assert.ifError);

export const sidebarOn = async (...roots: string[]) => rowsIn(await windowOn(...roots));

export const labels = (rows: PlacedRow[]) => rows.map(({ label }) => label);

export function named(rows: PlacedRow[], label: string) {
  const row = rows.find((candidate) => candidate.label === label);
  assert.ok(row, `no row is named ${label}, only ${labels(rows).join(', ')}`);
  return row;
}

/** The rows that one of the four figures opens to. */
export const under = (rows: PlacedRow[], aspect: string) => named(rows, aspect).children;
