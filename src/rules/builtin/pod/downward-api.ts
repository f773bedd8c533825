import type { ObjectFieldSelector, ResourceFieldSelector } from '../../../kube/generated/core-v1.ts';
import { annotationKey, type Format, qualifiedName } from '../../../kube/names.ts';
import { nanosOf } from '../../../kube/quantity.ts';
import { COMPUTE_RESOURCES, HUGE_PAGES } from '../../../kube/resource-names.ts';
import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { listOf, quote } from '../../../model/wording.ts';
import { named, shown } from '../../checks/describe.ts';
import { checkEnum, checkFormat, checkRequired } from '../../checks/strings.ts';

/** Where the value goes: into an environment variable, or into a volume's file. */
type Destination = 'env' | 'volume';

const IDENTITY = ['metadata.name', 'metadata.namespace', 'metadata.uid'];
const KEY_FORMATS: ReadonlyMap<string, Format> = new Map([
  ['metadata.labels', qualifiedName],
  ['metadata.annotations', annotationKey],
]);
const RUNTIME_FACTS = [
  'spec.nodeName',
  'spec.serviceAccountName',
  'status.hostIP',
  'status.hostIPs',
  'status.podIP',
  'status.podIPs',
];
const FIELD_PATHS: Readonly<Record<Destination, readonly string[]>> = {
  env: [...IDENTITY, ...RUNTIME_FACTS],
  volume: [...IDENTITY, ...KEY_FORMATS.keys()],
};
/** The server still takes this name for `spec.nodeName`. */
const OLD_NODE_NAME = 'spec.host';
const SUBSCRIPT = /^([^[]+)\['(.*)'\]$/s;

const RESOURCES = ['limits', 'requests'].flatMap((side) => COMPUTE_RESOURCES.map((name) => `${side}.${name}`));
const HUGE_PAGES_RESOURCE = new RegExp(`^(limits|requests)\\.${HUGE_PAGES}`);
const CPU_DIVISORS = ['1m', '1'];
const BYTE_DIVISORS = ['1', '1k', '1M', '1G', '1T', '1P', '1E', '1Ki', '1Mi', '1Gi', '1Ti', '1Pi', '1Ei'];

/** Passes over a reference that is not set. */
export function checkFieldRef(ref: Field<ObjectFieldSelector>, destination: Destination, context: Context): void {
  if (!ref.isSet) return;
  if (ref.value?.apiVersion) checkEnum(ref.at('apiVersion'), ['v1'], context);
  const path = ref.at('fieldPath');
  if (checkRequired(path, context, 'Name a field of the Pod, as in "metadata.name".')) {
    checkFieldPath(path, destination, context);
  }
}

function checkFieldPath(path: Field<string>, destination: Destination, context: Context): void {
  const text = path.value ?? '';
  const [, map = '', key] = SUBSCRIPT.exec(text) ?? [];
  const keyFormat = KEY_FORMATS.get(map);
  if (keyFormat) {
    checkFormat(path.with(key), keyFormat, context, `${map} key`);
  } else if (destination === 'env' && /^metadata\.(labels|annotations)\b/.test(text)) {
    const help = `Name one key in single quotes, as in metadata.labels['app'], or use a downwardAPI volume for them all.`;
    context.report.unsupported(path, `${named(path)} does not pick one label or annotation`, help);
  } else if (destination === 'volume' && RUNTIME_FACTS.includes(text)) {
    const help = 'Pass it in an environment variable, with valueFrom.fieldRef.';
    context.report.unsupported(path, `${named(path)} cannot be written to a file`, help);
  } else if (destination !== 'env' || text !== OLD_NODE_NAME) {
    checkEnum(path, FIELD_PATHS[destination], context);
  }
}

/** Passes over a reference that is not set. */
export function checkResourceFieldRef(
  ref: Field<ResourceFieldSelector>,
  destination: Destination,
  context: Context,
): void {
  if (!ref.isSet) return;
  if (destination === 'volume') {
    checkRequired(ref.at('containerName'), context, 'A volume belongs to the whole Pod, so name the container.');
  }
  const resource = ref.at('resource');
  const name = resource.value ?? '';
  if (RESOURCES.includes(name) || HUGE_PAGES_RESOURCE.test(name)) checkDivisor(ref.at('divisor'), resource, context);
  else if (checkRequired(resource, context, 'Name one, as in "limits.memory".'))
    checkEnum(resource, RESOURCES, context);
}

function checkDivisor(divisor: Field<string>, resource: Field<string>, { report }: Context): void {
  const text = divisor.value ?? '0';
  const allowed = /^\w+\.cpu$/.test(resource.value ?? '') ? CPU_DIVISORS : BYTE_DIVISORS;
  if (nanosOf(text) === 0n || allowed.some((unit) => printsAs(text, unit))) return;
  report.invalid(
    divisor,
    `${named(divisor)} is not a unit for ${shown(resource)}`,
    `Use ${listOf(allowed.map(quote), 'or')}.`,
    { field: resource, message: 'the resource' },
  );
}

/**
 * The server compares a divisor as it would print it. It shortens `1024Ki` to `1Mi`, but keeps a quantity's notation,
 * and keeps the very text of one that is already short, such as `+1`.
 */
function printsAs(text: string, unit: string): boolean {
  if (/^\+?0*1\.?[a-z]*$|e[+-]?\d/i.test(text)) return text === unit;
  return nanosOf(text) === nanosOf(unit) && text.endsWith('i') === unit.endsWith('i');
}
