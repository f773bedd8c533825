import { describeResource, type Resource } from '../../model/resource.ts';

const MOST_SHOWN = 12;

export function describeChain(chain: readonly Resource[]): string {
  const names = chain.map(({ id }) => describeResource(id));
  if (names.length > MOST_SHOWN)
    names.splice(MOST_SHOWN - 2, names.length - MOST_SHOWN + 1, `${names.length - MOST_SHOWN + 1} more`);
  return names.join(' → ');
}
