import phrases from '../../../templates/hooks.json';
import { fenced } from '../base/quoting/fencing';
import { fillTemplate } from '../base/template';
import type { Touched } from '../verdicts/touched';
import { touchedList } from '../verdicts/touchedList';

/** They come with the likeliest first. This many fit every agent's limit, and are not yet a task of their own. */
const NAMED = 12;
const ID_LENGTH = 12;

/** `base` is the commit that the work started from. */
export function noticeOfTouched(
  touched: Touched[],
  { base, asks }: { base?: string; asks?: boolean },
): string | undefined {
  if (touched.length === 0) return undefined;
  const { intro, ask, direct, record, once } = phrases.touched;
  const advice = [
    asks ? ask : direct,
    base && fillTemplate(record, { base: base.slice(0, ID_LENGTH) }),
    once,
  ];
  return [
    `${phrases.tag} ${intro}`,
    fenced(touchedList(touched, NAMED)),
    advice.filter(Boolean).join(' '),
  ].join('\n\n');
}
