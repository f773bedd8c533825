import { entriesOf } from '../../kube/annotations.ts';
import { declarationOf, definitionFinder } from '../../kube/definitions.ts';
import { syncOptionsOf } from '../../kube/deploy-methods.ts';
import { generationOf, SECRET_TYPE_LABEL } from '../../kube/deployers.ts';
import { builtinKind } from '../../kube/kinds.ts';
import { append, remembered } from '../../model/collections.ts';
import type { Finding } from '../../model/finding.ts';
import { type Json, stringifyJson } from '../../model/json.ts';
import { isSample } from '../../model/path-hints.ts';
import { mayHoldPlaceholder } from '../../model/placeholder.ts';
import type { Gap } from '../../model/project.ts';
import { groupKindKey, groupOf, type Resource } from '../../model/resource.ts';
import type { Target } from '../../model/target.ts';
import { quote } from '../../model/wording.ts';
import { notPermitted } from '../../rules/argo-cd/applications.ts';
import type { Plan } from '../plan.ts';
import { SpecField, writtenSite } from '../spec-field.ts';
import { argoSources } from './application.ts';
import { matchesArgoGlob } from './globs.ts';
import { type ClusterAddress, type Denial, destinationDenial, kindDenial, sourceDenial } from './permissions.ts';
import { argoSettingsIn } from './settings.ts';

/** The files with one of these words may change the verdict on any Application, in whichever cluster. */
export const AFFECTS_APPLICATIONS: RegExp =
  /AppProject|globalProjects|kustomize\.buildOptions|argocd\.argoproj\.io\/secret-type/;

/** Argo CD leaves these out of a sync by default, before it asks the project. */
const NEVER_SYNCED: ReadonlySet<string> = new Set([
  '/Endpoints',
  '/Event',
  'coordination.k8s.io/Lease',
  'discovery.k8s.io/EndpointSlice',
  'events.k8s.io/Event',
]);
const HOOKS_OUTSIDE_SYNC = /^(?:Skip|P\w+Delete|SyncFail|test.*|\w+-delete|\w+-rollback)$/;

/** The AppProjects that an Application may belong to. */
interface Membership {
  readonly application: Resource;
  readonly name: string;
  readonly projects: readonly SpecField[];
  /** The files do not prove that Argo CD has this Application with one of these projects. */
  readonly isInDoubt: boolean;
}

/** Judges Applications, and the objects that they deploy, by the AppProjects among the targets. */
export class AppProjects {
  private readonly plan: Plan;
  private readonly resources: readonly Resource[];
  private readonly projects: readonly Resource[];
  private readonly holders = new Map<Resource, Target[]>();
  private readonly clusters: ReadonlyMap<string, readonly string[]>;
  private readonly guessed: ReadonlySet<string>;
  private readonly definitionOf: ReturnType<typeof definitionFinder>;
  private readonly scoped = new Map<string, boolean>();

  /** `targets` are all that were rendered, whether or not they are judged. */
  constructor(plan: Plan, targets: readonly Target[]) {
    this.plan = plan;
    const live = targets.filter(({ isUndeployed }) => !isUndeployed);
    this.resources = live.flatMap(({ resources }) => resources);
    for (const target of live)
      for (const resource of target.resources)
        if (resource.id.apiVersion.startsWith('argoproj.io/')) append(this.holders, resource, target);
    this.projects = [...this.holders.keys()].filter(({ id }) => id.kind === 'AppProject');
    this.clusters = new Map(plan.targets.map(({ name, clusters }) => [name, clusters]));
    // Nothing says with which values a chart is installed that no object deploys.
    const isGuessed = ({ type, deployers }: Target): boolean =>
      type === 'helm' && deployers.some((one) => one.isGuessed);
    this.guessed = new Set(live.filter(isGuessed).map(({ name }) => name));
    this.definitionOf = definitionFinder(this.resources);
  }

  /** An Application that could not be followed is among the `gaps`. */
  check(judged: readonly Target[], gaps: readonly Gap[]): Finding[] {
    if (this.projects.length === 0) return [];
    const deployed = new Map<Resource, Target[]>();
    for (const target of judged)
      for (const by of new Set(target.deployments?.map((one) => one.by))) append(deployed, by, target);
    const named = [...judged, ...gaps].flatMap(({ resources = [] }) => resources.filter(isApplication));
    return [...new Set([...named, ...[...deployed.keys()].filter(isApplication)])].flatMap((application) => {
      const membership = this.membershipOf(application);
      if (!membership) return [];
      const ofObjects = (deployed.get(application) ?? []).flatMap((target) =>
        target.resources.flatMap((one) =>
          this.checkObject(one, membership).map((found) => ({ ...found, target: target.name })),
        ),
      );
      return [...this.checkApplication(membership), ...ofObjects];
    });
  }

