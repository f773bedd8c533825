import { isHook } from '../../../kube/hooks.ts';
import type { Field } from '../../../model/field.ts';
import { valueAt } from '../../../model/path.ts';
import { defineRule, type Rule } from '../../../model/rule.ts';
import { kind } from '../../selectors.ts';

export const erasedOnReapply: Rule = defineRule<unknown>({
  id: 'builtin/erased-on-reapply',
  severity: 'warning',
  summary: 'An empty field that the cluster fills in, so that the second apply tries to erase it and fails.',
  details: `A key with no value is a null, which \`kubectl apply\` sends each time as an order to remove the field. That is refused for a Job's
selector and template labels, a claim's default class and bound volume, and the volume that holds a Pod's token. A field that is
left out is left alone.`,
  upstream: 'kubectl: pkg/cmd/apply',
  on: { kinds: ['batch/v1/Job', 'v1/PersistentVolumeClaim', 'v1/Pod'], select: (object) => [object] },
  check(object, { report }): void {
    const { resource } = object;
    if (!resource.id.name || isHook(resource)) return;
    for (const [field, filler] of filledFields(object)) {
      const written = valueAt(resource.written, field.path);
      if (written !== null && !(written === '' && field.key === 'volumeName')) continue;
      report.invalid(
        field,
        `${field.key} is empty, so a second apply fails as it tries to erase ${filler}`,
        `Remove ${field.key}, or give it a value.`,
      );
    }
  },
});

/** Each with what the cluster puts there for good. */
function filledFields(object: Field<unknown>): (readonly [Field<unknown>, string])[] {
  switch (object.resource.id.kind) {
    case 'Job':
      return kind('batch/v1/Job')
        .select(object)
        .flatMap((job) => {
          const spec = job.at('spec');
          if (spec.value?.manualSelector) return [];
          const meta = spec.at('template').at('metadata');
          return [spec.at('selector'), meta, meta.at('labels')].map(
            (field) => [field, "the Job's own labels"] as const,
          );
        });
    case 'Pod':
      return kind('v1/Pod')
        .select(object)
        .flatMap((pod) => {
          const spec = pod.at('spec');
          if (spec.value?.automountServiceAccountToken === false) return [];
          const containers = [...spec.at('initContainers').items(), ...spec.at('containers').items()];
          const fields = [spec.at('volumes'), ...containers.map((container) => container.at('volumeMounts'))];
          return fields.map((field) => [field, "the volume of the account's token"] as const);
        });
    default:
      return kind('v1/PersistentVolumeClaim')
        .select(object)
        .flatMap((claim): [Field<unknown>, string][] => [
          [claim.at('spec').at('storageClassName'), "the cluster's default class, if it has one"],
          [claim.at('spec').at('volumeName'), 'the volume to which the claim is bound'],
        ]);
  }
}
