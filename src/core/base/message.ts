import type { Remedy } from './remedy';
import { withoutSecrets } from './secrets/mask';

/** A sentence for the user. The English template is also the key under which the editor translates it. */
export interface Message {
  template: string;
  /** A message among them is translated too. */
  args: (string | number | Message)[];
  remedies?: Remedy[];
}

/**
 * `template` must be a string literal with `{0}`, `{1}`… in it, so that it can be found and translated.
 * A message is there to be shown, so no secret gets into one.
 */
export function message(template: string, ...args: Message['args']): Message {
  return { template, args: args.map((arg) => (typeof arg === 'string' ? withoutSecrets(arg) : arg)) };
}

export function withRemedy(said: Message, ...remedies: Remedy[]): Message {
  return { ...said, remedies: remedies.map((each) => ({ ...each, advice: withoutSecrets(each.advice) })) };
}

/** Advice that needs no words of its own. */
export const remedy = (...remedies: Remedy[]): Message => withRemedy({ template: '', args: [] }, ...remedies);

/** Its own, and those of the messages in it. */
export function remediesOf({ args, remedies = [] }: Message): Remedy[] {
  return [...args.flatMap((arg) => (typeof arg === 'object' ? remediesOf(arg) : [])), ...remedies];
}

/** For a terminal or an agent, so each remedy is named by its command. */
export function inEnglish({ template, args, remedies = [] }: Message): string {
  const text = template.replace(/\{(\d+)\}/g, (slot, index: string) => {
    const arg = args[Number(index)] ?? slot;
    return typeof arg === 'object' ? inEnglish(arg) : String(arg);
  });
  return [text, ...remedies.map(({ advice }) => advice)].filter(Boolean).join(' ');
}

/** A failure that the user can act on: shown as it is, with no stack trace. */
export class UserError extends Error {
  constructor(
    readonly reason: Message,
    /** `refused` protects the user's files (exit 1); `invalid` is a wrong call or an obstacle (exit 2). */
    readonly kind: 'refused' | 'invalid' = 'invalid',
  ) {
    super(inEnglish(reason));
  }
}

export const refusal = (reason: Message): UserError => new UserError(reason, 'refused');
