import type { LabelSelector } from '../../generated/meta-v1.ts';
import type { IntOrString } from '../../int-or-string.ts';
import type { Labels } from '../../label-selector.ts';
import { alike, type Ecosystem, partly, type WithSpec, withSpec } from '../ecosystem.ts';

export type SourceRef = { readonly storeRef?: unknown; readonly generatorRef?: unknown };

export type DataFrom = { readonly extract?: unknown; readonly find?: unknown; readonly sourceRef?: SourceRef };

export type SecretTarget = {
  readonly creationPolicy?: string;
  readonly deletionPolicy?: string;
  readonly manifest?: { readonly apiVersion?: string; readonly kind?: string };
  readonly template?: {
    readonly type?: string;
    readonly metadata?: { readonly annotations?: Labels };
    readonly templateFrom?: readonly { readonly target?: string }[];
  };
};

export type ExternalSecretSpec = {
  readonly refreshInterval?: string;
  readonly target?: SecretTarget;
  readonly data?: readonly { readonly secretKey?: string }[];
  readonly dataFrom?: readonly DataFrom[];
};

export type ExternalSecret = WithSpec<ExternalSecretSpec>;

export type ClusterExternalSecret = WithSpec<{
  readonly externalSecretSpec?: ExternalSecretSpec;
  readonly refreshTime?: string;
}>;

export type StoreCondition = {
  readonly namespaces?: readonly string[];
  readonly namespaceRegexes?: readonly string[];
  readonly namespaceSelector?: LabelSelector;
};

export type SecretStore = WithSpec<{
  readonly provider?: Readonly<Record<string, unknown>>;
  readonly refreshInterval?: IntOrString;
  readonly conditions?: readonly StoreCondition[];
}>;

export const EXTERNAL_SECRETS_GROUP = 'external-secrets.io';
/** The first is meant where a reference has no kind. */
export const STORE_KINDS = ['SecretStore', 'ClusterSecretStore'] as const;

/** What a target has where it says nothing. */
export const DEFAULT_POLICIES = { creationPolicy: 'Owner', deletionPolicy: 'Retain' } as const;

export const PROVIDERS: readonly string[] =
  `aws azurekv gcpsm vault kubernetes onepassword webhook akeyless alibaba barbican
beyondtrust beyondtrustworkloadcredentials bitwardensecretsmanager chef cloudrusm conjur crd delinea device42 doppler dvls fake
fortanix github gitlab ibm infisical keepersecurity nebiusmysterybox ngrok onboardbase onepasswordSDK openBao oracle ovh passbolt
passworddepot previder pulumi scaleway secretserver senhasegura volcengine yandexcertificatemanager yandexlockbox`.split(
    /\s/,
  );

type Versions<Kind extends string> = readonly [`external-secrets.io/v1/${Kind}`, `external-secrets.io/v1beta1/${Kind}`];

function versionsOf<Kind extends string>(kind: Kind): Versions<Kind> {
  return [`${EXTERNAL_SECRETS_GROUP}/v1/${kind}`, `${EXTERNAL_SECRETS_GROUP}/v1beta1/${kind}`];
}

export const EXTERNAL_SECRETS: Versions<'ExternalSecret'> = versionsOf('ExternalSecret');
export const CLUSTER_EXTERNAL_SECRETS: Versions<'ClusterExternalSecret'> = versionsOf('ClusterExternalSecret');
export const STORES: Versions<'SecretStore'> = versionsOf('SecretStore');
export const CLUSTER_STORES: Versions<'ClusterSecretStore'> = versionsOf('ClusterSecretStore');

export type ExternalSecretsTypes = Record<(typeof EXTERNAL_SECRETS)[number], ExternalSecret> &
  Record<(typeof CLUSTER_EXTERNAL_SECRETS)[number], ClusterExternalSecret> &
  Record<(typeof STORES | typeof CLUSTER_STORES)[number], SecretStore>;

export const externalSecrets: Ecosystem = {
  kinds: {
    ...alike(EXTERNAL_SECRETS, partly('external-secrets.ExternalSecret', true)),
    ...alike(CLUSTER_EXTERNAL_SECRETS, partly('external-secrets.ClusterExternalSecret', false)),
    ...alike(STORES, partly('external-secrets.SecretStore', true)),
    ...alike(CLUSTER_STORES, partly('external-secrets.ClusterSecretStore', false)),
  },
  types: {
    'external-secrets.ExternalSecret': withSpec('external-secrets.ExternalSecretSpec'),
    'external-secrets.ExternalSecretSpec': {
      refreshInterval: 'string',
      target: 'external-secrets.Target',
      data: '[]external-secrets.Data',
      dataFrom: '[]external-secrets.DataFrom',
    },
    'external-secrets.Target': {
      creationPolicy: 'string',
      deletionPolicy: 'string',
      manifest: 'external-secrets.Manifest',
      template: 'external-secrets.Template',
    },
    'external-secrets.Manifest': { apiVersion: 'string', kind: 'string' },
    'external-secrets.Template': {
      type: 'string',
      metadata: 'external-secrets.TemplateMetadata',
      templateFrom: '[]external-secrets.TemplateFrom',
    },
    'external-secrets.TemplateMetadata': { annotations: '{}string' },
    'external-secrets.TemplateFrom': { target: 'string' },
    'external-secrets.Data': { secretKey: 'string' },
    'external-secrets.DataFrom': {
      extract: 'any',
      find: 'any',
      sourceRef: 'external-secrets.SourceRef',
    },
    'external-secrets.SourceRef': { storeRef: 'any', generatorRef: 'any' },

    'external-secrets.ClusterExternalSecret': withSpec('external-secrets.ClusterExternalSecretSpec'),
    'external-secrets.ClusterExternalSecretSpec': {
      externalSecretSpec: 'external-secrets.ExternalSecretSpec',
      refreshTime: 'string',
    },

    'external-secrets.SecretStore': withSpec('external-secrets.SecretStoreSpec'),
    'external-secrets.ClusterSecretStore': withSpec('external-secrets.SecretStoreSpec'),
    'external-secrets.SecretStoreSpec': {
      provider: 'external-secrets.Provider',
      refreshInterval: 'int-or-string',
      conditions: '[]external-secrets.Condition',
    },
    'external-secrets.Provider': Object.fromEntries(PROVIDERS.map((name) => [name, 'any'])),
    'external-secrets.Condition': {
      namespaces: '[]string',
      namespaceRegexes: '[]string',
      namespaceSelector: 'meta-v1.LabelSelector',
    },
  },
};
