import * as vscode from 'vscode';
import { positionAt, type Range } from '../../core/base/range';
import { documentAt } from '../../core/check/report';
import { assessmentAt } from '../../core/check/verification';
import type { Destination } from '../../core/claims/claim';
import type { Project } from '../../core/project/project';
import { placeOfSymbol } from '../../core/project/sourceSearch';
import { completionsAt, type Completion } from '../../core/recall/navigation/completions';
import { hoverAt, type OpenPage } from '../../core/recall/navigation/hover';
import { linksOf } from '../../core/recall/navigation/links';
import type { CheckedProject } from '../state/checkedProject';
import type { Projects } from '../state/projects';
import { asPlainText, linkTo } from '../ui/markdown';
import { verdictMarkdown } from '../ui/verdicts';
import { forLog, translate } from '../ui/wording';
import { rangeOf } from './diagnostics';

const PAGES = ['**/*.{md,MD,mdc,mdx,markdown,txt}', '**/.*rules*'].map((pattern) => ({
  scheme: 'file',
  pattern,
}));
const TRIGGERS = ['`', '/', ' ', '(', '[', '\n'];

const { File, Folder, Function: Script, Reference, Property, Value } = vscode.CompletionItemKind;
const KINDS: Record<Completion['kind'], vscode.CompletionItemKind> = {
  file: File,
  folder: Folder,
  script: Script,
  tag: Reference,
  key: Property,
  value: Value,
};

interface Context {
  checked: CheckedProject;
  facts: Project;
  page: OpenPage;
}

class SymbolLink extends vscode.DocumentLink {
  constructor(
    range: vscode.Range,
    readonly find: () => Promise<vscode.Uri | undefined>,
  ) {
    super(range);
  }
}

function rangeIn(document: vscode.TextDocument, { start, end }: Range): vscode.Range {
  return new vscode.Range(document.positionAt(start), document.positionAt(end));
}

function targetOf(checked: CheckedProject, { path, line, isFolder }: Destination): vscode.Uri {
  const uri = checked.uriOf(path);
  if (isFolder)
    return vscode.Uri.from({ scheme: 'command', path: 'revealInExplorer', query: JSON.stringify([uri]) });
  return line === undefined ? uri : uri.with({ fragment: `L${line}` });
}

async function links(
  { checked, facts, page }: Context,
  document: vscode.TextDocument,
): Promise<vscode.DocumentLink[]> {
  const known = await facts.withoutGit((gathered) => linksOf(gathered, page));
  // A name that was just typed is looked up by the check that follows.
  if (!known) await checked.settled();
  return (known ?? (await linksOf(facts, page))).map((link) => {
    const range = rangeIn(document, link.range);
    const tooltip = vscode.l10n.t('Open');
    if ('to' in link)
      return Object.assign(new vscode.DocumentLink(range, targetOf(checked, link.to)), { tooltip });
    const find = async (): Promise<vscode.Uri | undefined> => {
      const place = await placeOfSymbol(facts, link.symbol);
      return place && targetOf(checked, place);
    };
    return Object.assign(new SymbolLink(range, find), { tooltip });
  });
}

async function verdictAt(
  { checked, page }: Context,
  { line, character }: vscode.Position,
): Promise<{ markdown: string; range: vscode.Range } | undefined> {
  // The statements are those of the checked text, which has to catch up with the typing first.
  if (checked.report && documentAt(checked.report, page.path)?.text !== page.document.text)
    await checked.settled();
  const { report, sourceFiles } = checked.state;
  const assessment =
    report && assessmentAt(report, { file: page.path, line: line + 1, column: character + 1 });
  if (!assessment) return undefined;
  const markdown = verdictMarkdown(assessment, (place) =>
    place.line !== undefined || sourceFiles?.hasFile(place.path)
      ? targetOf(checked, place).toString()
      : undefined,
  );
  const {
    range,
    page: { document },
  } = assessment.statement;
  const [start, end] = [
    positionAt(document.lineStarts, range.start),
    positionAt(document.lineStarts, range.end),
  ];
  return { markdown, range: rangeOf({ ...start, endLine: end.line, endColumn: end.column }) };
}

