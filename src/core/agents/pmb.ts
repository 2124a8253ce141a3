// What personal-memory-bank leaves in a project, outside the bank.
import { message, type Message } from '../base/message';
import type { Files } from '../base/ports';
import { textIn } from '../base/textIn';
import type { ChangePlan } from '../changes/plan';
import { isLaterVersion } from '../changes/stamp';

export const PMB_VERSION_FILE = '.pmb-version';

export const CHECKSUM_FILE = '.pmb-checksums';

export const AUTO_COMPACT = 'CLAUDE_AUTOCOMPACT_PCT_OVERRIDE';

/** The last release of personal-memory-bank whose formats we have read. */
const KNOWN_PMB = '1.2.1';

export const SHIM = '.git/hooks/pre-push';

/** Undefined for a project that personal-memory-bank did not set up. */
export async function pmbVersionOf(
  files: Files,
): Promise<{ isKnown: boolean; summary: Message } | undefined> {
  const text = await textIn(files, PMB_VERSION_FILE);
  if (text === undefined) return undefined;
  const version = /^v?(\d+(?:\.\d+){0,2})\S{0,20}$/.exec(text.trim())?.[1];
  if (!version) return { isKnown: false, summary: message('{0} holds no version.', PMB_VERSION_FILE) };
  return isLaterVersion(version, KNOWN_PMB)
    ? {
        isKnown: false,
        summary: message(
          'personal-memory-bank {0} set this project up. That is newer than {1}, whose formats this tool knows.',
          version,
          KNOWN_PMB,
        ),
      }
    : {
        isKnown: true,
        summary: message('personal-memory-bank {0} set this project up. Its files are left alone.', version),
      };
}

/** An early personal-memory-bank put this hook into git's own folder. It is renamed, since someone may have added to it. */
export async function planShimRetirement(files: Files): Promise<ChangePlan | undefined> {
  const [text, retired] = [await textIn(files, SHIM), `${SHIM}.retired`];
  if (!text?.includes('pre-push-check') || (await files.kindOf(retired))) return undefined;
  return {
    title: message("Retire personal-memory-bank's old pre-push hook"),
    changes: [
      { kind: 'create', path: retired, text },
      { kind: 'delete', path: SHIM, expected: text },
    ],
    notes: [message('The git-hooks add-on checks a push in its place.')],
  };
}
