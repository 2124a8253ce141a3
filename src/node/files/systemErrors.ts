/** `ENOENT` and the like; undefined for an error that did not come from the system. */
export function codeOf(error: unknown): string | undefined {
  const failure = error as NodeJS.ErrnoException | undefined;
  return failure?.syscall === undefined ? undefined : failure.code;
}

/** Undefined when the system refuses. Any other error is a fault of ours and is thrown on. */
export function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (codeOf(error) === undefined) throw error;
    return undefined;
  }
}
