import { Disposable, TextDocumentSaveReason, TabInputTextDiff, window, workspace } from 'vscode';
import type {
  Selection,
  Tab,
  TextDocument,
  TextDocumentChangeEvent,
  TextDocumentContentChangeEvent,
} from 'vscode';
import { damageOf } from '../../core/losses/damage';
import type { EditStart } from '../../node/losses/keptVersions';

const PAGE = /\.md[cx]?$/i;

/** Parts of an edit that follow each other this closely belong together. */
const BURST_MS = 2000;
/** A model can stall for so long in the middle of an edit, which auto-save then takes for its end. */
const STALL_MS = 60_000;

/** An edit that was not typed. An agent streams it in parts, from the top of the page downwards. */
interface Stream extends EditStart {
  time: number;
  /** The line on which its last part ended. */
  line: number;
  /** It was saved on purpose, or its diff was closed. */
  isConcluded: boolean;
}

interface Page {
  text: string;
  wasDirty: boolean;
  /** Since the last save. */
  isChanged: boolean;
  isTyped: boolean;
  stream?: Stream;
}

/** Typing replaces the selection. Backspace, Delete Line and a completion reach a little past the cursor. */
function isAt(selection: Selection, { range, text }: TextDocumentContentChangeEvent): boolean {
  if (selection.contains(range)) return true;
  const isNear = range.start.line >= selection.start.line - 1 && range.end.line <= selection.end.line + 1;
  return isNear && selection.intersection(range) !== undefined && (range.isSingleLine || text === '');
}

/** The editor reports an edit before it moves the selection. */
function isAtCursor({ document, contentChanges }: TextDocumentChangeEvent): boolean {
  const editor = window.activeTextEditor;
  const selections = editor?.document === document ? editor.selections : [];
  return contentChanges.every((change) => selections.some((selection) => isAt(selection, change)));
}

function goesOn({ time, line, isConcluded }: Stream, { contentChanges }: TextDocumentChangeEvent): boolean {
  const pause = Date.now() - time;
  const isFurtherDown = contentChanges.every(({ range }) => range.start.line >= line);
  if (isConcluded) return isFurtherDown && pause < BURST_MS;
  return pause < (isFurtherDown ? STALL_MS : BURST_MS);
}

/** Counted from the end, where the changes above it make no difference. */
function lastLineOf({ document, contentChanges }: TextDocumentChangeEvent, former: string): number {
  const end = contentChanges.reduce(
    (last, change) => Math.max(last, change.rangeOffset + change.rangeLength),
    0,
  );
  return document.positionAt(document.getText().length - (former.length - end)).line;
}

const withoutSpace = (text: string): string => text.replace(/\s+/g, '');

/**
 * Tells the user's typing from an agent's edits, which also go into a document and get saved. The editor does not say
 * who made an edit, but a person writes where the cursor is, and an agent wherever it likes.
 */
export class Authorship implements Disposable {
  private readonly pages = new WeakMap<TextDocument, Page>();
  private readonly subscriptions = Disposable.from(
    workspace.onDidOpenTextDocument((document) => this.follow(document)),
    workspace.onDidChangeTextDocument((event) => this.changed(event)),
    workspace.onWillSaveTextDocument(({ document, reason }) => {
      if (reason === TextDocumentSaveReason.Manual) this.conclude(document);
    }),
    window.tabGroups.onDidChangeTabs(({ closed }) => closed.forEach((tab) => this.tabClosed(tab))),
  );

  constructor() {
    for (const document of workspace.textDocuments) this.follow(document);
  }

  /** Ask once after each save. Undefined when the user typed all of it, give or take a formatter's work. */
  startOfSavedEdit(document: TextDocument): EditStart | undefined {
    const page = this.pages.get(document);
    if (!page) return undefined;
    page.isChanged = page.isTyped = false;
    const { stream } = page;
    if (stream?.isTyped && withoutSpace(stream.text) === withoutSpace(page.text)) page.stream = undefined;
    return page.stream && { text: page.stream.text, isTyped: page.stream.isTyped };
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private follow(document: TextDocument): void {
    if (document.uri.scheme !== 'file' || !PAGE.test(document.uri.path)) return;
    this.pages.set(document, {
      text: document.getText(),
      wasDirty: document.isDirty,
      isChanged: false,
      isTyped: false,
    });
  }

  private conclude(document: TextDocument): void {
    const stream = this.pages.get(document)?.stream;
    if (stream) stream.isConcluded = true;
  }

  private tabClosed({ input }: Tab): void {
    const uri = input instanceof TabInputTextDiff ? input.modified.toString() : undefined;
    for (const document of workspace.textDocuments)
      if (document.uri.toString() === uri) this.conclude(document);
  }

  private changed(event: TextDocumentChangeEvent): void {
    const { document, contentChanges } = event;
    const page = this.pages.get(document);
    if (!page) return;
    if (contentChanges.length > 0) {
      // A change that left nothing to save was a revert, or a reload from disk.
      if (page.isChanged && !page.wasDirty) Object.assign(page, { isTyped: false, stream: undefined });
      const former = page.text;
      page.text = document.getText();
      page.isChanged = true;
      this.attribute(page, event, former);
    }
    page.wasDirty = document.isDirty;
  }

  private attribute(page: Page, event: TextDocumentChangeEvent, former: string): void {
    const { stream, text, wasDirty } = page;
    const isUndoOrRedo = event.reason !== undefined;
    if (!isUndoOrRedo && !isAtCursor(event)) {
      // An agent whose edit is rejected puts the first text back.
      const isSame = stream && (wasDirty || text === stream.text || goesOn(stream, event));
      const start = isSame ? stream : { text: former, isTyped: page.isTyped };
      page.stream = { ...start, time: Date.now(), line: lastLineOf(event, former), isConcluded: false };
      return;
    }
    // A stream can pass by the cursor, and a keystroke does not accept what it has removed and nobody has saved.
    const isPassing = stream && !isUndoOrRedo && Date.now() - stream.time < BURST_MS && goesOn(stream, event);
    const path = event.document.uri.path;
    if (isPassing || (stream && wasDirty && damageOf({ path, before: stream.text, after: former }))) return;
    Object.assign(page, { isTyped: true, stream: undefined });
  }
}
