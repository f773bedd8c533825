import { ownValue } from '../../model/json.ts';
import { isFeatureOn } from '../features.ts';
import type { Container, PodAffinityTerm, PodSpec, PodTemplateSpec } from '../generated/core-v1.ts';
import type { LabelSelectorRequirement } from '../generated/meta-v1.ts';
import type { Labels } from '../label-selector.ts';
import { labelValue, qualifiedName } from '../names.ts';
import {
  APP_ARMOR_ANNOTATION_PREFIX,
  APP_ARMOR_FIELDS_SINCE,
  appArmorProfileOf,
  fitsAppArmorField,
  isSameProfile,
} from '../pod-annotations.ts';
import { roundUpAmounts } from '../resource-list.ts';
import { defaultContainer } from './containers.ts';
import { defaultPodResources } from './pod-resources.ts';
import type { DefaultsTable, Draft } from './table.ts';
import { defaultVolume } from './volumes.ts';

export const podDefaults: DefaultsTable = {
  'v1/Pod'(pod, minor): void {
    defaultPodTemplate(pod);
    completePod(pod, minor);
  },
  'v1/PodTemplate'(object): void {
    object.template ??= {};
    defaultPodTemplate(object.template);
  },
};

/** What Pods and templates both get. It is the same in every release that we know. */
export function defaultPodTemplate(template: Draft<PodTemplateSpec>): void {
  template.spec ??= {};
  const { spec } = template;
  spec.dnsPolicy ||= 'ClusterFirst';
  spec.restartPolicy ||= 'Always';
  spec.schedulerName ||= 'default-scheduler';
  spec.securityContext ??= {};
  spec.terminationGracePeriodSeconds ??= 30;
  const account = spec.serviceAccountName || spec.serviceAccount;
  if (account) spec.serviceAccountName = spec.serviceAccount = account;
  for (const amounts of [spec.overhead, spec.resources?.limits, spec.resources?.requests]) roundUpAmounts(amounts);
  for (const container of [...containersIn(spec), ...(spec.ephemeralContainers ?? [])]) defaultContainer(container);
  for (const volume of spec.volumes ?? []) defaultVolume(volume);
}

/** The Pod that the server would validate if it were made from this defaulted template. */
export function podFrom(template: PodTemplateSpec, minor: number): PodTemplateSpec {
  const pod = { ...template } as Draft<PodTemplateSpec>;
  pod.spec &&= draftOf(pod.spec);
  completePod(pod, minor);
  return pod;
}

/** A copy of all that `completePod` writes to. The rest is shared with the template. */
function draftOf(spec: Draft<PodSpec>): Draft<PodSpec> {
  const copy = { ...spec };
  const draftContainer = (container: Draft<Container>): Draft<Container> => {
    const own = { ...container };
    own.resources &&= { ...own.resources };
    own.ports &&= own.ports.map((port) => ({ ...port }));
    return own;
  };
  copy.initContainers &&= copy.initContainers.map(draftContainer);
  copy.containers &&= copy.containers.map(draftContainer);
  copy.resources &&= { ...copy.resources };
  copy.affinity &&= structuredClone(copy.affinity);
  copy.topologySpreadConstraints &&= structuredClone(copy.topologySpreadConstraints);
  return copy;
}

/** What only a Pod gets. */
function completePod({ metadata, spec = {} }: Draft<PodTemplateSpec>, minor: number): void {
  spec.enableServiceLinks ??= true;
  if ((spec.terminationGracePeriodSeconds ?? 0) < 0) spec.terminationGracePeriodSeconds = 1;
  for (const { ports = [], resources } of containersIn(spec)) {
    if (resources?.limits) resources.requests = { ...resources.limits, ...resources.requests };
    for (const port of ports) if (spec.hostNetwork && port.containerPort) port.hostPort ||= port.containerPort;
  }
  defaultPodResources(spec);
  for (const term of termsWithLabelKeys(spec, minor)) mergeLabelKeys(term, metadata?.labels ?? {});
  if (metadata?.annotations && minor >= APP_ARMOR_FIELDS_SINCE && spec.os?.name !== 'windows')
    adoptAppArmor(spec, metadata.annotations);
}

function containersIn({ initContainers = [], containers = [] }: Draft<PodSpec>): Draft<Container>[] {
  return [...initContainers, ...containers];
}

function termsWithLabelKeys(spec: Draft<PodSpec>, minor: number): Draft<PodAffinityTerm>[] {
  if (!spec.affinity && !spec.topologySpreadConstraints) return [];
  const ofAffinity = [spec.affinity?.podAffinity, spec.affinity?.podAntiAffinity].flatMap((affinity) => [
    ...(affinity?.requiredDuringSchedulingIgnoredDuringExecution ?? []),
    ...(affinity?.preferredDuringSchedulingIgnoredDuringExecution?.flatMap((term) => term.podAffinityTerm ?? []) ?? []),
  ]);
  const mergesSpread = isFeatureOn('MatchLabelKeysInPodTopologySpreadSelectorMerge', minor);
  return mergesSpread ? [...ofAffinity, ...(spec.topologySpreadConstraints ?? [])] : ofAffinity;
}

/** Narrows the selector to the Pods that share, or do not share, this Pod's value for each listed label. */
function mergeLabelKeys(term: Draft<PodAffinityTerm>, labels: Labels): void {
  const { labelSelector, matchLabelKeys = [], mismatchLabelKeys = [] } = term;
  const requirementsFor = (keys: readonly string[], operator: string): Draft<LabelSelectorRequirement>[] =>
    keys.flatMap((key) => {
      const value = ownValue(labels, key);
      // A malformed label is refused where it is written, and need not be refused again in its copy.
      const isUsable = value !== undefined && !qualifiedName.faultOf(key) && !labelValue.faultOf(value);
      return isUsable ? [{ key, operator, values: [value] }] : [];
    });
  const added = [...requirementsFor(matchLabelKeys, 'In'), ...requirementsFor(mismatchLabelKeys, 'NotIn')];
  if (labelSelector && added.length > 0)
    labelSelector.matchExpressions = [...(labelSelector.matchExpressions ?? []), ...added];
}

/** A container with no AppArmor profile of its own takes its annotation's, unless it inherits the same from the Pod. */
function adoptAppArmor(spec: Draft<PodSpec>, annotations: Labels): void {
  for (const container of containersIn(spec)) {
    const profile = appArmorProfileOf(ownValue(annotations, APP_ARMOR_ANNOTATION_PREFIX + container.name) ?? '');
    if (!profile || !fitsAppArmorField(profile) || isSameProfile(profile, spec.securityContext?.appArmorProfile))
      continue;
    container.securityContext = { appArmorProfile: profile, ...container.securityContext };
  }
}
