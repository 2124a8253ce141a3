// The kinds of file that a rule can be about.

export interface Subject {
  /** How a title, a file's name or a sentence names it. */
  words: RegExp;
  globs: string[];
  /** The languages of its code blocks. */
  fences: string[];
  /** It is a part of the project, and not a kind of file. */
  folder?: string;
  /** Its rules often bear on other files too, as those on tests do on the code under test. They are never scoped unread. */
  isLoose?: boolean;
}

const ending = (endings: string): string[] => endings.split(' ').map((each) => `**/*.${each}`);

const subject = (words: RegExp, globs: string[], fences = ''): Subject => ({
  words,
  globs,
  fences: fences.split(' ').filter(Boolean),
});

const loose = (words: RegExp, globs: string[]): Subject => ({ words, globs, fences: [], isLoose: true });

const SCRIPTS = 'typescript ts tsx javascript js jsx';

export const SUBJECTS: Subject[] = [
  subject(/\bpython\b/i, [...ending('py pyi ipynb'), '**/pyproject.toml'], 'python py'),
  subject(/\b(?:type|java)script\b/i, ending('ts tsx mts cts js jsx mjs cjs vue svelte astro'), SCRIPTS),
  subject(
    /\b[Gg]olang\b|\bGo\b(?![ -](?:to|live|ahead|back|through)\b)/,
    [...ending('go'), '**/go.mod'],
    'go golang',
  ),
  subject(/\brust\b/i, [...ending('rs'), '**/Cargo.toml'], 'rust rs'),
  subject(/\bjava\b/i, ending('java'), 'java'),
  subject(/\bkotlin\b/i, ending('kt kts'), 'kotlin kt'),
  subject(/\bswift(?:ui)?\b/i, ending('swift'), 'swift'),
  subject(/\bc#|\bcsharp\b/i, ending('cs csproj razor cshtml'), 'csharp cs c#'),
  subject(/\bc\+\+|\bcpp\b/i, ending('cpp cc cxx hpp h'), 'cpp c++'),
  subject(/\bruby\b/i, ending('rb erb rake'), 'ruby rb'),
  subject(/\bphp\b/i, ending('php'), 'php'),
  subject(/\bdart\b/i, ending('dart'), 'dart'),
  subject(/\blua\b/i, ending('lua'), 'lua'),
  subject(/\bgdscript\b/i, ending('gd'), 'gdscript gd'),
  subject(/\bsolidity\b/i, ending('sol'), 'solidity sol'),
  subject(/\b(?:shell|bash) script/i, ending('sh bash')),
  subject(/\bpowershell script/i, ending('ps1 psm1')),
  subject(/\bterraform\b/i, ending('tf tfvars'), 'hcl terraform tf'),
  subject(/\bproto(?:buf|col buffers)\b/i, ending('proto'), 'proto protobuf'),
  subject(/\bdockerfiles?\b/i, ['**/Dockerfile*', '**/*.Dockerfile'], 'dockerfile'),
  subject(/\bgithub actions\b/i, ['.github/workflows/**', '.github/actions/**']),
  subject(/\bplaywright\b/i, [...ending('spec.* test.*'), '**/e2e/**', '**/playwright.config.*'], SCRIPTS),
  subject(/\bcypress\b/i, ['**/*.cy.*', '**/cypress/**', '**/cypress.config.*'], SCRIPTS),
  subject(/\bstorybook\b/i, ['**/*.stories.*', '**/.storybook/**'], SCRIPTS),
  loose(
    /\b(?:s?css|sass|tailwind|styling|design system)\b/i,
    ending('css scss sass less html tsx jsx vue svelte'),
  ),
  loose(/\b(?:react|vue|svelte)\b/i, ending('tsx jsx vue svelte')),
  loose(/\bsql\b/i, ending('sql')),
  loose(/\bmarkdown\b/i, ending('md mdx')),
  loose(/\b(?:i18n|locali[sz]ation|translations?)\b/i, ['**/i18n/**', '**/l10n/**', '**/locales/**']),
  loose(/\b(?:tests?|testing|phpunit|pytest|jest|vitest)\b|テスト|测试|тест|\btestes\b|\bpruebas\b/i, [
    '**/test/**',
    '**/tests/**',
    '**/__tests__/**',
    ...ending('test.* spec.*'),
    '**/*_test.*',
    '**/test_*',
  ]),
];

/** Folders that a rule may be named after, besides the packages of a workspace. */
export const PART_NAMES =
  /^(?:front-?end|back-?end|client|server|web|mobile|ios|android|desktop|infra|infrastructure)$/i;

/** In a title or heading: the text is about the project or the way of working. */
export const GENERAL_HEADING =
  /\b(?:project|overview|global|architecture|structure|workflows?|process|commands?|setup|stack|role|security|mcp|tools?|tooling|environment|deploy\w*|releases?)\b|プロジェクト|概要|コマンド|项目|概述|命令|проект|команд|\b(?:projeto|proyecto|projet|comandos|commandes)\b/i;

/** In a title or a file's name: the text is for a kind of task, whichever files that touches. */
export const TASK_HEADING =
  /\b(?:build\w*|run(?:ning)?|execution|troubleshoot\w*|debug\w*|strategy|audit\w*|reviews?|penetration|commits?|pull[ -]requests?)\b|実行|戦略|运行|策略/i;

/** Anywhere: the text must be known before any file is open, or whichever is. */
export const GENERAL_ORDER = new RegExp(
  [
    String.raw`\b(?:commit(?:s|ting)?|pull requests?|git|branch(?:es)?|push|secrets?|credentials?|memory[ _-]?bank)\b`,
    String.raw`\b(?:every|each|any|all) (?:new |other )?(?:task|session|response|answer|change|conversation|language|code|file)s?\b`,
    String.raw`\b(?:respond|reply|answer|communicate|speak)\b|\b(?:ask|tell|inform) (?:me|the user|first|before)\b|\byou are an?\b`,
    String.raw`\b(?:never|not|n['\u2019]t) (?:ever )?(?:read|open|edit|modify|touch|delete|run)\b|\bwhenever\b`,
    String.raw`\b(?:written|write (?:\w+ ){1,3}?)\s?in \w+,? (?:not|never|rather|instead)\b|\bnew (?:code|services?|projects?|scripts?|tools?)\b`,
    'コミット|ブランチ|回答|応答|返答|タスク|提交|分支|回复|任务|коммит|ветк|отвеча|задач',
    String.raw`\b(?:respond[ae]|répond\w*|tarefas?|tareas?|tâches?)\b`,
  ].join('|'),
  'i',
);
