import type { Container, HTTPGetAction, ObjectFieldSelector, Probe } from '../generated/core-v1.ts';
import { meansLatest } from '../image.ts';
import { roundUpAmounts } from '../resource-list.ts';
import type { Draft } from './table.ts';

export function defaultContainer(container: Draft<Container>): void {
  container.imagePullPolicy ||= pullPolicyFor(container.image);
  container.terminationMessagePath ||= '/dev/termination-log';
  container.terminationMessagePolicy ||= 'File';
  for (const port of container.ports ?? []) port.protocol ||= 'TCP';
  for (const { valueFrom } of container.env ?? []) defaultFieldRef(valueFrom?.fieldRef);
  roundUpAmounts(container.resources?.limits);
  roundUpAmounts(container.resources?.requests);
  for (const probe of [container.livenessProbe, container.readinessProbe, container.startupProbe]) defaultProbe(probe);
  defaultHttpGet(container.lifecycle?.postStart?.httpGet);
  defaultHttpGet(container.lifecycle?.preStop?.httpGet);
}

export function pullPolicyFor(image = ''): string {
  return meansLatest(image) ? 'Always' : 'IfNotPresent';
}

export function defaultFieldRef(ref: Draft<ObjectFieldSelector> | undefined): void {
  if (ref) ref.apiVersion ||= 'v1';
}

function defaultProbe(probe: Draft<Probe> | undefined): void {
  if (!probe) return;
  probe.timeoutSeconds ||= 1;
  probe.periodSeconds ||= 10;
  probe.successThreshold ||= 1;
  probe.failureThreshold ||= 3;
  defaultHttpGet(probe.httpGet);
  if (probe.grpc) probe.grpc.service ??= '';
}

function defaultHttpGet(action: Draft<HTTPGetAction> | undefined): void {
  if (!action) return;
  action.path ||= '/';
  action.scheme ||= 'HTTP';
}
