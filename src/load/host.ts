/** What a run may use of the process that started it. */
export interface Host {
  /** Absolute. Paths in options and in reports are relative to it. */
  readonly cwd: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  readStdin(): Promise<Uint8Array>;
}
