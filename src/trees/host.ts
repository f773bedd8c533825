import type { Snapshot } from './base/snapshot.ts';

/** What a run may use of the process that started it. */
export interface Host {
  /** Absolute. Paths in options and in reports are relative to it. */
  readonly cwd: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  /** Whoever wrote the files can edit the workflow too, so they may name any address. */
  readonly isPushed?: boolean;
  /** Gives the base where the local repository is not the only source. It may use `scratch` until the run ends. */
  findBase?(scratch: string): Promise<Snapshot>;
  /** Tells what the run is doing now, where someone is watching. Empty text means that it has ended. */
  showProgress?(text: string): void;
  readStdin(): Promise<Uint8Array>;
}
