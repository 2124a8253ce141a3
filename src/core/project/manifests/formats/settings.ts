import { cutLines } from './code';

/** Values by key by section, for INI and properties files. Keys before any section are under ''. */
export function parseSettings(text: string): Record<string, Record<string, string>> {
  let section = new Map<string, string>();
  const sections = new Map([['', section]]);
  let last: { key: string; indent: number } | undefined;
  for (const line of cutLines(text)) {
    const content = line.trim();
    if (content === '' || /^[#;]/.test(content)) continue;
    const indent = line.search(/\S/);
    const separator = content.search(/[=:]/);
    if (last && indent > last.indent) {
      section.set(last.key, `${section.get(last.key)}\n${content}`);
    } else if (content.startsWith('[') && content.endsWith(']')) {
      sections.set(content.slice(1, -1), (section = new Map<string, string>()));
      last = undefined;
    } else if (separator > 0) {
      last = { key: content.slice(0, separator).trim(), indent };
      section.set(last.key, content.slice(separator + 1).trim());
    }
  }
  return Object.fromEntries([...sections].map(([name, values]) => [name, Object.fromEntries(values)]));
}
