import { isDeepStrictEqual } from 'node:util';
import { append } from '../model/collections.ts';
import type { ProgramUnit } from '../read/unit.ts';
import type { RenderedUnit } from './output.ts';

interface SharedOutput {
  readonly unit: ProgramUnit;
  readonly output: RenderedUnit;
}

/**
 * The units that a run has rendered and read. The base and the change get the very same objects from a unit that is
 * alike in both, so those are also checked only once.
 */
export class SharedOutputs {
  private readonly byInputs = new Map<string, SharedOutput[]>();
  private serial = 0;

  /** Both trees count together, so that the name of a piece means the same in each. */
  nextSerial(): number {
    return ++this.serial;
  }

  /** `inputs` stands for the unit's files, and for what the run adds to its settings. */
  find(unit: ProgramUnit, inputs: string): RenderedUnit | undefined {
    return this.byInputs.get(inputs)?.find((one) => isDeepStrictEqual(placeless(one.unit), placeless(unit)))?.output;
  }

  add(unit: ProgramUnit, inputs: string, output: RenderedUnit): void {
    if (followsFromInputs(unit, output)) append(this.byInputs, inputs, { unit, output });
  }
}

function followsFromInputs(unit: ProgramUnit, { failure, release }: RenderedUnit): boolean {
  // A failed build is blamed on the very object that asks for it, so each tree finds its own.
  if (unit.type === 'kustomize') return !failure;
  // Whether a failure with guessed values is the chart's own depends on any file that may give it others.
  return !unit.hasGuessedValues || !(failure || release?.variants.some(({ hasFailed }) => hasFailed));
}

/** Where a unit's settings are written has no part in its output. */
function placeless({ inline, remotes: _, settingsFrom, ...rest }: ProgramUnit): object {
  return { ...rest, hasInline: !!inline?.length, isDeployed: settingsFrom !== undefined };
}
