import type {
  CSIDriver,
  CSINode,
  CSINodeDriver,
  CSIStorageCapacity,
  TokenRequest,
} from '../../../kube/generated/storage-v1.ts';
import { dnsSubdomain, qualifiedName } from '../../../kube/names.ts';
import { csiDriverName } from '../../../kube/storage-names.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { named } from '../../checks/describe.ts';
import { checkLabelSelector } from '../../checks/label-selector.ts';
import { checkUnique, repeats } from '../../checks/lists.ts';
import { checkAtLeast } from '../../checks/numbers.ts';
import { checkNotNegativeQuantity } from '../../checks/quantities.ts';
import { checkByteLength, checkEnum, checkRequired, checkRequiredFormat } from '../../checks/strings.ts';
import { kind } from '../../selectors.ts';
import { checkTokenLifetime } from './token.ts';

const NODE_ID_BYTE_LIMIT = 256;
const SHORTEST_UPDATE_SECONDS = 10;

export const invalidCsiDriver: Rule<CSIDriver> = defineRule<CSIDriver>({
  id: 'builtin/invalid-csi-driver',
  severity: 'error',
  summary: 'A CSIDriver that the API server would refuse.',
  details: `\`fsGroupPolicy\` and \`volumeLifecycleModes\` take fixed values. Each of the \`tokenRequests\` is for a different audience,
and lasts at least ten minutes.`,
  upstream: 'kubernetes: pkg/apis/storage/validation, ValidateCSIDriver',
  on: kind('storage.k8s.io/v1/CSIDriver'),
  check(driver, context): void {
    const spec = driver.at('spec');
    checkEnum(spec.at('fsGroupPolicy'), ['ReadWriteOnceWithFSType', 'File', 'None'], context);
    for (const mode of spec.at('volumeLifecycleModes').items()) checkEnum(mode, ['Persistent', 'Ephemeral'], context);
    checkTokenRequests(spec.at('tokenRequests').items(), context);
    checkAtLeast(spec.at('nodeAllocatableUpdatePeriodSeconds'), SHORTEST_UPDATE_SECONDS, context);
    const inSecrets = spec.at('serviceAccountTokenInSecrets');
    if (inSecrets.isSet && !spec.value?.tokenRequests?.length)
      context.report.invalid(inSecrets, `${inSecrets.label} needs tokenRequests`, 'Request a token, or remove it.');
  },
});

export const invalidCsiNode: Rule<CSINode> = defineRule<CSINode>({
  id: 'builtin/invalid-csi-node',
  severity: 'error',
  summary: 'A CSINode that the API server would refuse.',
  details:
    'Each driver is listed once, with a `name` and a `nodeID`. Its `topologyKeys` are label keys, and none repeats.',
  upstream: 'kubernetes: pkg/apis/storage/validation, ValidateCSINode',
  on: kind('storage.k8s.io/v1/CSINode'),
  check(node, context): void {
    const drivers = node.at('spec').at('drivers').items();
    for (const driver of drivers) checkNodeDriver(driver, context);
    checkUnique(
      drivers.map((driver) => driver.at('name')),
      context,
      'driver',
    );
  },
});

export const invalidCsiStorageCapacity: Rule<CSIStorageCapacity> = defineRule<CSIStorageCapacity>({
  id: 'builtin/invalid-csi-storage-capacity',
  severity: 'error',
  summary: 'A CSIStorageCapacity that the API server would refuse.',
  details: 'It needs a `storageClassName`. Its `nodeTopology` is a label selector, and its `capacity` is not negative.',
  upstream: 'kubernetes: pkg/apis/storage/validation, ValidateCSIStorageCapacity',
  on: kind('storage.k8s.io/v1/CSIStorageCapacity'),
  check(capacity, context): void {
    checkRequiredFormat(capacity.at('storageClassName'), dnsSubdomain, context);
    checkLabelSelector(capacity.at('nodeTopology'), context);
    checkNotNegativeQuantity(capacity.at('capacity'), context);
  },
});

function checkTokenRequests(requests: readonly Field<TokenRequest>[], context: Context): void {
  for (const request of requests) checkTokenLifetime(request.at('expirationSeconds'), context);
  // No audience stands for the API server's own, so it can repeat too.
  const audiences = requests.map((request) => request.at('audience').or(''));
  for (const [repeat, first] of repeats(audiences, ({ value }) => value)) {
    context.report.duplicate(
      repeat,
      `two tokens are requested for ${repeat.value ? named(repeat) : 'the default audience'}`,
      'Request one token for each audience.',
      { field: first, message: 'first requested here' },
    );
  }
}

function checkNodeDriver(driver: Field<CSINodeDriver>, context: Context): void {
  checkRequiredFormat(driver.at('name'), csiDriverName, context);
  checkRequired(driver.at('nodeID'), context, 'Set it to the ID by which the driver knows the node.');
  checkByteLength(driver.at('nodeID'), NODE_ID_BYTE_LIMIT, context);
  checkAtLeast(driver.at('allocatable').at('count'), 0, context);
  const keys = driver.at('topologyKeys').items();
  for (const key of keys) checkRequiredFormat(key, qualifiedName, context, 'topology key');
  checkUnique(keys, context, 'topology key');
}
