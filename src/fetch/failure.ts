import { PassingFault } from '../model/usage-error.ts';

/** Why a download gave nothing. */
export interface FetchFailure {
  /** A clause that quotes nothing of the server's answer. */
  readonly cause: string;
  /** The next run may fare better. Having no network at all is not such a failure. */
  readonly isPassing?: boolean;
  /** The host and port that were not contacted, because they are private. */
  readonly refused?: string;
}

/** What git and Go's HTTP client print for a status that is passing, and for a time-out. */
const PASSING_COMPLAINT =
  /(?:returned error:|HTTP(?: code)?|failed, response|status code) (?:408|429|5\d\d)\b|timed out|(?:i\/o|handshake|hit \S+) timeout|Timeout was reached|Operation too slow|early EOF/;

export function isPassingStatus(status: number): boolean {
  return status >= 500 || status === 429 || status === 408;
}

export function statusFailure(status: number): FetchFailure {
  return { cause: `HTTP status ${status}`, ...(isPassingStatus(status) && { isPassing: true }) };
}

/** The words in a program's error that show a passing failure of the network. */
export function passingComplaintIn(stderr: string): string | undefined {
  return PASSING_COMPLAINT.exec(stderr)?.[0];
}

export function passingFault(what: string): PassingFault {
  return new PassingFault(`${what}\nThis is no verdict on the manifests. Run the job again.`);
}
