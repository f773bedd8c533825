import { Field } from '../model/field.ts';
import { fieldsAt, textAt } from '../model/field-search.ts';
import type { Address } from '../model/neighbours.ts';
import { valueAt } from '../model/path.ts';
import { groupKindKey, groupOf, kindKey, type Resource } from '../model/resource.ts';
import { annotationField } from './annotations.ts';
import { CERT_MANAGER_GROUP, ISSUER_KINDS } from './ecosystems/cert-manager/kinds.ts';
import { CONFIGURATION, REVISION, SERVICE } from './ecosystems/knative/kinds.ts';
import type { IntOrString } from './int-or-string.ts';
import { builtinKind } from './kinds.ts';
import { podTemplateOf } from './pod-templates.ts';
import type { ReferenceRole } from './references-table.ts';
import {
  CLUSTER_SCOPED,
  FOR_CONTROLLERS,
  IN_CONTAINER,
  IN_KIND,
  IN_POD_SPEC,
  IN_VOLUME,
  type Naming,
  SECRET_SOURCES,
  TLS_HOLDERS,
} from './references-table.ts';

export { ownsItsProducts, type Product, productsOf } from './references-products.ts';

export interface Reference {
  /** The name, where it is written. */
  readonly field: Field<string>;
  readonly address: Address;
  readonly role: ReferenceRole;
  /** The object works without what it names. */
  readonly isOptional: boolean;
  /** The keys that it wants of a ConfigMap or a Secret. */
  readonly keys: readonly Field<string>[];
  /** The port that it wants of a Service, by number or by name. */
  readonly port?: Field<IntOrString>;
  /** The namespace, where the reference has its own. */
  readonly namespace?: Field<string>;
}

const KNATIVE_POD_SPECS: ReadonlyMap<string, string> = new Map([
  [SERVICE, 'spec.template.spec'],
  [CONFIGURATION, 'spec.template.spec'],
  [REVISION, 'spec'],
]);

const CONTAINERS = ['initContainers.*', 'containers.*', 'ephemeralContainers.*'];

/** Subjects of a binding that are no objects. */
const PEOPLE: ReadonlySet<string> = new Set(['User', 'Group']);

/** Every object that this one names. */
export function referencesOf(decoded: Field<unknown>): Reference[] {
  const { id, written } = decoded.resource;
  // Without a schema, only the metadata of a custom resource is decoded.
  const object = decoded.isSet && builtinKind(id) ? decoded : decoded.with(written);
  const references: Reference[] = [];
  const search = (start: Field<unknown>, namings: readonly Naming[]): void => {
    for (const naming of namings) {
      for (const holder of fieldsAt(start, naming.at)) {
        const reference = referenceIn(holder, naming);
        if (reference) references.push(reference);
      }
    }
  };
  search(object, IN_KIND.get(groupKindKey(id)) ?? []);
  const spec = podSpecOf(object);
  if (!spec) return references;
  search(spec, IN_POD_SPEC);
  for (const volume of fieldsAt(spec, 'volumes.*')) search(volume, IN_VOLUME);
  for (const path of CONTAINERS) for (const container of fieldsAt(spec, path)) search(container, IN_CONTAINER);
  return references;
}

/** The objects that an object has a controller read. */
export function controllerInputsOf(object: Field<unknown>): Reference[] {
  return [...writtenIn(object, FOR_CONTROLLERS), ...secretSourcesOf(object)];
}

/** The issuers and secret stores that an object uses. */
export function secretSourcesOf(object: Field<unknown>): Reference[] {
  const { id, written } = object.resource;
  const tls = TLS_HOLDERS.get(groupKindKey(id));
  if (!tls) return writtenIn(object, SECRET_SOURCES).filter((reference) => !isOverridden(reference));
  return fieldsAt(object.with(written), tls).length > 0 ? annotatedIssuersOf(object.resource) : [];
}

