import { isWithinBounds, realPathOf, statOf } from '../../files/workspace.ts';
import type { HelmUnit } from '../../unit.ts';
import type { Workshop } from '../job.ts';
import { Allowance, ChartFault, type ChartFile, helmError } from './chart-file.ts';
import { withDependencies } from './dependencies.ts';
import { type Assembly, readFile } from './directory.ts';

export function assemblyFor({ directory, file }: HelmUnit, helm: string, workshop: Workshop): Assembly {
  const { workspace } = workshop;
  const boundary = workspace.boundaryOf(workspace.pathOf(directory));
  return { ...workshop, helm, boundary, allowance: new Allowance(file), findings: [] };
}

/** All that Helm is given for a unit: the chart with its dependencies, and the values files. Throws a `ChartFault`. */
export async function gather(unit: HelmUnit, assembly: Assembly): Promise<{ files: ChartFile[]; values: ChartFile[] }> {
  const values = unit.values.map((file, index) => readValues(file, index, assembly));
  const written = assembly.workspace.pathOf(unit.directory);
  return { files: await withDependencies(realPathOf(written) ?? written, assembly), values };
}

function readValues(file: string, index: number, assembly: Assembly): ChartFile {
  const { workspace, boundary } = assembly;
  const real = realPathOf(workspace.pathOf(file)) ?? workspace.pathOf(file);
  const bounds = [boundary, workspace.boundaryOf(workspace.pathOf('.'))];
  const isInside = bounds.some((bound) => isWithinBounds(real, bound));
  if (isInside && statOf(real)?.isFile()) return readFile(real, `values-${index}.yaml`, assembly);
  const message = `this values file ${isInside ? 'does not exist' : 'is outside the workspace, and was not read'}`;
  throw new ChartFault(helmError({ file }, message, 'Name a file in the repository.'));
}
