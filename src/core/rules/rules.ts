import { behindCode } from './behindCode';
import { conflictMarker } from './conflictMarker';
import { contentLost } from './contentLost';
import { duplicateContent } from './duplicateContent';
import { frontMatter } from './frontMatter';
import { garbled } from './garbled';
import { hiddenText } from './hiddenText';
import { interruptedChange } from './interruptedChange';
import { loadedTwice } from './loadedTwice';
import { notLoaded } from './notLoaded';
import { missingFile } from './missingFile';
import { oversized } from './oversized';
import { placeholder } from './placeholder';
import { reviewOverdue } from './reviewOverdue';
import type { Rule } from './rule';
import { secret } from './secret';
import { stalePath } from './stalePath';
import { contradiction } from './contradiction';
import { doneNextStep } from './doneNextStep';
import { staleCommand } from './staleCommand';
import { staleDependency } from './staleDependency';
import { staleSymbol } from './staleSymbol';
import { staleVersion } from './staleVersion';
import { unrecordedChange } from './unrecordedChange';
import { unreadable } from './unreadable';

export const RULES: Rule[] = [
  stalePath,
  staleCommand,
  staleVersion,
  staleDependency,
  staleSymbol,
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
  unreadable,
  secret,
  hiddenText,
  conflictMarker,
  garbled,
  placeholder,
  duplicateContent,
  notLoaded,
  loadedTwice,
];
