import type { RevisionSpec } from '../../kube/ecosystems/knative/kinds.ts';
import { dnsSubdomain } from '../../kube/names.ts';
import type { Field } from '../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../model/rule.ts';
import { checkUnique } from '../checks/lists.ts';
import { checkAtLeast } from '../checks/numbers.ts';
import { checkOptionalFormat, checkRequired } from '../checks/strings.ts';
import { checkContainers } from './containers.ts';
import { checkMounts } from './mounts.ts';
import { checkPorts } from './ports.ts';
import { checkProbes } from './probes.ts';
import { revisions } from './revisions.ts';
import { checkSecurity } from './security.ts';
import { checkVolumes } from './volumes.ts';

export const invalidRevision: Rule = defineRule({
  id: 'knative/invalid-revision',
  severity: 'error',
  summary: 'A Revision, or the template for one, has containers or volumes that Knative refuses.',
  details: `Knative has rules of its own for a Pod: one port in all, no reserved port, variable or path, every volume mounted,
and nothing privileged. Names of containers and the handler of the readiness probe may be left out.`,
  upstream: 'knative/serving: pkg/apis/serving, ValidatePodSpec',
  on: revisions(),
  check(revision, context): void {
    const spec = revision.at('spec');
    checkSettings(spec, context);
    checkSecurity(spec, context);
    checkVolumes(spec, context);
    if (!checkRequired(spec.at('containers'), context, 'Add a container with an image.')) return;
    checkContainers(spec, context);
    checkPorts(spec, context);
    checkProbes(spec, context);
    checkMounts(spec, context);
  },
});

function checkSettings(spec: Field<RevisionSpec>, context: Context): void {
  checkAtLeast(spec.at('containerConcurrency'), 0, context);
  checkAtLeast(spec.at('timeoutSeconds'), 0, context);
  checkOptionalFormat(spec.at('serviceAccountName'), dnsSubdomain, context);
  const secrets = spec.at('imagePullSecrets').items();
  checkUnique(
    secrets.map((secret) => secret.at('name')),
    context,
    'the pull secret',
  );
}
