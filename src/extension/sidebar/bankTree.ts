import { setTimeout as pause } from 'node:timers/promises';
import { commands, Disposable, EventEmitter, TreeItemCheckboxState, window } from 'vscode';
import type { LogOutputChannel, TreeDataProvider, TreeItem } from 'vscode';
import { takingTurns } from '../../core/base/turns';
import type { CheckedProject } from '../state/checkedProject';
import type { Projects } from '../state/projects';
import type { Subject } from '../ui/action';
import { activityBadgeOf } from '../ui/summaries';
import { forLog } from '../ui/wording';
import type { PlacedRow } from './row';
import { changedRows, rowsOf } from './rows';
import { treeItemOf } from './treeItem';

const VIEW = 'memoryBank.files';
/** After a tick the rows stand still for so long, since the next tick is on its way to one of them. */
const STILL_MS = 1500;

/** What a command in a row's menu gets. */
export type Element = Subject & { project: CheckedProject; row: PlacedRow; contextValue?: string };

/**
 * The editor forgets the rows below one that is redrawn, and drops each tick and button press on them until it
 * has asked for them again. So only what has changed is redrawn, and only when the new rows are ready.
 */
export class BankTree implements TreeDataProvider<Element>, Disposable {
  private readonly changed = new EventEmitter<Element[] | undefined>();
  readonly onDidChangeTreeData = this.changed.event;
  readonly view = window.createTreeView(VIEW, { treeDataProvider: this, manageCheckboxStateManually: true });
  private rows: PlacedRow[] = [];
  /** The editor knows a row by its object, so each id keeps one. */
  private elements = new Map<string, Element>();
  /** The editor has flipped these boxes itself, whether or not their ticks were then refused. */
  private readonly flipped = new Set<Element>();
  private ticksUnderWay = 0;
  private readonly inTurn = takingTurns();
  private readonly subscriptions: Disposable;

  constructor(
    private readonly projects: Projects,
    private readonly log: LogOutputChannel,
  ) {
    this.subscriptions = Disposable.from(
      this.view,
      this.changed,
      projects.onDidChange(() => this.update()),
      this.view.onDidChangeVisibility(() =>
        window.withProgress({ location: { viewId: VIEW } }, () => this.update()),
      ),
      this.view.onDidChangeCheckboxState(({ items }) => {
        for (const [element, box] of items) void this.tick(element, box === TreeItemCheckboxState.Checked);
      }),
    );
    void this.update();
  }

  getChildren(parent?: Element): Element[] {
    return (parent?.row.children ?? this.rows).flatMap(({ id }) => this.elements.get(id) ?? []);
  }

  getTreeItem({ project, row }: Element): TreeItem {
    return treeItemOf(project, row);
  }

  drawRows(): Promise<void> {
    return this.inTurn(async () => {
      const rows = await rowsOf(this.projects.state, (error) => this.log.error(forLog(error)));
      if (this.ticksUnderWay === 0) this.show(rows);
    });
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private show(rows: PlacedRow[]): void {
    const former = this.elements;
    this.elements = new Map();
    const keep = (row: PlacedRow): void => {
      const { id, file, bank, agent, contextValue } = row;
      const project = this.projects.all.find(({ root }) => root === row.root);
      const subject = { row, file, bank, agent, contextValue };
      if (project) this.elements.set(id, Object.assign(former.get(id) ?? {}, subject, { project }));
      row.children.forEach(keep);
    };
    rows.forEach(keep);
    const redrawn = changedRows(this.rows, rows)?.flatMap(({ id }) => this.elements.get(id) ?? []);
    const changed = redrawn && [...redrawn, ...this.flipped];
    this.rows = rows;
    this.flipped.clear();
    if (changed?.length !== 0) this.changed.fire(changed);
  }

  private async update(): Promise<void> {
    const { view } = this;
    view.badge = activityBadgeOf(this.projects.state);
    if (view.visible) await this.drawRows();
  }

  private async tick(element: Element, done: boolean): Promise<void> {
    this.flipped.add(element);
    this.ticksUnderWay += 1;
    const target = { project: element.project, task: element.row.task, done };
    await Promise.allSettled([commands.executeCommand('memoryBank.tick', target), pause(STILL_MS)]);
    this.ticksUnderWay -= 1;
    await this.update();
  }
}
