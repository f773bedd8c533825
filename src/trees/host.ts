import type { Permission } from '../fetch/permission.ts';
import type { Snapshot } from './base/snapshot.ts';

/** What a run may use of the process that started it. */
export interface Host {
  /** Absolute. Paths in options and in reports are relative to it. */
  readonly cwd: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  /** Its tree was written from a commit, so `.gitignore` hides nothing there. */
  readonly isCommitted?: boolean;
  /** The user's repository, where its tree is a base's. */
  readonly copyOf?: string;
  /** Whoever wrote the files can edit the workflow too, so they may name any address. */
  readonly isPushed?: boolean;
  /** Set where a change is judged, whose files may not choose what is contacted on a private network. */
  readonly permission?: Permission;
  /** The change's config file, in which a refused address is shown. */
  readonly configFile?: string;
  /** Gives the base where the local repository is not the only source. It may use `scratch` until the run ends. */
  findBase?(scratch: string): Promise<Snapshot>;
  /** Replaces the line of progress, where there is a terminal to show it. Empty text removes it. */
  showProgress?(text: string): void;
  readStdin(): Promise<Uint8Array>;
}
