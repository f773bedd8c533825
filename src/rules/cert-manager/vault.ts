import type { Vault, VaultAuth } from '../../kube/ecosystems/cert-manager/issuer.ts';
import type { Field } from '../../model/field.ts';
import type { Context } from '../../model/rule.ts';
import { checkAnyOf } from '../checks/alternatives.ts';
import { checkAtMostOne } from '../checks/choices.ts';
import { named } from '../checks/describe.ts';
import { refusedSince } from '../checks/later-releases.ts';
import { checkRequired } from '../checks/strings.ts';
import { checkCaBundle, checkHas, checkNamed, unlessEmpty } from './fields.ts';

export function checkVault(vault: Field<Vault>, context: Context): void {
  if (!vault.isSet) return;
  checkHas(vault, ['server', 'path', 'auth'], context);
  checkCaBundle(vault.at('caBundle'), context);
  checkAtMostOne([unlessEmpty(vault.at('caBundle')), vault.at('caBundleSecretRef')], context);
  const pair = [vault.at('clientCertSecretRef'), vault.at('clientKeySecretRef')];
  if (pair.some(({ isSet }) => isSet))
    for (const half of pair) checkRequired(half, context, 'A client certificate and its key go together. Name both.');
  checkAuth(vault.at('auth'), context);
}

function checkAuth(auth: Field<VaultAuth>, context: Context): void {
  if (!auth.isSet) return;
  // Several methods are accepted, and the first is used.
  checkAnyOf(auth, ['tokenSecretRef', 'appRole', 'clientCertificate', 'kubernetes', 'aws'], context);
  const [appRole, kubernetes] = [auth.at('appRole'), auth.at('kubernetes')];
  checkHas(appRole, ['roleId'], context);
  if (appRole.isSet) checkNamed(appRole.at('secretRef'), context);
  if (!kubernetes.isSet) return;
  const [secret, account] = [kubernetes.at('secretRef'), kubernetes.at('serviceAccountRef')];
  checkHas(kubernetes, ['role'], context);
  checkAnyOf(kubernetes, ['secretRef', 'serviceAccountRef'], context, ['role', 'mountPath']);
  checkHas(account.isSet ? account : secret, ['name'], context);
  if (secret.value?.name) checkAtMostOne([secret, account], context);
}

export function checkNewerVault(vault: Field<Vault>, context: Context): void {
  const since = refusedSince('cert-manager 1.21', context);
  const auth = vault.at('auth');
  const aws = auth.at('aws');
  const mounts = [auth.at('clientCertificate'), auth.at('kubernetes'), aws].map((one) => one.at('mountPath'));
  for (const path of [vault.at('path'), auth.at('appRole').at('path'), ...mounts]) {
    if (path.value?.split('/').includes('..'))
      since.report.invalid(path, `${named(path)} cannot contain ".."`, 'Write the path that it leads to.');
  }
  checkHas(aws, aws.at('serviceAccountRef').isSet ? ['role', 'iamRoleArn'] : ['role'], since);
  checkHas(aws.at('serviceAccountRef'), ['name'], since);
}
