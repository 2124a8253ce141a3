import type { Disposable } from 'vscode';
import type { CheckedProject } from '../state/checkedProject';
import { ReviewTab, type Opening, type Surroundings } from './tab';

/** Each project has a review of its own. */
export class ReviewTabs implements Disposable {
  private readonly tabs = new Map<CheckedProject, ReviewTab>();

  constructor(private readonly around: Surroundings) {}

  show(project: CheckedProject, opening: Opening): Promise<void> {
    const tab = this.tabs.get(project) ?? new ReviewTab(this.around, project, opening);
    this.tabs.set(project, tab);
    return tab.show(opening);
  }

  dispose(): void {
    for (const tab of this.tabs.values()) tab.dispose();
  }
}
