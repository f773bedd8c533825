import { annotationField } from '../../kube/annotations.ts';
import { builtinKinds } from '../../kube/kinds.ts';
import type { Field } from '../../model/field.ts';
import type { TargetRule } from '../../model/neighbours.ts';
import type { Report } from '../../model/rule.ts';
import { nearest } from '../../model/spelling.ts';
import { quote } from '../../model/wording.ts';
import { APPLY_BEFORE_KINDS, kindsToPrecede, MLP_KINDS } from '../../order/kind-order.ts';

export const invalidApplyBefore: TargetRule = {
  id: 'order/invalid-apply-before',
  severity: 'warning',
  summary: 'An unknown, misspelt or empty kind in the apply-before-kinds annotation.',
  details: `\`${APPLY_BEFORE_KINDS}\` is a list of kinds with commas, and case matters. mlp 1.2 skips a kind that is not on its own
list without a word, and if none is left it applies the object *after* all the listed kinds. The \`safe\` order also knows every built-in
kind and every kind in the target.`,
  check({ objects, target }, { report, ordering }): void {
    const annotated = objects.filter(({ resource, isSet }) => isSet && kindsToPrecede(resource));
    if (annotated.length === 0) return;
    const kinds = [...builtinKinds(), ...target.resources.map(({ id }) => id)].map(({ kind }) => kind);
    const known = new Set([...MLP_KINDS, ...kinds, ...(ordering.kindOrder ?? [])]);
    for (const { resource } of annotated) {
      const field = annotationField(resource, APPLY_BEFORE_KINDS);
      for (const kind of kindsToPrecede(resource) ?? []) {
        if (!known.has(kind)) reportUnknown(field, kind, known, report);
        else if (ordering.order === 'mlp' && !MLP_KINDS.includes(kind)) {
          const message = `mlp's order has no place for the kind ${quote(kind)}, so it skips this entry`;
          report.unsupported(field, message, 'Name a kind that mlp lists, or use the safe order.');
        }
      }
    }
  },
};

function reportUnknown(field: Field<string>, kind: string, known: ReadonlySet<string>, report: Report): void {
  if (kind === '') {
    const help = field.value?.includes(',') ? 'Remove the spare comma.' : 'Name a kind, or remove the annotation.';
    report.required(field, 'a kind to apply this object before is empty', help);
    return;
  }
  const words = kind.split(/[\s;]+/);
  const meant = words.every((word) => known.has(word)) ? words.join(', ') : nearest(kind, known);
  const help = meant ? `Did you mean ${quote(meant)}?` : 'Name a kind as its objects do, such as Deployment.';
  report.unsupported(field, `${quote(kind)} is not a known kind, so it does not move this object earlier`, help);
}
