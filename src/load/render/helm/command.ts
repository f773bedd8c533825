import { builtinKinds } from '../../../kube/kinds.ts';
import { existsIn } from '../../../kube/versions.ts';
import { stringifyJson } from '../../../model/json.ts';
import { kindKey } from '../../../model/resource.ts';
import { quote } from '../../../model/wording.ts';
import { isFullDisk } from '../../scratch.ts';
import { ChartFault, helmError } from './chart-file.ts';
import type { Assembly } from './directory.ts';
import type { Scene } from './errors/scene.ts';
import { writeInto } from './program.ts';

const CHART = 'chart';
const SET = 'set.json';

/** Writes the copy into the scratch directory, and gives the arguments that render it there. */
export async function prepareCommand({ unit, tree, values }: Scene, { scratch, minor }: Assembly): Promise<string[]> {
  for (const { path, bytes, origin } of tree.files) {
    await writeInto(scratch, `${CHART}/${path}`, bytes).catch((error: NodeJS.ErrnoException) => {
      if (isFullDisk(error)) throw error;
      const message = `${quote(path)} could not be written into a copy of the chart (${error.code})`;
      throw new ChartFault(helmError({ file: origin }, message, 'Check its name.'));
    });
  }
  for (const { path, bytes } of values) await writeInto(scratch, path, bytes);
  await writeInto(scratch, SET, stringifyJson(unit.set ?? {}));
  return [
    'template',
    `./${CHART}`,
    // With this flag no name of the user's stands where Helm could take it for a flag. It is a template, hence the quotes.
    `--name-template={{ ${JSON.stringify(unit.release ?? 'release-name')} }}`,
    `--namespace=${unit.namespace ?? 'default'}`,
    '--include-crds',
    `--kube-version=v1.${minor}.0`,
    `--api-versions=${[...servedIn(minor), ...(unit.apiVersions ?? [])].join(',')}`,
    ...[...values.map(({ path }) => path), SET].map((path) => `--values=${path}`),
  ];
}

/** Offline, Helm knows no `policy/v1/PodDisruptionBudget`, and a chart that asks would fall back on a removed API. */
function servedIn(minor: number): Set<string> {
  const served = builtinKinds().filter((kind) => existsIn(kind, minor) && !kind.needsFlags);
  return new Set(served.flatMap((kind) => [kind.apiVersion, kindKey(kind)]));
}
