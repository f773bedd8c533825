import type { Gap } from '../../cel/index.ts';
import { lenderOfLabels } from '../../kube/defaults/lent-labels.ts';
import { builtinKind } from '../../kube/kinds.ts';
import { isStandInNamespace } from '../../kube/landing.ts';
import { NAMESPACE_NAME_LABEL } from '../../kube/object-meta.ts';
import { remembered } from '../../model/collections.ts';
import type { Field } from '../../model/field.ts';
import { isJsonObject, type Json, type JsonObject, ownValue } from '../../model/json.ts';
import { formatPath, type Path, valueAt } from '../../model/path.ts';
import { kindKey, type Resource } from '../../model/resource.ts';
import type { Target } from '../../model/target.ts';
import { builtinSchema } from '../../schema/builtin-schemas.ts';
import { serialised } from './serialised.ts';

/** An object as an expression sees it, and the parts of it that are not known here. */
export interface View {
  readonly json: JsonObject;
  readonly gaps: readonly Gap[];
}

export const NO_NAMESPACE = 'it depends on the namespace, which is chosen at deployment';

export function hasStandInNamespace({ id }: Resource, target: Target): boolean {
  return isStandInNamespace(id.namespace, target);
}

const SET_BY_SERVER = ['uid', 'creationTimestamp', 'managedFields', 'resourceVersion', 'generation'];

/** Fields of `spec` that the server or one of its standard plugins fills in before policies run. */
const FILLED_IN: Readonly<Record<string, readonly string[]>> = {
  'v1/Service': ['clusterIP', 'clusterIPs', 'ipFamilies', 'ipFamilyPolicy'],
  'v1/Pod': ['serviceAccountName', 'serviceAccount', 'priority', 'preemptionPolicy', 'tolerations'],
  'v1/PersistentVolumeClaim': ['storageClassName'],
  'batch/v1/Job': ['selector'],
  'networking.k8s.io/v1/Ingress': ['ingressClassName'],
};

/** The base and the change share an object that is alike in both, and a CRD is large. */
const bodies = new WeakMap<Field<unknown>, JsonObject>();

/** `namespace` is undefined for a cluster-scoped object, and empty where it is not known. */
export function viewOf(object: Field<unknown>, namespace: string | undefined): View {
  const { resource } = object;
  const { metadata, ...body } = remembered(bodies, object, bodyOf);
  const { namespace: _written, ...meta } = isJsonObject(metadata) ? metadata : {};
  const labels = lenderOfLabels(object)?.value?.metadata?.labels;
  const json = {
    ...body,
    metadata: {
      ...meta,
      ...(labels && { labels }),
      uid: '',
      name: resource.id.name,
      ...(namespace !== undefined && { namespace }),
    },
  };
  const gaps = [
    ...gapsOfUnknowns(resource),
    ...(namespace === '' ? [valueGap(['metadata', 'namespace'], NO_NAMESPACE)] : []),
    ...pathsSetByServer(resource, body).map((path) =>
      valueGap(path, `it reads ${formatPath(path)}, which the cluster sets`),
    ),
  ];
  return { json: kindKey(resource.id) === 'v1/Namespace' ? asNamespace(json, resource.id.name) : json, gaps };
}

/** All that is known of a Namespace that is not here. */
export function viewOfAbsentNamespace(name: string): View {
  const reason = name ? missingNamespace(name) : NO_NAMESPACE;
  const metadata: JsonObject = name ? { name, labels: { [NAMESPACE_NAME_LABEL]: name } } : {};
  const open = [[], ['metadata'], ['metadata', 'labels']];
  return { json: { metadata }, gaps: open.map((path) => ({ path, extent: 'members', reason })) };
}

export function missingNamespace(name: string): string {
  return `it depends on the Namespace ${name}, which is not here`;
}

export function valueGap(path: Path, reason: string): Gap {
  return { path, extent: 'value', reason };
}

/** Of a kind with no schema, only the metadata was decoded. */
function bodyOf({ resource, value }: Field<unknown>): JsonObject {
  const decoded = isJsonObject(value) ? value : resource.written;
  const entry = builtinKind(resource.id);
  if (entry) return serialised(decoded, builtinSchema(entry.type));
  const meta = isJsonObject(decoded.metadata) ? decoded.metadata : {};
  return { ...resource.written, ...decoded, metadata: serialised(meta, builtinSchema('meta-v1.ObjectMeta')) };
}

function asNamespace(json: JsonObject, name: string): JsonObject {
  const mapAt = (...path: string[]): JsonObject => {
    const found = valueAt(json, path);
    return isJsonObject(found) ? found : {};
  };
  const labels = { ...mapAt('metadata', 'labels'), [NAMESPACE_NAME_LABEL]: name };
  return { ...json, metadata: { ...mapAt('metadata'), labels } };
}

function pathsSetByServer({ id }: Resource, body: JsonObject): Path[] {
  const inSpec = (...path: Path): Json | undefined => valueAt(body, ['spec', ...path]);
  const filled: Path[] = (ownValue(FILLED_IN, kindKey(id)) ?? []).map((key) => [key]);
  if (kindKey(id) === 'v1/Service' && ['NodePort', 'LoadBalancer'].includes(String(inSpec('type')))) {
    for (const index of Object.keys(inSpec('ports') ?? [])) filled.push(['ports', Number(index), 'nodePort']);
    if (inSpec('externalTrafficPolicy') === 'Local') filled.push(['healthCheckNodePort']);
  }
  if (kindKey(id) === 'v1/Namespace') filled.push(['finalizers']);
  return [
    ...[...SET_BY_SERVER, ...(id.name ? [] : ['name'])].map((key) => ['metadata', key]),
    ...(builtinKind(id) && !body.status ? [] : [['status']]),
    ...filled.filter((path) => inSpec(...path) === undefined).map((path) => ['spec', ...path]),
  ];
}

function gapsOfUnknowns({ id, unknowns = [], random = [] }: Resource): Gap[] {
  const stored = (path: Path): Path =>
    id.kind === 'Secret' && path[0] === 'stringData' ? ['data', ...path.slice(1)] : path;
  return [
    ...unknowns.map(({ type, path, isKey }): Gap => {
      const reason = `it reads ${type === 'placeholder' ? 'a placeholder' : 'an encrypted value'}`;
      return isKey ? { path: stored(path).slice(0, -1), extent: 'members', reason } : valueGap(stored(path), reason);
    }),
    ...random.map((path) => valueGap(stored(path), 'it reads a value that the chart makes at random')),
  ];
}
