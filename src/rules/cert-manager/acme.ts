import type { Acme, Http01, IngressSolver } from '../../kube/ecosystems/cert-manager/issuer.ts';
import { dnsSubdomain } from '../../kube/names.ts';
import type { Field } from '../../model/field.ts';
import type { Context } from '../../model/rule.ts';
import { checkOneOf } from '../checks/alternatives.ts';
import { checkAtMostOne } from '../checks/choices.ts';
import { checkTimeSpan } from '../checks/durations.ts';
import { refusedSince } from '../checks/later-releases.ts';
import { checkEnum, checkFormat } from '../checks/strings.ts';
import { checkDns01, checkNewerDns01 } from './dns01.ts';
import { checkCaBundle, checkHas, checkNamed, checkSecretKey, unlessEmpty } from './fields.ts';

export function checkAcme(acme: Field<Acme>, context: Context): void {
  if (!acme.isSet) return;
  const [bundle, skip] = [unlessEmpty(acme.at('caBundle')), acme.at('skipTLSVerify')];
  const binding = acme.at('externalAccountBinding');
  checkHas(acme, ['server'], context);
  checkNamed(acme.at('privateKeySecretRef'), context);
  checkCaBundle(bundle, context);
  if (skip.value) checkAtMostOne([bundle, skip], context);
  checkHas(binding, ['keyID', 'keySecretRef'], context);
  checkSecretKey(binding.at('keySecretRef'), context);
  for (const solver of acme.at('solvers').items()) {
    checkOneOf(solver, ['http01', 'dns01'], context, ['selector', 'waitInsteadOfSelfCheck']);
    checkHttp01(solver.at('http01'), context);
    checkDns01(solver.at('dns01'), context);
  }
}

export function checkNewerAcme(acme: Field<Acme>, context: Context): void {
  for (const solver of acme.at('solvers').items()) {
    const choices = ingressChoicesOf(solver.at('http01').at('ingress'));
    if (choices.length === 2) checkAtMostOne(choices, refusedSince('cert-manager 1.19', context));
    checkNewerDns01(solver.at('dns01'), context);
    checkTimeSpan(solver.at('waitInsteadOfSelfCheck'), refusedSince('cert-manager 1.21', context));
  }
}

function checkHttp01(http01: Field<Http01>, context: Context): void {
  if (!http01.isSet) return;
  const [ingress, route] = [http01.at('ingress'), http01.at('gatewayHTTPRoute')];
  checkOneOf(http01, ['ingress', 'gatewayHTTPRoute'], context);
  const choices = ingressChoicesOf(ingress);
  if (choices.length === 3) checkAtMostOne(choices, context);
  checkFormat(ingress.at('ingressClassName'), dnsSubdomain, context);
  for (const type of [ingress.at('serviceType'), route.at('serviceType')])
    checkEnum(type, ['', 'ClusterIP', 'NodePort'], context);
  for (const parent of route.at('parentRefs').items()) checkHas(parent, ['name'], context);
}

/** The ways in which a solver says which Ingress to use. Older releases refuse only all three together. */
function ingressChoicesOf(ingress: Field<IngressSolver>): Field<string>[] {
  const choices = [ingress.at('ingressClassName'), ingress.at('class'), unlessEmpty(ingress.at('name'))];
  return choices.filter(({ isSet }) => isSet);
}
