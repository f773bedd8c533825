import { CONFIGURATION, DOMAIN_MAPPING, ROUTE, SERVICE } from '../../kube/ecosystems/knative/kinds.ts';
import { defineUpdateRule, type UpdateRule } from '../../model/change.ts';
import { named } from '../checks/describe.ts';
import { type ChangedValue, changedValues, describeChange } from '../checks/webhook-changes.ts';
import { kind } from '../selectors.ts';
import { revisions } from './revisions.ts';

/** What the cluster's settings fill in, so that any value may be the stored one. */
const FROM_SETTINGS =
  /^(?:timeoutSeconds|responseStartTimeoutSeconds|idleTimeoutSeconds|containerConcurrency|enableServiceLinks)$/;
/** What Knative itself fills in, as `path=value` below the Revision's spec. */
const FILLED_IN = [
  /^(?:initC|c)ontainers\.\d+\.name=(?:user|init)-container(?:-\d+)?$/,
  /^containers\.\d+\.readinessProbe\.(?:successThreshold=1|failureThreshold=3|timeoutSeconds=1)$/,
  /^(?:initC|c)ontainers\.\d+\.volumeMounts\.\d+\.readOnly=true$/,
];

const changedRevision: UpdateRule = defineUpdateRule({
  id: 'knative/changed-revision',
  severity: 'error',
  summary: "A change to a Revision's spec, or to a template that keeps its name.",
  details: `A Revision never changes. A template with a name stands for the Revision of that name, so any change to its spec, labels or
annotations needs a new name. Traffic may change freely, and so may the metadata of a bare Revision. Writing out one of Knative's defaults
is no change.`,
  upstream: 'knative/serving: pkg/apis/serving/v1, VerifyNameChange',
  on: revisions(),
  check(next, previous, { report }): void {
    const name = next.at('metadata').at('name');
    const isBare = next.resource.id.kind === 'Revision';
    if (!isBare && (!name.value || name.value !== previous.value?.metadata?.name)) return;
    const changes = isBare ? changedValues(next.at('spec'), previous.at('spec')) : changedValues(next, previous);
    const change = changes.find((one) => !isDefault(one));
    if (!change) return;
    report.invalid(
      change.next,
      `${describeChange(change)}, and ${isBare ? "a Revision's spec cannot change" : `the template keeps ${named(name, 'the name')}`}`,
      isBare
        ? 'Give the Revision a new name.'
        : 'Give the template a new name, or remove its name so that Knative picks one.',
      { field: name, message: 'the name' },
    );
  },
});

const changedAuthor: UpdateRule = defineUpdateRule({
  id: 'knative/changed-author',
  severity: 'error',
  summary: 'A change to the `creator` annotation, or to `lastModifier` while the spec stays as it is.',
  details: `Knative keeps both annotations itself, and refuses an update that alters or removes them. A Route or Configuration that has
an owner is exempt.`,
  upstream: 'knative/pkg: apis, ValidateCreatorAndModifier',
  on: kind(SERVICE, CONFIGURATION, ROUTE, DOMAIN_MAPPING),
  check(next, previous, { report }): void {
    if (/^(?:Route|Configuration)$/.test(next.resource.id.kind) && next.value?.metadata?.ownerReferences?.length)
      return;
    const [after, before] = [next.at('metadata').at('annotations'), previous.at('metadata').at('annotations')];
    // Where the base has none, the stored one is the name of whoever applied it.
    const changesOf = (key: string): ChangedValue[] =>
      before.at(key).isSet ? changedValues(after.at(key), before.at(key)) : [];
    for (const change of changesOf('serving.knative.dev/creator')) {
      report.invalid(change.next, `${describeChange(change)}, and it cannot change`, 'Put the old value back.');
    }
    if (changedValues(next.at('spec'), previous.at('spec')).length > 0) return;
    for (const change of changesOf('serving.knative.dev/lastModifier')) {
      const help = 'Put the old value back, or make this change together with one to the spec.';
      report.invalid(change.next, `${describeChange(change)}, and the spec does not change`, help);
    }
  },
});

export const knativeUpdateRules: readonly UpdateRule[] = [changedRevision, changedAuthor];

function isDefault({ next, previous }: ChangedValue): boolean {
  if (next.isSet && previous.isSet) return false;
  const { path } = next;
  const place = path.slice(path.lastIndexOf('spec') + 1).join('.');
  return FROM_SETTINGS.test(place) || FILLED_IN.some((entry) => entry.test(`${place}=${next.value ?? previous.value}`));
}
