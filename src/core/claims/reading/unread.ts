import type { Range } from '../../base/range';
import { rememberingFor } from '../../base/remembering';
import type { Document } from '../../markdown/document';
import { headerEndOf } from '../../markdown/frontMatter';
import { managedRangesIn } from '../../markdown/markers';

/** What says nothing of the project: our generated text, and a header that is no YAML, as a Cursor rule's often is. */
export const unreadRangesOf = rememberingFor((document: Document): Range[] => [
  { start: 0, end: headerEndOf(document) },
  ...managedRangesIn(document.text),
]);
