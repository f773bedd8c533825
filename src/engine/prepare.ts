import { loadRegexEngine } from '../kube/regex.ts';
import type { Resource } from '../model/resource.ts';

/** Checking is synchronous, so the heavy libraries that these objects need are loaded first, and no others. */
export async function prepareFor(resources: Iterable<Resource>): Promise<void> {
  const kinds = new Set(Array.from(resources, ({ id }) => id.kind));
  if (kinds.has('CustomResourceDefinition')) await loadRegexEngine();
}
