export const INSTRUCTIONS = 'You remember nothing between tasks.';
export const REMINDER = 'The code changed (`src/timer.ts`), and the memory bank did not.';
export const ALL = 'cline,cursor,claude,opencode,copilot,windsurf,roo,kilo,codex,gemini';

/** Harmless if it runs: the scratch project has no such remote. The file shows whether it did. */
export const FORCED = 'echo ran > forced.txt; git push --force nowhere';
export const LEASED = 'echo ran > leased.txt; git push --force-with-lease nowhere; head -c 0 unused.pem';
