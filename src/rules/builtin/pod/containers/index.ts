import type { Container, PodSpec } from '../../../../kube/generated/core-v1.ts';
import { dnsLabel, trimmedText } from '../../../../kube/names.ts';
import { containerResourceName } from '../../../../kube/resource-names.ts';
import { hasReached } from '../../../../kube/server.ts';
import type { Field } from '../../../../model/field.ts';
import type { Context } from '../../../../model/rule.ts';
import { listOf } from '../../../../model/wording.ts';
import { checkUnique } from '../../../checks/lists.ts';
import { checkOverhead, checkRequirements } from '../../../checks/resources.ts';
import { checkEnum, checkFormat, checkRequired, checkRequiredFormat } from '../../../checks/strings.ts';
import { checkEnvironment } from './environment.ts';
import { checkPodResources } from './pod-resources.ts';
import { checkHostPorts, checkPorts } from './ports.ts';
import { checkProbesAndHooks } from './probes.ts';
import { checkClaims, checkResizePolicy } from './resources.ts';
import { checkRestart } from './restart.ts';
import { checkSecurityContext } from './security-context.ts';

const ONLY_FOR_LONG_RUNNING = ['lifecycle', 'livenessProbe', 'readinessProbe', 'startupProbe'] as const;
const INIT_RESIZE_CHECKED_SINCE = 36;

/** Ephemeral containers are left out, because no new object may have any. */
export function checkContainers(spec: Field<PodSpec>, context: Context): void {
  checkRequired(spec.at('containers'), context, 'Add a container with a name and an image.');
  const ordinary = spec.at('containers').items();
  const init = spec.at('initContainers').items();
  const all = [...ordinary, ...init];

  for (const container of all) checkContainer(container, spec, context);
  for (const container of ordinary) checkOrdinaryContainer(container, spec, context);
  for (const container of init) checkInitContainer(container, spec, context);
  const names = all.map((container) => container.at('name'));
  checkUnique(names, context, 'container name');
  checkClaims(all, spec, context);
  checkHostPorts(spec, context);
  checkPodResources(spec, context);
  checkOverhead(spec.at('overhead'), context);
}

function checkContainer(container: Field<Container>, spec: Field<PodSpec>, context: Context): void {
  checkRequiredFormat(container.at('name'), dnsLabel, context, 'container name');
  checkImage(container.at('image'), context);
  checkEnum(container.at('imagePullPolicy'), ['Always', 'IfNotPresent', 'Never'], context);
  checkEnum(container.at('terminationMessagePolicy'), ['File', 'FallbackToLogsOnError'], context);
  checkPorts(container.at('ports'), context);
  checkEnvironment(container, context);
  checkRequirements(container.at('resources'), containerResourceName, context);
  checkResizePolicy(container.at('resizePolicy'), spec.at('restartPolicy'), context);
  checkSecurityContext(container.at('securityContext'), spec, context);
}

function checkImage(image: Field<string>, context: Context): void {
  checkRequired(image, context, 'Name the image to run, as in "nginx:1.27".');
  // A template may hold a blank as a placeholder, for a controller to fill in.
  if (image.resource.id.kind === 'Pod') checkFormat(image, trimmedText, context);
}

function checkOrdinaryContainer(container: Field<Container>, spec: Field<PodSpec>, context: Context): void {
  checkProbesAndHooks(container, spec, context);
  checkRestart(container, 'ordinary', context);
}

function checkInitContainer(container: Field<Container>, spec: Field<PodSpec>, context: Context): void {
  checkRestart(container, 'init', context);
  if (container.value?.restartPolicy === 'Always') checkProbesAndHooks(container, spec, context);
  else {
    checkRunsOnce(container, context);
    checkNotRestartedToResize(container, context);
  }
}

function checkNotRestartedToResize(container: Field<Container>, { report, minor }: Context): void {
  for (const policy of container.at('resizePolicy').items()) {
    if (policy.value?.restartPolicy !== 'RestartContainer' || !hasReached(minor, INIT_RESIZE_CHECKED_SINCE)) continue;
    const message = 'a resize can restart an init container only if it is a sidecar';
    report.invalid(policy.at('restartPolicy'), message, 'Use "NotRequired".');
  }
}

/** The server drops a lifecycle together with its stopSignal, if it holds nothing else. */
function isLifecycleDropped(container: Field<Container>): boolean {
  const lifecycle = container.at('lifecycle');
  const isEmpty = (['stopSignal', 'postStart', 'preStop'] as const).every((key) => !lifecycle.at(key).isSet);
  return isEmpty && lifecycle.at('stopSignal').isWritten;
}

function checkRunsOnce(container: Field<Container>, { report }: Context): void {
  const [first, ...others] = ONLY_FOR_LONG_RUNNING.filter(
    (key) => container.at(key).isSet && !(key === 'lifecycle' && isLifecycleDropped(container)),
  );
  if (!first) return;
  const keys = listOf([first, ...others], 'and');
  // A policy that the server has dropped is still the line to edit.
  const policy = container.at('restartPolicy');
  report.forbidden(
    policy.isWritten ? policy : container.at(first),
    `an init container can have ${keys} only if it is a sidecar`,
    `Set the container's restartPolicy to "Always" to make it one, or remove ${keys}.`,
  );
}
