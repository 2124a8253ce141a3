const QUIET_MS = 1000;

/** On a terminal, says what is going on once it has taken a second, and takes that back afterwards. */
export async function withProgress<T>(doing: string, work: () => Promise<T>): Promise<T> {
  const started = Date.now();
  let isShown = false;
  const timer = setInterval(() => {
    if (!process.stderr.isTTY || process.env.TERM === 'dumb') return;
    isShown = true;
    process.stderr.write(`\r${doing}… ${Math.round((Date.now() - started) / 1000)} s`);
  }, QUIET_MS);
  try {
    return await work();
  } finally {
    clearInterval(timer);
    if (isShown) process.stderr.write('\r\x1b[K');
  }
}
