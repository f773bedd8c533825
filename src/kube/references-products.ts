import type { Field } from '../model/field.ts';
import { fieldsAt, keysAt, textAt } from '../model/field-search.ts';
import type { Address } from '../model/neighbours.ts';
import { groupKindKey } from '../model/resource.ts';
import { DEFAULT_POLICIES } from './ecosystems/external-secrets/kinds.ts';

/** A Secret that a controller makes from an object. */
export interface Product {
  /** Where its name is written. */
  readonly field: Field<string>;
  readonly address: Address;
  /** Absent unless the object tells all of them. */
  readonly keys?: readonly string[];
}

const PRODUCERS: ReadonlyMap<string, (object: Field<unknown>) => Product[]> = new Map([
  ['external-secrets.io/ExternalSecret', ofExternalSecret],
  ['bitnami.com/SealedSecret', ofSealedSecret],
  ['cert-manager.io/Certificate', ofCertificate],
  ['secrets-store.csi.x-k8s.io/SecretProviderClass', ofProviderClass],
  ['networking.k8s.io/Ingress', ofIngress],
]);

export function productsOf(object: Field<unknown>): Product[] {
  const { id, written } = object.resource;
  return PRODUCERS.get(groupKindKey(id))?.(object.with(written)) ?? [];
}

/** Whether the Secrets that an object makes are deleted with it. cert-manager leaves its own, by default. */
export function ownsItsProducts(object: Field<unknown>): boolean {
  const { id, written } = object.resource;
  const policy = textAt(object.with(written), 'spec.target.creationPolicy')?.value ?? DEFAULT_POLICIES.creationPolicy;
  const isDisowned = keysAt(object.with(written), 'metadata.annotations').some((key) =>
    /skip-set-owner|\/patch$/.test(key),
  );
  return id.kind === 'ExternalSecret' ? policy === 'Owner' : id.kind === 'SealedSecret' && !isDisowned;
}

function secret(field: Field<string> | undefined, keys?: readonly string[]): Product[] {
  if (!field?.value) return [];
  const address = { group: '', kind: 'Secret', namespace: field.resource.id.namespace, name: field.value };
  return [{ field, address, ...(keys && { keys }) }];
}

function ofExternalSecret(object: Field<unknown>): Product[] {
  const text = (path: string): string | undefined => textAt(object, `spec.target.${path}`)?.value;
  const name = textAt(object, text('name') ? 'spec.target.name' : 'metadata.name');
  const isShared = ['Merge', 'CreateOrMerge', 'None', 'Orphan'].includes(text('creationPolicy') ?? '');
  if (isShared || has(object, 'spec.target.template.templateFrom.*')) return secret(name);
  const templated = keysAt(object, 'spec.target.template.data');
  if (templated.length > 0 && text('template.mergePolicy') !== 'Merge') return secret(name, templated);
  if (has(object, 'spec.dataFrom.*')) return secret(name);
  return secret(name, [...templated, ...textsAt(object, 'spec.data.*.secretKey')]);
}

function ofSealedSecret(object: Field<unknown>): Product[] {
  const isPatch = keysAt(object, 'metadata.annotations').includes('sealedsecrets.bitnami.com/patch');
  const keys = [...keysAt(object, 'spec.encryptedData'), ...keysAt(object, 'spec.template.data')];
  return secret(textAt(object, 'metadata.name'), isPatch || has(object, 'spec.data') ? undefined : keys);
}

function ofCertificate(object: Field<unknown>): Product[] {
  const hasMore = has(object, 'spec.keystores') || has(object, 'spec.additionalOutputFormats.*');
  return secret(textAt(object, 'spec.secretName'), hasMore ? undefined : ['tls.crt', 'tls.key', 'ca.crt']);
}

function ofProviderClass(object: Field<unknown>): Product[] {
  return fieldsAt(object, 'spec.secretObjects.*').flatMap((one) =>
    secret(textAt(one, 'secretName'), textsAt(one, 'data.*.key')),
  );
}

/** cert-manager issues the certificates of an Ingress that asks for it. */
function ofIngress(object: Field<unknown>): Product[] {
  const asks = (key: string): boolean => key.startsWith('cert-manager.io/') || key === 'kubernetes.io/tls-acme';
  if (!keysAt(object, 'metadata.annotations').some(asks)) return [];
  return fieldsAt(object, 'spec.tls.*').flatMap((tls) => secret(textAt(tls, 'secretName')));
}

function has(start: Field<unknown>, path: string): boolean {
  return fieldsAt(start, path).length > 0;
}

function textsAt(start: Field<unknown>, path: string): string[] {
  return fieldsAt(start, path).flatMap(({ value }) => (typeof value === 'string' ? [value] : []));
}
