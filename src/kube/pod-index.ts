import { append, remembered } from '../model/collections.ts';
import type { Field } from '../model/field.ts';
import type { Neighbours } from '../model/neighbours.ts';
import { type ClusterObjects, placedIn } from './cluster-objects.ts';
import { Presence } from './cluster-presence.ts';
import type { PodTemplateSpec } from './generated/core-v1.ts';
import type { LabelSelector } from './generated/meta-v1.ts';
import { type Labels, selects } from './label-selector.ts';
import { podTemplateOf } from './pod-templates.ts';

type Template = Field<PodTemplateSpec>;

const indexes = new WeakMap<Neighbours | ClusterObjects, PodIndex>();

/** The Pods that a target's objects make, by namespace and label, so that a selector is not tried on them all. */
export class PodIndex {
  private readonly all: Template[] = [];
  private readonly byNamespace = new Map<string, Template[]>();
  private readonly byLabel = new Map<readonly Template[], ReadonlyMap<string, Template[]>>();

  static of(neighbours: Neighbours): PodIndex {
    return remembered(indexes, neighbours, () => {
      const index = new PodIndex();
      for (const object of neighbours.objects) {
        const template = object.isSet ? podTemplateOf(object) : undefined;
        if (template) index.add(template, object.resource.id.namespace);
      }
      return index;
    });
  }

  /** Those of all a cluster's targets, in the namespaces that they land in. */
  static across(cluster: ClusterObjects): PodIndex {
    return remembered(indexes, cluster, () => {
      const [index, presence] = [new PodIndex(), Presence.in(cluster)];
      for (const holder of cluster.members) {
        for (const placed of PodIndex.of(holder).all.map((template) => placedIn(holder, template)))
          if (presence.isShared(placed)) index.add(placed.field, placed.namespace);
      }
      return index;
    });
  }

  private add(template: Template, namespace: string): void {
    this.all.push(template);
    append(this.byNamespace, namespace, template);
  }

  /** `namespace` is that of the object that has the selector. */
  selectedBy(selector: LabelSelector, namespace: string): Template[] {
    const scopes = namespace ? [this.byNamespace.get(namespace), this.byNamespace.get('')] : [this.all];
    const selected: Template[] = [];
    for (const scope of scopes) {
      for (const template of scope ? this.candidatesIn(scope, selector.matchLabels ?? {}) : []) {
        if (selects(selector, labelsOf(template))) selected.push(template);
      }
    }
    return selected;
  }

  /** Those that have the rarest of the labels. */
  private candidatesIn(scope: readonly Template[], labels: Labels): readonly Template[] {
    const byLabel = remembered(this.byLabel, scope, () => indexByLabel(scope));
    let fewest = scope;
    for (const label of labelTexts(labels)) {
      const holders = byLabel.get(label) ?? [];
      if (holders.length < fewest.length) fewest = holders;
    }
    return fewest;
  }
}

export function labelsOf(template: Template): Labels {
  return template.value?.metadata?.labels ?? {};
}

function indexByLabel(templates: readonly Template[]): Map<string, Template[]> {
  const byLabel = new Map<string, Template[]>();
  for (const template of templates)
    for (const label of labelTexts(labelsOf(template))) append(byLabel, label, template);
  return byLabel;
}

function labelTexts(labels: Labels): string[] {
  return Object.keys(labels).map((key) => `${key}=${labels[key]}`);
}
