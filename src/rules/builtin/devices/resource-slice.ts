import { isFeatureOn } from '../../../kube/features.ts';
import type { Device, DeviceAttribute, ResourceSlice, ResourceSliceSpec } from '../../../kube/generated/resource-v1.ts';
import { dnsLabel, dnsSubdomain, type Format } from '../../../kube/names.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { checkExactlyOne } from '../../checks/choices.ts';
import { checkMaxItems, checkUnique } from '../../checks/lists.ts';
import { checkNodeSelector } from '../../checks/node-selector.ts';
import { checkAtLeast } from '../../checks/numbers.ts';
import { checkByteLength, checkFormat, checkRequiredFormat } from '../../checks/strings.ts';
import { kind } from '../../selectors.ts';
import { attributeName, driverName } from './names.ts';

const MOST = { devices: 128, properties: 32, valueBytes: 64, poolNameBytes: 253 } as const;

const poolName: Format = {
  help: 'Use lower-case letters, digits, "-" and ".", in one or more parts with "/" between them.',
  faultOf(text): string | undefined {
    const fault = text
      .split('/')
      .map((part) => dnsSubdomain.faultOf(part))
      .find(Boolean);
    return fault && (text.includes('/') ? `has a part that ${fault}` : fault);
  },
};

const semanticVersion: Format = {
  help: 'Write three numbers without leading zeros or "v", such as "1.2.0" or "1.2.0-rc.1".',
  faultOf(text): string | undefined {
    const [, core, preRelease = 'a', build = 'a'] = /^(\d+\.\d+\.\d+)(?:-([^+]*))?(?:\+(.*))?$/.exec(text) ?? [];
    const hasWords = `${preRelease}.${build}`.split('.').every((word) => /^[A-Za-z0-9-]+$/.test(word));
    const isPadded = `${core}.${preRelease}`.split('.').some((word) => /^0\d+$/.test(word));
    return core && hasWords && !isPadded ? undefined : 'is not a semantic version';
  },
};

export const invalidResourceSlice: Rule<ResourceSlice> = defineRule({
  id: 'builtin/invalid-resource-slice',
  severity: 'error',
  summary: 'A ResourceSlice that the API server would refuse.',
  details: `A slice names its driver and its pool, and says in exactly one way which nodes reach its devices. Each device has a name of
its own, and each attribute has exactly one value.`,
  upstream: 'kubernetes: pkg/apis/resource/validation, ValidateResourceSlice',
  on: kind('resource.k8s.io/v1/ResourceSlice'),
  check(slice, context): void {
    const spec = slice.at('spec');
    const pool = spec.at('pool');
    const devices = spec.at('devices').items();
    checkRequiredFormat(spec.at('driver'), driverName, context);
    checkRequiredFormat(pool.at('name'), poolName, context, 'pool name');
    checkByteLength(pool.at('name'), MOST.poolNameBytes, context);
    checkAtLeast(pool.at('generation'), 0, context);
    checkAtLeast(pool.at('resourceSliceCount').or(0), 1, context);
    checkNodes(spec, context);
    checkMaxItems(spec.at('devices'), MOST.devices, context);
    for (const device of devices) checkDevice(device, context);
    checkUnique(
      devices.map((device) => device.at('name')),
      context,
      'device name',
    );
  },
});

function checkNodes(spec: Field<ResourceSliceSpec>, context: Context): void {
  checkFormat(spec.at('nodeName'), dnsSubdomain, context);
  checkNodeSelector(spec.at('nodeSelector'), context);
  checkMaxItems(spec.at('nodeSelector').at('nodeSelectorTerms'), 1, context);
  if (spec.value?.allNodes === false) {
    context.report.invalid(spec.at('allNodes'), 'allNodes cannot be false', 'Remove it, or set it to true.');
  }
  const perDevice = isFeatureOn('DRAPartitionableDevices', context.minor) ? (['perDeviceNodeSelection'] as const) : [];
  checkExactlyOne(spec, ['nodeName', 'nodeSelector', 'allNodes', ...perDevice], context);
}

function checkDevice(device: Field<Device>, context: Context): void {
  const attributes = device.at('attributes').entries();
  const properties = [...attributes, ...device.at('capacity').entries()];
  checkRequiredFormat(device.at('name'), dnsLabel, context, 'device name');
  for (const property of properties) checkFormat(property.asKey(), attributeName, context, 'name');
  for (const attribute of attributes) checkAttribute(attribute, context);
  if (properties.length <= MOST.properties) return;
  const message = `this device has ${properties.length} attributes and capacities, and the limit is ${MOST.properties}`;
  context.report.tooLong(device, message, `Keep at most ${MOST.properties} in all.`);
}

function checkAttribute(attribute: Field<DeviceAttribute>, context: Context): void {
  checkExactlyOne(attribute, ['string', 'int', 'bool', 'version'], context);
  checkByteLength(attribute.at('string'), MOST.valueBytes, context);
  checkByteLength(attribute.at('version'), MOST.valueBytes, context);
  checkFormat(attribute.at('version'), semanticVersion, context);
}
