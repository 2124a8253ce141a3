// The guard pack's hooks. They are loaded on demand, since the shell parser takes time to load.
import os from 'node:os';
import path from 'node:path';
import phrases from '../../templates/guard.json';
import { quotedPath } from '../core/base/quoting/quotedPath';
import type { BankMap } from '../core/guard/bankWrites';
import { anchorsOf, since, type GateMode } from '../core/guard/gates';
import { judgeCall, type Guard } from '../core/guard/guard';
import { TAG } from '../core/session/reminder';
import { realPathOf } from '../node/files/boundary';
import { nodeFiles } from '../node/files/files';
import { addSteps, readSteps } from '../node/session/guardSteps';
import { logHook } from '../node/session/log';
import type * as BankReader from './bankReader';
import { isSet, type Adapter, type GuardEvent, type Reply } from './event';
import { startFolderOf, toolCallOf } from './tools';

const bankReader = (): Promise<typeof BankReader> => import('./bankReader');

function modeOf(variable: string): GateMode {
  const wanted = process.env[variable]?.trim().toLowerCase();
  if (isSet('MEMORY_BANK_DISABLED')) return 'off';
  return wanted === 'off' || wanted === 'block' ? wanted : 'warn';
}

function guardFor(root: string, { session, folder, tool = '', input }: GuardEvent): Guard {
  const start = path.resolve(folder || root, startFolderOf(tool, input));
  const steps = readSteps(root, session);
  return {
    files: nodeFiles(root),
    around: { root, home: realPathOf(os.homedir()), folder: start === root ? root : realPathOf(start) },
    steps,
    now: Date.now(),
    modes: {
      readFirst: modeOf('MEMORY_BANK_GUARD_MODE'),
      docFirst: modeOf('MEMORY_BANK_DOC_FIRST_MODE'),
      contract: isSet('PMB_CONTRACT_HARD_BLOCK') ? 'block' : 'warn',
    },
    async findBanks(withGit): Promise<BankMap | undefined> {
      const known = since(steps, 'message').findLast((step) => step.kind === 'bank')?.map;
      // A bank can be created in the middle of a message.
      if (known && known.folders.length > 0 && !withGit) return known;
      try {
        const { map } = await (await bankReader()).survey(root);
        addSteps(root, session, [{ kind: 'bank', map }]);
        return map;
      } catch (error) {
        logHook(root, { level: 'error', hook: 'guard', text: String(error) });
        return undefined;
      }
    },
  };
}

async function beforeTool(root: string, event: GuardEvent, { canAsk, warnsLate }: Adapter): Promise<Reply> {
  // The project may be reached through a link, as /tmp is on macOS.
  const real = (file: string): string =>
    path.isAbsolute(file) ? path.join(realPathOf(path.dirname(file)), path.basename(file)) : file;
  const call = toolCallOf(event.tool ?? '', event.input);
  const located = {
    ...call,
    reads: call.reads.map(real),
    writes: call.writes.map((write) => ({ ...write, path: real(write.path) })),
  };
  const { ruling, steps } = await judgeCall(guardFor(root, event), located);
  addSteps(root, event.session, steps);
  if (!ruling) return {};
  const text = [TAG, phrases[ruling.tier], ruling.reason].join(' ');
  if (ruling.tier === 'confirm')
    return canAsk ? { text, decision: 'ask' } : { text: `${text} ${phrases.byHand}`, decision: 'deny' };
  if (ruling.tier === 'block') return { text, decision: 'deny' };
  if (!warnsLate) return { text };
  addSteps(root, event.session, [{ kind: 'held', text }]);
  return {};
}

async function afterCompaction(root: string, session: string): Promise<Reply> {
  const { map, focus } = await (await bankReader()).survey(root);
  const anchors = anchorsOf(readSteps(root, session), map);
  addSteps(root, session, [{ kind: 'compaction', anchors }]);
  const rows = [
    phrases.anchors,
    ...anchors.map((file) => `- ${quotedPath(file)}`),
    ...(focus.length > 0 ? [phrases.focus] : []),
    ...focus.map((line) => `> ${line.replaceAll('<', '‹')}`),
  ];
  return anchors.length > 0
    ? { text: ['<memory-bank-anchors>', ...rows, '</memory-bank-anchors>'].join('\n') }
    : {};
}

export async function respondAsGuard(root: string, event: GuardEvent, adapter: Adapter): Promise<Reply> {
  switch (event.step) {
    case 'tool':
      return beforeTool(root, event, adapter);
    case 'compaction':
      return afterCompaction(root, event.session);
    case 'prompt':
      addSteps(root, event.session, [{ kind: 'message' }]);
      return {};
    case 'result': {
      const held = since(readSteps(root, event.session), 'delivered').flatMap((step) =>
        step.kind === 'held' ? [step.text] : [],
      );
      if (held.length > 0) addSteps(root, event.session, [{ kind: 'delivered' }]);
      return { text: held.join('\n') || undefined };
    }
  }
}
