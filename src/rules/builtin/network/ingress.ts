import type {
  HTTPIngressPath,
  Ingress,
  IngressBackend,
  IngressRule,
  ServiceBackendPort,
} from '../../../kube/generated/networking-v1.ts';
import { parseIp } from '../../../kube/ip.ts';
import { dnsSubdomain, type Format, portName } from '../../../kube/names.ts';
import { serviceNameFormat } from '../../../kube/object-meta.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { quote } from '../../../model/wording.ts';
import { checkAtMostOne, checkExactlyOne } from '../../checks/choices.ts';
import { shown } from '../../checks/describe.ts';
import { checkPortNumber } from '../../checks/ports.ts';
import {
  checkFormat,
  checkOptionalFormat,
  checkRequired,
  checkRequiredEnum,
  checkRequiredFormat,
} from '../../checks/strings.ts';
import { kind } from '../../selectors.ts';
import { checkTypedReference } from './ingress-class.ts';

const hostPattern: Format = {
  help: 'Write a lower-case host name such as "shop.example.com" or "*.example.com", with no scheme, port or path.',
  faultOf(text): string | undefined {
    if (text.lastIndexOf('*') > 0 || /^\*(?!\..)/.test(text))
      return 'has a "*" that is not the first label of a domain';
    return dnsSubdomain.faultOf(text.replace('*', 'x'));
  },
};

const ruleHost: Format = {
  help: `${hostPattern.help} Leave it out to match every host.`,
  faultOf: (text) => (parseIp(text) ? 'is an IP address' : hostPattern.faultOf(text)),
};

const absolutePath: Format = {
  help: 'Start it with "/".',
  faultOf: (text) => (text.startsWith('/') ? undefined : 'is not absolute'),
};

const normalPath: Format = {
  help: 'Write it without empty, "." or ".." segments and without an encoded slash.',
  faultOf(text): string | undefined {
    const stray = /\/\/|\/\.\.?(\/|$)|%2[fF]/.exec(text)?.[0];
    return stray && `contains ${quote(stray)}`;
  },
};

export const invalidIngress: Rule<Ingress> = defineRule({
  id: 'builtin/invalid-ingress',
  severity: 'error',
  summary: 'An Ingress that the API server would refuse.',
  details: `An Ingress needs rules or a default backend. A host is a DNS name, which may start with \`*.\`. Each path needs a \`pathType\`
and one backend, and a Service's port is given by name or by number. What a particular controller makes of paths and annotations is
not judged.`,
  upstream: 'kubernetes: pkg/apis/networking/validation, ValidateIngressCreate',
  on: kind('networking.k8s.io/v1/Ingress'),
  check(ingress, context): void {
    const spec = ingress.at('spec');
    if (spec.value?.defaultBackend) checkBackend(spec.at('defaultBackend'), context);
    else if (!spec.value?.rules?.length) {
      const message = 'this Ingress has neither rules nor a defaultBackend';
      context.report.required(spec.at('rules'), message, 'Add one or both.');
    }
    for (const rule of spec.at('rules').items()) checkRule(rule, context);
    for (const tls of spec.at('tls').items()) {
      for (const host of tls.at('hosts').items()) checkFormat(host, hostPattern, context, 'host');
      checkOptionalFormat(tls.at('secretName'), dnsSubdomain, context);
    }
    checkClassName(ingress, context);
  },
});

function checkClassName(ingress: Field<Ingress>, context: Context): void {
  const name = ingress.at('spec').at('ingressClassName');
  const annotation = ingress.at('metadata').at('annotations').at('kubernetes.io/ingress.class');
  checkFormat(name, dnsSubdomain, context);
  if (!name.isSet || !annotation.isSet || name.value === annotation.value) return;
  context.report.invalid(
    name,
    `ingressClassName is ${shown(name)}, but the annotation ${annotation.label} is ${shown(annotation)}`,
    'Remove the annotation, or name the same class in both.',
    { field: annotation, message: 'the annotation' },
  );
}

function checkRule(rule: Field<IngressRule>, context: Context): void {
  checkOptionalFormat(rule.at('host'), ruleHost, context);
  if (!rule.value?.http) return;
  const paths = rule.at('http').at('paths');
  checkRequired(paths, context, 'List at least one path, or remove http.');
  for (const path of paths.items()) {
    checkPath(path, context);
    checkBackend(path.at('backend'), context);
  }
}

function checkPath(entry: Field<HTTPIngressPath>, context: Context): void {
  const type = entry.at('pathType');
  const path = entry.at('path');
  checkRequiredEnum(type, ['Prefix', 'Exact', 'ImplementationSpecific'], context);
  checkOptionalFormat(path, absolutePath, context);
  if (type.value !== 'Prefix' && type.value !== 'Exact') return;
  checkRequired(path, context, `Set the path that pathType ${shown(type)} compares with, such as "/".`);
  checkFormat(path, normalPath, context);
}

function checkBackend(backend: Field<IngressBackend>, context: Context): void {
  checkExactlyOne(backend, ['service', 'resource'], context);
  const { service, resource } = backend.value ?? {};
  if (resource && !service) checkTypedReference(backend.at('resource'), context);
  if (service && !resource) {
    const name = backend.at('service').at('name');
    checkRequiredFormat(name, serviceNameFormat(name.value ?? '', context.minor), context, 'Service name');
    checkBackendPort(backend.at('service').at('port'), context);
  }
}

function checkBackendPort(port: Field<ServiceBackendPort>, context: Context): void {
  const name = port.at('name');
  const number = port.at('number');
  if (name.value && number.value) {
    checkAtMostOne([name, number], context);
  } else if (/^\d+$/.test(name.value ?? '')) {
    context.report.invalid(name, `port name ${shown(name)} is a number`, 'Put it in number instead, without quotes.');
  } else if (name.value) {
    checkFormat(name, portName, context, 'port name');
  } else if (number.isSet) {
    checkPortNumber(number, context);
  } else {
    context.report.required(name, 'this backend names no port of its Service', 'Set port.number or port.name.');
  }
}