  private membershipOf(application: Resource): Membership | undefined {
    const name = new SpecField(application, ['spec', 'project']).text ?? 'default';
    const generation = generationOf(application);
    const written = generation?.set ?? application;
    const [namespace, clusters] = [this.namespaceOf(written), this.clustersOf(written)];
    // An Application in a namespace that the project does not name may belong to another Argo CD.
    const serves = (project: Resource): boolean =>
      !namespace ||
      ['', namespace].includes(this.namespaceOf(project)) ||
      new SpecField(project, ['spec', 'sourceNamespaces']).texts.some((one) => matchesArgoGlob(one, namespace));
    const namesakes = this.projects.filter((one) => one.id.name === name && serves(one));
    const near = namesakes.filter((one) => this.clustersOf(one).some((cluster) => clusters.includes(cluster)));
    const projects = near.length > 0 ? near : namesakes;
    if (!this.holders.has(written) || projects.length === 0) return undefined;
    if (projects.some((one) => mayHoldPlaceholder(stringifyJson(one.written.spec ?? null)))) return undefined;
    const isElsewhere = near.length === 0 && projects.every((one) => this.clustersOf(one).length > 0);
    const isUndeployedSample = (one: Resource): boolean =>
      isSample(one.origin.file) && !this.holders.get(one)?.some(({ deployments }) => deployments);
    const isInDoubt =
      isElsewhere ||
      projects.every(isUndeployedSample) ||
      !!generation?.isAssumed ||
      [written, ...projects].some((one) => this.isGuessed(one));
    return { application, name, projects: projects.map((one) => new SpecField(one, ['spec'])), isInDoubt };
  }

  private checkApplication(membership: Membership): Finding[] {
    const { application } = membership;
    const spec = new SpecField(application, ['spec']);
    const ofSources = argoSources({ spec }).flatMap((source) => {
      const at = source.at('repoURL');
      const url = at.text;
      if (url === undefined || mayHoldPlaceholder(url)) return [];
      return this.refusal(membership, at, `the repository ${quote(url)}`, (project) => sourceDenial(project, url));
    });
    const [at, cluster] = [spec.at('destination', 'namespace'), clusterOf(application)];
    const namespace = at.text ?? '';
    if (!cluster || mayHoldPlaceholder(namespace)) return ofSources;
    const deny = (project: SpecField): Denial | undefined => destinationDenial(project, cluster, namespace);
    // The cluster is at fault where another would be permitted this namespace.
    const elsewhere = { name: undefined, server: undefined };
    const isCluster = membership.projects.some((project) => !destinationDenial(project, elsewhere, namespace));
    const blamed = isCluster ? spec.at('destination', cluster.name ? 'name' : 'server') : at.orParent;
    return [
      ...ofSources,
      ...this.refusal(membership, blamed, describeDestination(cluster, namespace), deny),
      ...this.checkCreatedNamespace(membership, namespace),
    ];
  }

  /** `CreateNamespace` needs the permission only while the namespace does not exist, which no file can prove. */
  private checkCreatedNamespace(membership: Membership, name: string): Finding[] {
    const { application } = membership;
    const index = syncOptionsOf(application).indexOf('CreateNamespace=true');
    if (index < 0 || ['', 'default', application.id.namespace].includes(name) || name.startsWith('kube-')) return [];
    if (this.resources.some(({ id }) => id.kind === 'Namespace' && id.name === name)) return [];
    return this.refusal(
      { ...membership, isInDoubt: true },
      new SpecField(application, ['spec', 'syncPolicy', 'syncOptions', index]),
      `the Namespace ${quote(name)} that CreateNamespace makes if it is missing`,
      (project) => kindDenial(project, { apiVersion: 'v1', kind: 'Namespace', name, namespace: '' }, false),
    );
  }

  private checkObject(resource: Resource, membership: Membership): Finding[] {
    const { id } = resource;
    if (!this.isSynced(resource) || mayHoldPlaceholder(id.apiVersion + id.kind + id.name)) return [];
    const definition = this.definitionOf(id);
    const isNamespaced = builtinKind(id)?.namespaced ?? (definition && declarationOf(definition).isNamespaced);
    const { application } = membership;
    const cluster = clusterOf(application);
    // The destination's own namespace is reported once, on the Application.
    const isOwn = ['', new SpecField(application, ['spec', 'destination', 'namespace']).text].includes(id.namespace);
    // Where no CRD tells the scope, the project must refuse it in both.
    const unlessClusterScoped = (project: SpecField, denial: Denial | undefined): Denial | undefined => {
      if (isNamespaced) return denial;
      const asCluster = kindDenial(project, id, false);
      if (isNamespaced === false) return asCluster;
      return denial && asCluster && { at: denial.at, isExplicit: denial.isExplicit && asCluster.isExplicit };
    };
    const group = groupOf(id.apiVersion);
    const ofKind = this.refusal(
      membership,
      new SpecField(resource, ['kind']),
      `the kind ${quote(id.kind)} of the group ${quote(group)}`,
      (project) => unlessClusterScoped(project, kindDenial(project, id, true)),
    );
    if (ofKind.length > 0 || isNamespaced === false || isOwn || !cluster || mayHoldPlaceholder(id.namespace))
      return ofKind;
    return this.refusal(
      membership,
      new SpecField(resource, ['metadata', 'namespace']),
      describeDestination(cluster, id.namespace),
      (project) => unlessClusterScoped(project, destinationDenial(project, cluster, id.namespace)),
    );
  }

