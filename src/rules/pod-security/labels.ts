import type { Namespace } from '../../kube/generated/core-v1.ts';
import {
  levelLabel,
  POD_SECURITY_LEVELS,
  POD_SECURITY_MODES,
  parsePolicyVersion,
  versionLabel,
} from '../../kube/pod-security-labels.ts';
import type { Field } from '../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../model/rule.ts';
import { nearest } from '../../model/spelling.ts';
import { listOf, quote } from '../../model/wording.ts';
import { shown } from '../checks/describe.ts';
import { kind } from '../selectors.ts';

export const invalidPodSecurityLabel: Rule<Namespace> = defineRule({
  id: 'pod-security/invalid-label',
  severity: 'error',
  summary: 'A Pod Security label that the API server would refuse on a Namespace.',
  details: `The labels \`pod-security.kubernetes.io/enforce\`, \`audit\` and \`warn\` take \`privileged\`, \`baseline\` or \`restricted\`.
Their \`-version\` labels take \`latest\` or a release such as \`v1.30\`. The PodSecurity admission plugin, which is on by default,
refuses a Namespace with any other value. Turn this rule off for a cluster that runs without the plugin.`,
  upstream: 'pod-security-admission: api, PolicyToEvaluate',
  on: kind('v1/Namespace'),
  check(namespace, context): void {
    const labels = namespace.at('metadata').at('labels');
    for (const mode of POD_SECURITY_MODES) {
      checkLevel(labels.at(levelLabel(mode)), context);
      checkVersion(labels.at(versionLabel(mode)), context);
    }
  },
});

function checkLevel(label: Field<string>, { report }: Context): void {
  const { value } = label;
  if (value === undefined || POD_SECURITY_LEVELS.some((level) => level === value)) return;
  const meant = nearest(value, POD_SECURITY_LEVELS);
  const help = meant ? `Did you mean ${quote(meant)}?` : `Use ${listOf(POD_SECURITY_LEVELS.map(quote), 'or')}.`;
  report.unsupported(label, `${shown(label)} is not a Pod Security level`, help);
}

function checkVersion(label: Field<string>, { report }: Context): void {
  if (label.value === undefined || parsePolicyVersion(label.value) !== undefined) return;
  const help = 'Write "latest", or a release with a "v" and no patch number, as in "v1.30".';
  report.invalid(label, `${shown(label)} is not a version of the Pod Security Standards`, help);
}
