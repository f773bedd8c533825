import type { ObjectMeta } from '../../../kube/generated/meta-v1.ts';
import { ANNOTATIONS_BYTE_LIMIT } from '../../../kube/object-meta.ts';
import { overClientSideLimit, sizeOver } from '../../../kube/object-size.ts';
import { remembered } from '../../../model/collections.ts';
import { kindKey, type Resource } from '../../../model/resource.ts';
import { defineRule, type Rule } from '../../../model/rule.ts';
import { metadata } from '../../selectors.ts';
import { type StoredSize, storedSize } from './stored-size.ts';

const REQUEST_BYTE_LIMIT = 3 * 1024 * 1024;
const ETCD_DEFAULT_BYTE_LIMIT = 1.5 * 1024 * 1024;
/** Leaves room for defaults, the status and the server's own fields. */
const NEAR_ETCD_LIMIT = 0.95 * ETCD_DEFAULT_BYTE_LIMIT;
const LIMITED_KINDS: ReadonlySet<string> = new Set(['v1/ConfigMap', 'v1/Secret']);
const SHRINK = 'Split it, or keep the bulk of it in an image or a volume.';

/** Each of these rules asks for it. */
const storedSizes = new WeakMap<Resource, StoredSize>();

export const objectTooLarge: Rule<ObjectMeta> = defineRule({
  id: 'builtin/object-too-large',
  severity: 'error',
  summary: 'An object that etcd cannot store, or that the API server does not read.',
  details: `etcd stores at most 1.5 MiB for an object: protobuf for a built-in kind, and compact JSON for a CRD or a custom
resource, in which each \`<\`, \`>\` and \`&\` takes six bytes. The server also reads at most 3 MiB of JSON in a request, and no flag
changes that. Comments and indentation do not count. If your etcd has a higher \`--max-request-bytes\`, ignore the finding.`,
  upstream: 'apiserver: pkg/server, MaxRequestBodyBytes; etcd: --max-request-bytes',
  on: metadata(),
  check(meta, { report }): void {
    const { id, written, unknowns = [] } = meta.resource;
    // Ciphertext is longer than what the cluster gets.
    if (unknowns.some(({ type }) => type === 'ciphertext')) return;
    const request = sizeOver(REQUEST_BYTE_LIMIT, written);
    const stored = sizeNearLimit(meta.resource)?.object ?? 0;
    if (request !== undefined) {
      const message = `this ${id.kind} takes ${kibibytes(request)}, and the server reads at most ${kibibytes(REQUEST_BYTE_LIMIT)}`;
      report.tooLong(meta, message, SHRINK);
    } else if (stored > ETCD_DEFAULT_BYTE_LIMIT) {
      const message = `this ${id.kind} takes ${kibibytes(stored)} when stored, and etcd accepts at most ${kibibytes(ETCD_DEFAULT_BYTE_LIMIT)}`;
      report.tooLong(meta, message, SHRINK);
    }
  },
});

export const nearStorageLimit: Rule<ObjectMeta> = defineRule({
  id: 'builtin/near-storage-limit',
  severity: 'warning',
  summary: 'An object that leaves etcd little or no room for what the server adds.',
  details: `etcd stores at most 1.5 MiB for an object, with its defaults, its status and its \`managedFields\`. Server-side apply
cannot do without those, and they repeat every key. This rule reports an object that comes within 5% of the limit with them.`,
  upstream: 'etcd: --max-request-bytes',
  on: metadata(),
  check(meta, { report }): void {
    const size = sizeNearLimit(meta.resource);
    if (!size || size.object > ETCD_DEFAULT_BYTE_LIMIT) return;
    const message = `this ${meta.resource.id.kind} takes about ${kibibytes(size.object + size.managedFields)} when stored with its managedFields, and etcd accepts at most ${kibibytes(ETCD_DEFAULT_BYTE_LIMIT)}`;
    report.tooLong(meta, message, SHRINK);
  },
});

export const tooLargeToApply: Rule<ObjectMeta> = defineRule({
  id: 'builtin/too-large-to-apply',
  severity: 'warning',
  summary: 'An object too large for client-side `kubectl apply`.',
  details: `Client-side apply keeps a copy of the object in an annotation, and annotations may take 256 KiB in all. Large CRDs and
ConfigMaps of dashboards pass that. Server-side apply, \`kubectl create\`, Helm and Flux keep no such copy. It is an error under
\`deployer: kubectl\` and under Argo CD without \`ServerSideApply\` or \`Replace\`, and a warning where nothing names the deployer.
Five or more such warnings are told as one.`,
  upstream: 'kubectl: pkg/util, CreateApplyAnnotation',
  on: metadata(),
  check(meta, { report }): void {
    const size = overClientSideLimit(meta.resource);
    if (!size || size.own > ANNOTATIONS_BYTE_LIMIT || sizeNearLimit(meta.resource)) return;
    const { total } = size;
    const { id } = meta.resource;
    report.tooLong(
      meta,
      `client-side apply needs ${kibibytes(total)} of annotations for this ${id.kind}, and the limit is ${kibibytes(ANNOTATIONS_BYTE_LIMIT)}`,
      'Apply it with "kubectl apply --server-side", or in Argo CD with ServerSideApply=true. If you already do, say so with the deployer option.',
    );
  },
});

function sizeNearLimit(resource: Resource): StoredSize | undefined {
  // With its managedFields, no object takes three times its JSON.
  if (sizeOver(NEAR_ETCD_LIMIT / 3, resource.written) === undefined) return undefined;
  const size = remembered(storedSizes, resource, storedSize);
  // These kinds have a lower limit on their values, with an error of its own. Only their keys can add enough to it.
  const hasOwnError = LIMITED_KINDS.has(kindKey(resource.id)) && size.managedFields < ANNOTATIONS_BYTE_LIMIT;
  return size.object + size.managedFields > NEAR_ETCD_LIMIT && !hasOwnError ? size : undefined;
}

function kibibytes(bytes: number): string {
  return `${Math.ceil(bytes / 1024)} KiB`;
}