  private isSynced(resource: Resource): boolean {
    const hooks = entriesOf(resource, 'argocd.argoproj.io/hook') ?? entriesOf(resource, 'helm.sh/hook');
    if (NEVER_SYNCED.has(groupKindKey(resource.id)) || hooks?.every((one) => HOOKS_OUTSIDE_SYNC.test(one)))
      return false;
    const { exclusions, inclusions } = argoSettingsIn(this.plan.tree);
    const { kind, apiVersion } = resource.id;
    const names = (text: string, word: string): boolean => text.split(/[^\w.]+/).includes(word);
    const group = groupOf(apiVersion);
    const mayExclude = (text: string): boolean =>
      names(text, kind) || (group.includes('.') && names(text, group) && text.includes('*'));
    return !exclusions.some(mayExclude) && inclusions.every((text) => names(text, kind) || text.includes('*'));
  }

  /** A finding, if each project that the Application may belong to refuses for good. */
  private refusal(
    { application, name, projects, isInDoubt }: Membership,
    at: SpecField,
    what: string,
    deny: (project: SpecField) => Denial | undefined,
  ): Finding[] {
    const denials = projects.map(deny);
    const [first] = denials;
    if (!first || denials.some((one) => !one || (!one.isExplicit && this.mayBeExtended(name, one.at)))) return [];
    const list = first.at.path[1];
    const remedy = first.isExplicit
      ? `Remove the entry from the AppProject's ${list}`
      : `Add it to the AppProject's ${list}`;
    const { resource, path } = writtenSite(at);
    const entry = first.at.orParent;
    return [
      {
        rule: notPermitted.id,
        reason: 'forbidden',
        ...(isInDoubt && { severity: 'warning' }),
        message: `the project ${quote(name)} does not permit ${what}, so Argo CD does not sync the Application ${quote(application.id.name)}`,
        help: `${remedy}, or use what the project permits.`,
        at: { resource, path },
        related: [{ at: { resource: entry.resource, path: entry.path }, message: 'the project says so here' }],
      },
    ];
  }

  /** A global project adds to each list. A repository or a cluster whose Secret names the project adds itself. */
  private mayBeExtended(project: string, list: SpecField): boolean {
    if (argoSettingsIn(this.plan.tree).globalProjects.length > 0) return true;
    const type = { sourceRepos: 'repository', destinations: 'cluster' }[String(list.path[1])];
    if (type === undefined) return false;
    return remembered(this.scoped, `${type} ${project}`, () =>
      this.resources.some((resource) => {
        const json = resource.id.kind.endsWith('Secret') ? stringifyJson(resource.written) : '';
        if (!json.includes(`"${SECRET_TYPE_LABEL}":"${type}"`)) return false;
        if (resource.id.kind !== 'Secret' || resource.unknowns) return /"(?:project|dataFrom)"/.test(json);
        return [project, Buffer.from(project).toString('base64')].some((one) => json.includes(`"project":"${one}"`));
      }),
    );
  }

  private namespaceOf(resource: Resource): string {
    return resource.id.namespace || (this.holders.get(resource)?.[0]?.namespace ?? '');
  }

  private clustersOf(resource: Resource): string[] {
    return (this.holders.get(resource) ?? []).flatMap(({ name }) => this.clusters.get(name) ?? []);
  }

  private isGuessed(resource: Resource): boolean {
    return (this.holders.get(resource) ?? []).every(
      ({ name, deployments }) => deployments?.every(({ root }) => this.guessed.has(root)) ?? this.guessed.has(name),
    );
  }
}

/** What decides the verdict on an Application's objects, other than its sources. */
export function argoPolicyOf(by: Resource): Json {
  return isApplication(by) ? new SpecField(by, ['spec']).pick('project', 'destination', 'syncPolicy') : null;
}

function isApplication({ id }: Resource): boolean {
  return id.kind === 'Application' && groupOf(id.apiVersion) === 'argoproj.io';
}

function clusterOf(application: Resource): ClusterAddress | undefined {
  const [name, server] = ['name', 'server'].map((key) => new SpecField(application, ['spec', 'destination', key]).text);
  const address = name ?? server;
  return address === undefined || mayHoldPlaceholder(address) ? undefined : { name, server };
}

function describeDestination({ name, server }: ClusterAddress, namespace: string): string {
  const where = namespace ? `the namespace ${quote(namespace)}` : 'a destination with no namespace';
  return `${where} in the cluster ${quote(name ?? server ?? '')}`;
}
