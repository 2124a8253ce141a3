import { parse, printParseErrorCode, type ParseError } from 'jsonc-parser';
import { message, UserError, type Message } from '../base/message';
import { resolvePath } from '../base/paths';
import type { Files } from '../base/ports';
import { lineStartsOf, positionAt } from '../base/range';
import type { Project } from '../project/project';
import { CONFIG_FILE } from './layouts';

export { CONFIG_FILE };
export const CONFIG_VERSION = 1;

export const READING_MODES = ['all', 'essentials'] as const;
export const WRITING_MODES = ['direct', 'ask'] as const;

export type Severity = 'error' | 'warning' | 'info';

export interface Config {
  folder?: string;
  language?: 'en' | 'ja' | 'zh';
  replyLanguage?: string;
  /** What the instructions have the agent read before each task. */
  reading?: (typeof READING_MODES)[number];
  /** Whether the agent waits for consent to each write. */
  writing?: (typeof WRITING_MODES)[number];
  /** Folders whose banks and instruction files are not this project's. */
  exclude: string[];
  /** Whether AGENTS.md and its kin are checked. */
  instructionFiles: boolean;
  behindAfterCommits: number;
  /** Tokens that each task may load. */
  budget?: number;
  rules: Record<string, Severity | 'off'>;
}

const DEFAULTS: Config = { exclude: [], instructionFiles: true, behindAfterCommits: 10, rules: {} };

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const isOneOf = (value: unknown, choices: readonly string[]): boolean => choices.includes(value as string);

const isCount = (value: unknown): boolean => Number.isInteger(value) && (value as number) > 0;

const toFolder = (text: string): string | undefined => resolvePath('', text.replaceAll('\\', '/'));

const isFolder = (value: unknown): boolean =>
  typeof value === 'string' && !/^([\\/~]|[a-z]:)/i.test(value) && toFolder(value) !== undefined;

/** Each setting's test, and what to say when it fails. */
const SETTINGS: Record<keyof Config, [(value: unknown) => boolean, Message]> = {
  folder: [isFolder, message('.memorybank.json: "folder" must be a relative path inside the project.')],
  language: [
    (value) => isOneOf(value, ['en', 'ja', 'zh']),
    message('.memorybank.json: "language" must be "en", "ja" or "zh".'),
  ],
  replyLanguage: [
    (value) => typeof value === 'string' && /^[\p{L}\p{M} ()-]{1,40}$/u.test(value),
    message('.memorybank.json: "replyLanguage" must be the name of a language.'),
  ],
  reading: [
    (value) => isOneOf(value, READING_MODES),
    message('.memorybank.json: "reading" must be "all" or "essentials".'),
  ],
  writing: [
    (value) => isOneOf(value, WRITING_MODES),
    message('.memorybank.json: "writing" must be "direct" or "ask".'),
  ],
  exclude: [
    (value) => Array.isArray(value) && value.every(isFolder),
    message('.memorybank.json: "exclude" must be a list of relative paths inside the project.'),
  ],
  instructionFiles: [
    (value) => typeof value === 'boolean',
    message('.memorybank.json: "instructionFiles" must be true or false.'),
  ],
  behindAfterCommits: [
    isCount,
    message('.memorybank.json: "behindAfterCommits" must be a whole number above 0.'),
  ],
  budget: [isCount, message('.memorybank.json: "budget" must be a whole number of tokens above 0.')],
  rules: [
    (value) =>
      isObject(value) &&
      Object.values(value).every((level) => isOneOf(level, ['error', 'warning', 'info', 'off'])),
    message('.memorybank.json: each entry of "rules" must be "error", "warning", "info" or "off".'),
  ],
};

function parseSettings(text: string): Record<string, unknown> {
  const errors: ParseError[] = [];
  const settings: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {};
  const [error] = errors;
  if (error) {
    const { line } = positionAt(lineStartsOf(text), error.offset);
    throw new UserError(
      message(
        '.memorybank.json is not valid JSON at line {0} ({1}).',
        line,
        printParseErrorCode(error.error),
      ),
    );
  }
  if (!isObject(settings)) throw new UserError(message('.memorybank.json must hold an object.'));
  return settings;
}

/** Unknown keys are passed over, so that teammates on different versions can share the file. */
export async function readConfig(files: Files): Promise<Config> {
  const content = await files.read(CONFIG_FILE);
  if (content.kind === 'missing') return DEFAULTS;
  if (content.kind === 'unreadable') {
    throw new UserError(message('.memorybank.json cannot be read. {0}', content.reason));
  }
  const settings = parseSettings(content.text);
  if ((settings.version ?? CONFIG_VERSION) !== CONFIG_VERSION) {
    throw new UserError(
      message('.memorybank.json has a "version" other than {0}. Update Memory Bank Keeper.', CONFIG_VERSION),
    );
  }
  const known = Object.entries(SETTINGS).filter(([key]) => settings[key] !== undefined);
  for (const [key, [isValid, complaint]] of known)
    if (!isValid(settings[key])) throw new UserError(complaint);
  const config: Config = { ...DEFAULTS, ...Object.fromEntries(known.map(([key]) => [key, settings[key]])) };
  return {
    ...config,
    folder: config.folder === undefined ? undefined : toFolder(config.folder),
    exclude: config.exclude.flatMap((folder) => toFolder(folder) ?? []),
  };
}

export function configOf(project: Project): Promise<Config> {
  return project.once('config', () => readConfig(project.workspace.files));
}