/** What the name under the mouse is in the project, and then how its statement stands. */
async function hover(
  context: Context,
  document: vscode.TextDocument,
  position: vscode.Position,
): Promise<vscode.Hover | undefined> {
  const { checked, facts, page } = context;
  const claim = await hoverAt(facts, page, document.offsetAt(position));
  const verdict = await verdictAt(context, position);
  const remarks = claim?.remarks.map(
    ({ text, at }) =>
      asPlainText(translate(text)) +
      (at && !at.isFolder ? ` ${linkTo(targetOf(checked, at).toString())}` : ''),
  );
  const parts = [remarks?.join('  \n'), verdict?.markdown].filter((part) => part !== undefined);
  if (parts.length === 0) return undefined;
  // Not trusted, so no command link can work.
  const contents = parts.map((part) => new vscode.MarkdownString(part));
  return new vscode.Hover(contents, claim ? rangeIn(document, claim.range) : verdict?.range);
}

async function definitions({ checked, facts, page }: Context, offset: number): Promise<vscode.Location[]> {
  const places =
    (await hoverAt(facts, page, offset))?.remarks.flatMap(({ at }) => (at && !at.isFolder ? [at] : [])) ?? [];
  return places.map(
    ({ path, line = 1 }) => new vscode.Location(checked.uriOf(path), new vscode.Position(line - 1, 0)),
  );
}

async function completions(
  { facts, page }: Context,
  document: vscode.TextDocument,
  offset: number,
): Promise<vscode.CompletionItem[]> {
  const { start = offset, items = [] } = (await completionsAt(facts, page, offset)) ?? {};
  return items.map(({ label, kind, text, detail }, at) => ({
    label: { label, description: typeof detail === 'object' ? translate(detail) : detail },
    kind: KINDS[kind],
    insertText: text ?? label,
    range: rangeIn(document, { start, end: offset }),
    sortText:
      kind === 'file' || kind === 'folder'
        ? `${label.startsWith('.') ? 1 : 0}${label}`
        : String(at).padStart(4, '0'),
    command:
      kind === 'folder' || kind === 'key'
        ? { command: 'editor.action.triggerSuggest', title: '' }
        : undefined,
  }));
}

/** Links, hovers, definitions and completions in pages. They use the facts of the last check. */
export function offerNavigation(projects: Projects, log: vscode.LogOutputChannel): vscode.Disposable {
  async function within<T>(
    document: vscode.TextDocument,
    answer: (context: Context) => Promise<T>,
  ): Promise<T | undefined> {
    try {
      const { project: checked, pageSet, file } = (await projects.pageAt(document.uri)) ?? {};
      const facts = checked?.state.facts;
      if (!checked || !facts || !pageSet || !file) return undefined;
      const page = { ...file, pageSet, document: facts.parsed(file.path, document.getText()).document };
      return await answer({ checked, facts, page });
    } catch (error) {
      log.error(
        vscode.l10n.t(
          '{0} could not be looked up. Run Refresh if this lasts. {1}',
          document.uri.fsPath,
          forLog(error),
        ),
      );
      return undefined;
    }
  }
  const { languages } = vscode;
  return vscode.Disposable.from(
    languages.registerDocumentLinkProvider(PAGES, {
      provideDocumentLinks: (document) => within(document, (context) => links(context, document)),
      resolveDocumentLink: async (link) =>
        link instanceof SymbolLink ? Object.assign(link, { target: await link.find() }) : link,
    }),
    languages.registerHoverProvider(PAGES, {
      provideHover: (document, position) => within(document, (context) => hover(context, document, position)),
    }),
    languages.registerDefinitionProvider(PAGES, {
      provideDefinition: (document, position) =>
        within(document, (context) => definitions(context, document.offsetAt(position))),
    }),
    languages.registerCompletionItemProvider(
      PAGES,
      {
        provideCompletionItems: (document, position) =>
          within(document, (context) => completions(context, document, document.offsetAt(position))),
      },
      ...TRIGGERS,
    ),
  );
}
