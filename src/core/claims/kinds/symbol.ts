import { message } from '../../base/message';
import { hasLetter, isVariableName, wordsOfName } from '../../base/names';
import { baseName, withoutExtension } from '../../base/paths';
import type { Block } from '../../markdown/document';
import { shortId } from '../../project/history';
import {
  findInFormerCode,
  findInSource,
  placeOfSymbol,
  type Presence,
  type Sighting,
} from '../../project/sourceSearch';
import { technologiesNamed } from '../../project/technologies/catalogue';
import { UNKNOWN, type Claim, type ClaimKind } from '../claim';
import { formerCodeOfPages } from '../evidence/formerCode';
import { shapeOf } from '../reading/pathWords';
import { commandLinesOf, isDiagram, isPlainCode, isShell } from '../reading/shell';
import { linesOf, proseOf, withoutAddresses, type Line } from '../reading/wording';

export interface SymbolClaim extends Claim {
  name: string;
  /** A `snippet` defines it in a code block, or has it within a longer code span. */
  source: 'code' | 'bold' | 'prose' | 'snippet';
  /** It opens its list item, row or heading. */
  isSubject: boolean;
}

/** Two words or more in one name. A single word is as likely to be English. */
const COMPOUND = /[a-z]{2}[A-Z][a-z]|[A-Za-z][a-z]{2}[A-Z]{2}|[A-Za-z\d]_[A-Za-z]/;
const NAMING_STYLE = /(?:camel|pascal|snake|kebab)_?case$/i;
const NAME = /[A-Za-z_][\w]*/g;
const EXPRESSION = /^[@$]?[A-Za-z_]\w*(?:(?:\.|::|->|#)[A-Za-z_]\w*)*(?:<[^<>]*>)?(?:\(.*\))?$/;
/** `sumParcels(`, `RateService.Load` and `<RateTable`, but no method, which may be of any library's object. */
const IN_SNIPPET = /(?<![\w./>:-])(?:\w+(?=\()|[A-Z]\w+(?=\.[A-Z]|\.\w+\()|(?<=<)[A-Z]\w+)/g;
const DEFINITION =
  /^\s*(?:\w+ ){0,3}?(?:class|interface|struct|enum|protocol|trait|function|def|fn|func|fun) (\w+)/;
const MERMAID_WORDS = /Diagram$|^(?:classDef|linkStyle|dateFormat|axisFormat|gitGraph)$/;
const SETTING = /^(?:export +)?([A-Z][A-Z\d]*(?:_[A-Z\d]+)+)=/;

const isSymbol = (name: string): boolean =>
  name.length >= 6 && COMPOUND.test(name) && !NAMING_STYLE.test(name) && technologiesNamed(name).length === 0;

function claimOf(name: string, start: number, source: SymbolClaim['source'], block: Block): SymbolClaim {
  const offset = start - block.range.start;
  const before =
    block.text
      .slice(Math.max(0, offset - 200), offset)
      .split(/[\r\n]/)
      .at(-1) ?? '';
  // `A`, `B` and `C` share the subject's place.
  const isSubject = block.kind === 'code' ? source === 'code' : !hasLetter(before.replace(/`[^`]+`/g, ''));
  return { name, source, isSubject, block, range: { start, end: start + name.length } };
}

function inCodeSpan({ text, start }: Line, block: Block): SymbolClaim[] {
  const code = SETTING.exec(text)?.[1] ?? text;
  if (shapeOf(code) === 'file') return [];
  if (!EXPRESSION.test(code))
    return [...text.matchAll(IN_SNIPPET)]
      .filter(([name]) => isSymbol(name))
      .map((found) => claimOf(found[0], start + found.index, 'snippet', block));
  const isOneName = /^(?:[A-Z][a-z]{3,}|[a-z]{4,}\(\))$/.test(code) && technologiesNamed(code).length === 0;
  return [...code.replace(/[(<].*/, '').matchAll(NAME)]
    .filter(([name]) => isOneName || isSymbol(name))
    .map((found) => claimOf(found[0], start + text.indexOf(code) + found.index, 'code', block));
}

/** "CartId/OrderId" is two names, and no path. */
const withoutSlashesForAnd = (text: string): string =>
  text.replace(/(?<![\w./\\-])\w+(?:\/\w+)+(?![\w/\\-]|\.\w)/g, (run) =>
    run.split('/').every(isSymbol) ? run.replaceAll('/', ' ') : run,
  );

function inRunningText({ text: written, start }: Line, block: Block): SymbolClaim[] {
  if (!COMPOUND.test(written)) return [];
  const text = withoutSlashesForAnd(written);
  return [...text.matchAll(/(?<![\w./\\@<{-]|(?<!\w)\[)[A-Za-z]\w*(?![\w/\\-]|\.\w|\*[^*])/g)]
    .filter(([name]) => isSymbol(name))
    .map((found) => {
      const isBold =
        text.slice(0, found.index).endsWith('**') &&
        /^(?:\(\))?:?\*\*/.test(text.slice(found.index + found[0].length));
      return claimOf(found[0], start + found.index, isBold ? 'bold' : 'prose', block);
    });
}

/** Of a code block, only definitions and settings are read: the rest sketches a pattern with invented names. */
export function symbolsOf(block: Block): SymbolClaim[] {
  if (block.kind === 'html') return [];
  if (block.kind !== 'code') {
    if (block.spans.length === 0 && !COMPOUND.test(block.text)) return [];
    return [
      ...commandLinesOf(block).flatMap((span) => inCodeSpan(span, block)),
      ...linesOf(block, proseOf(block)).flatMap((line) => inRunningText(line, block)),
    ];
  }
  if (isDiagram(block)) {
    const names = linesOf(block, withoutAddresses(block.text)).flatMap((line) => inRunningText(line, block));
    // Mermaid's own words and node ids look like code.
    const isNodeId = ({ name }: SymbolClaim): boolean =>
      block.language === 'mermaid' &&
      (isVariableName(name) ||
        MERMAID_WORDS.test(name) ||
        new RegExp(`\\b${name}(?:[[{]|\\([^)])|(?:participant|actor) ${name} as`).test(block.text));
    return names.filter((named) => !isNodeId(named));
  }
  const definitions = linesOf(block).flatMap(({ text, start }) => {
    const [whole, name] = DEFINITION.exec(text) ?? [];
    return whole && name && isSymbol(name)
      ? [claimOf(name, start + whole.length - name.length, 'snippet', block)]
      : [];
  });
  // Some blocks are lists in all but name.
  const entries = linesOf(block).flatMap(({ text, start }) => {
    const [, lead, name] = /^(\s*[-*] )(\w+)(?:\(\))?(?::| -) [A-Z]/.exec(text) ?? [];
    const isList = lead && name && isSymbol(name) && !/ya?ml/.test(block.language ?? '');
    return isList ? [claimOf(name, start + lead.length, 'code', block)] : [];
  });
  const holdsSettings =
    isShell(block) || isPlainCode(block) || /env|ini|properties/.test(block.language ?? '');
  const settings = (holdsSettings ? linesOf(block) : []).flatMap(({ text, start }) => {
    const name = SETTING.exec(text.trimStart())?.[1];
    return name ? [claimOf(name, start + text.indexOf(name), 'code', block)] : [];
  });
  return [...definitions, ...entries, ...settings];
}

const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

/** Code may say `IOrderStore`, `loadCartAsync` or `order_id` where a page is less exact. */
function otherSpellingsOf(name: string): string[] {
  const words = wordsOfName(name);
  const pascal = words.map(capitalised).join('');
  // Settings libraries put a prefix before a field's name.
  const fields = isVariableName(name) && words.length > 2 ? [words, words.slice(1)] : [words];
  const styles = [
    pascal,
    pascal.charAt(0).toLowerCase() + pascal.slice(1),
    words.join('-'),
    words.join('.'),
    ...fields.flatMap((field) => [field.join('_'), field.join('_').toUpperCase()]),
  ];
  const kin = [
    `I${name}`,
    `_${name}`,
    `use${name}`,
    `${name}Async`,
    `${name}Impl`,
    `${name}s`,
    name.replace(/s$/, ''),
  ];
  return [...new Set([...styles, ...kin])].filter((spelling) => spelling !== name);
}

/** Prose shortens names, and a diagram breaks them over lines. */
const stemsOf = ({ name, source }: SymbolClaim): string[] =>
  source === 'prose' ? [name.toLowerCase().replace(/s$/, '')] : [];

/** Outside a code span, or as one word, a name may be a product's or a platform's. */
const isLoose = ({ name, source }: SymbolClaim): boolean =>
  source !== 'code' || wordsOfName(name).length === 1;

export interface SymbolEvidence {
  presence: Presence;
  /** Where the code once had it. */
  sighting?: Sighting;
  /** The code has it in another spelling. */
  isRespelt?: boolean;
}

/** A class or function that the code defined under this very name is no loose spelling of another. */
const mayBeShortened = (claim: SymbolClaim, { sighting }: SymbolEvidence): boolean =>
  isLoose(claim) && (!sighting?.wasDefined || isVariableName(claim.name));

export interface SymbolFacts {
  inCode: Map<string, Presence | undefined>;
  sightings: Map<string, Sighting | undefined>;
  /** A file of the project is named after it. */
  hasOwnFile: (name: string) => boolean;
}

/** The code has a function, class or variable of this name. */
export const symbolKind: ClaimKind<SymbolClaim, SymbolEvidence, SymbolFacts> = {
  rule: 'stale-symbol',
  extract: symbolsOf,
  nameOf: ({ name }) => name,

  async gather({ project, pageSet, tree }, claims) {
    const names = claims.map(({ name }) => name);
    const [inCode, former] = await Promise.all([
      findInSource(project, names, 'symbol'),
      formerCodeOfPages(project, pageSet),
    ]);
    // An ignored bank's pages are not in the tree.
    const pageNames = new Set(
      pageSet.files.map(({ path }) => withoutExtension(baseName(path)).toLowerCase()),
    );
    const hasOwnFile = (name: string): boolean =>
      tree.withStem(name).length > 0 || pageNames.has(name.toLowerCase());
    const missing = names.filter(
      (name) => !['code', 'unknown'].includes(inCode.get(name) ?? 'unknown') && !hasOwnFile(name),
    );
    return { inCode, hasOwnFile, sightings: await findInFormerCode(project, missing, former) };
  },

  verify({ name }, { tree, inCode, sightings, hasOwnFile }) {
    const [presence = 'unknown', sighting] = [inCode.get(name), sightings.get(name)];
    const evidence = { presence, sighting };
    if (presence === 'code' || hasOwnFile(name)) return { status: 'holds', evidence };
    if (presence === 'unknown' || tree.listing.absentFiles.length > 0) return UNKNOWN;
    if (!sighting)
      return { status: 'contradicted', evidence, why: message('{0} is nowhere in the code.', name) };
    const { path, commit } = sighting;
    const why = message(
      '{0} is no longer in the code. It was in {1} at {2} ({3}).',
      name,
      path,
      shortId(commit),
      commit.date,
    );
    return { status: 'contradicted', evidence, why, wasThere: true };
  },

  async confirm(contradicted, { project, hasOwnFile }) {
    const inexact = new Set(
      contradicted
        .filter(({ claim, verdict }) => !verdict.wasThere || mayBeShortened(claim, verdict.evidence))
        .map(({ claim }) => claim),
    );
    const [respelt, within] = await Promise.all([
      findInSource(
        project,
        [...inexact].flatMap(({ name }) => otherSpellingsOf(name)),
        'symbol',
      ),
      findInSource(project, [...inexact].flatMap(stemsOf), 'name'),
    ]);
    const isRespelt = (claim: SymbolClaim): boolean =>
      inexact.has(claim) &&
      (stemsOf(claim).some((stem) => within.get(stem) === 'code') ||
        otherSpellingsOf(claim.name).some(
          (spelling) => respelt.get(spelling) === 'code' || hasOwnFile(spelling),
        ));
    return contradicted.map(({ claim, verdict }) => ({
      ...verdict,
      evidence: { ...verdict.evidence, isRespelt: isRespelt(claim) },
    }));
  },

  async describe({ name }, { status }, { project }) {
    const at = status === 'contradicted' ? undefined : await placeOfSymbol(project, name);
    if (!at) return [];
    const text = at.isDefinition
      ? message('{0} is defined in {1}, line {2}.', name, at.path, at.line)
      : message('{0} is used in {1}, line {2}.', name, at.path, at.line);
    return [{ text, at }];
  },

  linkOf: ({ name, source }, { presence }) =>
    presence === 'code' && source !== 'snippet' ? { symbol: name } : undefined,
};
