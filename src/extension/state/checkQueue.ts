/** Events that never pause, as from a build in watch mode, still get a check this often. */
const LONGEST_WAIT_MS = 10_000;

/** Makes one check of a burst of requests. Checks never overlap, so an older result cannot land last. */
export class CheckQueue {
  private timer: NodeJS.Timeout | undefined;
  private waitingSince: number | undefined;
  private running: Promise<void> | undefined;
  private due = false;
  private disposed = false;
  private readonly waitingForNext: (() => void)[] = [];

  /** `check` must not reject. */
  constructor(private readonly check: () => Promise<void>) {}

  request(quietMs: number): void {
    if (this.disposed) return;
    this.waitingSince ??= Date.now();
    const remaining = this.waitingSince + LONGEST_WAIT_MS - Date.now();
    clearTimeout(this.timer);
    this.due = false;
    this.timer = setTimeout(
      () => {
        this.due = true;
        this.startIfDue();
      },
      Math.max(0, Math.min(quietMs, remaining)),
    );
  }

  /** Resolves when every request made so far has been answered. */
  async settled(): Promise<void> {
    if (this.waitingSince === undefined) await this.running;
    else await new Promise<void>((resolve) => this.waitingForNext.push(resolve));
  }

  dispose(): void {
    this.disposed = true;
    this.due = false;
    this.waitingSince = undefined;
    clearTimeout(this.timer);
    for (const resolve of this.waitingForNext.splice(0)) resolve();
  }

  private startIfDue(): void {
    if (!this.due || this.running) return;
    this.due = false;
    this.waitingSince = undefined;
    const answered = this.waitingForNext.splice(0);
    this.running = this.check().finally(() => {
      this.running = undefined;
      for (const resolve of answered) resolve();
      this.startIfDue();
    });
  }
}
