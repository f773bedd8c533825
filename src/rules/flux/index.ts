import type { ClusterRule } from '../../kube/cluster-objects.ts';
import { describeDeployingObject } from '../../kube/deployers.ts';
import type { TargetRule } from '../../model/neighbours.ts';
import { valueAt } from '../../model/path.ts';
import { kindKey } from '../../model/resource.ts';
import type { RuleInfo } from '../../model/rule.ts';
import { waitCycle } from './cycles.ts';
import { missingFluxDependency, missingSource } from './missing-references.ts';

const DECRYPT_ANNOTATION = ['metadata', 'annotations', 'kustomize.toolkit.fluxcd.io/decrypt'];

const missingDecryption: TargetRule = {
  id: 'flux/missing-decryption',
  severity: 'error',
  summary: 'A Secret that SOPS encrypted, under a Flux Kustomization that has no `decryption`.',
  details:
    'Flux then applies none of its objects. An encrypted file in a `secretGenerator` is a warning, since Flux stores the ciphertext. A `decryption` that a parent patches in counts, and nothing is reported where such a parent [was not rendered](../../gitops.md#parents-that-were-not-rendered).',
  check({ target, objects }, { report, reportAs }): void {
    const by = target.deployers.find(
      ({ by, isGuessed }) =>
        !isGuessed && by?.id.kind === 'Kustomization' && !valueAt(by.written, ['spec', 'decryption']),
    )?.by;
    if (!by) return;
    const lack = `${describeDeployingObject(by)} has no decryption`;
    const help = 'Set spec.decryption there, with the provider sops and the Secret that holds the key.';
    for (const object of objects) {
      const { id, written, unknowns } = object.resource;
      if (kindKey(id) !== 'v1/Secret' || valueAt(written, DECRYPT_ANNOTATION) === 'disabled') continue;
      // A finding on the ciphertext itself would be excused as resting on an unknown value.
      const kind = object.with<{ kind?: string }>({}).at('kind');
      if (Object.hasOwn(written, 'sops'))
        report.forbidden(kind, `this Secret is encrypted with SOPS, and ${lack}, so it applies nothing`, help);
      else if (unknowns?.some(({ type }) => type === 'ciphertext'))
        reportAs('warning').forbidden(kind, `${lack}, so this Secret will hold ciphertext`, help);
    }
  },
};

export const fluxTargetRules: readonly TargetRule[] = [missingDecryption];

export const fluxClusterRules: readonly ClusterRule[] = [waitCycle, missingFluxDependency, missingSource];

/** What Flux finds as it builds a Kustomization. */
export const fluxBuildRules: readonly RuleInfo[] = [
  {
    id: 'flux/stray-file',
    severity: 'error',
    summary: 'A YAML file that is no manifest, below a Flux path that has no kustomization.',
    details:
      'Flux generates a kustomization from every `.yaml` and `.yml` file there, and fails on a values file, a chart or a Component. It is a warning for an object that is meant for another program, and where the artifact may not hold the file.',
  },
  {
    id: 'flux/bad-substitution',
    severity: 'error',
    summary: 'A dollar sign and a brace that Flux cannot parse as a variable.',
    details:
      'With `postBuild`, Flux substitutes in the whole text of every object, scripts and dashboards included. One expression outside [its grammar](../../gitops.md#substitution) fails the whole Kustomization.',
  },
  {
    id: 'flux/unset-variable',
    severity: 'warning',
    summary: 'A variable that has no default, and to which `postBuild` gives no value.',
    details:
      'From kustomize-controller 1.9 the Kustomization fails. Earlier releases put in empty text, and the gate judges the object with that. It is only reported where the repository shows all the variables.',
  },
];
