import { decodeBase64 } from '../../kube/base64.ts';
import type { AdmissionScope } from './refusal.ts';

const CLIENT_SIGNER = 'kubernetes.io/kube-apiserver-client';
const PEM_BODY = /-----BEGIN CERTIFICATE REQUEST-----([^-]*)-----END/;
/** In DER: the attribute "organization", either usual type of string, its length, and the group. */
const AS_MASTERS = ['\x0c', '\x13'].map((type) => `\x06\x03\x55\x04\x0a${type}\x0esystem:masters`);

export function reportMastersRequests(admission: AdmissionScope): void {
  for (const owner of admission.stored.all('certificates.k8s.io/v1/CertificateSigningRequest')) {
    const spec = owner.field.at('spec');
    if (spec.value?.signerName !== CLIENT_SIGNER) continue;
    const field = spec.at('request');
    const request = decodeBase64(PEM_BODY.exec(decodeBase64(field.value) ?? '')?.[1]);
    if (!AS_MASTERS.some((bytes) => request?.includes(bytes))) continue;
    admission.report(owner, {
      field,
      reason: 'forbidden',
      fault: `the request is for the group system:masters, for which ${CLIENT_SIGNER} signs nothing`,
      help: 'Ask for another organization, and bind that group to a role.',
    });
  }
}
