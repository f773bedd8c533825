import type { AskedPod } from '../../kube/admission/workload-pods.ts';
import type { PodSpec } from '../../kube/generated/core-v1.ts';
import { MIRROR_ANNOTATION } from '../../kube/pod-annotations.ts';
import type { Field } from '../../model/field.ts';
import { areSurelyDifferent } from '../../model/placeholder.ts';
import { shown } from '../checks/describe.ts';
import { admittedContainers } from './amounts.ts';
import { nameOf, type Refusal } from './refusal.ts';

const ENFORCE = 'kubernetes.io/enforce-mountable-secrets';
const TRUE = /^(?:1|t|T|true|True|TRUE)$/;

export function accountRefusals(asked: AskedPod): Refusal[] {
  const spec = asked.template.at('spec');
  if (asked.template.value?.metadata?.annotations?.[MIRROR_ANNOTATION] !== undefined) return mirrorRefusals(spec);
  const cause = asked.account;
  if (!cause || !TRUE.test(cause.field.value?.metadata?.annotations?.[ENFORCE] ?? '')) return [];
  const related = { field: cause.field.at('metadata').at('annotations').at(ENFORCE), message: 'enforced here' };
  const unlisted = (names: readonly Field<string>[], list: 'secrets' | 'imagePullSecrets'): Refusal[] => {
    const allowed = cause.field.value?.[list] ?? [];
    return names
      .filter(({ value }) => value && allowed.every(({ name = '' }) => areSurelyDifferent(name, value)))
      .map((field) => ({
        field,
        reason: 'forbidden',
        fault: `the Secret ${shown(field)} is not among the ${list} of ${nameOf(cause.field)}, which allows no others`,
        help: `Add it to the account's ${list}.`,
        cause,
        related,
      }));
  };
  return [...unlisted(mountedSecrets(spec), 'secrets'), ...unlisted(pullSecrets(spec), 'imagePullSecrets')];
}

/** The plugin does not look into projected volumes. */
function mountedSecrets(spec: Field<PodSpec>): Field<string>[] {
  const volumes = spec.at('volumes').items();
  return [
    ...volumes.map((volume) => volume.at('secret').at('secretName')),
    ...admittedContainers(spec).flatMap((container) => [
      ...container
        .at('env')
        .items()
        .map((entry) => entry.at('valueFrom').at('secretKeyRef').at('name')),
      ...container
        .at('envFrom')
        .items()
        .map((source) => source.at('secretRef').at('name')),
    ]),
  ];
}

function pullSecrets(spec: Field<PodSpec>): Field<string>[] {
  return spec
    .at('imagePullSecrets')
    .items()
    .map((secret) => secret.at('name'));
}

function mirrorRefusals(spec: Field<PodSpec>): Refusal[] {
  const projected = spec
    .at('volumes')
    .items()
    .flatMap((volume) => volume.at('projected').at('sources').items());
  const uses = [
    spec.at('serviceAccountName'),
    ...mountedSecrets(spec),
    ...pullSecrets(spec),
    ...projected.flatMap((source) => [source.at('secret'), source.at('serviceAccountToken')]),
  ];
  return uses
    .filter(({ value }) => value)
    .map((field) => ({
      field,
      reason: 'forbidden',
      fault: 'the mirror of a static Pod can use no account and no Secret',
      help: `Remove the annotation ${MIRROR_ANNOTATION}: only a kubelet sets it.`,
    }));
}
