import { remembered } from '../../../model/collections.ts';
import { isJsonObject, type Json, type JsonObject, parseJson, scalarText, stringifyJson } from '../../../model/json.ts';
import { memberAt, valueAt } from '../../../model/path.ts';
import { groupKindKey } from '../../../model/resource.ts';
import { type Match, matchSelectors, requirementsOf } from '../../admission/match.ts';
import type { AdmissionRequest } from '../../admission/request.ts';
import { Stored } from '../../admission/stored.ts';
import { type ClusterObjects, type Placed, placedIn } from '../../cluster-objects.ts';
import { Presence } from '../../cluster-presence.ts';
import { flagsOf } from '../../container-flags.ts';
import type { LabelSelector } from '../../generated/meta-v1.ts';
import { NAMESPACE_NAME_LABEL } from '../../object-meta.ts';

const SYSTEM_NAMESPACES: readonly string[] = ['kube-system', 'kube-public', 'kube-node-lease'];
const FILTERED_KINDS: readonly string[] = ['Event', 'Node', 'APIService', 'Binding', 'ReplicaSet'];
const CALLER_KEYS = ['excludeUsernames', 'excludeGroups', 'excludeRoles', 'excludeClusterRoles'] as const;
/** No deployer is one of these. */
const SYSTEM_CALLER = /^(?:!|system:nodes?\b|system:kube-|system:serviceaccounts?:kube-system\b)/;
const DEPLOYING_KINDS: readonly string[] = ['helm.toolkit.fluxcd.io/HelmRelease', 'argoproj.io/Application'];
const EXEMPTING_VALUES = /resourceFilters|webhooks|exclude[A-Z]|valuesFrom|valueFiles/;
const VERSION = /^(?:\*|v\d+(?:(?:alpha|beta)\d+)?)$/;

/** Patterns for the group, version, kind, subresource, namespace and name of what Kyverno lets pass. */
type Filter = readonly string[];

const known = new WeakMap<ClusterObjects, Installation>();

/** How Kyverno is set up in a cluster: as its files show, or else as its chart's defaults have it. */
export class Installation {
  /** Why it may exempt any object that a deployer applies, as a clause. */
  readonly doubt: string | undefined;
  private readonly cluster: ClusterObjects;
  private readonly spared: readonly string[];
  private readonly filters: readonly Filter[];
  private readonly selectors: readonly Record<'namespaceSelector' | 'objectSelector', LabelSelector>[];
  private readonly callers: readonly string[];
  private readonly controllers: readonly { readonly flags: ReadonlyMap<string, string>; readonly isCertain: boolean }[];

  static in(cluster: ClusterObjects): Installation {
    return remembered(known, cluster, () => new Installation(cluster));
  }

  private constructor(cluster: ClusterObjects) {
    this.cluster = cluster;
    const configs = Stored.in(cluster).all('v1/ConfigMap').filter(isConfig);
    const releases = configs.length > 0 ? [] : releasesIn(cluster);
    const homes = [...configs.map(({ namespace }) => namespace), ...releases.map(homeOf)];
    this.spared = [...SYSTEM_NAMESPACES, 'kyverno', ...homes].filter(Boolean);
    const texts = (key: string): string[] => configs.flatMap(({ field }) => field.value?.data?.[key] ?? []);
    const usual = [...FILTERED_KINDS.map((kind) => `[${kind},*,*]`), ...this.spared.map((name) => `[*,${name},*]`)];
    this.filters = (configs.length > 0 ? texts('resourceFilters') : usual).flatMap(filtersIn);
    this.selectors = texts('webhooks').flatMap((text) =>
      [parseJson(text)].flat().map((webhook) => ({
        namespaceSelector: selectorIn(memberAt(webhook, 'namespaceSelector')),
        objectSelector: selectorIn(memberAt(webhook, 'objectSelector')),
      })),
    );
    this.callers = CALLER_KEYS.flatMap(texts).flatMap((text) => text.split(',').flatMap((one) => one.trim() || []));
    if (releases.some(({ field }) => EXEMPTING_VALUES.test(stringifyJson(field.resource.written.spec ?? null))))
      this.doubt = "unless the values of Kyverno's chart, which was not rendered, exempt it";
    else if (this.callers.some((caller) => !SYSTEM_CALLER.test(caller)))
      this.doubt = "unless Kyverno's ConfigMap exempts whoever creates it";
    this.controllers = this.findControllers();
  }

  /**
   * Whether Kyverno judges a request at all. `identities` are the caller's name and groups, where they are known. An
   * object that names no namespace is not taken to go to one of the system's, or to Kyverno's.
   */
  judges(request: AdmissionRequest, identities: readonly string[]): Match {
    if (this.callers.some((caller) => identities.some((identity) => fits(caller, identity)))) return 'no';
    const isUnplaced = request.namespace === '' && request.isNamespaced !== false;
    const isSpared = (name: string): boolean => this.spared.includes(name);
    const isOfNote = ({ key, operator, values = [] }: Requirement): boolean =>
      !isUnplaced || key !== NAMESPACE_NAME_LABEL || operator !== 'NotIn' || !values.every(isSpared);
    const ofSelectors = this.selectors.map(({ objectSelector, namespaceSelector }) => {
      const matchExpressions = requirementsOf(namespaceSelector).filter(isOfNote);
      return matchSelectors({ objectSelector, namespaceSelector: { matchExpressions } }, request);
    });
    const ofFilters = this.filters.map((filter): Match => {
      const [namespace = '', name = ''] = filter.slice(4);
      const ofKind = [request.group, request.version, request.kind, ''];
      if (!ofKind.every((part, index) => fits(filter[index] ?? '', part))) return 'yes';
      if (request.kind === 'Namespace' && fits(namespace, request.name)) return 'no';
      if (!fits(name, request.name)) return 'yes';
      if (fits(namespace, request.namespace)) return 'no';
      return isUnplaced && !isSpared(namespace) ? 'unknown' : 'yes';
    });
    const all = [...ofSelectors, ...ofFilters];
    return (['no', 'unknown'] as const).find((match) => all.includes(match)) ?? 'yes';
  }

