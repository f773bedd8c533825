import type { Event as CoreEvent, ObjectReference } from '../../kube/generated/core-v1.ts';
import type { Event, EventSeries } from '../../kube/generated/events-v1.ts';
import { qualifiedName } from '../../kube/names.ts';
import type { Field } from '../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../model/rule.ts';
import { listOf, quote } from '../../model/wording.ts';
import { named, shown } from '../checks/describe.ts';
import { checkByteLength, checkFormat, checkRequired, checkRequiredEnum } from '../checks/strings.ts';
import { kind } from '../selectors.ts';

const WORD_BYTE_LIMIT = 128;
const NOTE_BYTE_LIMIT = 1024;

/** The two versions hold the same data under different names, and each object has only its own version's. */
type AnyEvent = CoreEvent & Event;

export const invalidEvent: Rule<AnyEvent> = defineRule<AnyEvent>({
  id: 'builtin/invalid-event',
  severity: 'error',
  summary: 'An Event that the API server would refuse.',
  details: `An Event in \`events.k8s.io/v1\`, or one in \`v1\` that has an \`eventTime\`, needs its reporting controller and instance,
an action and a reason. The newer version also needs \`eventTime\` and \`type\`, and refuses the \`deprecated*\` fields. An Event about a
cluster-scoped object lives in \`default\` or, with an \`eventTime\`, in \`kube-system\`. Without \`metadata.namespace\` the namespace is
chosen at apply time, so it is not judged.`,
  upstream: 'kubernetes: pkg/apis/core/validation, ValidateEventCreate',
  on: kind('v1/Event', 'events.k8s.io/v1/Event'),
  check(event, context): void {
    if (event.resource.id.apiVersion === 'v1') checkCoreEvent(event, context);
    else checkStrictEvent(event, context);
  },
});

function checkCoreEvent(event: Field<AnyEvent>, context: Context): void {
  const subject = event.at('involvedObject');
  if (event.value?.eventTime) {
    checkClusterSubject(event, subject, ['default', 'kube-system'], context);
    checkReporting(event, event.at('reportingComponent'), event.at('message'), context);
    return;
  }
  checkClusterSubject(event, subject, ['default'], context);
  const own = event.at('metadata').at('namespace');
  const theirs = subject.at('namespace');
  if (own.value && theirs.value && own.value !== theirs.value) {
    context.report.invalid(
      theirs,
      `the object is in ${named(theirs)}, but its Event is in ${shown(own)}`,
      'Put the Event in the namespace of the object that it is about.',
      { field: own, message: "the Event's namespace" },
    );
  }
}

function checkStrictEvent(event: Field<AnyEvent>, context: Context): void {
  checkTime(event.at('eventTime'), context);
  checkRequiredEnum(event.at('type'), ['Normal', 'Warning'], context);
  checkClusterSubject(event, event.at('regarding'), ['default', 'kube-system'], context);
  checkReporting(event, event.at('reportingController'), event.at('note'), context);
  if (event.value?.series) checkSeries(event.at('series'), context);

  const source = event.value?.deprecatedSource;
  const retired = [
    [event.at('deprecatedSource'), source?.component || source?.host, 'reportingController and reportingInstance'],
    [event.at('deprecatedCount'), event.value?.deprecatedCount, 'series.count'],
    [event.at('deprecatedFirstTimestamp'), event.value?.deprecatedFirstTimestamp, 'eventTime'],
    [event.at('deprecatedLastTimestamp'), event.value?.deprecatedLastTimestamp, 'series.lastObservedTime'],
  ] as const;
  for (const [field, isUsed, successor] of retired) {
    if (isUsed)
      context.report.forbidden(field, `${field.label} cannot be set on a new Event`, `Use ${successor} instead.`);
  }
}

/** An Event about an object with no namespace can live only in one of `homes`. */
function checkClusterSubject(
  event: Field<AnyEvent>,
  subject: Field<ObjectReference>,
  homes: readonly string[],
  { report }: Context,
): void {
  const own = event.at('metadata').at('namespace');
  if (subject.value?.namespace || !own.value || homes.includes(own.value)) return;
  report.required(
    subject.at('namespace'),
    `${subject.label} has no namespace, but the Event is in ${shown(own)}`,
    `Set ${subject.label}.namespace or, for a cluster-scoped object, put the Event in ${listOf(homes.map(quote), 'or')}.`,
    { field: own, message: "the Event's namespace" },
  );
}

function checkReporting(
  event: Field<AnyEvent>,
  controller: Field<string>,
  note: Field<string>,
  context: Context,
): void {
  checkRequired(controller, context, 'Name the controller that reports the Event, as in "example.com/backup".');
  checkFormat(controller, qualifiedName, context);
  const words = [
    [event.at('reportingInstance'), 'Name the instance of the controller, such as its Pod.'],
    [event.at('action'), 'Say what was done or tried, as in "Backup".'],
    [event.at('reason'), 'Say why in one word, as in "Scheduled".'],
  ] as const;
  for (const [field, help] of words) {
    checkRequired(field, context, help);
    checkByteLength(field, WORD_BYTE_LIMIT, context);
  }
  checkByteLength(note, NOTE_BYTE_LIMIT, context);
}

function checkSeries(series: Field<EventSeries>, context: Context): void {
  const repeats = series.at('count');
  if ((repeats.value ?? 0) < 2) {
    const help = 'Set count to 2 or more, or remove series for an Event that happened once.';
    context.report.invalid(repeats, `a series needs a count of at least 2, and it is ${shown(repeats)}`, help);
  }
  checkTime(series.at('lastObservedTime'), context);
}

function checkTime(time: Field<string>, context: Context): void {
  checkRequired(time, context, 'Set it to a time with six digits of fraction, as in "2025-01-02T03:04:05.000000Z".');
}
