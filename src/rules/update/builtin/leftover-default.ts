import type { DeploymentStrategy, StatefulSetUpdateStrategy } from '../../../kube/generated/apps-v1.ts';
import type { Volume } from '../../../kube/generated/core-v1.ts';
import { POD_KINDS, podTemplateOf } from '../../../kube/pod-templates.ts';
import { defineUpdateRule, type UpdateRule } from '../../../model/change.ts';
import type { Field } from '../../../model/field.ts';
import type { Json } from '../../../model/json.ts';
import { valueAt } from '../../../model/path.ts';
import { shown } from '../../checks/describe.ts';
import { everyObject, kind } from '../../selectors.ts';
import { differences } from './differences.ts';
import { reportChanges } from './frozen.ts';
import { allOf, forKind } from './kind-check.ts';

type Strategy = Field<DeploymentStrategy | StatefulSetUpdateStrategy>;

const TWO_CHANGES = 'Write out rollingUpdate in one change, and replace it with the new type in the next.';

const ofStatefulSet = forKind(kind('apps/v1/StatefulSet'), (next, previous, { report }) => {
  const [strategy, stored] = [next.at('spec').at('updateStrategy'), previous.at('spec').at('updateStrategy')];
  if (!leavesDefault(strategy, stored) || writtenSettings(strategy) === null) return;
  const help = `${TWO_CHANGES} With client-side apply, it is enough to add "rollingUpdate: null" beside type.`;
  report.forbidden(strategy.at('type'), `${describe(strategy)} is refused beside it`, help);
});

const ofController = forKind(kind('v1/ReplicationController'), (next, previous, context) => {
  const [spec, stored] = [next.at('spec'), previous.at('spec')];
  if (spec.at('selector').isWritten || stored.at('selector').isWritten) return;
  const labels = spec.at('template').at('metadata').at('labels');
  const changes = differences(labels, stored.at('template').at('metadata').at('labels'));
  const lost = changes.filter((change) => change.previous.isSet);
  const rule = 'the stored selector was filled in from the old labels, and stays';
  reportChanges(lost, rule, 'Write out spec.selector, with null for each label that goes.', context);
});

export const leftoverDefault: UpdateRule = defineUpdateRule({
  id: 'update/leftover-default',
  severity: 'error',
  summary: 'A default that the server filled in for the old object stays, and does not fit the new one.',
  details: `An apply removes only what the old file had set. So a StatefulSet that changes to \`OnDelete\` keeps its default
\`rollingUpdate\`, and a ReplicationController keeps the selector that was filled in from its old labels.`,
  upstream: 'kubernetes: pkg/apis/apps/validation, ValidateStatefulSetSpec',
  ...allOf([ofStatefulSet, ofController]),
});

const ofRecreated = forKind(kind('apps/v1/Deployment'), (next, previous, { report }) => {
  const [strategy, stored] = [next.at('spec').at('strategy'), previous.at('spec').at('strategy')];
  if (leavesDefault(strategy, stored))
    report.forbidden(strategy.at('type'), `${describe(strategy)} does not fit it`, TWO_CHANGES);
});

/** Without the null, every method is refused, and `leftoverDefault` says so. */
const ofNulledSettings = forKind(kind('apps/v1/StatefulSet'), (next, previous, { report }) => {
  const [strategy, stored] = [next.at('spec').at('updateStrategy'), previous.at('spec').at('updateStrategy')];
  if (leavesDefault(strategy, stored) && writtenSettings(strategy) === null)
    report.forbidden(strategy.at('type'), `${describe(strategy)} a null does not remove it`, TWO_CHANGES);
});

/** The volumes of a Pod or a Job cannot change at all. */
const WITH_CHANGING_VOLUMES = POD_KINDS.filter((key) => key !== 'v1/Pod' && key !== 'batch/v1/Job');

const ofVolumes = forKind({ ...everyObject(), kinds: WITH_CHANGING_VOLUMES }, (next, previous, { report }) => {
  const volumesOf = (object: Field<unknown>): Field<Volume>[] =>
    podTemplateOf(object)?.at('spec').at('volumes').items() ?? [];
  const isUnwritten = (volume: Field<Volume>): boolean => volume.at('emptyDir').written === undefined;
  const defaulted = volumesOf(previous).filter((volume) => volume.value?.emptyDir && isUnwritten(volume));
  const names = new Set(defaulted.map(({ value }) => value?.name));
  for (const volume of volumesOf(next)) {
    if (!names.has(volume.value?.name) || volume.value?.emptyDir || !isUnwritten(volume)) continue;
    const message = `volume ${shown(volume.at('name'))} gains a source, but the stored default emptyDir stays beside it`;
    report.forbidden(volume, message, 'Give the volume a new name.');
  }
});

export const serverSideLeftover: UpdateRule = defineUpdateRule({
  id: 'update/server-side-leftover',
  severity: 'warning',
  summary: 'A change that only server-side apply refuses, because of what it leaves of the stored object.',
  details: `Client-side apply clears an old strategy's settings. Server-side apply, which Flux and Helm 4 use, removes only the
fields that it had set, so when a Deployment changes to \`Recreate\`, the default \`rollingUpdate\` stays and is refused beside the
new type. So is a StatefulSet's beside \`OnDelete\`, even with \`rollingUpdate: null\`, and the \`emptyDir\` of a volume that had no
source. Except under Flux, a probe or a \`hostPath\` that changes to \`null\` keeps its defaults and nothing else. A map that is emptied to
\`{}\` and has no defaults is left as null, which a custom resource's schema refuses. It is an error under a deployer that is
known to apply server-side, and no finding under one that is known not to.`,
  upstream: 'kubernetes: pkg/apis/apps/validation, ValidateDeploymentStrategy',
  ...allOf([ofRecreated, ofNulledSettings, ofVolumes]),
});

/** Under server-side apply, a null removes no more than leaving the key out does. */
function leavesDefault(next: Strategy, previous: Strategy): boolean {
  const stored = previous.at('rollingUpdate');
  return next.value?.type !== 'RollingUpdate' && stored.isSet && !stored.isWritten && !writtenSettings(next);
}

function writtenSettings(strategy: Strategy): Json | undefined {
  return valueAt(strategy.resource.written, strategy.at('rollingUpdate').path);
}

function describe(strategy: Strategy): string {
  return `type changes from "RollingUpdate" to ${shown(strategy.at('type'))}, but the stored default for rollingUpdate stays, and`;
}
