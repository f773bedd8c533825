import { ROUTE, SERVICE, type TrafficTarget } from '../../kube/ecosystems/knative/kinds.ts';
import { dns1035Label, qualifiedName } from '../../kube/names.ts';
import type { Field } from '../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../model/rule.ts';
import { checkAtMostOne } from '../checks/choices.ts';
import { checkUnique } from '../checks/lists.ts';
import { checkRange } from '../checks/numbers.ts';
import { checkOptionalFormat, checkRequired } from '../checks/strings.ts';
import { kind } from '../selectors.ts';

export const invalidTraffic: Rule = defineRule({
  id: 'knative/invalid-traffic',
  severity: 'error',
  summary: 'The traffic of a Knative Service or Route does not add up, or has a target that Knative refuses.',
  details: `The percents must total 100, and a missing one is 0 even for a lone target. A Service without targets sends everything
to its latest Revision; a Route needs some. Tags are unique. Whether a named Revision exists is not checked.`,
  upstream: 'knative/serving: pkg/apis/serving/v1, validateTrafficList',
  on: kind(SERVICE, ROUTE),
  check(object, context): void {
    const traffic = object.at('spec').at('traffic');
    const targets = traffic.items();
    const isRoute = object.resource.id.kind === 'Route';
    if (isRoute) checkRequired(traffic, context, 'Add targets whose percents total 100.');
    for (const target of targets) {
      checkTarget(target, context);
      checkDestination(target, isRoute, context);
    }
    checkUnique(
      targets.map((target) => target.at('tag')),
      context,
    );
    checkTotal(traffic, context);
  },
});

function checkTotal(traffic: Field<readonly TrafficTarget[]>, { report }: Context): void {
  const percents = traffic.value?.map(({ percent = 0 }) => percent) ?? [];
  const total = percents.reduce((sum, percent) => sum + percent, 0);
  if (total === 100 || percents.length === 0 || percents.some((percent) => percent < 0 || percent > 100)) return;
  const help = 'Make them total 100. A target without percent gets 0.';
  report.invalid(traffic, `the percents of the traffic total ${total}, not 100`, help);
}

function checkTarget(target: Field<TrafficTarget>, context: Context): void {
  const { report } = context;
  checkRange(target.at('percent'), 0, 100, context);
  checkOptionalFormat(target.at('tag'), dns1035Label, context);
  if (target.value?.url) report.forbidden(target.at('url'), "a target's url is for Knative to set", 'Remove it.');

  const latest = target.at('latestRevision');
  const isPinned = Boolean(target.value?.revisionName);
  if (latest.value !== isPinned) return;
  if (isPinned) report.invalid(latest, 'latestRevision cannot be true beside a revisionName', 'Keep only one of them.');
  else
    report.invalid(
      latest,
      'latestRevision is false, and no revisionName is set',
      'Name a Revision, or set it to true.',
    );
}

function checkDestination(target: Field<TrafficTarget>, isRoute: boolean, context: Context): void {
  const configuration = target.at('configurationName');
  const names = [target.at('revisionName'), configuration].filter(({ value }) => value);
  if (!isRoute && configuration.value) {
    context.report.forbidden(
      configuration,
      'a Service routes only to its own Configuration',
      'Remove configurationName.',
    );
    return;
  }
  if (isRoute && names.length === 0) {
    context.report.required(
      target,
      `${target.label} needs revisionName or configurationName`,
      'Set exactly one of them.',
    );
  }
  checkAtMostOne(names, context);
  for (const name of names) checkOptionalFormat(name, qualifiedName, context);
}