  /** Whether it heeds a PolicyException in that namespace. It does only if it was started with a flag. */
  heedsExceptionsIn(namespace: string): Match {
    const [first = 'unknown', ...others] = this.controllers.map(({ flags, isCertain }): Match => {
      const [isOn, home = '*'] = [flags.get('enablePolicyException'), flags.get('exceptionNamespace')];
      if (!isCertain) return 'unknown';
      if (isOn === 'false') return 'no';
      return isOn === 'true' && ['', '*', namespace].includes(home) ? 'yes' : 'unknown';
    });
    return others.every((other) => other === first) ? first : 'unknown';
  }

  private findControllers(): Installation['controllers'] {
    return Stored.in(this.cluster)
      .all('apps/v1/Deployment')
      .flatMap(({ field, holder }) => {
        const container = field.value?.spec?.template?.spec?.containers?.find(({ name }) => name === 'kyverno');
        const isCertain = !Presence.in(this.cluster).doubtAbout(holder);
        return container ? { flags: flagsOf(container), isCertain } : [];
      });
  }
}

type Requirement = ReturnType<typeof requirementsOf>[number];

/** Its name is the release's, so it is known by its keys. */
function isConfig({ field: { resource } }: Placed): boolean {
  const has = (key: string): boolean => valueAt(resource.written, ['data', key]) !== undefined;
  return has('enableDefaultRegistryMutation') || (resource.id.name.includes('kyverno') && has('resourceFilters'));
}

/** The objects that deploy Kyverno's chart. */
function releasesIn({ members }: ClusterObjects): Placed[] {
  return members.flatMap((holder) =>
    holder.objects
      .filter(({ resource: { id } }) => DEPLOYING_KINDS.includes(groupKindKey(id)))
      .filter(
        ({ resource: { id, written } }) =>
          id.name === 'kyverno' || stringifyJson(written.spec ?? null).includes('"chart":"kyverno"'),
      )
      .map((object) => placedIn(holder, object)),
  );
}

function homeOf({ field: { resource }, namespace }: Placed): string {
  const path = resource.id.kind === 'HelmRelease' ? ['targetNamespace'] : ['destination', 'namespace'];
  const named = scalarText(valueAt(resource.written, ['spec', ...path]));
  return named || (resource.id.kind === 'HelmRelease' ? namespace : '');
}

/** From entries such as `[apps/v1/Deployment,shop,web-*]`. */
function filtersIn(text: string): Filter[] {
  return [...text.matchAll(/\[([^[\]]*)\]/g)].map(([, entry = '']) => {
    const [kind = '', namespace = '', name = ''] = entry.split(',');
    return [...kindPatternsOf(kind), namespace, name];
  });
}

/** The group, the version and the subresource may each be left out. */
function kindPatternsOf(text: string): string[] {
  const steps = text.split('/');
  const parts = [...steps.slice(0, -1), ...(steps.at(-1) ?? '').split('.')];
  const [first = '', second = ''] = parts;
  const isSubresource = parts.length === 2 && second === second.toLowerCase();
  const startsWithVersion = parts.length > 1 && parts.length < 4 && VERSION.test(first) && !isSubresource;
  const omitted = startsWithVersion ? ['*'] : parts.length < 3 ? ['*', '*'] : [];
  return [...omitted, ...parts, ''].slice(0, 4);
}

/** `*` is any text and `?` any character. After a mismatch only the last star takes more, so no pattern is slow. */
function fits(pattern: string, text: string): boolean {
  let [place, star, taken] = [0, -1, 0];
  for (let index = 0; index < text.length; ) {
    if (pattern[place] === '*') [star, taken] = [place++, index];
    else if (pattern[place] === '?' || pattern[place] === text[index]) [place, index] = [place + 1, index + 1];
    else if (star < 0) return false;
    else [place, index] = [star + 1, ++taken];
  }
  return /^\**$/.test(pattern.slice(place));
}

/** The text of a ConfigMap is held to no schema. */
function selectorIn(json: Json | undefined): LabelSelector {
  const itemsOf = (list: Json | undefined): Json[] => [list ?? []].flat();
  const labels = memberAt(json, 'matchLabels');
  const expressionOf = ({ key, operator, values }: JsonObject): Requirement => ({
    key: scalarText(key),
    operator: scalarText(operator),
    values: itemsOf(values).map(scalarText),
  });
  const equalities = Object.entries(isJsonObject(labels) ? labels : {}).map(([key, values]) => ({
    key,
    operator: 'In',
    values,
  }));
  const expressions = itemsOf(memberAt(json, 'matchExpressions')).filter(isJsonObject);
  return { matchExpressions: [...equalities, ...expressions].map(expressionOf) };
}
