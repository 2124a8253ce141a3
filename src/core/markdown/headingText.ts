import MarkdownIt from 'markdown-it';
import { onDemand } from '../base/remembering';

const parser = onDemand(() => new MarkdownIt({ html: true }));

/** `{#id}`, `{ #id .wide }` and `{: #id}`, which several renderers take for attributes. */
export const ATTRIBUTE_LIST = /\{:? *(?:[.#][^\s{}]+ +)*?#([^\s{}]+)[^{}]*\}/g;

/** The words that a reader sees of a heading: no marks, tags, comments or images, and entities as their signs. */
export function renderedText(heading: string): string {
  if (!/[[*_`~<&\\{]/.test(heading)) return heading;
  // The targets of reference links stand elsewhere on the page.
  const inline = heading.replace(ATTRIBUTE_LIST, '').replace(/\]\[[^[\]]*\]/g, ']()');
  return (parser().parseInline(inline, {})[0]?.children ?? [])
    .map(({ type, content }) => (['text', 'text_special', 'code_inline'].includes(type) ? content : ''))
    .join('');
}
