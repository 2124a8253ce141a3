import { withoutSecrets } from './secrets/mask';

/** A sentence for the user. The English template is also the key under which the editor translates it. */
export interface Message {
  template: string;
  /** A message among them is translated too. */
  args: (string | number | Message)[];
}

/**
 * `template` must be a string literal with `{0}`, `{1}`… in it, so that it can be found and translated.
 * A message is there to be shown, so no secret gets into one.
 */
export function message(template: string, ...args: Message['args']): Message {
  return { template, args: args.map((arg) => (typeof arg === 'string' ? withoutSecrets(arg) : arg)) };
}

export function inEnglish({ template, args }: Message): string {
  return template.replace(/\{(\d+)\}/g, (slot, index: string) => {
    const arg = args[Number(index)] ?? slot;
    return typeof arg === 'object' ? inEnglish(arg) : String(arg);
  });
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
