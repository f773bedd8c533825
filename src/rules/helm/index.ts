import type { RuleInfo } from '../../model/rule.ts';

const SEVERITY = 'It is a warning where Helm is only a guess, as for a chart that nothing is known to deploy.';

export const crdBesideObject: RuleInfo = {
  id: 'helm/crd-beside-object',
  severity: 'error',
  summary: 'A custom resource whose CRD is among the templates of the same chart.',
  details: `Helm looks up every kind before it creates anything, so the release fails. This is not reported where the base, \`crds/\`,
another target, the \`crds\` option or the target's \`api-versions\` has the version already. ${SEVERITY}`,
};

export const crdsNotUpgraded: RuleInfo = {
  id: 'helm/crds-not-upgraded',
  severity: 'error',
  summary: "An object that needs a change to a chart's `crds/`, which no upgrade applies.",
  details: `Helm reads \`crds/\` only at the first install, so the cluster keeps the CRD of the base. A HelmRelease adds new CRDs with
\`upgrade.crds: Create\`, and updates them too with \`CreateReplace\`. ${SEVERITY}`,
};

export const failsOnUpgrade: RuleInfo = {
  id: 'helm/fails-on-upgrade',
  severity: 'error',
  summary: 'A fault that a chart prints only when it is upgraded.',
  details: `A chart that reads \`.Release.IsUpgrade\`, \`.Release.IsInstall\` or \`.Release.Revision\` is rendered again as its second
revision. Those objects are checked by themselves, and as updates of the first. ${SEVERITY} So it is for a chart that calls \`lookup\`.`,
};

export const hookNotDeleted: RuleInfo = {
  id: 'helm/hook-not-deleted',
  severity: 'error',
  summary: 'A hook of an upgrade that is still there from its last run.',
  details: `With a delete policy that has neither \`before-hook-creation\` nor \`hook-succeeded\`, the object stays, and Helm 3 fails when it
creates it again. Helm 4 applies it, so this is a warning unless a HelmRelease turns \`serverSideApply\` off.`,
};

export const notOwned: RuleInfo = {
  id: 'helm/not-owned',
  severity: 'error',
  summary: 'An object that joins a release while the cluster has it from a hook or from another target.',
  details: `Helm refuses to take over an object that lacks the release's label and annotations. A HelmRelease takes it, unless it sets
\`disableTakeOwnership\`. ${SEVERITY} So it is where the object may be on another cluster, or may be deleted first.`,
};

const releaseTooLarge: RuleInfo = {
  id: 'helm/release-too-large',
  severity: 'error',
  summary: 'A release that does not fit the Secret in which Helm stores it.',
  details: `Helm compresses the chart's own files, the values and the output into one Secret, which holds 1 MiB. The size is an estimate, so
from 1% below the limit to 4% above it this is a warning. ${SEVERITY}`,
};

export const unknownHook: RuleInfo = {
  id: 'helm/unknown-hook',
  severity: 'warning',
  summary: 'A `helm.sh/hook` that Helm does not know, so that it leaves the object out.',
  details: `Helm reports success, and the object is never created. The hooks \`crd-install\` and \`test-failure\`, which charts keep for Helm 2,
are not reported. It holds under Argo CD as well, since \`helm template\` leaves the object out too.`,
};

const unreadValue: RuleInfo = {
  id: 'helm/unread-value',
  severity: 'warning',
  summary: 'A value that its chart does not read, such as a misspelt key or one that a new version dropped.',
  details: `Helm takes any key, so the setting is lost without a word. It is reported where no template can reach the key, under any values,
and neither the chart's defaults nor its schema have it. Free-form maps, globals, anchors and keys that another chart reads from the
same line are left alone.`,
};

export const versionSuffix: RuleInfo = {
  id: 'helm/version-suffix',
  severity: 'error',
  summary: "A fault that comes from what Flux adds to a chart's version.",
  details: `Flux adds \`+COMMIT\` with \`reconcileStrategy: Revision\`, \`+GENERATION\` with \`valuesFiles\`, and \`+DIGEST\` with a \`chartRef\` to an
OCIRepository. No label, name or image tag may hold a plus sign. The last is a warning, since the feature gate
\`DisableChartDigestTracking\` turns it off.`,
};

export const helmRules: readonly RuleInfo[] = [
  crdBesideObject,
  crdsNotUpgraded,
  failsOnUpgrade,
  hookNotDeleted,
  notOwned,
  releaseTooLarge,
  unknownHook,
  unreadValue,
  versionSuffix,
];
