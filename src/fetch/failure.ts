/** Why a download gave nothing. */
export interface FetchFailure {
  /** A clause that quotes nothing of the server's answer. */
  readonly cause: string;
  /** The next run may fare better. Having no network at all is not such a failure. */
  readonly isPassing?: boolean;
  /** The host and port that were not contacted, because they are private. */
  readonly refused?: string;
}

export function isPassingStatus(status: number): boolean {
  return status >= 500 || status === 429 || status === 408;
}

export function statusFailure(status: number): FetchFailure {
  return { cause: `HTTP status ${status}`, ...(isPassingStatus(status) && { isPassing: true }) };
}
