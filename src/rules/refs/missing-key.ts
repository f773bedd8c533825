import type { ClusterRule } from '../../kube/cluster-objects.ts';
import { remembered } from '../../model/collections.ts';
import type { Field } from '../../model/field.ts';
import { keysAt } from '../../model/field-search.ts';
import { mayHoldPlaceholder } from '../../model/placeholder.ts';
import { isSecretKey } from '../../model/secrets.ts';
import { quote } from '../../model/wording.ts';
import { shown } from '../checks/describe.ts';
import { SlipIndex } from '../checks/slips.ts';
import { isTendedByController } from './annotations.ts';
import { ClusterLinks } from './cluster-links.ts';
import { type Definition, placeOf } from './links.ts';

const KEY_MAPS = ['data', 'stringData', 'binaryData'];

export const missingKey: ClusterRule = {
  id: 'refs/missing-key',
  severity: 'warning',
  summary: 'A key that the ConfigMap or Secret in this cluster does not have.',
  details: `The Pod is accepted, and its containers never start. The keys of a Secret are also read from the ExternalSecret, SealedSecret,
Certificate or SecretProviderClass that produces it, where that tells them all.

An object with no keys at all, or with the annotation of a controller that adds some, is taken to be filled in later. An
\`optional\` key is reported only if it looks like a slip for one that is there.`,
  check(cluster, within): void {
    const contents = new Map<readonly Definition[], KeyedContents>();
    for (const { holder, reference, definitions } of ClusterLinks.of(cluster).resolved(({ keys }) => keys.length > 0)) {
      const [definition] = definitions;
      if (!definition) continue;
      const content = remembered(contents, definitions, () => contentsOf(definitions));
      for (const key of reference.keys) {
        if (!key.value || !content.keys || content.keys.has(key.value)) continue;
        content.slips ??= new SlipIndex([...content.keys].filter((one) => mayShow(one, definitions)));
        const meant = content.slips.meantBy(key.value);
        if (reference.isOptional && !meant) continue;
        const { kind, name } = reference.address;
        within(holder).report.notFound(
          key,
          `${kind} ${quote(name)} has no key ${shown(key)}`,
          meant ? `Did you mean ${quote(meant)}?` : `Add the key to the ${kind}, or name one that it has.`,
          { field: placeOf(definition), message: `the ${kind} is ${definition.product ? 'produced' : 'defined'} here` },
        );
      }
    }
  },
};

interface KeyedContents {
  /** Absent unless all are known. */
  readonly keys?: ReadonlySet<string>;
  slips?: SlipIndex;
}

function contentsOf(definitions: readonly Definition[]): KeyedContents {
  const lists = definitions.map(({ object, product }) => (product ? product.keys : writtenKeys(object)));
  const isKnown = lists.every((keys) => keys?.length && !keys.some(mayHoldPlaceholder));
  return isKnown ? { keys: new Set(lists.flatMap((keys) => keys ?? [])) } : {};
}

function writtenKeys(object: Field<unknown>): string[] | undefined {
  const { written, unknowns = [] } = object.resource;
  const hasUnknownMap = unknowns.some(({ path, isKey }) => isKey || path.length === 1);
  if (!object.isSet || hasUnknownMap || isTendedByController(object)) return undefined;
  return KEY_MAPS.flatMap((map) => keysAt(object.with(written), map));
}

function mayShow(key: string, definitions: readonly Definition[]): boolean {
  return !definitions.some(({ object }) => KEY_MAPS.some((map) => isSecretKey(object.resource, [map, key])));
}
