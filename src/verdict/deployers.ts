import { escapesUpdate, isInstalledOnce, isSentBy } from '../kube/deploy-marks.ts';
import { isUnnamed, likelihoodOf, methodsFor, nameOfMethod, SERVER_SIDE_METHODS } from '../kube/deploy-methods.ts';
import { DISPUTED_INPUTS, type DisputedInput, refusesInput } from '../kube/disputed-inputs.ts';
import { builtinKind } from '../kube/kinds.ts';
import { isResourceVersion } from '../kube/object-meta.ts';
import { isZeroTime } from '../kube/time.ts';
import { append, groupBy } from '../model/collections.ts';
import type { Deployer, Method } from '../model/deployer.ts';
import { type FieldSite, type Finding, isFieldSite, pathOfSite, sitesOf } from '../model/finding.ts';
import { isSameJson } from '../model/json.ts';
import { formatPath, type Path, valueAt } from '../model/path.ts';
import type { Project } from '../model/project.ts';
import type { Resource } from '../model/resource.ts';
import { objectAtOffset } from '../model/resource.ts';
import type { Target } from '../model/target.ts';
import { listOf } from '../model/wording.ts';
import { generatedName, nullField, unwrittenNamespace } from '../rules/apply/index.ts';
import { duplicateEntry } from '../rules/builtin/warnings/duplicate-entries.ts';
import { erasedOnReapply } from '../rules/builtin/warnings/erased-fields.ts';
import { exportedMetadata } from '../rules/builtin/warnings/exported.ts';
import { tooLargeToApply } from '../rules/builtin/warnings/size.ts';
import { duplicateObject } from '../rules/refs/duplicates.ts';
import { leftoverDefault, serverSideLeftover } from '../rules/update/builtin/leftover-default.ts';
import { nulledField } from '../rules/update/nulled-field.ts';
import { severityOf } from './levels.ts';
import type { UpdateScope } from './scopes.ts';

/** A finding's row in the table of disputed inputs. */
interface Dispute {
  readonly input: DisputedInput;
  /** It does harm even where it is accepted, so its warning stays. */
  readonly isHarmful?: boolean;
}

const DISPUTES: ReadonlyMap<string, Dispute> = new Map([
  ['yaml/duplicate-key', { input: DISPUTED_INPUTS.repeatedKey, isHarmful: true }],
  [duplicateObject.id, { input: DISPUTED_INPUTS.repeatedObject }],
  [duplicateEntry.id, { input: DISPUTED_INPUTS.repeatedEntry, isHarmful: true }],
  [exportedMetadata.id, { input: DISPUTED_INPUTS.managedFields }],
  [tooLargeToApply.id, { input: DISPUTED_INPUTS.largeObject }],
  [nullField.id, { input: DISPUTED_INPUTS.newNull }],
  [unwrittenNamespace.id, { input: DISPUTED_INPUTS.noNamespace }],
  [generatedName.id, { input: DISPUTED_INPUTS.generatedName }],
]);

const UPDATE_INPUTS: ReadonlyMap<string, DisputedInput> = new Map<string, DisputedInput>([
  [nulledField.id, DISPUTED_INPUTS.nulledField],
  [serverSideLeftover.id, DISPUTED_INPUTS.serverSideLeftover],
  [leftoverDefault.id, DISPUTED_INPUTS.leftoverDefault],
]);

/** Settles each finding on a disputed input by the deployers of all the targets that it holds for. */
export function settleByDeployers(findings: readonly Finding[], project: Project): readonly Finding[] {
  if (!findings.some((one) => DISPUTES.has(one.rule) || one.nullDispute || isUnquotedMetadata(one))) return findings;
  const holders = new Map<Resource, Target[]>();
  for (const target of project.targets) for (const resource of target.resources) append(holders, resource, target);
  const byFile = groupBy(holders.keys(), ({ origin }) => origin.file);
  const objectOf = ({ at }: Finding): Resource | undefined => {
    if (isFieldSite(at)) return at.resource;
    return objectAtOffset(byFile.get(at.file) ?? [], at.span?.start ?? -1);
  };
  return findings.flatMap((finding) => {
    const dispute = disputeOf(finding, project);
    const resource = (dispute || isUnquotedMetadata(finding)) && objectOf(finding);
    if (!resource) return finding;
    const all = (holders.get(resource) ?? []).filter(({ name }) => name === (finding.target ?? name));
    const deployed = all.filter(({ isUndeployed }) => !isUndeployed);
    const deployers = (deployed.length > 0 ? deployed : all).flatMap((target) => target.deployers);
    if (!dispute) return settleUnquoted(finding, deployers);
    // No post-renderer sees a chart's `crds/`.
    const isPostRendered = !isInstalledOnce(resource, project);
    const appliers = isPostRendered ? deployers : deployers.map((one) => ({ ...one, isHelmRelease: false }));
    return settle(finding, dispute, resource, appliers, () => true);
  });
}

