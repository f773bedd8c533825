import { annotationOf } from '../kube/annotations.ts';
import { isDefinition, servedKindsOf } from '../kube/definitions.ts';
import { isInstalledOnce } from '../kube/deploy-marks.ts';
import {
  HELM_DELETE_POLICY,
  helmDeletePoliciesOf,
  helmEventsOf,
  isExpiringJob,
  isHelmMethod,
  outlivesItsRun,
  releaseSetting,
  severityUnderHelm,
} from '../kube/helm-releases.ts';
import { HELM_HOOK } from '../kube/hooks.ts';
import type { ChartVariant } from '../model/chart-release.ts';
import type { Deployer } from '../model/deployer.ts';
import { type Finding, INTERNAL_ERROR, isFieldSite, type Severity } from '../model/finding.ts';
import { isSameJson } from '../model/json.ts';
import { mayShareNamespace, type Neighbours } from '../model/neighbours.ts';
import { formatPath } from '../model/path.ts';
import type { Project } from '../model/project.ts';
import { sourceOf } from '../model/rendering.ts';
import { describeResource, groupKindKey, hasRandomName, kindKey, type Resource } from '../model/resource.ts';
import type { Target } from '../model/target.ts';
import { quote } from '../model/wording.ts';
import { namedNeeds } from '../order/named-needs.ts';
import { isInEveryCluster } from '../order/server-needs.ts';
import { crdBesideObject, failsOnUpgrade, hookNotDeleted, unknownHook, versionSuffix } from '../rules/helm/index.ts';
import { beforePrerequisite, helpForEarlyHook } from '../rules/order/before-prerequisite.ts';
import type { Catalog } from '../schema/custom/catalog.ts';
import { severityOf } from '../verdict/levels.ts';
import { admitUpdate } from './update.ts';

const HOOK_PATH = ['metadata', 'annotations', HELM_HOOK];
const NO_DIGEST_TRACKING = 'DisableChartDigestTracking=true';
/** A Pod does not start without these. */
const POD_NEEDS: ReadonlySet<string> = new Set(['ServiceAccount', 'ConfigMap', 'Secret', 'PersistentVolumeClaim']);

const OCCASIONS: Readonly<Record<ChartVariant['type'], string>> = {
  upgrade: 'on an upgrade',
  commit: "with the commit that reconcileStrategy: Revision adds to the chart's version",
  digest: "with the digest that Flux adds to the version of an OCIRepository's chart",
  generation: "with the number that valuesFiles adds to the chart's version",
};

export interface CreatedTarget {
  readonly neighbours: Neighbours;
  readonly findings: readonly Finding[];
}

/** What the checks of a release need from the chain of admission. */
interface ReleaseScope {
  readonly project: Project;
  readonly base: Project | undefined;
  readonly catalog: Catalog;
  readonly minor: number;
  readonly decoded: readonly Neighbours[];
  /** Decodes a target that is not the project's, and finds what a cluster would say of creating it. */
  readonly create: (target: Target) => CreatedTarget;
}

/** Corrects a project's findings by what `helm install` and `helm upgrade` do, and `helm template` does not. */
export function withHelmReleases(findings: readonly Finding[], scope: ReleaseScope): readonly Finding[] {
  return scope.decoded.reduce((all, neighbours) => {
    const { target } = neighbours;
    if (!target.release) return all;
    const early = checkEarlyHooks(neighbours, scope);
    const own = [
      ...target.release.faults.flatMap((fault) => {
        const severity = fault.rule === unknownHook.id ? 'warning' : severityUnderHelm(target);
        return severity ? { severity, ...fault } : [];
      }),
      ...checkTemplatedCrds(target, scope),
      ...checkLeftHooks(target),
      ...early,
      ...target.release.variants.flatMap((variant) => checkVariant(variant, neighbours, all, scope)),
    ];
    const isSuperseded = ({ rule, at, target: name }: Finding): boolean => {
      if (name !== target.name || !isFieldSite(at)) return false;
      if (rule.startsWith('update/')) return isLeftOutOfUpgrade(at.resource, target);
      return early.some((one) => one.rule === rule && isFieldSite(one.at) && one.at.resource === at.resource);
    };
    return [...all.filter((one) => !isSuperseded(one)), ...own.map((one) => ({ ...one, target: target.name }))];
  }, findings);
}

function runsHooks(action: 'install' | 'upgrade'): (deployer: Deployer) => boolean {
  return (deployer) => releaseSetting(deployer, action, 'disableHooks') !== true;
}

function isNamesake(one: Resource, other: Resource): boolean {
  const [left, right] = [one.id, other.id];
  return (
    left.name === right.name &&
    groupKindKey(left) === groupKindKey(right) &&
    mayShareNamespace(left.namespace, right.namespace)
  );
}

