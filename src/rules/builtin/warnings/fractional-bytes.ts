import type { PersistentVolumeClaimSpec, PodTemplateSpec } from '../../../kube/generated/core-v1.ts';
import { containersOf } from '../../../kube/pod-templates.ts';
import { nanosOf, UNIT } from '../../../kube/quantity.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { named } from '../../checks/describe.ts';
import type { StringMap } from '../../checks/labels.ts';
import { kind, podTemplates } from '../../selectors.ts';
import { combine, part } from './parts.ts';

const NANOS_PER_BYTE = UNIT;
const NANOS_PER_MEBIBYTE = NANOS_PER_BYTE * 2n ** 20n;
const COUNTED_IN_BYTES = /^(requests\.|limits\.)?(memory|storage|ephemeral-storage)$/;

export const fractionalBytes: Rule = defineRule({
  id: 'builtin/fractional-bytes',
  severity: 'warning',
  summary: 'An amount of memory or storage that is not a whole number of bytes, such as `100m`.',
  details: `The suffix \`m\` means thousandths, so \`memory: 100m\` is a tenth of a byte. An amount such as \`1.1Gi\` is not whole
either: the server warns of it, and stores it as \`1181116006400m\`. Five or more such amounts are told as one.

In quotas, limit ranges, a volume's capacity and other places where the server says nothing, only less than a byte or the suffix
\`m\` is reported.`,
  upstream: 'kubernetes: pkg/api/pod, GetWarningsForPod; pkg/api/persistentvolumeclaim',
  ...combine(
    part(podTemplates(), checkPod),
    part(kind('v1/PersistentVolumeClaim'), (claim, context) => checkClaim(claim.at('spec'), context)),
    part(kind('apps/v1/StatefulSet'), (set, context) => {
      for (const claim of set.at('spec').at('volumeClaimTemplates').items()) checkClaim(claim.at('spec'), context);
    }),
    part(kind('v1/PersistentVolume'), (volume, context) =>
      checkSlips(bytesIn(volume.at('spec').at('capacity')), context),
    ),
    part(kind('v1/ResourceQuota'), (quota, context) => checkSlips(bytesIn(quota.at('spec').at('hard')), context)),
    part(kind('v1/LimitRange'), (range, context) => {
      for (const limit of range.at('spec').at('limits').items())
        checkSlips(bytesIn(limit.at('min'), limit.at('max'), limit.at('default'), limit.at('defaultRequest')), context);
    }),
  ),
});

/** Whether an amount is as large as its author thinks, so that only a fraction of a byte is amiss. */
export function isOnlyRounded(amount: string): boolean {
  return nanosOf(amount) >= NANOS_PER_MEBIBYTE;
}

function checkPod(template: Field<PodTemplateSpec>, context: Context): void {
  const spec = template.at('spec');
  if (spec.value?.overhead) checkWhole(bytesIn(spec.at('overhead')), context);
  if (spec.value?.resources) checkSlips(amountsOf(spec.at('resources')), context);
  for (const container of containersOf(spec)) checkWhole(amountsOf(container.at('resources')), context);
  for (const volume of spec.at('volumes').items()) {
    checkClaim(volume.at('ephemeral').at('volumeClaimTemplate').at('spec'), context);
    checkSlips([volume.at('emptyDir').at('sizeLimit')], context);
  }
}

function checkClaim(spec: Field<PersistentVolumeClaimSpec>, context: Context): void {
  checkWhole(amountsOf(spec.at('resources')), context);
}

function amountsOf(resources: Field<{ readonly requests?: StringMap; readonly limits?: StringMap }>): Field<string>[] {
  return bytesIn(resources.at('requests'), resources.at('limits'));
}

function bytesIn(...lists: readonly Field<StringMap>[]): Field<string>[] {
  const amounts: Field<string>[] = [];
  for (const list of lists) for (const key in list.value) if (COUNTED_IN_BYTES.test(key)) amounts.push(list.at(key));
  return amounts;
}

function checkWhole(amounts: readonly Field<string>[], context: Context): void {
  checkSlips(amounts, context);
  for (const amount of amounts) {
    const nanos = nanosOf(amount.value);
    if (nanos % NANOS_PER_BYTE <= 0n || !amount.isWritten) continue;
    const help = `Use a smaller unit, as in "${(nanos + NANOS_PER_MEBIBYTE - 1n) / NANOS_PER_MEBIBYTE}Mi".`;
    context.report.invalid(amount, `${named(amount)} is not a whole number of bytes`, help);
  }
}

/** Amounts that are far smaller than their author thinks. `1181116006400m` is not one: it is how the server writes 1.1Gi. */
function checkSlips(amounts: readonly Field<string>[], { report }: Context): void {
  for (const amount of amounts) {
    const nanos = nanosOf(amount.value);
    if (nanos <= 0n || nanos >= NANOS_PER_MEBIBYTE || !amount.isWritten) continue;
    const number = /^([\d.]+)m$/.exec(amount.value ?? '')?.[1];
    if (number) {
      const message = `${named(amount)} is ${Number(nanos) / Number(NANOS_PER_BYTE)} bytes: "m" means thousandths`;
      report.invalid(amount, message, `Write "${number}Mi" for mebibytes, or "${number}M" for megabytes.`);
    } else if (nanos < NANOS_PER_BYTE) {
      report.invalid(amount, `${named(amount)} is less than one byte`, 'Give it a unit such as "Mi" or "Gi".');
    }
  }
}
