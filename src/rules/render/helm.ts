import type { RuleInfo } from '../../model/rule.ts';

/** What can go wrong between a chart and its objects. */
export const helmRules: readonly RuleInfo[] = [
  {
    id: 'render/helm-error',
    severity: 'error',
    summary: 'A chart that Helm cannot render.',
    details:
      'The finding is on the line of the template, the values file or `Chart.yaml` that stops Helm. For a downloaded chart it is on your value, or else on the version. None of its objects is checked, and it gets no bundle.',
  },
  {
    id: 'render/helm-dependency',
    severity: 'error',
    summary: 'A dependency of a chart that is not in `charts/` and does not exist where it is said to be.',
    details:
      'The gate builds missing dependencies in a copy of the chart. The directory or the repository lacks this chart or version, or the repository needs your own Helm set-up. A server that cannot be reached is `gate/not-fetched`.',
  },
  {
    id: 'render/helm-missing-value',
    severity: 'warning',
    summary: 'A chart that does not render with its defaults, or with values that the gate guessed.',
    details:
      'A `required`, a `fail` or the values schema stops it with its default values. None of its objects is checked until a `ci/*-values.yaml` file or a listed target supplies values. Where the gate took a file such as `values-prod.yaml` for an environment, any failure that other values might avoid is this warning, for that file and for the defaults.',
  },
  {
    id: 'render/helm-missing-api',
    severity: 'warning',
    summary: 'A chart that fails without a custom API for which the gate found no CRD.',
    details:
      'The CRD may be installed from outside the repository, so the chart is rendered as if the cluster had the API, and all its objects are checked. There is no finding where the repository has objects of that API group.',
  },
  {
    id: 'render/helm-kube-version',
    severity: 'warning',
    summary: 'A chart that does not take the oldest release that the gate assumes.',
    details:
      'Without `kubernetes-version`, the release of the cluster is not known. The chart is rendered for the nearest release that its `kubeVersion` takes, which for a chart of your own must be a current one. If a template fails on `.Capabilities`, it is rendered for the newest. With `kubernetes-version`, a chart that leaves that release out is `render/helm-error`.',
  },
  {
    id: 'render/helm-unknown-input',
    severity: 'notice',
    summary: 'A chart that fails for want of something that only a deployment has.',
    details:
      'A template or the values schema needs the result of a `lookup`, an encrypted value, a variable that has no value, the values in a Secret, or a CRD from a source that could not be downloaded. The chart is counted as not checked, and gets no bundle. A fault in another template is still an error.',
  },
  {
    id: 'render/helm-schema-skipped',
    severity: 'notice',
    summary: 'A `values.schema.json` that refers to a file or a URL that cannot be had.',
    details:
      'The gate follows a reference to a file of the chart or to a URL, and never to another file of the machine. Where one leads nowhere, the chart is rendered without that schema. Its objects are still checked.',
  },
];
