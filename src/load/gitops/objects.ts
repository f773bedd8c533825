import { append } from '../../model/maps.ts';
import { type Renderings, sourceOf } from '../../model/rendering.ts';
import { groupOf, type Resource, type Target } from '../../model/resource.ts';
import { directoriesOf } from '../files/paths.ts';
import { Setting } from './setting.ts';

/** A file or a rendered target, in which objects of Flux and Argo CD may be. */
export interface Holder {
  readonly directory: string;
  readonly resources: readonly Resource[];
  readonly renderings: Renderings;
  /** A chart gave it with values that nobody may deploy. */
  readonly isGuessed?: boolean;
}

export interface Held {
  readonly resource: Resource;
  readonly spec: Setting;
  readonly holder: Holder;
  /** The user's file that it came from. */
  readonly file: string;
}

/** The group of each kind that deploys something. */
export const DEPLOYERS: ReadonlyMap<string, string> = new Map([
  ['Kustomization', 'kustomize.toolkit.fluxcd.io'],
  ['HelmRelease', 'helm.toolkit.fluxcd.io'],
  ['Application', 'argoproj.io'],
  ['ApplicationSet', 'argoproj.io'],
]);

function isDeployer({ id }: Resource): boolean {
  return DEPLOYERS.has(id.kind) && DEPLOYERS.get(id.kind) === groupOf(id.apiVersion);
}

export function deploys({ resources }: Target): boolean {
  return resources.some(isDeployer);
}

/** The objects that deploy something, and those that they may refer to. */
export class Objects {
  readonly deployers: Held[] = [];
  private readonly byName = new Map<string, Held[]>();

  constructor(holders: readonly Holder[]) {
    for (const holder of holders) {
      for (const resource of holder.resources) {
        const file = sourceOf(resource, holder.renderings);
        const held = { resource, spec: new Setting(resource, ['spec']), holder, file };
        if (isDeployer(resource)) this.deployers.push(held);
        else for (const key of keysOf(held)) append(this.byName, key, held);
      }
    }
  }

  named(kind: string, name: string): readonly Held[] {
    return this.byName.get(`${kind}/${name}`) ?? [];
  }

  /** What a reference means. Clusters use the same names, so the definition nearest to the referrer counts. */
  find(reference: Setting, from: Held): Held | undefined {
    const wanted = reference.at('namespace').text ?? from.resource.id.namespace;
    const above = new Set(directoriesOf(from.file));
    const nearness = ({ holder, file }: Held): number =>
      holder === from.holder ? Number.MAX_SAFE_INTEGER : directoriesOf(file).filter((one) => above.has(one)).length;
    return this.named(reference.at('kind').text ?? '', reference.at('name').text ?? '')
      .filter(({ resource: { id } }) => !wanted || !id.namespace || id.namespace === wanted)
      .sort((left, right) => nearness(right) - nearness(left))[0];
  }
}

/** An ArtifactGenerator goes by the ExternalArtifacts that it makes. */
function keysOf({ resource: { id }, spec }: Held): string[] {
  if (id.kind === 'ConfigMap') return [`ConfigMap/${id.name}`];
  if (!groupOf(id.apiVersion).endsWith('.fluxcd.io')) return [];
  if (id.kind !== 'ArtifactGenerator') return [`${id.kind}/${id.name}`];
  return spec.at('artifacts').items.map((artifact) => `ExternalArtifact/${artifact.at('name').text}`);
}
