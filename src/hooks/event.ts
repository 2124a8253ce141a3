/** What happened, in no agent's terms. */
export type Moment =
  /** `speaks` is false where the agent has the bank already. */
  | { kind: 'start'; speaks: boolean }
  /** A plugin asks for the bank. */
  | { kind: 'context' }
  | { kind: 'prompt'; prompt: string }
  /** `input` holds the tool's arguments. */
  | { kind: 'tool'; tool: string; input: unknown }
  | { kind: 'compaction' }
  | { kind: 'stop' };

export type HookEvent = Moment & {
  session: string;
  /** Where the agent works. */
  folder?: string;
};

export interface Reply {
  text?: string;
  /** For `context`: the absolute paths whose change outdates the text. */
  watch?: string[];
}

export type Payload = Record<string, unknown>;

/** One agent's wire format. */
export interface Adapter {
  /** The names that `hook AGENT EVENT` takes. */
  events: string[];
  /** Undefined where there is nothing to do. */
  read(name: string, payload: Payload, root: string): HookEvent | undefined;
  /** Undefined prints nothing. */
  write(name: string, reply: Reply): object | undefined;
  /** The most characters that the agent passes on whole. */
  limit: number;
}

export const textOf = (value: unknown): string => (typeof value === 'string' ? value : '');

/** The value that the keys lead to in what an agent sent, which may have any shape. */
export function dig(value: unknown, ...keys: (string | number)[]): unknown {
  return keys.reduce((inner, key) => (inner as Record<string | number, unknown> | undefined)?.[key], value);
}
