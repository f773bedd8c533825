import type { ServiceSpec } from '../../../kube/generated/core-v1.ts';
import { ipAddress, parseIp } from '../../../kube/ip.ts';
import type { Format } from '../../../kube/names.ts';
import { hasNodePorts, isHeadless } from '../../../kube/service.ts';
import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { checkOnePerFamily } from '../../checks/addresses.ts';
import { named, shown } from '../../checks/describe.ts';
import { checkUnique } from '../../checks/lists.ts';
import { checkEnum, checkFormat, checkOptionalFormat } from '../../checks/strings.ts';

const addressOrNone: Format = {
  help: 'Write an address, or "None" for a headless Service. Leave it out to have the cluster choose one.',
  faultOf: (text) => (text === 'None' ? undefined : ipAddress.faultOf(text)),
};

/** `clusterIP`, `clusterIPs`, `ipFamilies` and `ipFamilyPolicy`, which must all agree. */
export function checkClusterIps(spec: Field<ServiceSpec>, context: Context): void {
  if (spec.value?.type === 'ExternalName') {
    checkNoAddress(spec, context);
    return;
  }
  const primary = spec.at('clusterIP');
  const listed = spec.at('clusterIPs').items();
  const addresses = listed.length > 0 ? listed : [primary];
  checkOptionalFormat(primary, addressOrNone, context);
  for (const [index, address] of listed.entries()) checkFormat(address, index ? ipAddress : addressOrNone, context);
  if (listed[0]) checkListedFirst(primary, listed[0], context);
  if (isHeadless(spec.value)) checkHeadless(spec, context);
  checkFamilies(spec.at('ipFamilies').items(), context);
  if (listed[0] && listed[0].value !== primary.value) return;
  checkOnePerFamily(listed, (text) => parseIp(text)?.family, context);
  checkFamilyOrder(spec.at('ipFamilies').items(), addresses, context);
  checkFamilyPolicy(spec, context);
}

function checkNoAddress(spec: Field<ServiceSpec>, { report }: Context): void {
  const { clusterIP, clusterIPs, ipFamilies, ipFamilyPolicy } = spec.value ?? {};
  const uses = [
    [spec.at(clusterIP ? 'clusterIP' : 'clusterIPs'), clusterIP || clusterIPs?.length],
    [spec.at('ipFamilies'), ipFamilies?.length],
    [spec.at('ipFamilyPolicy'), ipFamilyPolicy !== undefined],
  ] as const;
  for (const [field, isUsed] of uses) {
    if (!isUsed) continue;
    report.forbidden(
      field,
      `${field.label} is set, but an ExternalName Service has no address`,
      'Remove it, or change the type.',
      { field: spec.at('type'), message: "the Service's type" },
    );
  }
}

function checkListedFirst(primary: Field<string>, first: Field<string>, { report }: Context): void {
  if (!primary.value) {
    const help = 'Set clusterIP to the first of them, or remove clusterIPs.';
    report.required(primary, 'clusterIPs is set, but clusterIP is not', help, { field: first, message: 'the first' });
  } else if (primary.value !== first.value) {
    report.invalid(first, `${named(first)} differs from ${named(primary)}`, 'Start the list with clusterIP.', {
      field: primary,
      message: 'clusterIP is set here',
    });
  }
}

function checkHeadless(spec: Field<ServiceSpec>, { report }: Context): void {
  const type = spec.at('type');
  if (spec.value?.clusterIP && hasNodePorts(spec.value)) {
    report.invalid(
      spec.at('clusterIP'),
      `a ${type.value} Service cannot be headless`,
      'Remove "clusterIP: None", or set type to "ClusterIP".',
      { field: type, message: "the Service's type" },
    );
  }
  const [first, second] = spec.at('clusterIPs').items();
  if (first?.value === 'None' && second) {
    report.forbidden(second, `${named(second)} follows "None"`, 'List "None" alone, or only addresses.', {
      field: first,
      message: 'this makes the Service headless',
    });
  }
}

function checkFamilies(families: readonly Field<string>[], context: Context): void {
  for (const family of families) checkEnum(family, ['IPv4', 'IPv6'], context);
  checkUnique(families, context, 'IP family');
}

function checkFamilyOrder(
  families: readonly Field<string>[],
  addresses: readonly Field<string>[],
  context: Context,
): void {
  if (families[0]?.value === families[1]?.value) return;
  const mismatch = addresses
    .map((address, index) => ({ address, actual: parseIp(address.value ?? '')?.family, wanted: families[index] }))
    .find(({ actual, wanted }) => actual && wanted && actual !== wanted.value);
  if (!mismatch?.wanted) return;
  const { address, actual, wanted } = mismatch;
  context.report.invalid(
    address,
    `${named(address)} is an ${actual} address, but ${wanted.label} is ${shown(wanted)}`,
    'List the addresses and their families in the same order.',
    { field: wanted, message: 'its family' },
  );
}

function checkFamilyPolicy(spec: Field<ServiceSpec>, context: Context): void {
  const policy = spec.at('ipFamilyPolicy');
  checkEnum(policy, ['SingleStack', 'PreferDualStack', 'RequireDualStack'], context);
  const { clusterIP } = spec.value ?? {};
  // An address that cannot be read may be a misspelt "None".
  const mayBeHeadless = clusterIP && !parseIp(clusterIP);
  const isDualByDefault = mayBeHeadless && spec.at('selector').entries().length === 0;
  const isSingle = policy.isSet ? policy.value === 'SingleStack' : !isDualByDefault;
  const second = spec.at('ipFamilies').items()[1] ?? spec.at('clusterIPs').items()[1];
  if (!isSingle || !second) return;
  context.report[policy.isSet ? 'invalid' : 'required'](
    policy,
    `${named(second)} needs a dual-stack Service, but ipFamilyPolicy is ${shown(policy)}`,
    'Set ipFamilyPolicy to "PreferDualStack" or "RequireDualStack", or keep to one IP family.',
    { field: second, message: 'the second IP family' },
  );
}
