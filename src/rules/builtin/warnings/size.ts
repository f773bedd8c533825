import type { ObjectMeta } from '../../../kube/generated/meta-v1.ts';
import { ANNOTATIONS_BYTE_LIMIT } from '../../../kube/object-meta.ts';
import { overClientSideLimit, sizeOver } from '../../../kube/object-size.ts';
import { defineRule, type Rule } from '../../../model/rule.ts';
import { metadata } from '../../selectors.ts';

const REQUEST_BYTE_LIMIT = 3 * 1024 * 1024;
const ETCD_DEFAULT_BYTE_LIMIT = 1.5 * 1024 * 1024;

export const objectTooLarge: Rule<ObjectMeta> = defineRule({
  id: 'builtin/object-too-large',
  severity: 'error',
  summary: 'An object of more than 3 MiB, which no API server reads.',
  details: `The limit is on the request, and no flag changes it. The size is that of the object as compact JSON, so comments and
indentation do not count.`,
  upstream: 'apiserver: pkg/server, MaxRequestBodyBytes',
  on: metadata(),
  check(meta, { report }): void {
    const size = sizeOver(REQUEST_BYTE_LIMIT, meta.resource.written);
    if (size === undefined) return;
    const message = `this ${meta.resource.id.kind} takes ${kibibytes(size)}, and the server reads at most ${kibibytes(REQUEST_BYTE_LIMIT)}`;
    report.tooLong(meta, message, 'Split it, or keep the bulk of it in an image or a volume.');
  },
});

export const tooLargeToApply: Rule<ObjectMeta> = defineRule({
  id: 'builtin/too-large-to-apply',
  severity: 'warning',
  summary: 'An object too large for client-side `kubectl apply`.',
  details: `Client-side apply keeps a copy of the object in an annotation, and annotations may take 256 KiB in all. Large CRDs and
ConfigMaps of dashboards pass that. Server-side apply, \`kubectl create\`, Helm and Flux keep no such copy: if you deploy only with
those, turn the rule off. Above 1.5 MiB, etcd with its default flags is likely to refuse the object however it is applied.`,
  upstream: 'kubectl: pkg/util, CreateApplyAnnotation',
  on: metadata(),
  check(meta, { report }): void {
    const size = overClientSideLimit(meta.resource);
    if (!size || size.own > ANNOTATIONS_BYTE_LIMIT) return;
    const { total, copy } = size;
    const { id } = meta.resource;
    report.tooLong(
      meta,
      `client-side apply needs ${kibibytes(total)} of annotations for this ${id.kind}, and the limit is ${kibibytes(ANNOTATIONS_BYTE_LIMIT)}`,
      copy > ETCD_DEFAULT_BYTE_LIMIT
        ? 'Make it smaller: by default etcd stores no more than 1.5 MiB, even with server-side apply.'
        : 'Apply it with "kubectl apply --server-side", or in Argo CD with ServerSideApply=true. If you already do, turn this rule off.',
    );
  },
});

function kibibytes(bytes: number): string {
  return `${Math.ceil(bytes / 1024)} KiB`;
}
