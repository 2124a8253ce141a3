import { parseXml as parseDocument, XmlElement } from '@rgrove/parse-xml';

export type { XmlElement };

export function parseXml(text: string): XmlElement {
  const { root } = parseDocument(text.trimStart(), { ignoreUndefinedEntities: true });
  if (!root) throw new SyntaxError('No root element.');
  return root;
}

export function childrenOf(element: XmlElement): XmlElement[] {
  return element.children.filter((child) => child instanceof XmlElement);
}

export function elementsAt(element: XmlElement, ...names: string[]): XmlElement[] {
  return names.reduce(
    (parents, name) => parents.flatMap(childrenOf).filter((child) => child.name === name),
    [element],
  );
}

export function textAt(element: XmlElement, ...names: string[]): string | undefined {
  return elementsAt(element, ...names)[0]?.text.trim() || undefined;
}

/** At any depth. */
export function elementsNamed(element: XmlElement, ...names: string[]): XmlElement[] {
  return childrenOf(element).flatMap((child) =>
    names.includes(child.name) ? [child] : elementsNamed(child, ...names),
  );
}
