import type { PodSpec, PodTemplateSpec } from '../../kube/generated/core-v1.ts';
import type { Field } from '../../model/field.ts';
import type { PodSecurityLevel, TargetRule } from '../../model/neighbours.ts';
import { formatPath } from '../../model/path.ts';
import { heldPods, type Standard } from './standards.ts';

export interface Breach {
  readonly field: Field<unknown>;
  readonly reason: 'forbidden' | 'required';
  /** What the Pod does, as a clause. The level is added to it. */
  readonly fault: string;
  readonly help: string;
}

interface Control {
  readonly id: string;
  /** The laxest level that has it. Where both have one, they share the rule, so a field gets a single finding. */
  readonly level: PodSecurityLevel;
  /** The first version of the standards that has it. */
  readonly since?: number;
  readonly summary: string;
  readonly details: string;
  breaches(spec: Field<PodSpec>, standard: Standard, pod: Field<PodTemplateSpec>): Breach[];
}

const WHEN = `It runs where a Namespace's labels or the \`pod-security\` option ask for the level, and is a warning under the
labels \`warn\` and \`audit\`.`;

export function defineControl({ id, level, since = 0, summary, details, breaches }: Control): TargetRule {
  return {
    id,
    severity: 'error',
    summary,
    details: `${details}\n\nThis is a control of the Pod Security Standards, from the \`${level}\` level on. ${WHEN}`,
    upstream: 'pod-security-admission: policy',
    check(neighbours, context): void {
      for (const { pod, standards } of heldPods(neighbours, context)) {
        const told = new Set<string>();
        for (const standard of standards) {
          if (standard.version < since || (level === 'restricted' && standard.level !== level)) continue;
          const related = standard.label && { field: standard.label, message: 'the level is set here' };
          for (const { field, reason, fault, help } of breaches(pod.at('spec'), standard, pod)) {
            const place = formatPath(field.path);
            if (told.has(place)) continue;
            told.add(place);
            const message = `${fault}, against the ${standard.level} level that ${standard.origin}`;
            context.reportAs(standard.severity)[reason](field, message, help, related);
          }
        }
      }
    },
  };
}

export function forbidden(field: Field<unknown>, fault: string, help: string): Breach {
  return { field, reason: 'forbidden', fault, help };
}

export function required(field: Field<unknown>, fault: string, help: string): Breach {
  return { field, reason: 'required', fault, help };
}
