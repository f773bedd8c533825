import { CA_BUNDLE_CHECKED_SINCE, CA_BUNDLE_HELP, refusedCaBundle } from '../../../kube/ca-bundle.ts';
import { DEFINITION_KIND } from '../../../kube/kinds.ts';
import { defineUpdateRule, type UpdateRule } from '../../../model/change.ts';
import { named } from '../../checks/describe.ts';
import { kind } from '../../selectors.ts';
import { forKind } from './kind-check.ts';

export const removedStoredVersion: UpdateRule = defineUpdateRule({
  id: 'update/removed-stored-version',
  severity: 'error',
  summary: 'A CRD drops the version in which its objects are stored.',
  details: `The server keeps each version that was ever the storage version in \`status.storedVersions\`, and refuses a CRD that lacks
one. The gate knows only the base's storage version, and not earlier ones.`,
  upstream: 'apiextensions-apiserver: ValidateCustomResourceDefinitionStoredVersions',
  ...forKind(kind(DEFINITION_KIND), (next, previous, { report }) => {
    const versions = next.at('spec').at('versions');
    const before = previous.at('spec').at('versions').items();
    const stored = before.find(({ value }) => value?.storage)?.at('name');
    if (!stored || versions.value?.some(({ name }) => name === stored.value)) return;
    const successor = versions.items().find(({ value }) => value?.storage);
    report.forbidden(
      successor?.at('name') ?? versions,
      `${named(stored, 'version')} is gone from spec.versions, but the CRD's objects are stored in it`,
      'Keep it with "storage: false". Remove it once the objects are migrated and status.storedVersions no longer lists it.',
    );
  }),
});

export const invalidCaBundle: UpdateRule = defineUpdateRule({
  id: 'update/invalid-ca-bundle',
  severity: 'error',
  summary: "A stored CRD's conversion webhook gets a `caBundle` that holds no certificate.",
  details: `The server takes any bundle in a new CRD. From Kubernetes 1.${CA_BUNDLE_CHECKED_SINCE} it refuses such a one in an update, unless the stored one is no
better. The usual case is a placeholder such as \`Cg==\`. Only the PEM markers are checked, and not the certificate between them.`,
  upstream: 'apiextensions-apiserver: pkg/apis/apiextensions/validation, ValidateCustomResourceDefinitionUpdate',
  ...forKind(kind(DEFINITION_KIND), (next, previous, { report, minor }) => {
    const bundle = refusedCaBundle(next, minor);
    if (!bundle || refusedCaBundle(previous, minor)) return;
    const message = 'caBundle holds no certificate in PEM form, which the server refuses once the CRD exists';
    report.invalid(bundle, message, CA_BUNDLE_HELP);
  }),
});
