import type { Container, ContainerResizePolicy, PodSpec, ResourceClaim } from '../../../../kube/generated/core-v1.ts';
import { dnsLabel } from '../../../../kube/names.ts';
import type { Field } from '../../../../model/field.ts';
import type { Context } from '../../../../model/rule.ts';
import { named } from '../../../checks/describe.ts';
import { checkUnique, repeats } from '../../../checks/lists.ts';
import { checkOptionalFormat, checkRequired, checkRequiredEnum } from '../../../checks/strings.ts';

const DECLARE_CLAIM = "Use the name of an entry in the Pod's resourceClaims, or add one there.";

export function checkClaims(containers: readonly Field<Container>[], spec: Field<PodSpec>, context: Context): void {
  if (!containers.some(({ value }) => value?.resources?.claims)) return;
  const lists = containers.map((container) => container.at('resources').at('claims').items());
  for (const claims of lists) checkClaimOverlaps(claims, context);
  for (const claim of lists.flat()) {
    checkRequired(claim.at('name'), context, DECLARE_CLAIM);
    checkOptionalFormat(claim.at('request'), dnsLabel, context);
  }
  const names = lists.flat().map((claim) => claim.at('name'));
  checkClaimsDeclared(names, spec.value?.resourceClaims?.map(({ name }) => name ?? '') ?? [], context);
}

function checkClaimsDeclared(names: readonly Field<string>[], declared: readonly string[], { report }: Context): void {
  const known = new Set(declared);
  // A fault among the Pod's own names has its finding, and is the likely cause.
  if (known.size < declared.length || declared.some((name) => dnsLabel.faultOf(name))) return;
  for (const name of names) {
    if (!name.value || known.has(name.value)) continue;
    report.notFound(name, `the Pod has no ${named(name, 'resource claim')}`, DECLARE_CLAIM);
    known.add(name.value);
  }
}

/** A container uses a claim whole, or else each of its requests at most once. */
function checkClaimOverlaps(claims: readonly Field<ResourceClaim>[], { report }: Context): void {
  const usedWhole = new Set(claims.filter(({ value }) => !value?.request).map(({ value }) => value?.name));
  const partOf = ({ value }: Field<ResourceClaim>): string | undefined =>
    usedWhole.has(value?.name) ? value?.name : `${value?.name}/${value?.request}`;
  for (const [repeat, first] of repeats(claims, partOf)) {
    const name = repeat.at('name');
    const help = 'List the claim once, or name a different request in each entry.';
    report.duplicate(name, `${named(name, 'claim')} is used twice`, help, {
      field: first.at('name'),
      message: 'first used here',
    });
  }
}

export function checkResizePolicy(
  policies: Field<readonly ContainerResizePolicy[]>,
  podRestartPolicy: Field<string>,
  context: Context,
): void {
  if (!policies.isSet) return;
  for (const policy of policies.items()) {
    const restart = policy.at('restartPolicy');
    checkRequiredEnum(policy.at('resourceName'), ['cpu', 'memory'], context);
    checkRequiredEnum(restart, ['NotRequired', 'RestartContainer'], context);
    if (restart.value === 'RestartContainer' && podRestartPolicy.value === 'Never') {
      context.report.invalid(
        restart,
        'a resize cannot restart a container of a Pod whose restartPolicy is "Never"',
        'Use "NotRequired", or let the Pod restart "OnFailure".',
        { field: podRestartPolicy, message: "the Pod's restartPolicy" },
      );
    }
  }
  const names = policies.items().map((policy) => policy.at('resourceName'));
  checkUnique(names, context);
}
