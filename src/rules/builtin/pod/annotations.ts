import type { PodSpec, PodTemplateSpec, Toleration } from '../../../kube/generated/core-v1.ts';
import { dnsLabel, type Format, relativePath } from '../../../kube/names.ts';
import {
  APP_ARMOR_ANNOTATION_PREFIX,
  appArmorProfileOf,
  DELETION_COST_ANNOTATION,
  isSameProfile,
  MIRROR_ANNOTATION,
  POD_SECCOMP_ANNOTATION,
  SECCOMP_ANNOTATION_PREFIX,
  type SecurityProfile,
  seccompProfileOf,
  TOLERATIONS_ANNOTATION,
} from '../../../kube/pod-annotations.ts';
import { containersOf } from '../../../kube/pod-templates.ts';
import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { nearest } from '../../../model/spelling.ts';
import { quote } from '../../../model/wording.ts';
import { parseEmbedded, type Shape } from '../../../schema/embedded-json.ts';
import { shown } from '../../checks/describe.ts';
import { checkFormat, checkOptionalFormat } from '../../checks/strings.ts';
import { checkTolerations } from '../../checks/tolerations.ts';

const PROFILE_HELP = 'Use "runtime/default", "unconfined", or "localhost/" and a profile on the node.';

const TOLERATIONS: Shape<Toleration[]> = [
  { key: 'string', operator: 'string', value: 'string', effect: 'string', tolerationSeconds: 'int64' },
];

const appArmorValue: Format = {
  help: PROFILE_HELP,
  faultOf: (text) => (appArmorProfileOf(text) ? undefined : 'is not supported'),
};

const seccompValue: Format = {
  help: PROFILE_HELP,
  faultOf(text): string | undefined {
    const profile = seccompProfileOf(text);
    if (!profile) return text === '' ? 'is empty' : 'is not supported';
    const pathFault = relativePath.faultOf(profile.localhostProfile ?? '');
    return pathFault && `has a path that ${pathFault}`;
  },
};

const deletionCost: Format = {
  help: 'Write a whole number from -2147483648 to 2147483647, with no "+" or leading zero.',
  faultOf(text): string | undefined {
    if (!/^(0|[1-9]\d*|-\d+)$/.test(text)) return 'is not a plain whole number';
    return Number(text) === (Number(text) | 0) ? undefined : 'does not fit 32 bits';
  },
};

/** The annotations whose values the server reads. */
export function checkPodAnnotations(template: Field<PodTemplateSpec>, context: Context): void {
  const annotations = template.at('metadata').at('annotations');
  if (!annotations.isSet) return;
  const spec = template.at('spec');
  checkMirror(annotations.at(MIRROR_ANNOTATION), spec, context);
  checkTolerationsAnnotation(annotations.at(TOLERATIONS_ANNOTATION), context);
  checkFormat(annotations.at(DELETION_COST_ANNOTATION), deletionCost, context, 'deletion cost');

  const startingWith = (prefix: string): Field<string>[] =>
    annotations.entries().filter(({ key }) => key.startsWith(prefix));
  for (const annotation of [annotations.at(POD_SECCOMP_ANNOTATION), ...startingWith(SECCOMP_ANNOTATION_PREFIX)]) {
    checkFormat(annotation, seccompValue, context, 'seccomp profile');
  }
  checkAppArmorAnnotations(startingWith(APP_ARMOR_ANNOTATION_PREFIX), spec, context);
}

function checkMirror(annotation: Field<string>, spec: Field<PodSpec>, { report }: Context): void {
  if (!annotation.isSet || spec.value?.nodeName) return;
  report.invalid(
    annotation,
    'this annotation marks the mirror of a static Pod, but nodeName is not set',
    'Remove the annotation: only a kubelet sets it.',
  );
}

function checkTolerationsAnnotation(annotation: Field<string>, context: Context): void {
  if (!annotation.value) return;
  const tolerations = parseEmbedded<Toleration[]>(annotation.value, TOLERATIONS);
  if (tolerations) {
    checkTolerations(annotation.with(tolerations), context);
  } else {
    const help = 'Remove the annotation, and list the tolerations in spec.tolerations.';
    context.report.invalid(annotation, `${shown(annotation)} is not a JSON list of tolerations`, help);
  }
}

function checkAppArmorAnnotations(annotations: readonly Field<string>[], spec: Field<PodSpec>, context: Context): void {
  const names = containersOf(spec).map((container) => container.at('name'));
  const known = new Set(names.map(({ value = '' }) => value));
  // A container whose name is malformed may well be the one that was meant.
  const suspect = names.find(({ value = '' }) => dnsLabel.faultOf(value)) ?? spec.at('containers');
  for (const annotation of annotations) {
    checkOptionalFormat(annotation, appArmorValue, context, 'AppArmor profile');
    const name = annotation.key.slice(APP_ARMOR_ANNOTATION_PREFIX.length);
    if (known.has(name)) continue;
    const meant = nearest(name, known);
    context.report.notFound(
      annotation.asKey(),
      `this AppArmor annotation is for the container ${quote(name)}, which the Pod does not have`,
      meant ? `Did you mean ${quote(meant)}?` : 'End the key with the name of a container, or remove the annotation.',
      { field: suspect, message: 'the containers' },
    );
  }
}

/** A profile that is given both as a field and as an annotation must be the same in both. */
export function checkProfilesAgree(template: Field<PodTemplateSpec>, context: Context): void {
  const annotations = template.at('metadata').at('annotations');
  if (!annotations.isSet) return;
  const spec = template.at('spec');
  const ofPod = spec.at('securityContext');
  checkAgreement(ofPod.at('seccompProfile'), annotations.at(POD_SECCOMP_ANNOTATION), seccompProfileOf, context);
  for (const container of containersOf(spec)) {
    const name = container.value?.name ?? '';
    const own = container.at('securityContext');
    checkAgreement(
      own.at('seccompProfile'),
      annotations.at(SECCOMP_ANNOTATION_PREFIX + name),
      seccompProfileOf,
      context,
    );
    if (spec.value?.os?.name === 'windows') continue;
    const appArmor = own.value?.appArmorProfile ? own.at('appArmorProfile') : ofPod.at('appArmorProfile');
    checkAgreement(appArmor, annotations.at(APP_ARMOR_ANNOTATION_PREFIX + name), appArmorProfileOf, context);
  }
}

function checkAgreement(
  profile: Field<SecurityProfile>,
  annotation: Field<string>,
  profileOf: (annotation: string) => SecurityProfile | undefined,
  { report }: Context,
): void {
  if (!profile.value || annotation.value === undefined) return;
  const annotated = profileOf(annotation.value);
  // A profile that contradicts itself has been reported for that.
  const isCoherent = (profile.value.type === 'Localhost') === profile.at('localhostProfile').isSet;
  if (!isCoherent || isSameProfile(profile.value, annotated)) return;
  const differing = profile.at(annotated?.type === profile.value.type ? 'localhostProfile' : 'type');
  report.forbidden(
    differing,
    `${profile.label}.${differing.label} is ${shown(differing)}, but an annotation asks for ${shown(annotation)}`,
    'Remove the annotation, which the field has replaced, or make the two agree.',
    { field: annotation, message: 'the annotation' },
  );
}
