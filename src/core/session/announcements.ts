import { Lexicon } from '../language/lexicon';

const ANNOUNCEMENTS = ['requirement', 'decision', 'bug'] as const;

export type Announcement = (typeof ANNOUNCEMENTS)[number];

/** `reviewed` ends a session's reminders to update the bank, and `skipInit` the one to create it. */
export type Escape = 'reviewed' | 'skipInit';

/** Phrases, not single words such as "fix" or "error": nearly every prompt has those. */
const CUES = new Lexicon<Announcement | Escape>([
  {
    requirement: `new req, new requirement*, requirement:, feature request, from now on, going forward, we need to support,
      must always, must never, has to support, must support`,
    decision: `we decided, we've decided, we have decided, i decided, i've decided, i have decided, decision:, we chose,
      we agreed, we'll use, we will use, we're going with, we are going with, let's go with, let's switch to,
      we're switching to, we are switching to`,
    bug: `found a bug, there's a bug, there is a bug, has a bug, new bug, known bug, bug:, known issue, root cause is,
      root cause was`,
    reviewed: 'memory bank reviewed',
    skipInit: 'skip init',
  },
  {
    requirement: '新需求, 需要实现, 要做一个',
    decision: '决定用, 决定使用, 选择了, 我们用, 技术选型, 决策',
    bug: '踩坑, 教训, 有个bug, 有个 bug, 发现bug, 发现一个bug, 发现一个 bug',
    reviewed: '无需更新, 不需要更新, 已检查',
    skipInit: '跳过初始化',
  },
  {
    requirement: '新しい要件, 追加要件, 仕様変更',
    decision: 'に決めた, に決めました, に決定, を採用する, を採用します, ことにした, ことにしました',
    bug: 'バグがある, バグがあります, バグを見つけ, 不具合がある, 不具合があります',
    reviewed: '更新不要',
    skipInit: '初期化しない',
  },
]);

const LONGEST_READ = 20_000;

/** What the user's prompt states. A question states nothing, and neither does pasted code. */
export function readPrompt(prompt: string): { announcements: Announcement[]; escapes: Escape[] } {
  const own = prompt.slice(0, LONGEST_READ).replace(/```[^]*?(?:```|$)/g, '\n');
  const stated = own
    .split(/(?<=[.!?]\s|[。！？\n])/)
    .filter((sentence) => !/[?？]\s*$/.test(sentence))
    .join('\n');
  return {
    announcements: ANNOUNCEMENTS.filter((kind) => CUES.find(kind, stated)),
    escapes: (['reviewed', 'skipInit'] as const).filter((kind) => CUES.find(kind, own)),
  };
}
