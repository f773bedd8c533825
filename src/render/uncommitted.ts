import type { Uncommitted } from '../model/bundle.ts';
import { isJsonArray, isJsonObject, type Json, scalarText } from '../model/json.ts';
import type { Project } from '../model/project.ts';
import { describeResource, type Resource } from '../model/resource.ts';
import { isSecretObject } from '../model/secrets.ts';
import type { Host } from '../trees/host.ts';
import type { FileTree } from '../trees/tree.ts';
import { readingsOf } from './made-up.ts';
import { holdsValue, Provenance, SHORTEST_PART } from './provenance.ts';

/** Finds the objects that hold a secret which the checked-out commit is not proved to hold. */
export function findUncommitted(
  project: Project,
  configFile: string | undefined,
  tree: FileTree,
  host: Host,
): Uncommitted {
  const provenance = new Provenance(project, configFile, tree, host);
  const objects = project.targets.flatMap((target) => target.resources.map((resource) => ({ resource, target })));
  const reasons = new Map<Resource, string>();
  const secrets = new Map<string, string>();
  for (const { resource, target } of objects) {
    const unproved = provenance.unprovedValues(resource, target);
    const [first] = unproved;
    if (first)
      reasons.set(resource, `${isSecretObject(resource.written) ? 'It is' : 'It holds'} a Secret ${first.why}.`);
    for (const value of unproved.flatMap(({ values }) => values))
      secrets.set(value, `a value of ${describeResource(resource.id)}, which the commit does not hold`);
    if (resource.madeUp?.some(({ role }) => role === 'private-key'))
      reasons.set(resource, 'It holds a private key that its chart makes up.');
  }
  const unproved = objects.filter(({ resource, target }) => !provenance.isProved(resource, target));
  // The index shows names, so a user name that is also an object's is no secret.
  const names = objects.map(({ resource: { id } }) => `${id.apiVersion} ${id.kind} ${id.namespace} ${id.name}`).join();
  const hidden = [...secrets].filter(([value]) => value.length >= SHORTEST_PART && !names.includes(value));
  for (const { resource, target } of unproved) {
    if (reasons.has(resource)) continue;
    const sought = [...provenance.decryptedFor(resource, target), ...hidden];
    const texts = sought.length > 0 ? readingsIn(resource.written) : [];
    const leak = sought.find(
      ([value]) => texts.some((text) => holdsValue(text, value)) && !provenance.commitHolds(resource, target, value),
    );
    if (leak) reasons.set(resource, `It holds ${leak[1]}.`);
  }
  return { reasons, unproved: new Set(unproved.map(({ resource }) => resource)) };
}

function readingsIn(value: Json): string[] {
  if (isJsonArray(value)) return value.flatMap(readingsIn);
  if (isJsonObject(value)) return Object.entries(value).flatMap(([key, member]) => [key, ...readingsIn(member)]);
  return readingsOf(scalarText(value));
}
