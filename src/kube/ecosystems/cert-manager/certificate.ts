import type { Labels } from '../../label-selector.ts';
import type { TypeEntry } from '../../table-entries.ts';

export type SecretKeySelector = { readonly name?: string; readonly key?: string };

export type IssuerRef = { readonly name?: string; readonly kind?: string; readonly group?: string };

type Keystore = { readonly password?: string; readonly passwordSecretRef?: SecretKeySelector };

export type Renewal = {
  readonly policy?: string;
  readonly windows?: readonly {
    readonly cron?: string;
    readonly timezone?: string;
    readonly windowDuration?: string;
  }[];
};

export type CertificateSpec = {
  readonly secretName?: string;
  readonly secretTemplate?: { readonly labels?: Labels; readonly annotations?: Labels };
  readonly issuerRef?: IssuerRef;
  readonly commonName?: string;
  readonly subject?: Readonly<Record<string, string | readonly string[]>>;
  readonly literalSubject?: string;
  readonly dnsNames?: readonly string[];
  readonly uris?: readonly string[];
  readonly ipAddresses?: readonly string[];
  readonly emailAddresses?: readonly string[];
  readonly otherNames?: readonly { readonly oid?: string; readonly utf8Value?: string }[];
  readonly isCA?: boolean;
  readonly nameConstraints?: { readonly permitted?: unknown; readonly excluded?: unknown };
  readonly usages?: readonly string[];
  readonly privateKey?: { readonly algorithm?: string; readonly size?: number };
  readonly signatureAlgorithm?: string;
  readonly duration?: string;
  readonly renewBefore?: string;
  readonly renewBeforePercentage?: number;
  readonly renewal?: Renewal;
  readonly revisionHistoryLimit?: number;
  readonly additionalOutputFormats?: readonly { readonly type?: string }[];
  readonly keystores?: { readonly jks?: Keystore; readonly pkcs12?: Keystore };
};

export const CERTIFICATE_TYPES: Readonly<Record<string, TypeEntry>> = {
  'cert-manager.CertificateSpec': {
    secretName: 'string',
    secretTemplate: 'cert-manager.SecretTemplate',
    issuerRef: 'cert-manager.IssuerRef',
    commonName: 'string',
    subject: 'cert-manager.Subject',
    literalSubject: 'string',
    dnsNames: '[]string',
    uris: '[]string',
    ipAddresses: '[]string',
    emailAddresses: '[]string',
    otherNames: '[]cert-manager.OtherName',
    isCA: 'boolean',
    nameConstraints: 'cert-manager.NameConstraints',
    usages: '[]string',
    privateKey: 'cert-manager.PrivateKey',
    signatureAlgorithm: 'string',
    duration: 'string',
    renewBefore: 'string',
    renewBeforePercentage: 'int32',
    renewal: 'cert-manager.Renewal',
    revisionHistoryLimit: 'int32',
    additionalOutputFormats: '[]cert-manager.OutputFormat',
    keystores: 'cert-manager.Keystores',
  },
  'cert-manager.SecretKeySelector': { name: 'string', key: 'string' },
  'cert-manager.SecretTemplate': { labels: '{}string', annotations: '{}string' },
  'cert-manager.IssuerRef': { name: 'string', kind: 'string', group: 'string' },
  'cert-manager.Subject': {
    organizations: '[]string',
    organizationalUnits: '[]string',
    countries: '[]string',
    provinces: '[]string',
    localities: '[]string',
    streetAddresses: '[]string',
    postalCodes: '[]string',
    serialNumber: 'string',
  },
  'cert-manager.OtherName': { oid: 'string', utf8Value: 'string' },
  'cert-manager.NameConstraints': { permitted: 'any', excluded: 'any' },
  'cert-manager.PrivateKey': { algorithm: 'string', size: 'int64' },
  'cert-manager.Renewal': { policy: 'string', windows: '[]cert-manager.RenewalWindow' },
  'cert-manager.RenewalWindow': { cron: 'string', timezone: 'string', windowDuration: 'string' },
  'cert-manager.OutputFormat': { type: 'string' },
  'cert-manager.Keystores': { jks: 'cert-manager.Keystore', pkcs12: 'cert-manager.Keystore' },
  'cert-manager.Keystore': { password: 'string', passwordSecretRef: 'cert-manager.SecretKeySelector' },
};
