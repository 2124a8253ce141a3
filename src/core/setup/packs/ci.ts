import workflow from '../../../../templates/packs/workflow.yml.txt';
import { OWN_FOLDER } from '../../agents/stub';
import { fillTemplate } from '../../base/template';
import type { Setup } from '../../changes/parts';

/** The package is in no registry, so the workflow runs a committed copy of the checker. */
const CHECKER_FILE = `${OWN_FOLDER}/check.cjs`;

export function ciSetup(checker: string): Setup {
  return {
    parts: [
      {
        kind: 'file',
        path: '.github/workflows/memory-bank.yml',
        text: fillTemplate(workflow, { tool: CHECKER_FILE }),
      },
      { kind: 'file', path: CHECKER_FILE, text: `/* eslint-disable */\n${checker}` },
    ],
  };
}
