import type { Message } from '../base/message';
import type { Files } from '../base/ports';
import type { Setup } from '../changes/parts';

/** As `--agent` takes it. */
export type AgentName = string;

/** One coding agent. What we write for it and what we diagnose both follow from this. */
export interface Agent {
  name: AgentName;
  title: string;
  /** Any of these files or folders shows that the project uses the agent. */
  signs: string[];
  /** So does an editor that has this extension, or one of these URI schemes. */
  editor?: { extension?: string; schemes?: string[] };
  /** Everything that it takes as a rule. */
  sources: RuleSource[];
  /** Further sources that its settings name. */
  configuredSources?(files: Files): Promise<RuleSource[]>;
  /** It replaces `@path` in a rule with that file. */
  expandsImports?: boolean;
  /** Its newer versions also follow an import that punctuation comes after. */
  mayTrimImports?: boolean;
  /** Why a rule that it finds is not in force for every task. */
  idleBecause?(path: string, text: string): Idleness | undefined;
  /** The same, where that rests on its settings or other rules. `files` has the user's own below `~/`. */
  idleAmong?(files: Files, path: string, text: string): Promise<Idleness | undefined>;
  /** The files that can keep its tools from these pages. A later one overrules an earlier one. */
  ignoreFiles?(files: Files, pages: string[]): Promise<IgnoreFile[]>;
  /** The front matter with which it passes over another agent's rule, which some of its versions read. */
  headerToSkip?(path: string): HeaderSetting | undefined;
  /** How a rule is limited to some files, if it is. */
  scopeOf?(path: string, text: string): RuleScoping | undefined;
  /** The front matter that limits the rule to these files, where the agent can do that for a rule in that place. */
  headerToScope?(path: string, globs: string[]): HeaderSetting[] | undefined;
  /** What to know before a rule is limited. */
  scopeCaution?: Message;
  /** Where the instructions can go, best first. */
  places: RulePlace[];
  /** Where its engines share no folder, each needs a rule of its own. */
  engines?: Pick<Agent, 'sources' | 'places'>[];
  /** Where it finds `<name>/SKILL.md`, best first. */
  skillFolders: string[];
  /** The folders of its slash commands, or workflows. */
  commandFolders?: string[];
  /** Its form of a read-only subagent: the file, and the front matter besides description and model. */
  reader?: { path: string; header: string[] };
  hooks?(files: Files): Promise<Setup>;
  /** Its hooks before a tool call. */
  guard?(files: Files): Promise<Setup>;
  /** `args` start our server. */
  mcp?(args: string[], files: Files): Promise<Setup>;
  /** What differs when it is set up for all of a user's projects. Paths are then relative to the home folder. */
  forUser?(folders: UserFolders): Pick<Agent, 'sources' | 'places'> & Partial<Agent>;
}

/** A rule file, or a folder of them. */
export interface RuleSource {
  path: string;
  /** Which of a folder's files count. */
  extensions?: string[];
  subfolders?: boolean;
  /** Subfolders that hold other things. */
  except?: string[];
  /** Also read in the folders above the code that is worked on. */
  nested?: boolean;
  /** A fallback, which a rule in any of these hides. `~/` is the user's home. */
  unless?: string[];
  /** Only some versions or modes read it, so it neither counts as loaded nor is missed. */
  unsure?: boolean;
  /** People put rules here, but it passes them over. */
  ignored?: boolean;
}

/** In .gitignore's syntax. */
export interface IgnoreFile {
  path: string;
  /** Of a file of settings, where they are not simply its lines. */
  patterns?: string[];
  /** Only some versions obey it. */
  unsure?: boolean;
  /** The agent's own file, in which a `!` line overrules this one. */
  exceptionsIn?: string;
}

export interface RuleScoping {
  /** The key of the front matter that holds the globs. */
  key: string;
  /** A glob with a folder in it starts at the root, as in .gitignore. Otherwise it may start in any folder. */
  isAnchored?: boolean;
  /** The agent may still choose the rule by its description. */
  isOffered?: boolean;
}

export interface Idleness {
  reason: Message;
  /** The rule is certainly off, as against scoped on purpose or perhaps off. */
  broken: boolean;
  /** The front matter line that would put it in force. */
  remedy?: HeaderSetting;
}

export interface HeaderSetting {
  key: string;
  /** As it is written, or the entries of a list. */
  value: string | string[];
}

export interface RulePlace {
  path: string;
  /** What a new file needs above the instructions. Absent for a file that we neither create nor delete. */
  header?: string;
  /** The block only imports this file, which holds the instructions. */
  imports?: string;
}

/** Relative to the home folder, with `/`. A folder that lies elsewhere is absent. */
export interface UserFolders {
  config?: string;
  documents?: string;
  /** The system has Documents elsewhere than under that name in the home folder. */
  isDocumentsMoved?: boolean;
  cline?: string;
  /** The storage of Cline's extension, which only the editor knows. */
  clineExtension?: string;
  /** Absolute: the program that starts this tool. */
  launcher: string;
}
