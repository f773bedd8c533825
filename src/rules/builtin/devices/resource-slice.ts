import type { Device, ResourceSlice, ResourceSliceSpec } from '../../../kube/generated/resource-v1.ts';
import { hasReached } from '../../../kube/server.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { checkExactlyOne } from '../../checks/choices.ts';
import { checkMaxItems, checkUnique } from '../../checks/lists.ts';
import { checkAtLeast } from '../../checks/numbers.ts';
import { checkByteLength, checkRequiredFormat } from '../../checks/strings.ts';
import { kind } from '../../selectors.ts';
import { checkCounters } from './counters.ts';
import { checkDevice, checkNodeChoices, checkNotFalse, hasListAttribute, NODE_CHOICES } from './device.ts';
import { driverName, poolName } from './names.ts';

const MOST = { devices: 128, largeDevices: 64, poolNameBytes: 253 } as const;
const FEWER_LARGE_DEVICES_SINCE = 35;

export const invalidResourceSlice: Rule<ResourceSlice> = defineRule({
  id: 'builtin/invalid-resource-slice',
  severity: 'error',
  summary: 'A ResourceSlice that the API server would refuse.',
  details: `A slice names its driver and its pool, and says in exactly one way which nodes reach its devices. Each device has a name of
its own, and each attribute has exactly one value. From Kubernetes 1.35, \`sharedCounters\` need a slice with no devices.`,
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
    checkMaxItems(spec.at('devices'), mostDevices(spec.value, context.minor), context);
    checkCounters(spec, context);
    for (const device of devices) checkDevice(device, spec, context);
    checkUnique(
      devices.map((device) => device.at('name')),
      context,
      'device name',
    );
  },
});

function checkNodes(spec: Field<ResourceSliceSpec>, context: Context): void {
  const perDevice = spec.at('perDeviceNodeSelection');
  checkNodeChoices(spec, context);
  checkMaxItems(spec.at('nodeSelector').at('nodeSelectorTerms'), 1, context);
  checkNotFalse(perDevice, context);
  checkExactlyOne(spec, perDevice.isSet ? [...NODE_CHOICES, 'perDeviceNodeSelection'] : NODE_CHOICES, context);
}

function mostDevices({ devices = [] }: ResourceSliceSpec = {}, minor: number): number {
  const isLarge = (device: Device): boolean =>
    Boolean(device.taints?.length || device.consumesCounters?.length) || hasListAttribute(device);
  return devices.some(isLarge) && hasReached(minor, FEWER_LARGE_DEVICES_SINCE) ? MOST.largeDevices : MOST.devices;
}
