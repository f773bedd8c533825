import type { ObjectMeta } from '../../../kube/generated/meta-v1.ts';
import { builtinKind } from '../../../kube/kinds.ts';
import { ANNOTATIONS_BYTE_LIMIT } from '../../../kube/object-meta.ts';
import { byteLength } from '../../../kube/text.ts';
import type { Field } from '../../../model/field.ts';
import { isJsonArray, isJsonObject, type Json, stringifyJson } from '../../../model/json.ts';
import { defineRule, type Rule } from '../../../model/rule.ts';
import { metadata } from '../../selectors.ts';

const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';
const REQUEST_BYTE_LIMIT = 3 * 1024 * 1024;
const ETCD_DEFAULT_BYTE_LIMIT = 1.5 * 1024 * 1024;
/** Go writes each of these as a six-byte escape. */
const ESCAPED = /[<>&\u2028\u2029]/g;
const ESCAPE = '\\u0000';
const LONGEST_NUMBER = 25;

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
    const { written, id } = meta.resource;
    // The annotations count twice: as themselves, and in the copy.
    if (upperBound(written) * 2 < ANNOTATIONS_BYTE_LIMIT) return;
    const own = annotationsSize(meta);
    const copy = jsonSize(lastApplied(meta)) + '\n'.length;
    const total = own + LAST_APPLIED.length + copy;
    if (total <= ANNOTATIONS_BYTE_LIMIT || own > ANNOTATIONS_BYTE_LIMIT) return;
    report.tooLong(
      meta,
      `client-side apply needs ${kibibytes(total)} of annotations for this ${id.kind}, and the limit is ${kibibytes(ANNOTATIONS_BYTE_LIMIT)}`,
      copy > ETCD_DEFAULT_BYTE_LIMIT
        ? 'Make it smaller: by default etcd stores no more than 1.5 MiB, even with server-side apply.'
        : 'Apply it with "kubectl apply --server-side", or in Argo CD with ServerSideApply=true. If you already do, turn this rule off.',
    );
  },
});

function annotationsSize(meta: Field<ObjectMeta>): number {
  return otherAnnotations(meta).reduce((sum, [key, value]) => sum + byteLength(key) + byteLength(value), 0);
}

function otherAnnotations(meta: Field<ObjectMeta>): [string, string][] {
  return Object.entries(meta.value?.annotations ?? {}).filter(([key]) => key !== LAST_APPLIED);
}

/** The copy that kubectl keeps, which always has annotations and, where the kind has one, a namespace. */
function lastApplied(meta: Field<ObjectMeta>): Json {
  const { written, id } = meta.resource;
  const namespace = builtinKind(id)?.namespaced && !id.namespace ? { namespace: 'default' } : undefined;
  const given = isJsonObject(written.metadata) ? written.metadata : {};
  return { ...written, metadata: { ...given, ...namespace, annotations: Object.fromEntries(otherAnnotations(meta)) } };
}

function sizeOver(limit: number, value: Json): number | undefined {
  const size = upperBound(value) > limit ? jsonSize(value) : 0;
  return size > limit ? size : undefined;
}

function jsonSize(value: Json): number {
  return byteLength(stringifyJson(value).replaceAll(ESCAPED, ESCAPE));
}

/** Never less than `jsonSize`, and far cheaper: nearly every object is small. */
function upperBound(value: Json): number {
  if (typeof value === 'string') return (value.length + 1) * ESCAPE.length;
  let size = LONGEST_NUMBER;
  if (isJsonArray(value)) for (const item of value) size += upperBound(item);
  else if (isJsonObject(value)) for (const key in value) size += upperBound(key) + upperBound(value[key] ?? null);
  return size;
}

function kibibytes(bytes: number): string {
  return `${Math.ceil(bytes / 1024)} KiB`;
}