function writtenIn(object: Field<unknown>, table: ReadonlyMap<string, readonly Naming[]>): Reference[] {
  const { id, written } = object.resource;
  return (table.get(groupKindKey(id)) ?? []).flatMap((naming) =>
    fieldsAt(object.with(written), naming.at).flatMap((holder) => referenceIn(holder, naming) ?? []),
  );
}

/** An ExternalSecret does not read its store if each item has a source of its own. */
function isOverridden({ field: { resource, path } }: Reference): boolean {
  if (path.at(-2) !== 'secretStoreRef') return false;
  const spec = new Field(resource, valueAt(resource.written, path.slice(0, -2)));
  const items = [...fieldsAt(spec, 'data.*'), ...fieldsAt(spec, 'dataFrom.*')];
  return items.length > 0 && items.every((item) => fieldsAt(item, 'sourceRef').length > 0);
}

function annotatedIssuersOf(resource: Resource): Reference[] {
  const annotation = (name: string): Field<string> => annotationField(resource, `${CERT_MANAGER_GROUP}/${name}`);
  const [local, shared] = ISSUER_KINDS;
  const wide = annotation('cluster-issuer');
  const field = wide.isSet ? wide : annotation('issuer');
  if (!field.value) return [];
  const kind = annotation('issuer-kind').value || (wide.isSet ? shared : local);
  const group = annotation('issuer-group').value || CERT_MANAGER_GROUP;
  const address = { group, kind, namespace: CLUSTER_SCOPED.has(kind) ? '' : resource.id.namespace, name: field.value };
  return [{ field, address, role: 'issuer', isOptional: false, keys: [] }];
}

function podSpecOf(object: Field<unknown>): Field<unknown> | undefined {
  const path = KNATIVE_POD_SPECS.get(kindKey(object.resource.id));
  return path ? fieldsAt(object, path)[0] : podTemplateOf(object)?.at('spec');
}

function referenceIn(holder: Field<unknown>, naming: Naming): Reference | undefined {
  const field = textAt(holder, naming.name);
  if (!field?.value) return undefined;
  const { group, kind } = kindIn(holder, naming);
  if (!kind || PEOPLE.has(kind)) return undefined;
  const written = naming.namespaceAt ? textAt(holder, naming.namespaceAt) : undefined;
  const namespace = CLUSTER_SCOPED.has(kind) ? '' : written?.value || holder.resource.id.namespace;
  const port = naming.portAt?.flatMap((path) => fieldsAt(holder, path).flatMap(asPort))[0];
  return {
    field: asWritten(field, holder),
    address: { group, kind, namespace, name: field.value },
    role: naming.role,
    isOptional: naming.isOptional ?? fieldsAt(holder, 'optional')[0]?.value === true,
    keys: naming.keysAt ? fieldsAt(holder, naming.keysAt).flatMap((key) => textAt(key, '') ?? []) : [],
    ...(port && { port }),
    ...(written?.value && { namespace: written }),
  };
}

function kindIn(
  holder: Field<unknown>,
  { kind, kindAt, groupAt, coreGroups }: Naming,
): Pick<Address, 'group' | 'kind'> {
  const group = groupAt ? textAt(holder, groupAt)?.value : undefined;
  const named = !group ? groupOf(kind) : groupAt === 'apiVersion' ? groupOf(group) : group;
  return {
    group: group !== undefined && coreGroups?.includes(group) ? '' : named,
    kind: (kindAt && textAt(holder, kindAt)?.value) || kind.slice(kind.indexOf('/') + 1),
  };
}

function asPort(field: Field<unknown>): Field<IntOrString>[] {
  const { value } = field;
  return value && (typeof value === 'number' || typeof value === 'string') ? [field.with(value)] : [];
}

/** The defaults copy the older `serviceAccount` to `serviceAccountName`. */
function asWritten(field: Field<string>, holder: Field<unknown>): Field<string> {
  if (field.key !== 'serviceAccountName' || field.isWritten) return field;
  return textAt(holder, 'serviceAccount') ?? field;
}
