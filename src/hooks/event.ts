/** What happened, in no agent's terms. */
type Moment =
  /** `speaks` is false where the agent has the bank already. Some agents give the first prompt here. */
  | { kind: 'start'; speaks: boolean; prompt?: string }
  /** A plugin asks for the bank. */
  | { kind: 'context' }
  /** `hasBank` where each request carries the bank, which may be asked for only after this. */
  | { kind: 'prompt'; prompt: string; hasBank?: boolean }
  /** A prompt, also the first, whose answer the agent would drop. It comes with the next tool's result. */
  | { kind: 'unheard'; prompt: string }
  /** `input` holds the tool's arguments. */
  | { kind: 'tool'; tool: string; input: unknown }
  | { kind: 'compaction' }
  | { kind: 'stop' };

/** The same for the guard pack. `tool` comes before a call, and `result` after it. */
interface GuardMoment {
  kind: 'guard';
  step: 'tool' | 'result' | 'prompt' | 'compaction';
  tool?: string;
  input?: unknown;
}

interface Origin {
  session: string;
  /** Where the agent works. */
  folder?: string;
}

export type HookEvent = Moment & Origin;

export type GuardEvent = GuardMoment & Origin;

/** How an adapter reads each of its events. Undefined where there is nothing to do. */
export type Moments = Record<string, (payload: Payload) => Moment | GuardMoment | undefined>;

export const promptStep = ({ prompt }: Payload): Moment => ({ kind: 'prompt', prompt: asString(prompt) });

export const toolStep = (tool: unknown, input: unknown): Moment => ({
  kind: 'tool',
  tool: asString(tool),
  input,
});

export const guardStep = (step: GuardMoment['step'], tool?: unknown, input?: unknown): GuardMoment => ({
  kind: 'guard',
  step,
  tool: asString(tool),
  input,
});

export const isSet = (variable: string): boolean => /^(?:1|true)$/i.test(process.env[variable] ?? '');

export interface Reply {
  text?: string;
  /** The call must not run, or not before the user agrees. */
  decision?: 'deny' | 'ask';
  /** For `context`: the absolute paths whose change outdates the text. */
  watch?: string[];
}

export type Payload = Record<string, unknown>;

/** One agent's wire format. */
export interface Adapter {
  /** The names that `hook AGENT EVENT` takes. */
  events: string[];
  /** Undefined where there is nothing to do. */
  read(name: string, payload: Payload, root: string): HookEvent | GuardEvent | undefined;
  /** Undefined where there is nothing to say. */
  write(name: string, reply: Reply, payload?: Payload): object | undefined;
  /** The most characters that the agent passes on whole. */
  limit: number;
  /** It can put a call to the user. */
  canAsk?: boolean;
  /** It passes on no text with a call that it lets through. */
  warnsLate?: boolean;
}

export const asString = (value: unknown): string => (typeof value === 'string' ? value : '');

/** For an agent that names its session and folder as Claude Code does, or as Cursor. */
export function adapterReading(moments: Moments): Pick<Adapter, 'events' | 'read'> {
  return {
    events: Object.keys(moments),
    read(name, payload) {
      const moment = moments[name]?.(payload);
      const session = asString(payload.conversation_id ?? payload.session_id);
      return moment && { ...moment, session, folder: asString(payload.cwd) };
    },
  };
}

/** The value that the keys lead to in what an agent sent, which may have any shape. */
export function dig(value: unknown, ...keys: (string | number)[]): unknown {
  return keys.reduce((inner, key) => (inner as Record<string | number, unknown> | undefined)?.[key], value);
}
