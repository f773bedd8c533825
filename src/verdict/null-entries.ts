import { builtinKind } from '../kube/kinds.ts';
import { holdsItsValue } from '../kube/names.ts';
import type { NullDispute } from '../model/deployer.ts';
import { type Finding, isFieldSite } from '../model/finding.ts';
import { holdsNull, isJsonArray, isJsonObject, type Json, objectOrEmpty } from '../model/json.ts';
import { valueAt } from '../model/path.ts';
import type { Resource } from '../model/resource.ts';
import { isError } from '../rules/index.ts';
import { builtinSchema } from '../schema/builtin-schemas.ts';
import type { Schema } from '../schema/schema.ts';
import type { ObjectScope } from './scopes.ts';
import { ruleAndPath } from './trials.ts';

// The server reads a null in a map, such as `limits: {cpu: null}`, as zero or empty. Client-side apply drops the key.

/** Notes which errors go away where the null entries are dropped. */
export function withNullEntriesTried(
  findings: readonly Finding[],
  { resource, recheck }: ObjectScope,
): readonly Finding[] {
  const sent = findings.some(isError) ? withoutNullEntries(resource, 'create') : resource;
  return sent === resource ? findings : compareReadings(findings, recheck(sent)).ifZeroed('zeroedEntry');
}

interface Readings {
  /** The findings of the object as written. Those that the other reading lacks are marked. */
  ifZeroed(dispute: NullDispute): readonly Finding[];
  /** The errors that only the other reading has, on the object as written. */
  ifDropped(dispute: NullDispute, resource: Resource): Finding[];
}

export function compareReadings(zeroed: readonly Finding[], dropped: readonly Finding[]): Readings {
  const [ofZeroed, ofDropped] = [errorsOnlyIn(zeroed, dropped), errorsOnlyIn(dropped, zeroed)];
  // Then every deployer refuses the object, and one reason is enough.
  if (ofZeroed.size > 0 && ofDropped.size > 0) return { ifZeroed: () => zeroed, ifDropped: () => [] };
  return {
    ifZeroed: (nullDispute) => zeroed.map((finding) => (ofZeroed.has(finding) ? { ...finding, nullDispute } : finding)),
    ifDropped: (nullDispute, resource) =>
      [...ofDropped].map(({ rule, reason, message, help, at }) => ({
        rule,
        reason,
        message: `${message}, since a key that is null is dropped`,
        help: `Give the null key a value, such as "". ${help}`,
        at: isFieldSite(at) ? { ...at, resource } : at,
        nullDispute,
      })),
  };
}

function errorsOnlyIn(findings: readonly Finding[], others: readonly Finding[]): Set<Finding> {
  const shared = new Set(others.map(ruleAndPath));
  return new Set(findings.filter((finding) => isError(finding) && !shared.has(ruleAndPath(finding))));
}

/** A built-in object as client-side apply has it stored. It is the same `resource` if nothing is dropped. */
export function withoutNullEntries(resource: Resource, verb: 'create' | 'patch'): Resource {
  const kind = holdsNull(resource.written) && builtinKind(resource.id);
  if (!kind) return resource;
  // kubectl writes these anew to add its own, which makes a null empty.
  const annotations = valueAt(resource.written, ['metadata', 'annotations']);
  let isAltered = false;
  const prune = (value: Json, schema: Schema | undefined): Json => {
    if (schema?.type === 'list' && isJsonArray(value))
      // A patch replaces a list that has no merge key whole, with its nulls.
      return verb === 'patch' && !schema.mergeKey ? value : value.map((item) => prune(item, schema.items));
    if (!isJsonObject(value) || value === annotations || (schema?.type !== 'object' && schema?.type !== 'map'))
      return value;
    const members = Object.entries(value).flatMap(([key, member]) => {
      if (schema.type === 'object') return [[key, prune(member, schema.fields.get(key)?.schema)]];
      // A value that is lost for want of a space stays an error for every deployer, as an unknown field does.
      const isDropped = member === null && !holdsItsValue(key);
      isAltered ||= isDropped;
      return isDropped ? [] : [[key, prune(member, schema.values)]];
    });
    return Object.fromEntries(members);
  };
  const written = objectOrEmpty(prune(resource.written, builtinSchema(kind.type)));
  return isAltered ? { ...resource, written } : resource;
}
