import { firstReleaseWith, isFeatureOn } from '../../../../kube/features.ts';
import type { Container, HTTPGetAction, LifecycleHandler, PodSpec, Probe } from '../../../../kube/generated/core-v1.ts';
import { type Format, wordFault } from '../../../../kube/names.ts';
import type { Field } from '../../../../model/field.ts';
import type { Context } from '../../../../model/rule.ts';
import { checkAtMostOne, checkExactlyOne, checkOnlyWith } from '../../../checks/choices.ts';
import { named } from '../../../checks/describe.ts';
import { checkAtLeast } from '../../../checks/numbers.ts';
import { checkPortNumber, checkPortNumberOrName } from '../../../checks/ports.ts';
import { checkEnum, checkRequired, checkRequiredFormat } from '../../../checks/strings.ts';
import { checkStopSignal } from './stop-signal.ts';

const COUNTS = ['initialDelaySeconds', 'timeoutSeconds', 'periodSeconds', 'failureThreshold'] as const;

const headerName: Format = {
  help: 'Use letters, digits and "-", as in "X-Probe".',
  faultOf: (text) => wordFault(text, { longest: Number.POSITIVE_INFINITY, outside: /[^A-Za-z0-9-]/u }),
};

export function checkProbesAndHooks(container: Field<Container>, spec: Field<PodSpec>, context: Context): void {
  for (const probe of [container.at('livenessProbe'), container.at('startupProbe')]) {
    if (probe.isSet) checkRestartingProbe(probe, context);
  }
  if (container.value?.readinessProbe) checkReadinessProbe(container.at('readinessProbe'), context);
  const lifecycle = container.at('lifecycle');
  checkStopSignal(lifecycle.at('stopSignal'), spec, context);
  for (const hook of [lifecycle.at('postStart'), lifecycle.at('preStop')]) {
    if (hook.isSet) checkHook(hook, spec.at('terminationGracePeriodSeconds'), context);
  }
}

/** A probe whose failure restarts the container. */
function checkRestartingProbe(probe: Field<Probe>, context: Context): void {
  checkProbe(probe, context);
  checkAtLeast(probe.at('terminationGracePeriodSeconds'), 1, context);
  const successes = probe.at('successThreshold');
  if (successes.value === 1) return;
  const help = 'Remove it. Only a readinessProbe can wait for several successes.';
  context.report.invalid(successes, `${named(successes)} must be 1 in a ${probe.label}`, help);
}

function checkReadinessProbe(probe: Field<Probe>, context: Context): void {
  checkProbe(probe, context);
  checkAtLeast(probe.at('successThreshold'), 0, context);
  const grace = probe.at('terminationGracePeriodSeconds');
  if (!grace.isSet) return;
  const help = 'Remove it, since a failed readinessProbe does not stop the container.';
  context.report.forbidden(grace, `a readinessProbe cannot have ${grace.label}`, help);
}

function checkProbe(probe: Field<Probe>, context: Context): void {
  checkExactlyOne(probe, ['exec', 'httpGet', 'tcpSocket', 'grpc'], context);
  checkSharedActions(probe, context);
  if (probe.value?.grpc) {
    checkPortNumber(probe.at('grpc').at('port'), context);
    checkEnum(probe.at('grpc').at('mode'), ['Plaintext', 'TLS'], context);
  }
  for (const key of COUNTS) checkAtLeast(probe.at(key), 0, context);
}

function checkHook(hook: Field<LifecycleHandler>, grace: Field<number>, context: Context): void {
  checkExactlyOne(hook, ['exec', 'httpGet', 'tcpSocket', 'sleep'], context);
  checkSharedActions(hook, context);
  if (hook.value?.sleep) checkSleep(hook.at('sleep').at('seconds').or(0), grace, context);
}

function checkSharedActions(handler: Field<Probe | LifecycleHandler>, context: Context): void {
  if (handler.value?.exec) {
    checkRequired(handler.at('exec').at('command'), context, 'List the program to run and its arguments.');
  }
  if (handler.value?.tcpSocket) checkPortNumberOrName(handler.at('tcpSocket').at('port'), context);
  const request = handler.at('httpGet');
  if (!request.isSet) return;
  checkPortNumberOrName(request.at('port'), context);
  checkEnum(request.at('scheme'), ['HTTP', 'HTTPS'], context);
  if (request.value?.protocol !== undefined) checkHttpVersion(request, context);
  for (const header of request.at('httpHeaders').items()) {
    checkRequiredFormat(header.at('name'), headerName, context, 'header name');
  }
}

function checkHttpVersion(request: Field<HTTPGetAction>, context: Context): void {
  const protocol = request.at('protocol');
  checkEnum(protocol, ['HTTP1', 'HTTP2'], context);
  if (protocol.value !== 'HTTP2') return;
  checkOnlyWith(protocol, request.at('scheme'), ['HTTP'], context);
  if (request.value?.host) checkAtMostOne([protocol, request.at('host')], context);
}

function checkSleep(seconds: Field<number>, grace: Field<number>, context: Context): void {
  if (seconds.value === 0 && !isFeatureOn('PodLifecycleSleepActionAllowZero', context.minor)) {
    const help = `Set seconds to 1 or more. Kubernetes 1.${firstReleaseWith('PodLifecycleSleepActionAllowZero')} allows 0.`;
    context.report.invalid(seconds, 'a sleep must last at least a second', help);
  }
  checkAtLeast(seconds, 0, context);
  if ((seconds.value ?? 0) <= (grace.value ?? 0)) return;
  context.report.invalid(
    seconds,
    `a sleep of ${seconds.value} seconds is longer than the Pod's ${grace.isWritten ? '' : 'default '}grace period of ${grace.value}`,
    `Sleep for less, or raise ${grace.label} in the Pod's spec.`,
    grace.isWritten ? { field: grace, message: 'the grace period' } : undefined,
  );
}
