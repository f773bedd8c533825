const FIRST_WAIT_MS = 10_000;

/**
 * Progress for a log, which cannot rewrite a line. A short run writes nothing, and each wait is twice the last, so that
 * even an hour takes only nine lines. Empty text means that the work has ended.
 */
export function occasionally(write: (line: string) => void): (text: string) => void {
  const start = Date.now();
  let due = FIRST_WAIT_MS;
  let timer: NodeJS.Timeout | undefined;
  const show = (text: string): void => {
    clearTimeout(timer);
    if (text === '') return;
    const elapsed = Date.now() - start;
    if (elapsed >= due) {
      write(`[${Math.round(elapsed / 1000)} s] ${text}`);
      due = 2 * elapsed;
    }
    // One slow download or render would otherwise look like a hang.
    timer = setTimeout(show, due - elapsed, text).unref();
  };
  return show;
}
