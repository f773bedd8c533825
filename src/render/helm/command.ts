import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { builtinKinds } from '../../kube/kinds.ts';
import { existsIn } from '../../kube/versions.ts';
import { stringifyJson } from '../../model/json.ts';
import { kindKey } from '../../model/resource.ts';
import { transientFault } from '../../model/transient-fault.ts';
import { compareText, quote } from '../../model/wording.ts';
import type { HelmUnit } from '../../read/unit.ts';
import { isFullDisk } from '../../trees/scratch.ts';
import type { ProgramResult } from '../programs.ts';
import type { ChartContext } from './chart.ts';
import { ChartFault, type ChartFile, type ChartTree, helmError } from './chart.ts';
import { namesForHelm } from './release-name.ts';

const CHART = 'chart';
export const SET_FILE = 'set.json';
const HEADING = /^---\r?\n# Source: (.*)\r?\n/gm;

/** What Helm is given for a unit. */
export interface HelmInput {
  readonly unit: HelmUnit;
  readonly tree: ChartTree;
  /** The unit's values files. */
  readonly values: readonly ChartFile[];
}

/** What one template printed. */
export interface TemplateText {
  /** What Helm calls the file. */
  readonly name: string;
  readonly file: ChartFile;
  readonly text: string;
}

/** The files that Helm is given, by their paths in the scratch directory. */
export function filesForHelm({ unit, tree, values }: HelmInput): ChartFile[] {
  const set = { path: SET_FILE, origin: unit.file, bytes: Buffer.from(stringifyJson(unit.set ?? {})) };
  return [...tree.files.map((file) => ({ ...file, path: `${CHART}/${file.path}` })), ...values, set];
}

/** Writes the files into the scratch directory, and runs Helm there. */
export async function runHelmOn(
  files: readonly ChartFile[],
  args: readonly string[],
  context: ChartContext,
): Promise<ProgramResult> {
  const directories = new Set<string>();
  for (const { path, bytes, origin } of files) {
    // A chart has hundreds of small files, for which the thread pool costs more than the writing.
    try {
      const file = join(context.scratch, path);
      if (!directories.has(dirname(file))) mkdirSync(dirname(file), { recursive: true });
      directories.add(dirname(file));
      writeFileSync(file, bytes);
    } catch (thrown) {
      const error = thrown as NodeJS.ErrnoException;
      if (isFullDisk(error)) throw error;
      const message = `${quote(path.replace(`${CHART}/`, ''))} could not be written into a copy of the chart (${error.code})`;
      throw new ChartFault(helmError({ file: origin }, message, 'Check its name.'));
    }
  }
  return runHelm(args, context.scratch, context);
}

export function templateArguments({ unit, values }: HelmInput, minor: number): string[] {
  const { release, namespace } = namesForHelm(unit);
  return [
    'template',
    `./${CHART}`,
    // With this flag no name of the user's stands where Helm could take it for a flag. It is a template, hence the quotes.
    `--name-template={{ ${JSON.stringify(release)} }}`,
    `--namespace=${namespace}`,
    ...(unit.skipsCrds ? [] : ['--include-crds']),
    ...(unit.skipsTests ? ['--skip-tests'] : []),
    ...(unit.isUpgrade ? ['--is-upgrade'] : []),
    `--kube-version=${unit.kubeVersion ?? `v1.${minor}.0`}`,
    `--api-versions=${[...servedIn(minor), ...(unit.apiVersions ?? [])].join(',')}`,
    ...[...values.map(({ path }) => path), SET_FILE].map((path) => `--values=${path}`),
  ];
}

/** Offline, Helm knows no `policy/v1/PodDisruptionBudget`, and a chart that asks would fall back on a removed API. */
export function servedIn(minor: number): Set<string> {
  const served = builtinKinds().filter((kind) => existsIn(kind, minor) && !kind.needsFlags);
  return new Set(served.flatMap((kind) => [kind.apiVersion, kindKey(kind)]));
}

export function writeInto(directory: string, path: string, content: Buffer | string): void {
  mkdirSync(dirname(join(directory, path)), { recursive: true });
  writeFileSync(join(directory, path), content);
}

/** Helm finds no plugin, repository or cluster in its empty home. `getHostByName` is off unless a flag asks for it. */
export async function runHelm(
  args: readonly string[],
  cwd: string,
  { helm, programs, scratch }: Pick<ChartContext, 'helm' | 'programs' | 'scratch'>,
): Promise<ProgramResult> {
  const env = { HELM_PLUGINS: join(scratch, 'no-plugins'), KUBECONFIG: join(scratch, 'no-cluster') };
  const ran = await programs.run(helm, args, { cwd, home: scratch, env });
  // Helm catches SIGINT and SIGTERM, and says so ahead of any output.
  if (ran.status !== 'stopped' && /^Release .* has been cancelled\.\n/.test(ran.stdout))
    throw transientFault('helm was ended from outside, by a signal');
  return ran;
}

/** Helm's error, without the warnings before it and the advice after it. */
export function helmErrorIn(stderr: string): string {
  const start = stderr.search(/^Error: /m);
  return (start === -1 ? stderr : stderr.slice(start + 'Error: '.length)).replace(/^Use --debug flag.*/m, '').trim();
}

/** Cuts Helm's output at its headings. One that names no file of the chart is part of a CRD file's own text. */
export function splitOutput(output: string, tree: ChartTree): TemplateText[] {
  const headings = [...output.matchAll(HEADING)].flatMap(({ 0: heading, 1: name = '', index }) => {
    const file = tree.printedAs(name.replaceAll('\\', '/'));
    return file ? { name, file, index, end: index + heading.length } : [];
  });
  const pieces = headings.map(({ name, file, end }, at) => ({
    name,
    file,
    text: output.slice(end, headings[at + 1]?.index),
  }));
  // Helm goes through subcharts in no fixed order, and sorts only what their templates give.
  const crds = pieces.filter(isFromCrds).sort((left, right) => compareText(left.name, right.name));
  return [...crds, ...pieces.filter((piece) => !isFromCrds(piece))];
}

export function isFromCrds({ file }: TemplateText): boolean {
  return /^(?:charts\/[^/]+\/)*crds\//.test(file.path);
}
