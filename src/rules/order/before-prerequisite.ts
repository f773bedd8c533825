import { annotationField, annotationOf } from '../../kube/annotations.ts';
import { withHooksReadBy } from '../../kube/deploy-marks.ts';
import { compareWaves, hasWave, hookKeyOf, hooksOf, reasonToLeaveOut, waveKeyOf, waveOf } from '../../kube/hooks.ts';
import type { Neighbours, TargetRule } from '../../model/neighbours.ts';
import { describeResource, type Resource } from '../../model/resource.ts';
import type { Report } from '../../model/rule.ts';
import { Backends } from '../../order/backends.ts';
import { cyclesOf } from '../../order/graph.ts';
import {
  APPLY_BEFORE_KINDS,
  compareKeys,
  kindsToPrecede,
  MLP_KINDS,
  mlpKey,
  mlpKeyOfKind,
} from '../../order/kind-order.ts';
import type { NamedLink } from '../../order/link.ts';
import { declaredNeeds, namedNeeds } from '../../order/named-needs.ts';
import { isInEveryCluster, serverNeeds } from '../../order/server-needs.ts';
import { describeChain } from './chain.ts';

/** Argo CD moves these ahead of their users, and Helm has its namespace and `crds/` in place before any hook. */
const PROVIDED_EARLY: ReadonlySet<string> = new Set(['Namespace', 'CustomResourceDefinition']);

/** Gives an object with only the hooks and waves that its deployers read. */
type HookReader = (resource: Resource) => Resource;

const HOLDS_DATA: ReadonlySet<string> = new Set([
  'PersistentVolumeClaim',
  'PersistentVolume',
  'Namespace',
  'CustomResourceDefinition',
]);

export const beforePrerequisite: TargetRule = {
  id: 'order/before-prerequisite',
  severity: 'warning',
  summary: 'An annotation, a wave or a hook that puts an object before something that it needs.',
  details: `On an empty cluster the object is refused, or never becomes ready and so holds up what it is waiting for. The usual case is a
\`pre-install\` Job whose ServiceAccount or ConfigMap is not a hook. The \`safe\` order applies what is needed first, but Helm, Argo CD
and mlp follow the annotation. A hook that runs only on upgrades is not judged. With \`order: mlp\`, this also reports an object that
the server would refuse in that order, such as a Pod before its PriorityClass.`,
  check(neighbours, { report, ordering }): void {
    const declared = declaredNeeds(neighbours);
    const read: HookReader = (resource) => withHooksReadBy(neighbours.target.deployers, resource);
    const matters = (need: NamedLink): boolean => needMatters(need, read);
    if (
      declared.length > 0 ||
      neighbours.annotated.some(({ resource }) => hasWave(read(resource)) || kindsToPrecede(resource))
    ) {
      const needs = [...serverNeeds(neighbours), ...namedNeeds(neighbours).needs];
      if (declared.length > 0) checkDeclared(declared, needs, neighbours, report);
      for (const need of [...needs, ...declared].filter(matters)) {
        checkApplyBefore(need, report);
        checkWaves(need, read, report);
      }
    }
    if (ordering.order === 'mlp') checkMlpOrder(serverNeeds(neighbours).filter(matters), report);
  },
};

/** An account's pull secrets are needed by its Pods, and not by the account. */
function needMatters({ first, next, field }: NamedLink, read: HookReader): boolean {
  if (next.id.kind === 'ServiceAccount' && field.path[0] === 'imagePullSecrets') return false;
  return !isInEveryCluster(first) && !reasonToLeaveOut(read(first)) && !reasonToLeaveOut(read(next));
}

function checkDeclared(
  declared: readonly NamedLink[],
  needs: readonly NamedLink[],
  neighbours: Neighbours,
  report: Report,
): void {
  const { resources } = neighbours.target;
  const { acyclic } = cyclesOf(resources, declared);
  for (const { need, chain } of cyclesOf(resources, acyclic, [...needs, ...new Backends(neighbours).links]).cycles) {
    const message = `this object depends on one that needs it: ${describeChain(chain)}`;
    report.invalid(need.field, message, `Remove the dependency on ${describeResource(need.first.id)}.`);
  }
}

