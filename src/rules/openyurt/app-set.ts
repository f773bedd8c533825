import { APP_SET, type Tweaks, type YurtAppSet } from '../../kube/ecosystems/openyurt/kinds.ts';
import { tweaked } from '../../kube/ecosystems/openyurt/tweaks.ts';
import { formatPath } from '../../model/path.ts';
import { defineRule, type Rule } from '../../model/rule.ts';
import { type Embedded, type EmbeddedFault, embeddedErrors, reportFaults, standIn } from '../checks/embedded-object.ts';
import { checkAtLeast } from '../checks/numbers.ts';
import { kind } from '../selectors.ts';
import { checkOneTemplate, workloadsOf } from './templates.ts';

/** Each tweak costs a check of the whole template. */
const MOST_TWEAKS_TRIED = 32;

export function invalidAppSet(builtinRules: readonly Rule[]): Rule<YurtAppSet> {
  return defineRule<YurtAppSet>({
    id: 'openyurt/invalid-app-set',
    severity: 'error',
    summary: 'A `v1beta1` YurtAppSet that OpenYurt would refuse.',
    details: `The set has exactly one of \`deploymentTemplate\` and \`statefulSetTemplate\`, whose \`spec\` must pass Kubernetes' own checks.
Where there are \`workloadTweaks\`, OpenYurt checks the template after each tweak by itself. So a fault in the template is reported unless
every tweak cures it. A fault that only a patch brings in is not looked for.`,
    upstream: 'openyurt: pkg/yurtmanager/webhook/yurtappset/v1beta1',
    on: kind(APP_SET),
    check(set, context): void {
      const workload = set.at('spec').at('workload');
      const templates = workload.at('workloadTemplate');
      const tweaks = workload
        .at('workloadTweaks')
        .items()
        .map((entry) => entry.at('tweaks'));
      for (const tweak of tweaks) if (!tweak.value?.patches?.length) checkAtLeast(tweak.at('replicas'), 0, context);
      if (!checkOneTemplate(templates, context)) return;
      const changes = tweaks.map(({ value = {} }) => value);
      for (const template of workloadsOf(templates)) {
        reportFaults(lastingErrors(template, changes, builtinRules, context.minor), context);
      }
    },
  });
}

/** The template's errors that outlast at least one of the tweaks. */
function lastingErrors(
  template: Embedded,
  tweaks: readonly Tweaks[],
  rules: readonly Rule[],
  minor: number,
): EmbeddedFault[] {
  const faults = embeddedErrors(template, rules, minor);
  if (faults.length === 0 || tweaks.length === 0) return faults;
  const lasting = new Set(
    tweaks
      .slice(0, MOST_TWEAKS_TRIED)
      .map((tweak) => tweaked(standIn(template), tweak))
      .filter((changed) => changed !== undefined)
      .flatMap((changed) => embeddedErrors(template, rules, minor, changed).map(identityOf)),
  );
  return faults.filter((fault) => lasting.has(identityOf(fault)));
}

function identityOf({ field, message }: EmbeddedFault): string {
  return `${formatPath(field.path)} ${message}`;
}
