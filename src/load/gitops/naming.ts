import { groupBy } from '../../model/maps.ts';
import { describeResource } from '../../model/resource.ts';
import { count, listOf } from '../../model/wording.ts';
import type { Held } from './objects.ts';
import type { Request } from './survey.ts';

const MOST_NAMED = 2;

/** What may tell apart two deliveries of one directory, in the order that they are tried. */
const LABELS: readonly ((by: Held, request: Request) => string)[] = [
  ({ resource }) => resource.id.name,
  ({ holder }) => holder.directory,
  (_, { namespace, build }) => namespace ?? (build.type === 'plain' ? '' : (build.namespace ?? '')),
  ({ holder, resource }) => `${resource.id.name} in ${holder.directory}`,
];

/** A target keeps its directory's name, unless that directory is deployed in several ways. */
export function namesOf(requests: readonly Request[]): Map<Request, string> {
  const byDirectory = groupBy(requests, ({ directory }) => directory);
  return new Map(
    [...byDirectory].flatMap(([directory, group]) => {
      const labels = LABELS.map((label) => group.map((request) => label(request.by[0], request))).find(
        (all) => !all.includes('') && new Set(all).size === group.length,
      );
      return group.map((request, index) => [
        request,
        group.length === 1 ? directory : `${directory} (${labels?.[index] ?? index + 1})`,
      ]);
    }),
  );
}

export function reasonFor({ by, namespace, build }: Request): string {
  const all = [...new Set(by.map(describeDeployer))];
  const others = all.length > MOST_NAMED ? [count(all.length - MOST_NAMED, 'other')] : [];
  const into = (build.type === 'kustomize' && build.namespace) || namespace;
  return `deployed${into ? ` to namespace ${into}` : ''} by ${listOf([...all.slice(0, MOST_NAMED), ...others], 'and')}`;
}

function describeDeployer({ resource: { id }, file }: Held): string {
  return `${id.kind === 'Application' ? 'Argo CD' : 'Flux'} ${describeResource(id)} in ${file}`;
}
