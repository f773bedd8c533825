import type { PodTemplateSpec } from '../../../kube/generated/core-v1.ts';
import { containersOf } from '../../../kube/pod-templates.ts';
import { nanosOf, UNIT } from '../../../kube/quantity.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { named } from '../../checks/describe.ts';
import type { StringMap } from '../../checks/labels.ts';
import { podTemplates } from '../../selectors.ts';

type Resources = Field<{ readonly requests?: StringMap; readonly limits?: StringMap }>;

const TOO_MANY_CORES = 500n * UNIT;
const TOO_MUCH_MEMORY = 2n ** 46n * UNIT;
/** A container's runtime needs several mebibytes, and its directory of logs takes a block. */
const LEAST_LIMITS = [
  ['memory', 2n ** 20n * UNIT],
  ['ephemeral-storage', 4096n * UNIT],
] as const;

export const implausibleAmount: Rule<PodTemplateSpec> = defineRule({
  id: 'builtin/implausible-amount',
  severity: 'warning',
  summary: 'A request that fits no node, or a limit that no container can run in, such as `cpu: 500Mi`.',
  details: `A unit is wrong or missing. A Pod that asks for 500 CPUs or more, or for 64 TiB of memory, stays pending. A limit counts as
the request where there is none. A memory limit below 1 MiB, as in \`memory: 512\`, ends the container before it starts, and a limit
on ephemeral storage below 4 KiB gets the Pod evicted. \`memory: 128m\` is \`builtin/fractional-bytes\`.`,
  on: podTemplates(),
  check(template, context): void {
    const spec = template.at('spec');
    if (spec.value?.resources) checkAmounts(spec.at('resources'), context);
    for (const container of containersOf(spec)) checkAmounts(container.at('resources'), context);
  },
});

function checkAmounts(resources: Resources, context: Context): void {
  if (!resources.value?.requests && !resources.value?.limits) return;
  const requested = (name: string): Field<string> => {
    const request = resources.at('requests').at(name);
    return request.isWritten ? request : resources.at('limits').at(name).restingOn(request);
  };
  const cpuLimit = resources.at('limits').at('cpu');
  checkCores(requested('cpu'), context);
  // Beside a request, a plain number of cores that no node has only means that there is no limit.
  if (/[KMGTPE]i?$/.test(cpuLimit.value ?? '')) checkCores(cpuLimit, context);
  const memory = requested('memory');
  if (nanosOf(memory.value) >= TOO_MUCH_MEMORY)
    context.report.invalid(memory, `${named(memory)} is more than any node has`, 'Use the unit "Mi" or "Gi".');
  for (const [name, least] of LEAST_LIMITS) checkLimit(resources.at('limits').at(name), least, context);
}

function checkCores(cpu: Field<string>, { report }: Context): void {
  const nanos = nanosOf(cpu.value);
  if (nanos < TOO_MANY_CORES) return;
  const digits = /^\d+(?=[KMG]i?$|$)/.exec(cpu.value ?? '')?.[0];
  const cores = nanos / UNIT;
  report.invalid(
    cpu,
    `${named(cpu)} is ${cores < 10n ** 15n ? cores : 'far too many'} cores, so the Pod cannot run on any ordinary node`,
    `Write a number of cores, or thousandths of one as in "${digits && Number(digits) >= 10 ? digits : '500'}m".`,
  );
}

function checkLimit(limit: Field<string>, least: bigint, { report }: Context): void {
  const nanos = nanosOf(limit.value);
  if (nanos < UNIT || nanos >= least || nanos % UNIT > 0n || limit.value?.endsWith('m')) return;
  const message = `${named(limit, `the ${limit.key} limit`)} is ${nanos / UNIT} bytes, too few for a container to run in`;
  report.invalid(limit, message, 'Use the unit "Mi" or "Gi".');
}
