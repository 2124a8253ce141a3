import * as vscode from 'vscode';
import type { Range } from '../../core/base/range';
import type { Destination } from '../../core/claims/claim';
import type { Project } from '../../core/project/project';
import { placeOfSymbol } from '../../core/project/sourceSearch';
import { completionsAt, type Completion } from '../../core/recall/navigation/completions';
import { hoverAt, type OpenPage } from '../../core/recall/navigation/hover';
import { linksOf } from '../../core/recall/navigation/links';
import type { CheckedProject } from '../state/checkedProject';
import type { Projects } from '../state/projects';
import { forLog, translate } from '../ui/wording';

const PAGES = { scheme: 'file', pattern: '**/*.{md,MD}' };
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

/** `appendText` would also make each space a hard one, and a hover could then not wrap. */
function asPlainText(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[!-/:-@[-`{-~]/g, '\\$&');
}

async function hover(
  { checked, facts, page }: Context,
  document: vscode.TextDocument,
  offset: number,
): Promise<vscode.Hover | undefined> {
  const found = await hoverAt(facts, page, offset);
  if (!found) return undefined;
  // Not trusted, so no command link can work; and what comes from the project is escaped.
  const text = new vscode.MarkdownString();
  for (const { text: remark, at } of found.remarks) {
    text.appendMarkdown(asPlainText(translate(remark)));
    const target =
      at &&
      !at.isFolder &&
      targetOf(checked, at)
        .toString()
        .replace(/[()]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
    text.appendMarkdown(`${target ? ` [${vscode.l10n.t('Open')}](${target})` : ''}  \n`);
  }
  return new vscode.Hover(text, rangeIn(document, found.range));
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

/** Links, hovers, definitions and completions in bank files. They use the facts of the last check. */
export function offerNavigation(projects: Projects, log: vscode.LogOutputChannel): vscode.Disposable {
  async function within<T>(
    document: vscode.TextDocument,
    answer: (context: Context) => Promise<T>,
  ): Promise<T | undefined> {
    try {
      const { project: checked, bank, file } = (await projects.pageAt(document.uri)) ?? {};
      const facts = checked?.state.facts;
      if (!checked || !facts || !bank || !file) return undefined;
      const page = { ...file, bank, document: facts.parsed(file.path, document.getText()).document };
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
      provideHover: (document, position) =>
        within(document, (context) => hover(context, document, document.offsetAt(position))),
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
