import type { ObjectMeta } from '../../../kube/generated/meta-v1.ts';
import { parseInt64 } from '../../../kube/integer.ts';
import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { shown } from '../../checks/describe.ts';

// Fields of the beta APIs live on as annotations, which the server still reads as numbers.

const HELP = 'Remove the annotation, which is left over from an older API.';

export function checkRollbackAnnotation(meta: Field<ObjectMeta>, { report }: Context): void {
  const revision = meta.at('annotations').at('deprecated.deployment.rollback.to');
  if (revision.value && (parseInt64(revision.value) ?? -1) < 0) {
    report.invalid(revision, `${shown(revision)} is not the number of a revision`, HELP);
  }
}

export function checkGenerationAnnotation(meta: Field<ObjectMeta>, { report }: Context): void {
  const generation = meta.at('annotations').at('deprecated.daemonset.template.generation');
  if (generation.value !== undefined && parseInt64(generation.value) === undefined) {
    report.invalid(generation, `${shown(generation)} is not the number of a generation`, HELP);
  }
}
