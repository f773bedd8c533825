import type { Field } from '../model/field.ts';
import { mayShareNamespace, type Neighbours } from '../model/neighbours.ts';
import type { PodTemplateSpec } from './generated/core-v1.ts';
import type { LabelSelector } from './generated/meta-v1.ts';
import { type Labels, selects } from './label-selector.ts';
import { podTemplateOf } from './pod-templates.ts';

type Template = Field<PodTemplateSpec>;

const indexes = new WeakMap<Neighbours, PodIndex>();

/** The Pods that a target's objects make, by namespace and label, so that a selector is not tried on them all. */
export class PodIndex {
  private readonly lists = new Map<string, Template[]>();

  static of(neighbours: Neighbours): PodIndex {
    const index = indexes.get(neighbours) ?? new PodIndex(neighbours);
    indexes.set(neighbours, index);
    return index;
  }

  private constructor({ objects }: Neighbours) {
    for (const object of objects) {
      const template = object.isSet ? podTemplateOf(object) : undefined;
      if (!template) continue;
      for (const label of ['', ...labelTexts(labelsOf(template))]) {
        this.add(`${object.resource.id.namespace}\0${label}`, template);
        this.add(`*\0${label}`, template);
      }
    }
  }

  /** `namespace` is that of the object that has the selector. */
  selectedBy(selector: LabelSelector, namespace: string): Template[] {
    const candidates = ['', ...labelTexts(selector.matchLabels ?? {})]
      .map((label) => (namespace ? [namespace, ''] : ['*']).map((scope) => this.lists.get(`${scope}\0${label}`) ?? []))
      .reduce((fewest, lists) => (sizeOf(lists) < sizeOf(fewest) ? lists : fewest));
    return candidates
      .flat()
      .filter(
        (template) =>
          mayShareNamespace(template.resource.id.namespace, namespace) && selects(selector, labelsOf(template)),
      );
  }

  private add(key: string, template: Template): void {
    const list = this.lists.get(key);
    if (list) list.push(template);
    else this.lists.set(key, [template]);
  }
}

export function labelsOf(template: Template): Labels {
  return template.value?.metadata?.labels ?? {};
}

function labelTexts(labels: Labels): string[] {
  return Object.entries(labels).map(([key, value]) => `${key}=${value}`);
}

function sizeOf(lists: readonly (readonly Template[])[]): number {
  return lists.reduce((sum, { length }) => sum + length, 0);
}
