import type {
  DeviceClaim,
  DeviceConstraint,
  DeviceRequest,
  ExactDeviceRequest,
  ResourceClaim,
  ResourceClaimTemplate,
} from '../../../kube/generated/resource-v1.ts';
import { dnsLabel, dnsSubdomain } from '../../../kube/names.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { nearest } from '../../../model/spelling.ts';
import { quote } from '../../../model/wording.ts';
import { checkAtMostOne, checkOnlyWith } from '../../checks/choices.ts';
import { shown } from '../../checks/describe.ts';
import { checkMaxItems, checkUnique } from '../../checks/lists.ts';
import { checkAtLeast } from '../../checks/numbers.ts';
import { checkEnum, checkRequiredFormat } from '../../checks/strings.ts';
import { checkTemplateMetadata } from '../../checks/template-metadata.ts';
import { kind } from '../../selectors.ts';
import { checkDeviceConfigs, checkDeviceSelectors } from './device-class.ts';
import { fullAttributeName } from './names.ts';
import { checkDeviceToleration } from './tolerations.ts';

const MOST = { requests: 32, alternatives: 8, constraints: 32 } as const;

/** A template's `spec` wraps that of a claim, and each object has only its own kind's fields. */
type ClaimOrTemplate = ResourceClaim & ResourceClaimTemplate;

export const invalidResourceClaim: Rule<ClaimOrTemplate> = defineRule<ClaimOrTemplate>({
  id: 'builtin/invalid-resource-claim',
  severity: 'error',
  summary: 'A ResourceClaim or ResourceClaimTemplate that the API server would refuse.',
  details: `Each request has a name of its own and either \`exactly\` or \`firstAvailable\`. Constraints and configurations can name only
requests of the same claim, as \`REQUEST\` or \`REQUEST/ALTERNATIVE\`. \`admission/admin-access\` judges \`adminAccess\`.`,
  upstream: 'kubernetes: pkg/apis/resource/validation, ValidateResourceClaim',
  on: kind('resource.k8s.io/v1/ResourceClaim', 'resource.k8s.io/v1/ResourceClaimTemplate'),
  check(object, context): void {
    const spec = object.at('spec');
    checkTemplateMetadata(spec.at('metadata'), context);
    checkDevices(
      object.resource.id.kind === 'ResourceClaim' ? spec.at('devices') : spec.at('spec').at('devices'),
      context,
    );
  },
});

function checkDevices(devices: Field<DeviceClaim>, context: Context): void {
  const requests = devices.at('requests');
  checkNamedList(requests, MOST.requests, context);
  for (const request of requests.items()) checkRequest(request, context);
  checkMaxItems(devices.at('constraints'), MOST.constraints, context);
  for (const constraint of devices.at('constraints').items()) {
    const match = constraint.at('matchAttribute');
    const distinct = constraint.at('distinctAttribute');
    checkRequiredFormat(distinct.isSet && !match.isSet ? distinct : match, fullAttributeName, context);
  }
  checkDeviceConfigs(devices.at('config'), context);
  checkReferences(devices, context);
}

function checkNamedList(list: Field<readonly { readonly name?: string }[]>, most: number, context: Context): void {
  const names = list.items().map((item) => item.at('name'));
  checkMaxItems(list, most, context);
  for (const name of names) checkRequiredFormat(name, dnsLabel, context, 'request name');
  checkUnique(names, context, 'request name');
}

function checkRequest(request: Field<DeviceRequest>, context: Context): void {
  const exactly = request.at('exactly');
  const alternatives = request.at('firstAvailable');
  if (alternatives.value?.length) {
    checkAtMostOne([exactly, alternatives], context);
    checkNamedList(alternatives, MOST.alternatives, context);
    for (const alternative of alternatives.items()) checkAmount(alternative, context);
  } else if (exactly.isSet) {
    checkAmount(exactly, context);
  } else {
    context.report.required(exactly, `${request.label} asks for no device`, 'Set exactly or firstAvailable.');
  }
}

function checkAmount(request: Field<ExactDeviceRequest>, context: Context): void {
  const mode = request.at('allocationMode');
  const count = request.at('count');
  checkRequiredFormat(request.at('deviceClassName'), dnsSubdomain, context);
  checkDeviceSelectors(request.at('selectors'), context);
  for (const toleration of request.at('tolerations').items()) checkDeviceToleration(toleration, context);
  checkEnum(mode, ['ExactCount', 'All'], context);
  if (!count.value) return;
  checkOnlyWith(count, mode, ['ExactCount'], context);
  checkAtLeast(count, 1, context);
}

function checkReferences(devices: Field<DeviceClaim>, context: Context): void {
  const referrers: Field<Pick<DeviceConstraint, 'requests'>>[] = [
    ...devices.at('constraints').items(),
    ...devices.at('config').items(),
  ];
  const lists = referrers.map((referrer) => referrer.at('requests'));
  for (const list of lists) {
    checkMaxItems(list, MOST.requests, context);
    checkUnique(list.items(), context, 'request');
  }
  const requests = devices.value?.requests ?? [];
  // A request with a bad name is the fault, and what refers to it only follows.
  const withAlternatives = requests.flatMap((request) => [request, ...(request.firstAvailable ?? [])]);
  if (withAlternatives.some(({ name = '' }) => dnsLabel.faultOf(name))) return;
  const names = referableNames(requests);
  const dangling = lists.flatMap((list) => list.items()).filter(({ value = '' }) => !names.has(value));
  const firstByRequest = new Map(dangling.toReversed().map((reference) => [reference.value?.split('/')[0], reference]));
  for (const reference of firstByRequest.values()) reportDangling(reference, names, context);
}

function referableNames(requests: readonly DeviceRequest[]): ReadonlySet<string> {
  return new Set(
    requests.flatMap(({ name = '', firstAvailable = [] }) => [
      name,
      ...firstAvailable.map((alternative) => `${name}/${alternative.name ?? ''}`),
    ]),
  );
}

function reportDangling(reference: Field<string>, names: ReadonlySet<string>, { report }: Context): void {
  const meant = names.size > MOST.requests * MOST.alternatives ? undefined : nearest(reference.value ?? '', names);
  const help = meant ? `Did you mean ${quote(meant)}?` : 'Name one of its requests, or write "REQUEST/ALTERNATIVE".';
  report.notFound(reference, `this claim has no request ${shown(reference)}`, help);
}
