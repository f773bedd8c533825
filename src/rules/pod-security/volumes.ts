import type { ClusterRule } from '../../kube/cluster-objects.ts';
import type { Volume } from '../../kube/generated/core-v1.ts';
import { claimTemplateNamesOf } from '../../kube/pod-templates.ts';
import type { Field } from '../../model/field.ts';
import { listOf } from '../../model/wording.ts';
import { named } from '../checks/describe.ts';
import { type Breach, defineControl, forbidden } from './control.ts';

const RESTRICTED = [
  'configMap',
  'csi',
  'downwardAPI',
  'emptyDir',
  'ephemeral',
  'image',
  'persistentVolumeClaim',
  'projected',
  'secret',
];

export const volumeTypes: ClusterRule = defineControl({
  id: 'pod-security/volume-types',
  level: 'baseline',
  summary: 'A volume of a type that its level does not allow, such as `hostPath`.',
  details: `The baseline level forbids \`hostPath\`. The restricted level allows only
${listOf(
  RESTRICTED.map((type) => `\`${type}\``),
  'and',
)}.`,
  breaches(spec, { level }): Breach[] {
    // A StatefulSet's claim takes the place of any volume of its name.
    const claims = new Set(claimTemplateNamesOf(spec).map(({ value }) => value));
    const volumes = spec
      .at('volumes')
      .items()
      .filter(({ value }) => !claims.has(value?.name));
    const help = 'Use a persistentVolumeClaim or an emptyDir in its place.';
    return volumes.flatMap((volume) =>
      sourcesOf(volume)
        .filter(({ key }) => (level === 'baseline' ? key === 'hostPath' : !RESTRICTED.includes(key)))
        .map((source) =>
          forbidden(source.asKey(), `${named(volume.at('name'), 'volume')} is of type ${source.key}`, help),
        ),
    );
  },
});

function sourcesOf(volume: Field<Volume>): Field<unknown>[] {
  const fields = volume.with<Readonly<Record<string, unknown>>>({ ...volume.value }).entries();
  return fields.filter(({ key, value }) => key !== 'name' && value);
}
