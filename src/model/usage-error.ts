/** The gate cannot run as it was asked to. The message is for the user, who sees no stack trace. */
export class UsageError extends Error {
  override readonly name = 'UsageError';
}

/** Something outside the files failed and may work on the next try, so the run gives no verdict. */
export class TransientError extends UsageError {}

/** Whether the same request may fare better later. */
export function isTransientStatus(status: number): boolean {
  return status >= 500 || status === 429 || status === 408;
}
