import type { InstructionScope, PageRule, Rule } from '../rule';
import { behindCode } from './behindCode';
import { conflictMarker } from './conflictMarker';
import { contentLost } from './contentLost';
import { contradiction } from './contradiction';
import { doneNextStep } from './doneNextStep';
import { duplicateContent } from './duplicateContent';
import { frontMatter } from './frontMatter';
import { garbled } from './garbled';
import { hiddenText } from './hiddenText';
import { interruptedChange } from './interruptedChange';
import { loadedTwice } from './loadedTwice';
import { missingFile } from './missingFile';
import { neverLoads } from './neverLoads';
import { notLoaded } from './notLoaded';
import { oversized, oversizedRules } from './oversized';
import { placeholder } from './placeholder';
import { reviewOverdue } from './reviewOverdue';
import { secret } from './secret';
import { STALE_RULES } from './stale';
import { unreadable } from './unreadable';
import { unrecordedChange } from './unrecordedChange';
import { VERDICT_RULES } from './verdicts';

const PAGE_RULES: PageRule[] = [
  ...STALE_RULES,
  ...VERDICT_RULES,
  unreadable,
  secret,
  hiddenText,
  conflictMarker,
];

export const BANK_RULES: Rule[] = [
  ...PAGE_RULES,
  unrecordedChange,
  doneNextStep,
  contradiction,
  behindCode,
  reviewOverdue,
  missingFile,
  frontMatter,
  oversized,
  contentLost,
  interruptedChange,
  garbled,
  placeholder,
  duplicateContent,
  notLoaded,
  loadedTwice,
];

export const INSTRUCTION_RULES: Rule<InstructionScope>[] = [...PAGE_RULES, oversizedRules, neverLoads];

export const RULES = [
  ...new Map([...BANK_RULES, ...INSTRUCTION_RULES].map((rule) => [rule.name, rule])).values(),
];
