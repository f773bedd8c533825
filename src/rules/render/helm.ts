import type { RuleInfo } from '../../model/rule.ts';

/** What can go wrong between a chart and its objects. */
export const helmRules: readonly RuleInfo[] = [
  {
    id: 'render/helm-error',
    severity: 'error',
    summary: 'A chart that Helm cannot render.',
    details:
      'The finding is on the line of the template, the values file or `Chart.yaml` that stops Helm. None of its objects is checked, and it gets no bundle.',
  },
  {
    id: 'render/helm-dependency',
    severity: 'error',
    summary: 'A dependency of a chart that is not in `charts/` and cannot be had.',
    details:
      'The gate builds missing dependencies in a copy of the chart, with no credentials. It contacts no private address that only the change names. In both cases, run `helm dependency build` first.',
  },
  {
    id: 'render/helm-missing-value',
    severity: 'warning',
    summary: 'A chart that does not render with its defaults, or with values that the gate guessed.',
    details:
      'A `required`, a `fail` or the values schema stops it with its default values. None of its objects is checked until a `ci/*-values.yaml` file or a listed target supplies values. Where the gate took a file such as `values-prod.yaml` for an environment, any failure that other values might avoid is this warning, for that file and for the defaults.',
  },
  {
    id: 'render/helm-unknown-input',
    severity: 'notice',
    summary: 'A chart that fails for want of something that only a deployment has.',
    details:
      'A template or the values schema needs the result of a `lookup`, an encrypted value or a variable that has no value. The chart is counted as not checked, and gets no bundle. A fault in another template is still an error.',
  },
  {
    id: 'render/helm-schema-skipped',
    severity: 'notice',
    summary: 'A `values.schema.json` that refers to another file or a URL.',
    details:
      'A pull request must not choose what the gate reads, so the chart is rendered without that schema. Its objects are still checked.',
  },
];
