import { firstReleaseWith, isFeatureOn } from '../../../kube/features.ts';
import type { Service, ServiceSpec } from '../../../kube/generated/core-v1.ts';
import { routableIp } from '../../../kube/ip.ts';
import { dnsSubdomain, type Format, qualifiedName } from '../../../kube/names.ts';
import { isExternallyReachable } from '../../../kube/service.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { named, shown } from '../../checks/describe.ts';
import { checkLabels, type StringMap } from '../../checks/labels.ts';
import { checkRange } from '../../checks/numbers.ts';
import { checkEnum, checkFormat, checkRequired } from '../../checks/strings.ts';
import { kind } from '../../selectors.ts';
import { checkClusterIps } from './service-addresses.ts';
import { checkServicePorts } from './service-ports.ts';
import { checkServiceType } from './service-type.ts';
import { checkSourceRanges } from './source-ranges.ts';

const ONE_DAY = 24 * 60 * 60;
const TRAFFIC_POLICIES = ['Cluster', 'Local'];
const SAME_PLACE_DISTRIBUTIONS = ['PreferSameZone', 'PreferSameNode'];

const externalName: Format = {
  help: 'Write a lower-case host name such as "db.example.com", with no scheme, port or path.',
  faultOf: (text) => dnsSubdomain.faultOf(text.replace(/\.$/, '')),
};

export const invalidService: Rule<Service> = defineRule({
  id: 'builtin/invalid-service',
  severity: 'error',
  summary: 'A Service that the API server would refuse.',
  details: `A Service needs a port unless it is headless or an \`ExternalName\`, and several ports need a name each. Its \`type\` decides
which other fields it may have. Two addresses or IP families need a dual-stack \`ipFamilyPolicy\`, and one node port cannot serve two
port numbers. Whether an address or a node port is free and in the cluster's range, and which IP families the cluster has, cannot be
known offline.`,
  upstream: 'kubernetes: pkg/apis/core/validation, ValidateServiceCreate; pkg/registry/core/service/storage',
  on: kind('v1/Service'),
  check(service, context): void {
    const spec = service.at('spec');
    checkServiceType(service, context);
    checkLabels(spec.at('selector'), context);
    checkServicePorts(spec, context);
    checkClusterIps(spec, context);
    for (const address of spec.at('externalIPs').items()) checkFormat(address, routableIp, context, 'external IP');
    if (spec.value?.type === 'ExternalName') checkExternalName(spec.at('externalName'), context);
    checkFormat(spec.at('loadBalancerClass'), qualifiedName, context);
    checkSourceRanges(service, context);
    checkSessionAffinity(spec, context);
    checkTrafficPolicies(spec, context);
    checkTrafficDistribution(spec.at('trafficDistribution'), context);
    checkTopologyMode(service.at('metadata').at('annotations'), context);
  },
});

function checkExternalName(name: Field<string>, context: Context): void {
  checkRequired(name, context, 'Set it to the host name that this Service stands for.');
  checkFormat(name, externalName, context);
}

function checkSessionAffinity(spec: Field<ServiceSpec>, context: Context): void {
  checkEnum(spec.at('sessionAffinity'), ['None', 'ClientIP'], context);
  checkRange(spec.at('sessionAffinityConfig').at('clientIP').at('timeoutSeconds'), 1, ONE_DAY, context);
}

function checkTrafficPolicies(spec: Field<ServiceSpec>, context: Context): void {
  checkEnum(spec.at('internalTrafficPolicy'), TRAFFIC_POLICIES, context);
  if (isExternallyReachable(spec.value)) checkEnum(spec.at('externalTrafficPolicy'), TRAFFIC_POLICIES, context);
}

function checkTrafficDistribution(distribution: Field<string>, context: Context): void {
  if (!distribution.isSet) return;
  const feature = 'PreferSameTrafficDistribution';
  const later = isFeatureOn(feature, context.minor) ? [] : SAME_PLACE_DISTRIBUTIONS;
  if (later.includes(distribution.value ?? '')) {
    const help = `Use "PreferClose", or Kubernetes 1.${firstReleaseWith(feature)} or later.`;
    context.report.unsupported(distribution, `${named(distribution)} is not supported in 1.${context.minor}`, help);
  }
  const allowed = ['PreferClose', ...SAME_PLACE_DISTRIBUTIONS].filter((value) => !later.includes(value));
  checkEnum(distribution, allowed, context);
}

function checkTopologyMode(annotations: Field<StringMap>, { report }: Context): void {
  const mode = annotations.at('service.kubernetes.io/topology-mode');
  const hints = annotations.at('service.kubernetes.io/topology-aware-hints');
  if (!mode.isSet || !hints.isSet || mode.value === hints.value) return;
  report.invalid(
    mode,
    `${mode.label} is ${shown(mode)}, but the annotation that it replaces is ${shown(hints)}`,
    `Remove ${hints.label}, or give both the same value.`,
    { field: hints, message: 'the older annotation' },
  );
}
