import type { Finding } from '../../../model/finding.ts';

/** A file of the copy that Helm renders. */
export interface ChartFile {
  /** From the chart's root, with `/`. */
  readonly path: string;
  readonly bytes: Buffer;
  /** The nearest file of the user's: itself, the archive that holds it, or the `Chart.yaml` that had it downloaded. */
  readonly origin: string;
  /** Its text is not its origin's, so a line in it is no line of the user's. */
  readonly isPacked?: boolean;
}

/** Why a chart cannot be put together. */
export class ChartFault extends Error {
  readonly finding: Finding;

  constructor(finding: Finding) {
    super(finding.message);
    this.finding = finding;
  }
}

export function helmError(at: Finding['at'], message: string, help: string): Finding {
  return { rule: 'render/helm-error', reason: 'invalid', message, help, at };
}

const LARGEST_MIB = 100;
const MOST_ENTRIES = 20_000;

/** Links, archives and dependencies can each multiply a small input. */
export class Allowance {
  private readonly chartFile: string;
  private bytes = LARGEST_MIB * 2 ** 20;
  private entries = MOST_ENTRIES;

  constructor(chartFile: string) {
    this.chartFile = chartFile;
  }

  get bytesLeft(): number {
    return this.bytes;
  }

  spend(bytes: number): void {
    this.bytes -= bytes;
    if (this.bytes >= 0 && --this.entries >= 0) return;
    const message = `with its dependencies, this chart has more than ${LARGEST_MIB} MiB or ${MOST_ENTRIES} files`;
    throw new ChartFault(helmError({ file: this.chartFile }, message, 'List what Helm does not need in .helmignore.'));
  }
}
