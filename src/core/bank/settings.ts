import { textIn } from '../base/textIn';
import type { Draft } from '../changes/draft';
import { setMember, valueAt, withObject } from '../changes/jsonEdits';
import { CONFIG_FILE, CONFIG_VERSION, readConfig } from './config';

const NEW_FILE = `${JSON.stringify({ version: CONFIG_VERSION }, null, 2)}\n`;

/** Puts one setting into the configuration. A broken file is refused. */
export async function saveSetting(draft: Draft, path: string[], value: string): Promise<void> {
  await readConfig(draft);
  const text = withObject((await textIn(draft, CONFIG_FILE)) ?? NEW_FILE);
  if (valueAt(text, path) !== value) await draft.write(CONFIG_FILE, setMember(text, path, value) ?? text);
}
