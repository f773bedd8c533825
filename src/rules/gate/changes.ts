import type { RuleInfo } from '../../model/rule.ts';

export const noLongerChecked: RuleInfo = {
  id: 'gate/no-longer-checked',
  severity: 'error',
  summary: 'A file or target that the base could check, and that the change makes unreadable.',
  details:
    'A mistyped key behind `required`, a template pasted into a manifest or a remote resource would otherwise take all of its objects out of the check. It needs a [base](../../changes.md#what-could-not-be-checked), and takes the place of the warning or notice that gives the cause. If the change is meant, put an ignore comment with a reason on the line.',
};

export const uncheckedChange: RuleInfo = {
  id: 'gate/unchecked-change',
  severity: 'warning',
  summary: 'Something that the change touches, and that the gate could not judge.',
  details:
    'An object has no schema, a chart or path comes from elsewhere, a target does not render in the change or in the base, or a submodule is not checked out. A pass then says nothing about that part. It needs a [base](../../changes.md#what-could-not-be-checked).',
};

export const notDeployed: RuleInfo = {
  id: 'gate/not-deployed',
  severity: 'warning',
  summary: 'A change to files that Flux or Argo CD does not deploy.',
  details:
    'They lie below a deployed path and no kustomization there lists them, or the change removes what deployed them. The usual cause is a new directory that its parent does not list yet. See [what is deployed](../../gitops.md#what-is-deployed).',
};

export const notFetched: RuleInfo = {
  id: 'gate/not-fetched',
  severity: 'warning',
  summary: 'A chart, artifact, repository or file that the gate could not download.',
  details:
    'What it gives is counted as not checked. The runner may have no network or no credentials for it, or `offline` is set and the cache does not hold it.',
};
