import { podFrom } from '../../../kube/defaults/pod.ts';
import type { PodTemplateSpec } from '../../../kube/generated/core-v1.ts';
import { trimmedText } from '../../../kube/names.ts';
import { containersOf } from '../../../kube/pod-templates.ts';
import type { Field } from '../../../model/field.ts';
import { isSameJson } from '../../../model/json.ts';
import { type Context, defineRule, type Rule, reportBy } from '../../../model/rule.ts';
import { checkFormat } from '../../checks/strings.ts';
import { podTemplates } from '../../selectors.ts';
import { checkFinalizers } from '../metadata/lifecycle.ts';
import { checkPlacement, checkPod, checkTemplate, isSpecChecked } from './template.ts';

export const unusablePodTemplate: Rule<PodTemplateSpec> = defineRule<PodTemplateSpec>({
  id: 'builtin/unusable-pod-template',
  severity: 'warning',
  summary: 'A workload that the API server accepts, although it would refuse every Pod made from it.',
  details: `The apply succeeds and no Pod ever appears; the reason shows only in the workload's events. Before Kubernetes 1.34 the
server does not check the Pod spec of a StatefulSet at all, so whatever \`builtin/invalid-pod\` finds in other kinds is reported here.

In every release, some faults count only in a Pod: an image with white space around it, \`nodeName\` together with
\`schedulingGates\`, a malformed finalizer, two containers on one port with \`hostNetwork\`, and a key of \`matchLabelKeys\` that the
selector already names. A mutating webhook that repairs the Pods makes the warning moot.`,
  upstream: 'kubernetes: pkg/apis/core/validation, ValidatePodCreate',
  on: podTemplates(),
  check(template, context): void {
    if (template.resource.id.kind === 'Pod' || !template.value) return;
    const pod = template.with(podFrom(template.value, context.minor));
    const checkUnseen = isCheckedAsTemplate(pod, template, context.minor) ? checkBeyondTemplate : checkNewPod;
    if (!findsFault(checkUnseen, pod, context) || findsFault(checkTemplate, template, context)) return;
    const report = reportBy((reason) => (field, message, help, related, remedy) => {
      context.report[reason](field, `every Pod from this template would be refused: ${message}`, help, related, remedy);
    });
    checkNewPod(pod, { ...context, report });
  },
});

function checkNewPod(pod: Field<PodTemplateSpec>, context: Context): void {
  checkPod(pod, context);
  checkFinalizersAndImages(pod, context);
}

/** Whether the Pod's spec is the one that the server checked in the template. Nothing checks `enableServiceLinks`. */
function isCheckedAsTemplate(pod: Field<PodTemplateSpec>, template: Field<PodTemplateSpec>, minor: number): boolean {
  const spec = pod.value?.spec;
  const checked = { ...template.value?.spec, enableServiceLinks: spec?.enableServiceLinks ?? true };
  return isSpecChecked(template.resource.id.kind, minor) && isSameJson(spec, checked);
}

function checkBeyondTemplate(pod: Field<PodTemplateSpec>, context: Context): void {
  checkPlacement(pod, context);
  checkFinalizersAndImages(pod, context);
}

function checkFinalizersAndImages(pod: Field<PodTemplateSpec>, context: Context): void {
  checkFinalizers(pod.at('metadata').at('finalizers').items(), context);
  for (const container of containersOf(pod.at('spec'))) checkFormat(container.at('image'), trimmedText, context);
}

function findsFault<T>(check: (field: Field<T>, context: Context) => void, field: Field<T>, context: Context): boolean {
  let isFound = false;
  const report = reportBy(() => () => {
    isFound = true;
  });
  check(field, { ...context, report });
  return isFound;
}