function checkApplyBefore(need: NamedLink, report: Report): void {
  const { first, next } = need;
  const isEarlier = compareKeys(mlpKey(next), mlpKeyOfKind(next.id.kind)) < 0;
  const isReversed =
    compareKeys(mlpKey(next), mlpKey(first)) < 0 &&
    compareKeys(mlpKeyOfKind(next.id.kind), mlpKeyOfKind(first.id.kind)) >= 0;
  const namesIt = kindsToPrecede(next)?.includes(first.id.kind) && !kindsToPrecede(first);
  if (namesIt || (isReversed && isEarlier)) {
    const help = `Name only kinds that follow ${first.id.kind}, or move ${describeResource(first.id)} earlier too.`;
    reportEarly(need, APPLY_BEFORE_KINDS, help, report);
  } else if (isReversed && kindsToPrecede(first)?.some((kind) => MLP_KINDS.includes(kind))) {
    const help = 'Remove the annotation: mlp moves an object to the kind that it names, even where that is later.';
    reportLate(need, APPLY_BEFORE_KINDS, help, report);
  }
}

function checkWaves(need: NamedLink, read: HookReader, report: Report): void {
  const [first, next] = [read(need.first), read(need.next)];
  const [needed, own] = [waveOf(first), waveOf(next)];
  if (compareWaves(own, needed) >= 0) return;
  const hooks = hooksOf(next);
  if (hooks.length > 0 && hooks.every((hook) => /-(upgrade|rollback|delete)$/.test(hook))) return;
  const isPhase = own.phase !== needed.phase;
  const keyOf = isPhase ? hookKeyOf : waveKeyOf;
  const isAnnotated = (resource: Resource): boolean => annotationOf(resource, keyOf(resource)) !== undefined;
  if (PROVIDED_EARLY.has(first.id.kind) && !isAnnotated(first)) return;
  const help = isPhase
    ? helpForEarlyHook(first, next)
    : `Give ${describeResource(first.id)} a wave or weight of at most ${own.number}; it has ${needed.number}.`;
  if (isAnnotated(next)) reportEarly(need, keyOf(next), help, report);
  else reportLate(need, keyOf(first), help, report);
}

/** A hook is deleted before each run, so advice to make a claim or a database one would lose its data. */
export function helpForEarlyHook(needed: Resource, hook: Resource): string {
  const [what, who] = [describeResource(needed.id), describeResource(hook.id)];
  return HOLDS_DATA.has(needed.id.kind)
    ? `Run ${who} in a later phase, or create ${what} beforehand. Do not make that a hook, which is deleted and made anew.`
    : `Give ${what} the same hook as ${who}, or an earlier one.`;
}

function reportEarly({ first, next, role, field }: NamedLink, key: string, help: string, report: Report): void {
  const message = `this puts the object before ${describeResource(first.id)}, which is ${role}`;
  report.invalid(annotationField(next, key), message, help, { field, message: 'it is needed here' });
}

function reportLate({ first, next, role, field }: NamedLink, key: string, help: string, report: Report): void {
  const message = `this puts the object after ${describeResource(next.id)}, which needs it as ${role}`;
  report.invalid(annotationField(first, key), message, help, { field, message: 'it is needed here' });
}

function checkMlpOrder(needs: readonly NamedLink[], report: Report): void {
  const told = new Set<Resource>();
  for (const { first, next, role, field } of needs) {
    const isReversed = compareKeys(mlpKey(next), mlpKey(first)) < 0;
    if (!isReversed || told.has(first) || compareKeys(mlpKeyOfKind(next.id.kind), mlpKeyOfKind(first.id.kind)) > 0)
      continue;
    told.add(first);
    const message = `mlp's order puts this object before ${describeResource(first.id)}, which is ${role}, so an empty cluster refuses it`;
    const help = `Use the safe order, or annotate ${describeResource(first.id)} with ${APPLY_BEFORE_KINDS}: ServiceAccount.`;
    report.invalid(field, message, help);
  }
}