/** Such an object is only installed, or has the revision in its name, so no upgrade updates it. */
function isLeftOutOfUpgrade(resource: Resource, { release, deployers, resources }: Target): boolean {
  const upgrade = release?.variants.find(({ type, hasFailed }) => type === 'upgrade' && !hasFailed);
  if (!upgrade || !deployers.every(({ methods }) => methods.every(isHelmMethod))) return false;
  return resources.includes(resource) && !upgrade.resources.some((other) => isNamesake(resource, other));
}

/** The objects that may be in the cluster before the target is applied. Other values for its chart are no such proof. */
function earlierObjects(own: Resource, { project, base }: ReleaseScope): Resource[] {
  const source = sourceOf(own, project.renderings);
  const others = [...project.targets.flatMap(({ resources }) => resources), ...project.definitions.found];
  return [
    ...(base?.targets.flatMap(({ resources }) => resources) ?? []),
    ...project.definitions.named,
    ...others.filter((other) => other.id.kind === own.id.kind && sourceOf(other, project.renderings) !== source),
  ];
}

function checkTemplatedCrds(target: Target, scope: ReleaseScope): Finding[] {
  const definitions = target.resources.filter((one) => isDefinition(one) && !isInstalledOnce(one, scope.project));
  return definitions.flatMap((definition): Finding[] => {
    const kinds = servedKindsOf(definition);
    const isHookToo = helmEventsOf(definition).length > 0;
    // Helm looks up the kind of a hook only when it runs it.
    const isTooEarly = (user: Resource): boolean => {
      const events = helmEventsOf(user);
      return events.length === 0 || (events.includes('pre-install') && !isHookToo);
    };
    const users = target.resources.filter((one) => kinds.includes(kindKey(one.id)) && isTooEarly(one));
    if (users.length === 0) return [];
    const served = new Set([
      ...earlierObjects(definition, scope).filter(isDefinition).flatMap(servedKindsOf),
      // What the base has of the kind shows that the cluster serves it.
      ...(scope.base?.targets.flatMap(({ resources }) => resources.map(({ id }) => kindKey(id))) ?? []),
      ...(target.release?.statedApis ?? []),
    ]);
    const user = users.find(({ id }) => !served.has(kindKey(id)) && !served.has(id.apiVersion));
    const severity =
      user && severityUnderHelm(target, helmEventsOf(user).length > 0 ? runsHooks('install') : undefined);
    if (!user || !severity) return [];
    // A template that prints the CRD only where it is absent expects it to come from elsewhere.
    const template = scope.project.sources.get(sourceOf(definition, scope.project.renderings)) ?? '';
    const isGuarded = /\{\{[^}]*(?:\blookup\b|\.APIVersions\b)/.test(template);
    return [
      {
        rule: crdBesideObject.id,
        reason: 'notFound',
        severity: isGuarded ? 'warning' : unlessIncomplete(severity, scope),
        message: `Helm looks up ${quote(user.id.kind)} in ${user.id.apiVersion} before it creates the CRD from the same chart's templates, and fails`,
        help: 'Move the CRD to crds/, or deploy it first by itself.',
        at: { resource: user, path: ['kind'] },
        related: [{ at: { resource: definition, path: ['metadata', 'name'] }, message: 'the CRD is here' }],
      },
    ];
  });
}

/** What the gate could not render may bring the object that is lacking. */
export function unlessIncomplete(
  severity: Severity,
  { project, base }: Pick<ReleaseScope, 'project' | 'base'>,
): Severity {
  const gaps = [...project.gaps, ...(base?.gaps ?? [])];
  return gaps.some(({ type }) => type === 'remote' || type === 'unreadable') ? 'warning' : severity;
}

function checkLeftHooks(target: Target): Finding[] {
  const severity = severityUnderHelm(
    target,
    (deployer, method) => method === 'helm-3' && runsHooks('upgrade')(deployer),
  );
  if (!severity) return [];
  return target.resources.flatMap((resource): Finding[] => {
    const events = helmEventsOf(resource);
    if (!events.some((event) => event.endsWith('-upgrade')) || !outlivesItsRun(resource)) return [];
    const hasNewName = !resource.id.name || hasRandomName(resource) || isLeftOutOfUpgrade(resource, target);
    if (hasNewName || helmDeletePoliciesOf(resource).includes('before-hook-creation')) return [];
    return [
      {
        rule: hookNotDeleted.id,
        reason: 'duplicate',
        // A name may hold a version, and a hook of upgrades alone passes the first.
        severity:
          events.some((event) => event.endsWith('-install')) && !/\d/.test(resource.id.name) ? severity : 'warning',
        message: `the policy ${quote(annotationOf(resource, HELM_DELETE_POLICY) ?? '')} keeps this hook after it succeeds, so Helm 3 fails to create it at the next upgrade`,
        help: 'Add before-hook-creation to the policy.',
        at: { resource, path: ['metadata', 'annotations', HELM_DELETE_POLICY] },
      },
    ];
  });
}

/** Finds the hooks that wait for ever for an object which Helm creates only once they are done. */
function checkEarlyHooks(neighbours: Neighbours, scope: ReleaseScope): Finding[] {
  const { target } = neighbours;
  const isUpgrade = scope.base?.targets.some(({ name }) => name === target.name) ?? false;
  const action = isUpgrade ? 'upgrade' : 'install';
  const severity = severityUnderHelm(target, runsHooks(action));
  const hooks = target.resources.filter(
    (one) => ['Job', 'Pod'].includes(one.id.kind) && helmEventsOf(one).includes(`pre-${action}`),
  );
  if (!severity || hooks.length === 0) return [];
  const { needs } = namedNeeds(neighbours);
  return hooks.flatMap((hook): Finding[] => {
    const need = needs.find(
      ({ first, next, field }) =>
        next === hook &&
        POD_NEEDS.has(first.id.kind) &&
        !field.path.includes('imagePullSecrets') &&
        !isInEveryCluster(first) &&
        target.resources.every((one) => !isNamesake(one, first) || helmEventsOf(one).length === 0) &&
        !earlierObjects(first, scope).some((one) => isNamesake(one, first)),
    );
    if (!need) return [];
    const needed = describeResource(need.first.id);
    return [
      {
        rule: beforePrerequisite.id,
        reason: 'invalid',
        severity: unlessIncomplete(severity, scope),
        message: `this puts the object before ${needed}, which is ${need.role}`,
        help: helpForEarlyHook(need.first, hook),
        at: { resource: hook, path: HOOK_PATH },
        related: [{ at: { resource: hook, path: need.field.path }, message: 'it is needed here' }],
      },
    ];
  });
}

/** Reports what is wrong with a variant of a chart's output, and not with the output itself. */
function checkVariant(
  variant: ChartVariant,
  installed: Neighbours,
  known: readonly Finding[],
  { project, catalog, minor, create }: ReleaseScope,
): Finding[] {
  const { type, resources, hasFailed, readsCluster } = variant;
  const { target } = installed;
  const isUpgrade = type === 'upgrade';
  const severity = severityUnderHelm(target, ({ by }) => isUpgrade || by !== undefined);
  if (!severity || (hasFailed && readsCluster)) return [];
  if (type === 'digest' && [...project.sources.values()].some((text) => text.includes(NO_DIGEST_TRACKING))) return [];

  const isApplied = (resource: Resource): boolean => {
    const events = helmEventsOf(resource);
    return !isUpgrade || events.length === 0 || events.some((event) => !event.endsWith('-install'));
  };
  const changed = { ...target, resources: resources.filter(isApplied) };
  const { neighbours, findings } = create(changed);
  const lookUp = catalog.within(changed);
  const updates = (isUpgrade || type === 'commit' ? neighbours.objects : []).flatMap((next) => {
    const [previous, twin] = installed.objects.filter(({ resource }) => isNamesake(resource, next.resource));
    if (!previous || twin || isSameJson(previous.resource.written, next.resource.written)) return [];
    if (isExpiringJob(previous.resource)) return [];
    return admitUpdate({ previous, next }, target, minor, lookUp(next.resource.id));
  });

  // An object's name and an item's index may differ between the two, so the template and the words count too.
  const keysOf = ({ rule, at, message }: Finding): string[] => {
    if (!isFieldSite(at)) return [`${rule} ${message}`];
    const place = `${rule} ${at.resource.id.kind} ${sourceOf(at.resource, project.renderings)}`;
    return [`${place} ${formatPath(at.path)}`, `${place} ${message}`];
  };
  const told = new Set(known.filter((one) => (one.target ?? target.name) === target.name).flatMap(keysOf));
  const isNew = (finding: Finding): boolean => !keysOf(finding).some((key) => told.has(key));
  const isTold = (finding: Finding): boolean =>
    severityOf(finding) === 'error' || (hasFailed && severityOf(finding) === 'warning' && !isFieldSite(finding.at));
  const isSure = type !== 'digest' && !readsCluster;
  return [...variant.findings, ...findings, ...updates]
    .filter((finding) => isTold(finding) && isNew(finding))
    .map((finding) => {
      if (finding.rule === INTERNAL_ERROR) return finding;
      const mend = updates.includes(finding)
        ? 'Keep the version out of this field, since each commit changes it.'
        : 'Print the version as {{ .Chart.Version | replace "+" "_" }}, and cut a label to 63 characters.';
      return {
        ...finding,
        rule: isUpgrade ? failsOnUpgrade.id : versionSuffix.id,
        about: finding.rule,
        severity: isSure && severityOf(finding) === 'error' ? severity : 'warning',
        message: `${OCCASIONS[type]}, ${finding.message}`,
        ...(!isUpgrade && { help: mend, remedy: undefined }),
      };
    });
}
