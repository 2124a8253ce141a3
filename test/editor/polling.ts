import { setTimeout as pause } from 'node:timers/promises';

const PATIENCE_MS = 45_000;

/** Repeats assertions until they hold, and fails with the last complaint. They only look: no gesture belongs here. */
export async function eventually<T>(attempt: () => T | Promise<T>): Promise<T> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await pause(25);
    }
  }
}
