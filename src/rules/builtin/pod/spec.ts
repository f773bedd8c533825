import type { PodResourceClaim, PodSpec } from '../../../kube/generated/core-v1.ts';
import { dnsLabel, dnsSubdomain, qualifiedName } from '../../../kube/names.ts';
import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { checkExactlyOne } from '../../checks/choices.ts';
import { checkUnique } from '../../checks/lists.ts';
import { checkRange } from '../../checks/numbers.ts';
import { checkEnum, checkFormat, checkOptionalFormat, checkRequiredFormat } from '../../checks/strings.ts';
import { checkContainers } from './containers/index.ts';
import { checkDns } from './dns.ts';
import { checkGroupAndResponders } from './eviction.ts';
import { checkHostNamespaces } from './host-namespaces.ts';
import { checkOperatingSystem } from './operating-system.ts';
import { checkScheduling } from './scheduling.ts';
import { checkPodSecurityContext } from './security-context.ts';

import { checkVolumes } from './volumes/index.ts';

const LONGEST_DEADLINE = 2 ** 31 - 1;

export function checkPodSpec(spec: Field<PodSpec>, context: Context): void {
  // First, since the form of a field does not matter where the field is forbidden.
  checkOperatingSystem(spec, context);

  checkContainers(spec, context);
  checkLifecycle(spec, context);
  checkVolumes(spec, context);
  checkScheduling(spec, context);
  checkGroupAndResponders(spec, context);
  checkDns(spec, context);
  checkHostNamespaces(spec, context);
  checkPodSecurityContext(spec, context);
  checkServiceAccount(spec, context);
  checkFormat(spec.at('runtimeClassName'), dnsSubdomain, context);
  checkResourceClaims(spec.at('resourceClaims').items(), context);
}

function checkLifecycle(spec: Field<PodSpec>, context: Context): void {
  checkEnum(spec.at('restartPolicy'), ['Always', 'OnFailure', 'Never'], context);
  checkRange(spec.at('activeDeadlineSeconds'), 1, LONGEST_DEADLINE, context);
  for (const gate of spec.at('readinessGates').items()) {
    checkRequiredFormat(gate.at('conditionType'), qualifiedName, context);
  }
  if (spec.value?.ephemeralContainers?.length) {
    context.report.forbidden(
      spec.at('ephemeralContainers'),
      'ephemeralContainers can only be added to a Pod that already exists',
      'Remove them, and use "kubectl debug" when you need one.',
    );
  }
}

function checkServiceAccount(spec: Field<PodSpec>, context: Context): void {
  // Defaulting has given the field and its old alias the same value.
  const name = spec.at('serviceAccountName');
  checkOptionalFormat(name.isWritten ? name : spec.at('serviceAccount'), dnsSubdomain, context);
}

function checkResourceClaims(claims: readonly Field<PodResourceClaim>[], context: Context): void {
  const sources = ['resourceClaimName', 'resourceClaimTemplateName'] as const;
  for (const claim of claims) {
    checkRequiredFormat(claim.at('name'), dnsLabel, context);
    checkExactlyOne(claim, sources, context);
    for (const source of sources) checkFormat(claim.at(source), dnsSubdomain, context);
  }
  checkUnique(
    claims.map((claim) => claim.at('name')),
    context,
    'claim name',
  );
}
