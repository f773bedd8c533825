import { type Ecosystem, partly, type WithSpec, withSpec } from '../ecosystem.ts';
import { CERTIFICATE_TYPES, type CertificateSpec } from './certificate.ts';
import { ISSUER_TYPES, type IssuerSpec } from './issuer.ts';

export const CERT_MANAGER_GROUP = 'cert-manager.io';
/** The first is meant where a reference has no kind. */
export const ISSUER_KINDS = ['Issuer', 'ClusterIssuer'] as const;

export const CERTIFICATE = 'cert-manager.io/v1/Certificate';
export const ISSUERS = ['cert-manager.io/v1/Issuer', 'cert-manager.io/v1/ClusterIssuer'] as const;

export type Certificate = WithSpec<CertificateSpec>;
export type Issuer = WithSpec<IssuerSpec>;

export type CertManagerTypes = Record<typeof CERTIFICATE, Certificate> & Record<(typeof ISSUERS)[number], Issuer>;

export const certManager: Ecosystem = {
  kinds: {
    [CERTIFICATE]: partly('cert-manager.Certificate', true),
    [ISSUERS[0]]: partly('cert-manager.Issuer', true),
    [ISSUERS[1]]: partly('cert-manager.ClusterIssuer', false),
  },
  types: {
    'cert-manager.Certificate': withSpec('cert-manager.CertificateSpec'),
    'cert-manager.Issuer': withSpec('cert-manager.IssuerSpec'),
    'cert-manager.ClusterIssuer': withSpec('cert-manager.IssuerSpec'),
    ...CERTIFICATE_TYPES,
    ...ISSUER_TYPES,
  },
};
