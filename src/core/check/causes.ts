// One upgrade or move makes many lines false. Each keeps its finding, and they are shown and fixed together.
import { indexBy } from '../base/grouping';
import { inEnglish, type Message } from '../base/message';
import { sha256Of } from '../base/sha256';
import type { Finding, Fix } from './finding';

export interface SharedCause {
  id: string;
  message: Message;
  findings: Finding[];
}

/** It is the same in every check, so that a later command can name the cause. */
export const causeIdOf = ({ cause }: Finding): string | undefined =>
  cause && sha256Of(inEnglish(cause)).slice(0, 6);

/** The causes of more than one finding, in the order of their first. */
export function sharedCauses(all: Finding[]): SharedCause[] {
  return [...indexBy(all, (finding) => causeIdOf(finding) ?? [])].flatMap(([id, findings]) =>
    findings[0]?.cause && findings.length > 1 ? [{ id, message: findings[0].cause, findings }] : [],
  );
}

/** What the one step does about a finding. It makes no guess, and takes out no line on a mere hint. */
export function commonFixOf({ fixes, severity }: Finding): Fix | undefined {
  if (fixes.some(({ isGuess }) => isGuess)) return undefined;
  return fixes.find(({ edits }) => edits[0]?.text !== '') ?? (severity === 'info' ? undefined : fixes[0]);
}

export const fixableOf = ({ findings }: SharedCause): number => findings.filter(commonFixOf).length;
