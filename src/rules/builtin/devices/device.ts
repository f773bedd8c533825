import type { Device, DeviceAttribute, ResourceSliceSpec } from '../../../kube/generated/resource-v1.ts';
import { dnsLabel, dnsSubdomain, type Format, qualifiedName } from '../../../kube/names.ts';
import { hasReached } from '../../../kube/server.ts';
import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { checkExactlyOne } from '../../checks/choices.ts';
import { checkMaxItems, checkUnique } from '../../checks/lists.ts';
import { checkNodeSelector } from '../../checks/node-selector.ts';
import { checkByteLength, checkFormat, checkRequired, checkRequiredFormat } from '../../checks/strings.ts';
import { attributeName } from './names.ts';
import { checkRequestPolicies } from './request-policy.ts';
import { checkDeviceTaint } from './taints.ts';

const MOST = { properties: 32, valueBytes: 64, conditions: 4, taints: 16, taintsAtFirst: 4 } as const;
const MORE_TAINTS_SINCE = 35;
const SINGLE_VALUES = ['string', 'int', 'bool', 'version'] as const;
const LISTS = ['strings', 'ints', 'bools', 'versions'] as const;
export const NODE_CHOICES = ['nodeName', 'nodeSelector', 'allNodes'] as const;

const semanticVersion: Format = {
  help: 'Write three numbers without leading zeros or "v", such as "1.2.0" or "1.2.0-rc.1".',
  faultOf(text): string | undefined {
    const [, core, preRelease = 'a', build = 'a'] = /^(\d+\.\d+\.\d+)(?:-([^+]*))?(?:\+(.*))?$/.exec(text) ?? [];
    const hasWords = `${preRelease}.${build}`.split('.').every((word) => /^[A-Za-z0-9-]+$/.test(word));
    const isPadded = `${core}.${preRelease}`.split('.').some((word) => /^0\d+$/.test(word));
    return core && hasWords && !isPadded ? undefined : 'is not a semantic version';
  },
};

export function checkDevice(device: Field<Device>, spec: Field<ResourceSliceSpec>, context: Context): void {
  checkRequiredFormat(device.at('name'), dnsLabel, context, 'device name');
  checkProperties(device, context);
  checkRequestPolicies(device, context);
  checkOwnNodes(device, spec, context);
  checkBindingConditions(device, context);
  const taints = device.at('taints');
  if (!taints.isSet) return;
  checkMaxItems(taints, hasReached(context.minor, MORE_TAINTS_SINCE) ? MOST.taints : MOST.taintsAtFirst, context);
  for (const taint of taints.items()) checkDeviceTaint(taint, context);
}

/** For a slice, or for one of its devices. */
export function checkNodeChoices(holder: Field<Pick<Device, (typeof NODE_CHOICES)[number]>>, context: Context): void {
  checkFormat(holder.at('nodeName'), dnsSubdomain, context);
  checkNodeSelector(holder.at('nodeSelector'), context);
  checkNotFalse(holder.at('allNodes'), context);
}

export function checkNotFalse(flag: Field<boolean>, { report }: Context): void {
  if (flag.value === false) report.invalid(flag, `${flag.label} cannot be false`, 'Remove it, or set it to true.');
}

export function hasListAttribute({ attributes = {} }: Device): boolean {
  return Object.values(attributes).some((attribute) => LISTS.some((key) => attribute[key]));
}

function checkProperties(device: Field<Device>, context: Context): void {
  const attributes = device.at('attributes').entries();
  const properties = [...attributes, ...device.at('capacity').entries()];
  for (const property of properties) checkFormat(property.asKey(), attributeName, context, 'name');
  for (const attribute of attributes) checkAttribute(attribute, context);
  if (properties.length <= MOST.properties) return;
  const message = `this device has ${properties.length} attributes and capacities, and the limit is ${MOST.properties}`;
  context.report.tooLong(device, message, `Keep at most ${MOST.properties} in all.`);
}

function checkAttribute(attribute: Field<DeviceAttribute>, context: Context): void {
  const lists = LISTS.filter((key) => attribute.at(key).isSet);
  checkExactlyOne(attribute, [...SINGLE_VALUES, ...lists], context);
  for (const key of lists) checkRequired(attribute.at(key), context, 'List at least one value.');
  const versions = [attribute.at('version'), ...attribute.at('versions').items()];
  for (const text of [attribute.at('string'), ...attribute.at('strings').items(), ...versions])
    checkByteLength(text, MOST.valueBytes, context);
  for (const version of versions) checkFormat(version, semanticVersion, context);
}

function checkOwnNodes(device: Field<Device>, spec: Field<ResourceSliceSpec>, context: Context): void {
  if (spec.value?.perDeviceNodeSelection) {
    checkNodeChoices(device, context);
    checkExactlyOne(device, NODE_CHOICES, context);
    return;
  }
  for (const choice of NODE_CHOICES.map((key) => device.at(key)).filter(({ isSet }) => isSet)) {
    const message = `a device can have ${choice.label} only in a slice with perDeviceNodeSelection`;
    const related = { field: spec.at('perDeviceNodeSelection'), message: 'it is not on' };
    context.report.forbidden(choice, message, 'Remove it, or let each device choose its nodes.', related);
  }
}

function checkBindingConditions(device: Field<Device>, context: Context): void {
  const lists = [device.at('bindingConditions'), device.at('bindingFailureConditions')];
  const conditions = lists.flatMap((list) => list.items());
  if (conditions.length === 0) return;
  for (const list of lists) {
    checkRequired(list, context, 'List both bindingConditions and bindingFailureConditions, or neither.');
    checkMaxItems(list, MOST.conditions, context);
  }
  for (const condition of conditions) checkFormat(condition, qualifiedName, context, 'condition');
  checkUnique(conditions, context, 'condition');
}
