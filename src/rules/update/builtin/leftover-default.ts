import type { DeploymentStrategy, StatefulSetUpdateStrategy } from '../../../kube/generated/apps-v1.ts';
import { defineUpdateRule, type UpdateRule } from '../../../model/change.ts';
import type { Field } from '../../../model/field.ts';
import type { Json } from '../../../model/json.ts';
import { valueAt } from '../../../model/path.ts';
import { shown } from '../../checks/describe.ts';
import { kind } from '../../selectors.ts';
import { differences } from './differences.ts';
import { reportChanges } from './frozen.ts';
import { allOf, forKind } from './kind-check.ts';

type Strategy = Field<DeploymentStrategy | StatefulSetUpdateStrategy>;

const ofStatefulSet = forKind(kind('apps/v1/StatefulSet'), (next, previous, { report }) => {
  const [strategy, stored] = [next.at('spec').at('updateStrategy'), previous.at('spec').at('updateStrategy')];
  if (!leavesDefault(strategy, stored) || writtenSettings(strategy) === null) return;
  const help = 'Add "rollingUpdate: null" beside type, which has kubectl apply remove it.';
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

export const serverSideLeftover: UpdateRule = defineUpdateRule({
  id: 'update/server-side-leftover',
  severity: 'warning',
  summary: 'A change that only server-side apply refuses, because of what it leaves of the stored object.',
  details: `Client-side apply clears an old strategy's settings. Server-side apply, which Flux and Helm 4 use, removes only the
fields that it had set, so when a Deployment changes to \`Recreate\`, the default \`rollingUpdate\` stays and is refused beside the
new type. Likewise, a probe or a \`hostPath\` that changes to \`null\` keeps its defaults and nothing else. A map that is emptied to
\`{}\` and has no defaults is left as null, which a custom resource's schema refuses. It is an error under a deployer that is
known to apply server-side, and no finding under one that is known not to.`,
  upstream: 'kubernetes: pkg/apis/apps/validation, ValidateDeploymentStrategy',
  ...forKind(kind('apps/v1/Deployment'), (next, previous, { report }) => {
    const [strategy, stored] = [next.at('spec').at('strategy'), previous.at('spec').at('strategy')];
    if (!leavesDefault(strategy, stored)) return;
    const help = 'Write out rollingUpdate in one change, and replace it with the new type in the next.';
    report.forbidden(strategy.at('type'), `${describe(strategy)} does not fit it`, help);
  }),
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
