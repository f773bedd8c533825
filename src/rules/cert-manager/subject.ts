import type { CertificateSpec } from '../../kube/ecosystems/cert-manager/certificate.ts';
import {
  commonNameIn,
  distinguishedName,
  emailAddress,
  objectIdentifier,
  subjectIp,
} from '../../kube/ecosystems/cert-manager/formats.ts';
import { byteLength } from '../../kube/text.ts';
import type { Field } from '../../model/field.ts';
import type { Context } from '../../model/rule.ts';
import { listOf } from '../../model/wording.ts';
import { checkAtMostOne } from '../checks/choices.ts';
import { named } from '../checks/describe.ts';
import { checkFormat, checkRequired, checkRequiredFormat } from '../checks/strings.ts';
import { unlessEmpty } from './fields.ts';

const LONGEST_COMMON_NAME = 64;
const ALTERNATIVE_NAMES = ['dnsNames', 'ipAddresses', 'uris', 'emailAddresses', 'otherNames'] as const;

/** Whom a certificate is for: its subject and its alternative names. */
export function checkSubject(spec: Field<CertificateSpec>, context: Context): void {
  const [literal, written] = [unlessEmpty(spec.at('literalSubject')), unlessEmpty(spec.at('commonName'))];
  if (literal.isSet) {
    const subject = spec.at('subject');
    checkFormat(literal, distinguishedName, context);
    checkAtMostOne([literal, written], context);
    if (subject.entries().some(({ value }) => value?.length)) checkAtMostOne([literal, subject], context);
  }
  const commonName = written.isSet ? written : literal.with(commonNameIn(literal.value ?? ''));
  checkCommonName(commonName, context);

  const lists = ALTERNATIVE_NAMES.map((key) => spec.at(key));
  const isUnreadable = literal.value !== undefined && distinguishedName.faultOf(literal.value) !== undefined;
  if (!commonName.value && !isUnreadable && !lists.some(({ value }) => value?.length)) {
    context.report.required(
      spec.restingOn(literal, ...lists),
      `the certificate is for no name: it needs ${listOf(['commonName', ...ALTERNATIVE_NAMES], 'or')}`,
      'List its host names under dnsNames.',
    );
  }
  for (const address of spec.at('ipAddresses').items()) checkFormat(address, subjectIp, context);
  for (const address of spec.at('emailAddresses').items()) checkFormat(address, emailAddress, context);
  for (const name of spec.at('otherNames').items()) {
    checkRequiredFormat(name.at('oid'), objectIdentifier, context);
    checkRequired(name.at('utf8Value'), context);
  }
}

function checkCommonName(name: Field<string>, { report }: Context): void {
  const bytes = byteLength(name.value ?? '');
  if (bytes <= LONGEST_COMMON_NAME) return;
  const subject = name.key === 'commonName' ? named(name) : `the CN in ${name.key}`;
  report.tooLong(
    name,
    `${subject} is ${bytes} bytes long, and cert-manager's limit is ${LONGEST_COMMON_NAME}`,
    'Shorten it, or remove it and list the name under dnsNames, which is what clients check.',
  );
}
