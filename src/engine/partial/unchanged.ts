import { stringifyJson } from '../../model/json.ts';
import type { Diagnostic, Outcome } from '../../model/outcome.ts';
import type { Project } from '../../model/project.ts';
import { unusedIgnore } from '../../rules/gate/ignores.ts';

/** Whether the targets that were left out as unchanged could alter the outcome after all. */
export function mayReachUnchanged(base: Project, head: Project, { diagnostics, change }: Outcome): boolean {
  if (!base.unchanged) return false;
  return (
    !head.unchanged ||
    definitionsOf(base) !== definitionsOf(head) ||
    diagnostics.some(mayServeUnchanged(head)) ||
    (change?.commit !== undefined && change.weakenings.some(({ kind }) => kind === 'hidden'))
  );
}

/** Names the targets that were left out. */
export function withUnchanged(outcome: Outcome, project: Project): Outcome {
  const { change, older } = outcome;
  if (!project.unchanged || change?.commit === undefined) return outcome;
  const isInDoubt = mayServeUnchanged(project);
  return {
    ...outcome,
    older: older?.filter((diagnostic) => !isInDoubt(diagnostic)),
    change: { ...change, unchanged: project.unchanged.map(({ name }) => name) },
  };
}

/** An ignore comment in a shared file may silence something in a target that was not judged. */
function mayServeUnchanged({ unchanged = [] }: Project): (diagnostic: Diagnostic) => boolean {
  const files = new Set(unchanged.flatMap((target) => target.files));
  return ({ rule, location }) => rule === unusedIgnore.id && files.has(location.file);
}

function definitionsOf({ targets }: Project): string {
  return stringifyJson(
    targets.flatMap(({ name, resources }) =>
      resources.filter(({ id }) => id.kind === 'CustomResourceDefinition').map(({ written }) => [name, written]),
    ),
  );
}