/** Does the same for an update, which counts only under the deployers that send it. */
export function settleUpdates(findings: readonly Finding[], { pair, target }: UpdateScope): Finding[] {
  const [previous, next] = [pair.previous.resource, pair.next.resource];
  const updates = (method: Method, deployer: Deployer): boolean => !escapesUpdate(previous, next, method, deployer);
  if (findings.length === 0 || likelihoodOf(target, updates, next).level === 'never') return [];
  return findings.flatMap(({ nullDispute, ...finding }) => {
    if (nullDispute) return settle(finding, { input: DISPUTED_INPUTS[nullDispute] }, next, target.deployers, updates);
    const input = inputAt(pathOfSite(finding.at), next) ?? UPDATE_INPUTS.get(finding.rule);
    return input ? settle(finding, { input }, next, target.deployers, updates) : finding;
  });
}

function inputAt(path: Path, { id, written }: Resource): DisputedInput | undefined {
  if (id.apiVersion.startsWith('rbac.') && path[0] === 'roleRef') return DISPUTED_INPUTS.changedRoleRef;
  const isZero = formatPath(path) === 'metadata.deletionTimestamp' && isZeroTime(valueAt(written, path));
  return isZero ? DISPUTED_INPUTS.zeroDeletionTime : undefined;
}

function disputeOf(finding: Finding, project: Project): Dispute | undefined {
  const { rule, at, nullDispute, keyPath = [] } = finding;
  if (keyPath[0] === 'metadata' && (keyPath[1] === 'labels' || keyPath[1] === 'annotations'))
    return { input: DISPUTED_INPUTS.repeatedMetadataKey, isHarmful: true };
  if (nullDispute) return { input: DISPUTED_INPUTS[nullDispute] };
  if (isFieldSite(at)) {
    const { id } = at.resource;
    if (rule === exportedMetadata.id && at.path.at(-1) !== 'managedFields')
      return isForeignIdentity(at) ? { input: DISPUTED_INPUTS.foreignIdentity, isHarmful: true } : undefined;
    if (rule === generatedName.id && id.name) return { input: DISPUTED_INPUTS.nameAndGenerateName };
    if (rule === nullField.id && builtinKind(id)) return { input: DISPUTED_INPUTS.nullSubjectNamespace };
  }
  const dispute = DISPUTES.get(rule);
  const [one, other] = rule === duplicateObject.id ? sitesOf(finding).filter(isFieldSite) : [];
  if (!dispute || !one || !other) return dispute;
  const copies = [one.resource, other.resource];
  // Helm skips a CRD that is there already, and Kustomize tells objects apart by their version and written namespace.
  const isSkipped = copies.some((copy) => isInstalledOnce(copy, project));
  const ids = new Set(copies.map(({ id }) => `${id.apiVersion} ${id.namespace || 'default'}`));
  return {
    input: { ...dispute.input, failsKustomize: !isSkipped && ids.size === 1, unless: () => isSkipped },
    isHarmful: !isSameJson(one.resource.written, other.resource.written),
  };
}

function isForeignIdentity({ resource, path }: FieldSite): boolean {
  if (path.length !== 2 || resource.unknowns?.some((one) => formatPath(one.path) === formatPath(path))) return false;
  const [, key] = path;
  return key === 'uid' || (key === 'resourceVersion' && !isResourceVersion(String(valueAt(resource.written, path))));
}

