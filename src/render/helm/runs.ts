import { isRemoteFile } from '../../model/remote.ts';
import { digestOfFile } from '../cache.ts';
import { inputBytes } from '../context.ts';
import type { ProgramResult } from '../programs.ts';
import { type ChartContext, type ChartFile, isEditable } from './chart.ts';
import { filesForHelm, type HelmInput, helmErrorIn, runHelm, runHelmOn, templateArguments } from './command.ts';
import { isRepeatable, withoutRandomCalls } from './randomness.ts';
import { skippedHooksIn } from './release.ts';
import { withVariablesInNames } from './release-name.ts';
import { isSchemaFailure } from './values-schema.ts';

/** How Helm starts an error that a template raised. Helm 4 may start with the template's place. */
const IN_TEMPLATE = /^(?:execution error at \(|template: |\S+\/templates\/\S+:\d+)/;

/** Runs `helm template` for one unit, unless the output is known. */
export class HelmRuns {
  /** The unit's files, before the gate has changed any. */
  private readonly gathered: readonly ChartFile[];
  private readonly context: ChartContext;
  private isCovered: boolean | undefined;

  constructor(gathered: readonly ChartFile[], context: ChartContext) {
    this.gathered = gathered;
    this.context = context;
  }

  /** Most values reach none of a chart's random calls. Proving that lets the output be shared, and saves a second run. */
  async runFirst(input: HelmInput): Promise<{ ran: ProgramResult; isSteady: boolean }> {
    const { isCompared, isForBundle } = this.context;
    const isSteady = isRepeatable(filesForHelm(input));
    const disarmed = !isSteady && (isCompared || isForBundle || this.isCommitted(input)) && withoutRandomCalls(input);
    const trial = disarmed && isRepeatable(filesForHelm(disarmed)) ? await this.run(disarmed) : undefined;
    if (trial && trial.status !== 'failed') return { ran: trial, isSteady: true };
    // Helm holds the values to the schema before it runs any template.
    return { ran: trial && isSchemaFailure(helmErrorIn(trial.stderr)) ? trial : await this.run(input), isSteady };
  }

  run(input: HelmInput, ...flags: string[]): Promise<ProgramResult> {
    return this.runOn(filesForHelm(input), input, flags);
  }

  /** `files` are those of the input, as the gate may have edited them. */
  async runOn(files: readonly ChartFile[], input: HelmInput, flags: readonly string[] = []): Promise<ProgramResult> {
    const { context } = this;
    const { helm: program, scratch, cache, minor } = context;
    const args = [...templateArguments(input, minor), ...flags];
    const start = (): Promise<ProgramResult> => runHelmOn(files, args, context);
    // A chart that makes values up is run anew each time, so that no two releases get the same password.
    if (!isRepeatable(files)) return withVariablesInNames(await start(), input.unit);
    const askVersion = (): Promise<ProgramResult> => runHelm(['version'], scratch, context);
    const contents = files.flatMap(({ path, bytes }) => [path, digestOfFile(bytes)]);
    const inputs = [JSON.stringify(args), ...contents];
    const needsLog = (stderr: string): boolean => skippedHooksIn(stderr).length > 0;
    const isCommitted = this.isCommitted(input);
    const ran = await cache.run({ program, inputs, scratch, isCommitted, needsLog, blamesInputs, start, askVersion });
    return withVariablesInNames(ran, input.unit);
  }

  /** Whether the inputs are committed bytes and public downloads alone. */
  isCommitted(input: HelmInput): boolean {
    const { gathered, context } = this;
    const { tree, committed } = context;
    if (!committed || !input.values.every((file) => gathered.includes(file))) return false;
    // For the members of a subchart's archive, it is the archive that is committed or downloaded.
    const archives = [...new Set(gathered.flatMap(({ archive }) => archive ?? []))];
    const loose = gathered.filter(({ archive }) => archive === undefined);
    this.isCovered ??=
      [...loose.map(({ origin }) => origin), ...archives].every(
        (name) => !isRemoteFile(name) || tree.mounts.isPublic(tree.pathOf(name)),
      ) &&
      committed.covers(input.unit, [
        ...loose.filter(isEditable).map(({ bytes }) => bytes),
        ...archives.flatMap((archive) => (isRemoteFile(archive) ? [] : inputBytes(archive, tree))),
      ]);
    return this.isCovered;
  }
}

function blamesInputs(stderr: string): boolean {
  const error = helmErrorIn(stderr);
  return IN_TEMPLATE.test(error) || isSchemaFailure(error);
}
