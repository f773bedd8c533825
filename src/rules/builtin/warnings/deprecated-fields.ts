import type { PersistentVolume, PodSpec, Service } from '../../../kube/generated/core-v1.ts';
import type { Field } from '../../../model/field.ts';
import { replacing } from '../../../model/finding.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { kind, podTemplates } from '../../selectors.ts';
import { combine, part } from './parts.ts';

/** Volume plugins, with the release from which no node can mount them. */
const REMOVED_PLUGINS = [
  ['photonPersistentDisk', 16],
  ['scaleIO', 22],
  ['flocker', 25],
  ['quobyte', 25],
  ['storageos', 25],
  ['glusterfs', 26],
  ['cephfs', 31],
  ['rbd', 31],
] as const;
const GIT_REPO_OFF_SINCE = 33;
const PREFER_CLOSE_DEPRECATED_SINCE = 35;
const EXTERNAL_IPS_DEPRECATED_SINCE = 36;

type RemovedVolumeSources = { readonly [Plugin in (typeof REMOVED_PLUGINS)[number][0]]?: object };

export const deprecatedField: Rule = defineRule({
  id: 'builtin/deprecated-field',
  severity: 'warning',
  summary: 'A volume plugin or another setting that is deprecated, or that no longer works.',
  details: `The server still accepts volumes such as \`glusterfs\`, \`rbd\` and \`gitRepo\`, but a node without the plugin cannot
mount them, so the Pod never starts. The rule also covers a Pod's \`serviceAccount\` without \`serviceAccountName\`, the
\`Recycle\` reclaim policy, EndpointSlices of type \`FQDN\`, a Service's \`PreferClose\` from 1.35 and \`externalIPs\` from 1.36, and a
Node's \`externalID\` and \`configSource\`.`,
  upstream: 'kubernetes: pkg/api/pod, GetWarningsForPod, and WarningsOnCreate of each kind',
  ...combine(
    part(podTemplates(), (template, context) => {
      checkAccountAlias(template.at('spec'), context);
      for (const volume of template.at('spec').at('volumes').items()) {
        checkPlugins(volume, context);
        checkGitRepo(volume.at('gitRepo'), context);
      }
    }),
    part(kind('v1/Service'), checkService),
    part(kind('v1/PersistentVolume'), checkPersistentVolume),
    part(kind('discovery.k8s.io/v1/EndpointSlice'), (slice, { report }) => {
      if (slice.value?.addressType !== 'FQDN') return;
      const help = 'List IP addresses, or use a Service of type ExternalName.';
      report.unsupported(slice.at('addressType'), 'addressType "FQDN" is deprecated, and kube-proxy ignores it', help);
    }),
    part(kind('v1/Node'), (node, { report }) => {
      for (const field of [node.at('spec').at('externalID'), node.at('spec').at('configSource')]) {
        if (field.value) report.unsupported(field, `${field.label} is deprecated, and nothing reads it`, 'Remove it.');
      }
    }),
  ),
});

/** The server prints both fields, so the pair is no fault. */
function checkAccountAlias(spec: Field<PodSpec>, { report }: Context): void {
  const alias = spec.at('serviceAccount');
  if (!alias.value || !alias.isWritten || spec.at('serviceAccountName').isWritten) return;
  const remedy = replacing(alias.key, 'serviceAccountName');
  report.unsupported(
    alias.asKey(),
    'serviceAccount is a deprecated alias',
    'Use serviceAccountName.',
    undefined,
    remedy,
  );
}

function checkService(service: Field<Service>, { report, minor }: Context): void {
  const spec = service.at('spec');
  if (spec.value?.trafficDistribution === 'PreferClose' && minor >= PREFER_CLOSE_DEPRECATED_SINCE) {
    const message = `"PreferClose" is deprecated since Kubernetes 1.${PREFER_CLOSE_DEPRECATED_SINCE}`;
    const help = 'Use "PreferSameZone", which means the same.';
    report.unsupported(
      spec.at('trafficDistribution'),
      message,
      help,
      undefined,
      replacing('PreferClose', 'PreferSameZone'),
    );
  }
  if (spec.value?.externalIPs?.length && minor >= EXTERNAL_IPS_DEPRECATED_SINCE) {
    const message = `externalIPs is deprecated since Kubernetes 1.${EXTERNAL_IPS_DEPRECATED_SINCE}`;
    report.unsupported(spec.at('externalIPs').asKey(), message, 'Use a Service of type LoadBalancer, or a Gateway.');
  }
}

function checkPersistentVolume(volume: Field<PersistentVolume>, context: Context): void {
  checkPlugins(volume.at('spec'), context);
  const policy = volume.at('spec').at('persistentVolumeReclaimPolicy');
  if (policy.value !== 'Recycle') return;
  const help = 'Use "Retain" or "Delete", and let a StorageClass provision fresh volumes.';
  context.report.unsupported(policy, 'the reclaim policy "Recycle" is deprecated', help);
}

function checkPlugins(sources: Field<RemovedVolumeSources>, { report, minor }: Context): void {
  for (const [plugin, removedIn] of REMOVED_PLUGINS) {
    if (!sources.value?.[plugin]) continue;
    const state = minor < removedIn ? 'are deprecated, and stop working in' : 'have not worked since';
    const message = `${plugin} volumes ${state} Kubernetes 1.${removedIn}`;
    report.unsupported(sources.at(plugin).asKey(), message, 'Use a CSI driver for this storage.');
  }
}

function checkGitRepo(source: Field<object>, { report, minor }: Context): void {
  if (!source.isSet) return;
  const state = minor < GIT_REPO_OFF_SINCE ? 'will refuse them from' : 'refuse them since';
  report.unsupported(
    source.asKey(),
    `gitRepo volumes are deprecated, and by default nodes ${state} Kubernetes 1.${GIT_REPO_OFF_SINCE}`,
    'Clone the repository into an emptyDir with an init container.',
  );
}