/** A number or a boolean among the object's own labels, or written so among its annotations. */
function isUnquotedMetadata({ rule, at }: Finding): boolean {
  if (!rule.endsWith('/wrong-type') || !isFieldSite(at) || at.path.length !== 3) return false;
  const [metadata, block] = at.path;
  const { written, substitution } = at.resource;
  // Kustomize makes text of annotations before variables are filled in, and Flux reads labels after that.
  const value = valueAt(block === 'annotations' ? (substitution?.before ?? written) : written, at.path);
  const isScalar = ['number', 'bigint', 'boolean'].includes(typeof value);
  return isScalar && metadata === 'metadata' && (block === 'labels' || block === 'annotations');
}

/** Flux writes these anew, so the server never sees the wrong type. */
function settleUnquoted(finding: Finding, deployers: readonly Deployer[]): Finding {
  if (deployers.length === 0 || deployers.some(({ methods }) => !methods.includes('flux'))) return finding;
  // The controller reads labels as a map of strings, and takes one that is not for none.
  const isLabel = pathOfSite(finding.at)[1] === 'labels';
  const effect = isLabel ? "Flux then drops all of the object's labels" : 'Flux turns it into text';
  return { ...finding, severity: 'warning', message: `${finding.message}; ${effect}` };
}

/** Certain refusal is an error and possible refusal a warning, and both say who refuses. */
function settle(
  finding: Finding,
  { input, isHarmful }: Dispute,
  resource: Resource,
  deployers: readonly Deployer[],
  isReached: (method: Method, deployer: Deployer) => boolean,
): Finding[] {
  const refuses = (method: Method, deployer: Deployer): boolean =>
    isReached(method, deployer) && refusesInput(input, resource, method, deployer);
  const { level, methods } = likelihoodOf({ deployers }, refuses, resource);
  if (level !== 'never' && input.ifUnnamed === 'error') return [finding];
  const refusing = deployers.filter((one) => methodsFor(resource, one).some((method) => refuses(method, one)));
  const isByRelease = input.failsKustomize && refusing.some((one) => one.isHelmRelease && refuses('helm-4', one));
  const names = isByRelease ? ['a Flux HelmRelease'] : namesOfRefusers(methods);
  if (level === 'certain')
    return [{ ...refusedBy(names, finding), severity: finding.severity ?? 'error', isRefusedByDeployer: true }];
  if (level === 'possible') return [{ ...refusedBy(names, finding), severity: 'warning' }];
  // Any deployer may be the one, unless the object's own options choose how Argo CD applies it.
  const mayBeAny = (one: Deployer): boolean =>
    isUnnamed(one) && isSentBy(one, resource) && !methodsFor(resource, one)[0]?.startsWith('argo-cd');
  if (input.ifUnnamed === 'warning' && deployers.some(mayBeAny))
    return [{ ...refusedBy(namesOfRefusers(input.refusedBy), finding), severity: 'warning' }];
  return isHarmful ? [finding] : [];
}

function namesOfRefusers(methods: readonly Method[]): string[] {
  const isServerSide = SERVER_SIDE_METHODS.every((method) => methods.includes(method));
  return isServerSide ? ['server-side apply'] : methods.map(nameOfMethod);
}

function refusedBy(names: readonly string[], finding: Finding): Finding {
  const verb = names.length === 1 ? 'refuses' : 'refuse';
  return { ...finding, message: `${finding.message}; ${listOf(names, 'and')} ${verb} this` };
}

/** A null that is refused for another reason too, or as an update, is one fault. */
export function withoutRepeatedNulls(findings: readonly Finding[]): readonly Finding[] {
  const isOfNull = (rule: string): boolean => rule === nullField.id || rule === erasedOnReapply.id;
  if (!findings.some(({ rule }) => isOfNull(rule))) return findings;
  const others = groupBy(
    findings.filter((one) => one.rule.startsWith('update/') || (!isOfNull(one.rule) && severityOf(one) === 'error')),
    ({ at }) => isFieldSite(at) && at.resource,
  );
  return findings.filter(({ rule, at, target }) => {
    if (!isOfNull(rule) || !isFieldSite(at)) return true;
    const isSame = (other: Finding): boolean =>
      (target === undefined || (other.target ?? target) === target) &&
      formatPath(pathOfSite(other.at)) === formatPath(at.path);
    return !others.get(at.resource)?.some(isSame);
  });
}
