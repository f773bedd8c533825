import type { MetricIdentifier, MetricSpec, MetricTarget } from '../../../kube/generated/autoscaling-v2.ts';
import { dnsLabel, pathSegment } from '../../../kube/names.ts';
import { containerResourceName } from '../../../kube/resource-names.ts';
import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { listOf } from '../../../model/wording.ts';
import { checkAtMostOne } from '../../checks/choices.ts';
import { named } from '../../checks/describe.ts';
import { checkAtLeast } from '../../checks/numbers.ts';
import { checkPositiveQuantity } from '../../checks/quantities.ts';
import { checkRequired, checkRequiredEnum, checkRequiredFormat } from '../../checks/strings.ts';
import { checkReference } from './reference.ts';

interface Source {
  readonly type: string;
  readonly key: Exclude<keyof MetricSpec, 'type'>;
  /** Its target needs one of these, whatever the target's own `type` says. */
  readonly amounts: readonly Exclude<keyof MetricTarget, 'type'>[];
  readonly takesSeveralAmounts?: boolean;
  /** Checks what it measures. */
  check(metric: Field<MetricSpec>, context: Context): void;
}

const SOURCES: readonly Source[] = [
  {
    type: 'Resource',
    key: 'resource',
    amounts: ['averageUtilization', 'averageValue'],
    check: (metric, context) =>
      checkRequired(metric.at('resource').at('name'), context, 'Set it to "cpu" or "memory".'),
  },
  {
    type: 'ContainerResource',
    key: 'containerResource',
    amounts: ['averageUtilization', 'averageValue'],
    check(metric, context): void {
      checkRequiredFormat(metric.at('containerResource').at('name'), containerResourceName, context, 'resource');
      checkRequiredFormat(metric.at('containerResource').at('container'), dnsLabel, context);
    },
  },
  {
    type: 'Pods',
    key: 'pods',
    amounts: ['averageValue'],
    check: (metric, context) => checkIdentifier(metric.at('pods').at('metric'), context),
  },
  {
    type: 'Object',
    key: 'object',
    amounts: ['value', 'averageValue'],
    takesSeveralAmounts: true,
    check(metric, context): void {
      checkReference(metric.at('object').at('describedObject'), context);
      checkIdentifier(metric.at('object').at('metric'), context);
    },
  },
  {
    type: 'External',
    key: 'external',
    amounts: ['averageValue', 'value'],
    check: (metric, context) => checkIdentifier(metric.at('external').at('metric'), context),
  },
];

const TYPES: readonly string[] = SOURCES.map(({ type }) => type);

export function checkMetric(metric: Field<MetricSpec>, context: Context): void {
  const type = metric.at('type');
  checkRequiredEnum(type, TYPES, context);
  const source = SOURCES.find((candidate) => candidate.type === type.value);
  if (!source) return;

  const own = metric.at(source.key);
  const strays = SOURCES.filter((other) => other !== source && metric.at(other.key).isSet);
  if (!own.isSet) {
    const help = strays[0]
      ? `Set type to "${strays[0].type}", or replace ${strays[0].key}.`
      : `Add ${source.key}, with a target.`;
    context.report.required(own, `a metric of ${named(type)} needs ${source.key}`, help);
    return;
  }
  for (const { key } of strays) {
    const help = 'Remove it, or make it a metric of its own.';
    const related = { field: type, message: 'the type' };
    context.report.forbidden(metric.at(key), `${key} cannot be set in a metric of ${named(type)}`, help, related);
  }
  source.check(metric, context);
  checkTarget(own.at('target'), source, context);
}

function checkIdentifier(identifier: Field<MetricIdentifier>, context: Context): void {
  checkRequiredFormat(identifier.at('name'), pathSegment, context, 'metric name');
}

function checkTarget(target: Field<MetricTarget>, source: Source, context: Context): void {
  const choices = listOf(source.amounts, 'or');
  if (!checkRequired(target, context, `Set target, with a type and ${choices}.`)) return;
  checkRequiredEnum(target.at('type'), ['Utilization', 'AverageValue', 'Value'], context);
  checkAtLeast(target.at('averageUtilization'), 1, context);
  checkPositiveQuantity(target.at('averageValue'), context);
  checkPositiveQuantity(target.at('value'), context);

  const amounts = source.amounts.map((key) => target.at(key));
  if (!source.takesSeveralAmounts) checkAtMostOne(amounts, context);
  if (!amounts.some(({ isSet }) => isSet)) {
    context.report.required(
      target,
      `the target of a metric of type "${source.type}" needs ${choices}`,
      `Set ${choices}.`,
    );
  }
}
