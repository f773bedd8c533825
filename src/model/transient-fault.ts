import { TransientError } from './usage-error.ts';

/** What git and Go's HTTP client print for a status that is transient, and for a time-out. */
const TRANSIENT_COMPLAINT =
  /(?:returned error:|HTTP(?: code)?|failed, response|status code) (?:408|429|5\d\d)\b|timed out|(?:i\/o|handshake|hit \S+) timeout|Timeout was reached|Operation too slow|early EOF/;

/** The system's words as git and Go print them, and git's own. A line from a git server is about that server's disk. */
const NO_ROOM =
  /^(?!remote:).*(?:: (?:no space left on device|disk quota exceeded|file too large)|Out of diskspace|failed to write new configuration file)/im;

/** A program that failed for a full disk has said nothing about its input. */
export function fullDiskFault(program: string, stderr: string): TransientError | undefined {
  return NO_ROOM.test(stderr) ? transientFault(`${program} found no room in the temporary directory`) : undefined;
}

/** The words in a program's error that show a transient failure of the network. */
export function transientComplaintIn(stderr: string): string | undefined {
  return TRANSIENT_COMPLAINT.exec(stderr)?.[0];
}

export function transientFault(what: string): TransientError {
  return new TransientError(`${what}\nThis is no verdict on the manifests. Run the job again.`);
}
