import { type ArgoCluster, SECRET_TYPE_LABEL } from '../../kube/deployers.ts';
import type { Labels } from '../../kube/label-selector.ts';
import { scalarText } from '../../model/json.ts';
import type { Resource } from '../../model/resource.ts';
import { quote } from '../../model/wording.ts';
import type { DeployingObject, KnownObject } from '../deploying-object.ts';
import { SpecField } from '../spec-field.ts';
import { NotGenerated } from './go-values.ts';

/** How Argo CD addresses the cluster that it runs in. */
export const OWN_SERVER = 'https://kubernetes.default.svc';

interface KnownCluster extends ArgoCluster {
  /** The file or piece that it comes from. */
  readonly file: string;
  /** Its Secret, where that stands in a plain file. */
  readonly secret?: Resource;
}

/** The clusters that an ApplicationSet's Argo CD is known to have. */
export function clustersKnownTo(
  { objects, repository, resource: { id } }: DeployingObject,
  isSelected: (labels: Labels) => boolean,
): KnownCluster[] {
  // The config file may be anywhere. A directory is no committed file, so what these clusters shape is never stored.
  const listed = repository.argoClusters.map((one) => ({
    ...one,
    labels: { ...one.labels, [SECRET_TYPE_LABEL]: 'cluster' },
    file: repository.root,
  }));
  if (listed.length > 0) return listed.filter(({ labels }) => isSelected(labels));
  const secrets = objects.clusterSecrets(id.namespace);
  if (secrets.length === 0)
    throw new NotGenerated('neither a Secret nor argo-cd-clusters tells which clusters Argo CD has');
  const selected = secrets.filter(({ resource }) => {
    const labels = metadataOf(resource, 'labels');
    const isKnown =
      ['Secret', 'SealedSecret'].includes(resource.id.kind) &&
      Object.keys(labels).length > 0 &&
      !resource.unknowns?.some(({ path }) => path.includes('labels'));
    return !isKnown || isSelected(labels);
  });
  return [...new Map(selected.map(clusterIn).map((cluster) => [cluster.name, cluster])).values()];
}

function metadataOf(resource: Resource, key: 'labels' | 'annotations'): Labels {
  // A sealed Secret's are in plain text, in its template.
  const holder = new SpecField(resource, resource.id.kind === 'SealedSecret' ? ['spec', 'template'] : []);
  // kubectl's annotation repeats the whole Secret.
  const pairs = Object.entries(holder.at('metadata', key).object ?? {}).filter(
    ([name]) => !name.startsWith('kubectl.'),
  );
  return Object.fromEntries(pairs.map(([name, value]) => [name, scalarText(value)]));
}

function clusterIn({ resource, file }: KnownObject): KnownCluster {
  const secret = new SpecField(resource);
  const read = (key: string): string =>
    secret.at('stringData', key).text ?? Buffer.from(secret.at('data', key).text ?? '', 'base64').toString();
  const isHidden = resource.unknowns?.some(
    ({ path }) => path[0] === 'metadata' || ['name', 'server', 'project'].includes(String(path[1] ?? 'name')),
  );
  const [name, server] = [read('name'), read('server')];
  if (resource.id.kind !== 'Secret' || isHidden || !name || !server || server.includes('@'))
    throw new NotGenerated(
      `the cluster of the ${resource.id.kind} ${quote(resource.id.name)} is only known at deployment`,
    );
  const [labels, annotations] = [metadataOf(resource, 'labels'), metadataOf(resource, 'annotations')];
  const written = file === resource.origin.file ? resource : undefined;
  return { name, server, project: read('project'), labels, annotations, file: resource.origin.file, secret: written };
}
