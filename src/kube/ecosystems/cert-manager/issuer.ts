import type { TypeEntry } from '../../table-entries.ts';
import type { SecretKeySelector } from './certificate.ts';

type Texts<Key extends string> = Readonly<Partial<Record<Key, string>>>;
type Selectors<Key extends string> = Readonly<Partial<Record<Key, SecretKeySelector>>>;

export type AzureDns = Texts<'clientID' | 'tenantID' | 'subscriptionID' | 'resourceGroupName' | 'environment'> &
  Selectors<'clientSecretSecretRef'> & { readonly managedIdentity?: Texts<'clientID' | 'resourceID' | 'tenantID'> };

export type Cloudflare = Texts<'email'> & Selectors<'apiKeySecretRef' | 'apiTokenSecretRef'>;

export type Rfc2136 = Texts<'nameserver' | 'tsigKeyName' | 'tsigAlgorithm'> & Selectors<'tsigSecretSecretRef'>;

export type Dns01 = {
  readonly cnameStrategy?: string;
  readonly acmeDNS?: Texts<'host'> & Selectors<'accountSecretRef'>;
  readonly akamai?: Texts<'serviceConsumerDomain'> &
    Selectors<'accessTokenSecretRef' | 'clientSecretSecretRef' | 'clientTokenSecretRef'>;
  readonly azureDNS?: AzureDns;
  readonly cloudDNS?: Texts<'project'> & Selectors<'serviceAccountSecretRef'>;
  readonly cloudflare?: Cloudflare;
  readonly digitalocean?: Selectors<'tokenSecretRef'>;
  readonly rfc2136?: Rfc2136;
  readonly route53?: Texts<'accessKeyID'> & Selectors<'accessKeyIDSecretRef'>;
  readonly webhook?: Texts<'solverName'>;
};

export type IngressSolver = Texts<'class' | 'ingressClassName' | 'name' | 'serviceType'>;

export type Http01 = {
  readonly ingress?: IngressSolver;
  readonly gatewayHTTPRoute?: Texts<'serviceType'> & { readonly parentRefs?: readonly Texts<'name'>[] };
};

export type Solver = Texts<'waitInsteadOfSelfCheck'> & { readonly http01?: Http01; readonly dns01?: Dns01 };

export type Acme = Texts<'server' | 'caBundle'> &
  Selectors<'privateKeySecretRef'> & {
    readonly skipTLSVerify?: boolean;
    readonly externalAccountBinding?: Texts<'keyID'> & Selectors<'keySecretRef'>;
    readonly solvers?: readonly Solver[];
  };

export type VaultAuth = Selectors<'tokenSecretRef'> & {
  readonly appRole?: Texts<'path' | 'roleId'> & Selectors<'secretRef'>;
  readonly clientCertificate?: Texts<'mountPath'>;
  readonly kubernetes?: Texts<'mountPath' | 'role'> & Selectors<'secretRef' | 'serviceAccountRef'>;
  readonly aws?: Texts<'mountPath' | 'role' | 'iamRoleArn'> & Selectors<'serviceAccountRef'>;
};

export type Vault = Texts<'server' | 'path' | 'caBundle'> &
  Selectors<'caBundleSecretRef' | 'clientCertSecretRef' | 'clientKeySecretRef'> & { readonly auth?: VaultAuth };

export type Venafi = {
  readonly zone?: string;
  readonly tpp?: Texts<'url' | 'caBundle'> & Selectors<'caBundleSecretRef'>;
  readonly cloud?: unknown;
  readonly ngts?: Texts<'tsgID'> & Selectors<'credentialsRef'>;
};

export type IssuerSpec = {
  readonly acme?: Acme;
  readonly ca?: Texts<'secretName'> & {
    readonly ocspServers?: readonly string[];
    readonly issuingCertificateURLs?: readonly string[];
  };
  readonly selfSigned?: unknown;
  readonly vault?: Vault;
  readonly venafi?: Venafi;
};

const SELECTOR = 'cert-manager.SecretKeySelector';

