import { CONFIGURATION, type RevisionSpec, SERVICE } from '../../kube/ecosystems/knative/kinds.ts';
import type { Probe } from '../../kube/generated/core-v1.ts';
import type { Field } from '../../model/field.ts';
import { defineRule, type Rule } from '../../model/rule.ts';
import { listOf } from '../../model/wording.ts';
import { named } from '../checks/describe.ts';
import { kind } from '../selectors.ts';
import { isWritable, volumesByName } from './mounts.ts';
import { HANDLERS } from './probes.ts';
import { isServing } from './revisions.ts';

export const refusedSecondApply: Rule = defineRule({
  id: 'knative/refused-second-apply',
  severity: 'warning',
  summary: 'A named template leaves defaults of its containers out, so the same file cannot be applied twice.',
  details: `Knative fills the defaults in when it creates the object, and not again while the template keeps its name. A second
apply replaces the containers with the ones in the file, which Knative takes for a change to a named Revision, and refuses.`,
  upstream: 'knative/serving: pkg/apis/serving/v1, ConfigurationSpec.SetDefaults',
  on: kind(SERVICE, CONFIGURATION),
  check(object, { report }): void {
    const template = object.at('spec').at('template');
    const name = template.at('metadata').at('name');
    const implicit = name.value ? [...new Set(implicitDefaults(template.at('spec')))] : [];
    if (implicit.length === 0) return;
    report.invalid(
      name,
      `a second apply is refused while the template keeps ${named(name, 'the name')}, because its containers rely on defaults`,
      `Remove the name, or write out in the containers: ${listOf(implicit, 'and')}.`,
    );
  },
});

function implicitDefaults(spec: Field<RevisionSpec>): string[] {
  const volumes = volumesByName(spec);
  const containers = spec.at('containers').items();
  const implicit = containers.flatMap((container) => {
    const { readinessProbe, volumeMounts = [] } = container.value ?? {};
    const probe = readinessProbe ?? (isServing(container, containers) ? {} : undefined);
    const isMadeReadOnly = volumeMounts.some(({ name, readOnly }) => !readOnly && !isWritable(volumes.get(name)));
    return [...(probe ? probeDefaults(probe) : []), ...(isMadeReadOnly ? ['readOnly: true on mounts'] : [])];
  });
  const isUnnamed = [...containers, ...spec.at('initContainers').items()].some(({ value }) => !value?.name);
  return isUnnamed ? ['name', ...implicit] : implicit;
}

function probeDefaults(probe: Probe): string[] {
  const timing = probe.periodSeconds ? (['failureThreshold', 'timeoutSeconds'] as const) : [];
  const missing: string[] = (['successThreshold', ...timing] as const).filter((key) => !probe[key]);
  if (!HANDLERS.some((key) => probe[key])) missing.unshift('tcpSocket');
  return missing.map((key) => `readinessProbe.${key}`);
}
