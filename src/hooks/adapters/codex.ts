import { claudeFormat, withShellUnknown } from './claudeFormat';

/** Codex puts more than about 2,500 tokens into a file, unless the hook's entry lifts that limit, as ours does. */
export const codex = withShellUnknown({ ...claudeFormat, limit: Infinity });