export const ISSUER_TYPES: Readonly<Record<string, TypeEntry>> = {
  'cert-manager.IssuerSpec': {
    acme: 'cert-manager.Acme',
    ca: 'cert-manager.CA',
    selfSigned: 'any',
    vault: 'cert-manager.Vault',
    venafi: 'cert-manager.Venafi',
  },
  'cert-manager.CA': { secretName: 'string', ocspServers: '[]string', issuingCertificateURLs: '[]string' },

  'cert-manager.Acme': {
    server: 'string',
    caBundle: 'string',
    skipTLSVerify: 'boolean',
    privateKeySecretRef: SELECTOR,
    externalAccountBinding: 'cert-manager.AccountBinding',
    solvers: '[]cert-manager.Solver',
  },
  'cert-manager.AccountBinding': { keyID: 'string', keySecretRef: SELECTOR },
  'cert-manager.Solver': {
    http01: 'cert-manager.Http01',
    dns01: 'cert-manager.Dns01',
    waitInsteadOfSelfCheck: 'string',
  },
  'cert-manager.Http01': { ingress: 'cert-manager.IngressSolver', gatewayHTTPRoute: 'cert-manager.RouteSolver' },
  'cert-manager.IngressSolver': { class: 'string', ingressClassName: 'string', name: 'string', serviceType: 'string' },
  'cert-manager.RouteSolver': { serviceType: 'string', parentRefs: '[]cert-manager.ParentRef' },
  'cert-manager.ParentRef': { name: 'string' },

  'cert-manager.Dns01': {
    cnameStrategy: 'string',
    acmeDNS: 'cert-manager.AcmeDns',
    akamai: 'cert-manager.Akamai',
    azureDNS: 'cert-manager.AzureDns',
    cloudDNS: 'cert-manager.CloudDns',
    cloudflare: 'cert-manager.Cloudflare',
    digitalocean: 'cert-manager.DigitalOcean',
    rfc2136: 'cert-manager.Rfc2136',
    route53: 'cert-manager.Route53',
    webhook: 'cert-manager.WebhookSolver',
  },
  'cert-manager.AcmeDns': { host: 'string', accountSecretRef: SELECTOR },
  'cert-manager.Akamai': {
    serviceConsumerDomain: 'string',
    accessTokenSecretRef: SELECTOR,
    clientSecretSecretRef: SELECTOR,
    clientTokenSecretRef: SELECTOR,
  },
  'cert-manager.AzureDns': {
    clientID: 'string',
    tenantID: 'string',
    subscriptionID: 'string',
    resourceGroupName: 'string',
    environment: 'string',
    clientSecretSecretRef: SELECTOR,
    managedIdentity: 'cert-manager.ManagedIdentity',
  },
  'cert-manager.ManagedIdentity': { clientID: 'string', resourceID: 'string', tenantID: 'string' },
  'cert-manager.CloudDns': { project: 'string', serviceAccountSecretRef: SELECTOR },
  'cert-manager.Cloudflare': { email: 'string', apiKeySecretRef: SELECTOR, apiTokenSecretRef: SELECTOR },
  'cert-manager.DigitalOcean': { tokenSecretRef: SELECTOR },
  'cert-manager.Rfc2136': {
    nameserver: 'string',
    tsigKeyName: 'string',
    tsigAlgorithm: 'string',
    tsigSecretSecretRef: SELECTOR,
  },
  'cert-manager.Route53': { accessKeyID: 'string', accessKeyIDSecretRef: SELECTOR },
  'cert-manager.WebhookSolver': { solverName: 'string' },

  'cert-manager.Vault': {
    server: 'string',
    path: 'string',
    caBundle: 'string',
    caBundleSecretRef: SELECTOR,
    clientCertSecretRef: SELECTOR,
    clientKeySecretRef: SELECTOR,
    auth: 'cert-manager.VaultAuth',
  },
  'cert-manager.VaultAuth': {
    tokenSecretRef: SELECTOR,
    appRole: 'cert-manager.AppRole',
    clientCertificate: 'cert-manager.ClientCertificate',
    kubernetes: 'cert-manager.KubernetesAuth',
    aws: 'cert-manager.AwsAuth',
  },
  'cert-manager.AppRole': { path: 'string', roleId: 'string', secretRef: SELECTOR },
  'cert-manager.ClientCertificate': { mountPath: 'string' },
  'cert-manager.KubernetesAuth': {
    mountPath: 'string',
    role: 'string',
    secretRef: SELECTOR,
    serviceAccountRef: SELECTOR,
  },
  'cert-manager.AwsAuth': { mountPath: 'string', role: 'string', iamRoleArn: 'string', serviceAccountRef: SELECTOR },

  'cert-manager.Venafi': { zone: 'string', tpp: 'cert-manager.Tpp', cloud: 'any', ngts: 'cert-manager.Ngts' },
  'cert-manager.Tpp': { url: 'string', caBundle: 'string', caBundleSecretRef: SELECTOR },
  'cert-manager.Ngts': { tsgID: 'string', credentialsRef: SELECTOR },
};
