import type { Labels } from '../../kube/label-selector.ts';
import { labelsOf, type PodIndex } from '../../kube/pod-index.ts';
import { podTemplateOf } from '../../kube/pod-templates.ts';
import type { Field } from '../../model/field.ts';
import { fieldsAt } from '../../model/field-search.ts';
import { isJsonObject, ownValue, scalarText } from '../../model/json.ts';
import { mayHoldPlaceholder } from '../../model/placeholder.ts';
import type { ResourceId } from '../../model/resource.ts';
import { SlipIndex } from '../checks/slips.ts';
import { podsSelected, type Template } from './selections.ts';

/** Pods that a selector was probably meant for. */
export interface NearPods {
  readonly pods: Template;
  /** The selector's first label that they lack. Absent where they have them all, in another namespace. */
  readonly key?: string;
  /** Their label that it stands for. */
  readonly meantKey?: string;
}

/** Labels that controllers, and databases that elect a leader, put on running Pods. */
const SET_AT_RUN_TIME =
  /pod-name|pod-index|-hash$|job-name|controller-uid|completion-index|role|leader|master|primary|active|ready|serving|status|state$/i;
const OTHER_TEMPLATES = ['spec.template.metadata.labels', 'spec.podMetadata.labels', 'metadata.labels'];

/** Built only for a target or a cluster in which a selector matches nothing. */
export class NearPodFinder {
  private readonly pods: PodIndex;
  private readonly byName = new Map<string, Template>();
  private readonly slips: SlipIndex;
  /** Each label of the Pods, by its text `key/value`. */
  private readonly labels = new Map<string, readonly [string, string]>();
  /** The labels that Pods may get from a custom resource, or from an object that could not be decoded. */
  private readonly elsewhere = new Set<string>();

  constructor(objects: readonly Field<unknown>[], pods: PodIndex) {
    this.pods = pods;
    for (const object of objects) {
      const { id, written } = object.resource;
      const template = object.isSet ? podTemplateOf(object) : undefined;
      if (template) {
        this.byName.set(`${id.namespace}/${id.name}`, template);
        for (const label of Object.entries(labelsOf(template))) this.labels.set(label.join('/'), label);
        continue;
      }
      const paths = object.isSet ? OTHER_TEMPLATES.slice(0, -1) : OTHER_TEMPLATES;
      for (const { value } of paths.flatMap((path) => fieldsAt(object.with(written), path))) {
        if (!isJsonObject(value)) continue;
        for (const [key, label] of Object.entries(value)) this.elsewhere.add(`${key}/${scalarText(label)}`);
      }
    }
    this.slips = new SlipIndex(this.labels.keys());
  }

  /** `isTaken` tells the Pods that another object of the same kind selects. Without it, only a slip counts. */
  find(selector: Labels, owner: ResourceId, isTaken?: (pods: Template) => boolean): NearPods | undefined {
    const texts = Object.entries(selector).map((label) => label.join('/'));
    if (texts.some(mayHoldPlaceholder) || texts.every((text) => this.elsewhere.has(text))) return undefined;
    const near =
      this.afterSlip(selector, owner) ?? (isTaken && (this.namesake(selector, owner) ?? this.away(selector, isTaken)));
    const isVague = near?.pods.resource.unknowns?.some(
      ({ path }) => path.includes('labels') || path[1] === 'namespace',
    );
    return isVague || mayHoldPlaceholder(owner.namespace) ? undefined : near;
  }

  private afterSlip(selector: Labels, { namespace }: ResourceId): NearPods | undefined {
    for (const [key, value] of Object.entries(selector)) {
      const meant = this.labels.get(this.slips.meantBy(`${key}/${value}`) ?? '');
      if (!meant) continue;
      const matchLabels = Object.fromEntries([...Object.entries(selector).filter(([other]) => other !== key), meant]);
      const [pods] = podsSelected(this.pods, matchLabels, namespace);
      if (pods) return { pods, key, meantKey: meant[0] };
    }
    return undefined;
  }

  /** Service `web` is for Deployment `web`, and so is `web-svc`. */
  private namesake(selector: Labels, { namespace, name }: ResourceId): NearPods | undefined {
    const stem = name.replace(/-(?:svc|service|headless|pdb)$/, '');
    const names = [name, stem, `${stem}-deployment`];
    const [pods] = names.flatMap((one) => this.byName.get(`${namespace}/${one}`) ?? this.byName.get(`/${one}`) ?? []);
    if (!pods) return undefined;
    const labels = labelsOf(pods);
    const unmet = Object.keys(selector).filter((key) => ownValue(labels, key) !== selector[key]);
    const key = unmet.find((one) => !SET_AT_RUN_TIME.test(one));
    if (key === undefined) return undefined;
    const isSameValue = (other: string): boolean => labels[other] === selector[key] && !Object.hasOwn(selector, other);
    return { pods, key, meantKey: Object.hasOwn(labels, key) ? key : Object.keys(labels).find(isSameValue) };
  }

  private away(matchLabels: Labels, isTaken: (pods: Template) => boolean): NearPods | undefined {
    const [pods, another] = podsSelected(this.pods, matchLabels, '');
    return pods && !another && !isTaken(pods) ? { pods } : undefined;
  }
}
