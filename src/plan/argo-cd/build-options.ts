import { KUSTOMIZATION_NAMES } from '../../kube/kustomization.ts';
import type { Finding } from '../../model/finding.ts';
import { isJsonArray } from '../../model/json.ts';
import { valueAt } from '../../model/path.ts';
import type { Target } from '../../model/target.ts';
import { helmNotEnabled } from '../../rules/argo-cd/applications.ts';
import type { FileTree } from '../../trees/tree.ts';
import { positionsIn } from '../../yaml/positions.ts';
import { SpecField } from '../spec-field.ts';
import { argoSources } from './application.ts';
import { argoSettingsIn } from './settings.ts';

const OUTSIDE_ROOT = 'render/file-outside-kustomization';

/** The findings of a kustomization's build, as they are with the flags that Argo CD gives Kustomize. */
export function withBuildOptions(findings: readonly Finding[], target: Target, tree: FileTree): readonly Finding[] {
  const applications = target.deployers.flatMap(({ by }) => (by?.id.kind === 'Application' ? by : []));
  const runsKustomize = applications.some((by) =>
    argoSources({ spec: new SpecField(by, ['spec']) }).every((source) => !source.at('plugin').value),
  );
  if (target.type !== 'kustomize' || !runsKustomize) return findings;
  const charts = chartListsIn(target, tree);
  if (charts.length === 0 && !findings.some(({ rule }) => rule === OUTSIDE_ROOT)) return findings;
  const { buildOptions, pluginDiscovery } = argoSettingsIn(tree);
  const mayHave = (flag: RegExp): boolean => buildOptions.some((text) => flag.test(text) || /[${]/.test(text));
  const mayGoToPlugin = pluginDiscovery.length > 0;
  const restricted = findings.flatMap((finding): Finding | [] => {
    if (finding.rule !== OUTSIDE_ROOT) return finding;
    if (mayHave(/LoadRestrictionsNone|load.restrictor.none/)) return [];
    const help =
      "Move it here, include a directory that has it and a kustomization, or add `--load-restrictor LoadRestrictionsNone` to Argo CD's kustomize.buildOptions.";
    // Where the repository does not set the flags, they may be set elsewhere.
    return { ...finding, help, ...(buildOptions.length > 0 && !mayGoToPlugin && { severity: 'error' }) };
  });
  return mayHave(/--enable-helm/) || mayGoToPlugin ? restricted : [...restricted, ...charts];
}

function chartListsIn({ name, files }: Target, tree: FileTree): Finding[] {
  return files.flatMap((file): Finding | [] => {
    const text = KUSTOMIZATION_NAMES.some((one) => `/${file}`.endsWith(`/${one}`)) ? tree.peek(file) : undefined;
    const [document] = text?.includes('helmCharts') ? tree.documentsOf(file) : [];
    const charts = valueAt(document?.value ?? null, ['helmCharts']);
    if (!text || !document || !isJsonArray(charts) || charts.length === 0) return [];
    return {
      rule: helmNotEnabled.id,
      reason: 'unsupported',
      message: 'Argo CD builds helmCharts only with --enable-helm, and no file of this repository gives it that flag',
      help: 'Add `--enable-helm` to kustomize.buildOptions in argocd-cm.',
      at: { file, span: positionsIn(text, document.span)(['helmCharts']).key },
      target: name,
    };
  });
}
