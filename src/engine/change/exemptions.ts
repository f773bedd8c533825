import { escapesUpdate } from '../../kube/deploy-marks.ts';
import { builtinKind } from '../../kube/kinds.ts';
import type { Move, Pair } from '../../model/change.ts';
import { Field } from '../../model/field.ts';
import { type Finding, pathOfSite } from '../../model/finding.ts';
import { isJsonObject } from '../../model/json.ts';
import { formatPath, levelled, prefixesOf } from '../../model/path.ts';
import type { Target } from '../../model/resource.ts';
import { quote } from '../../model/wording.ts';
import { isError } from '../../rules/index.ts';
import { mayBeRefused } from '../../rules/update/doubts.ts';
import { checkObject } from '../check-object.ts';
import { uncertainPaths } from '../unknowns/uncertain.ts';

/** Runs `check` on what will surely reach the server as an update, and softens the findings where that is in doubt. */
export function withExemptions(
  pair: Pair | Move,
  target: Target,
  minor: number,
  check: (pair: Pair) => Finding[],
): Finding[] {
  const [previous, next] = [pair.previous.resource, pair.next.resource];
  // Without a name, each apply makes an object of its own from generateName.
  if (target.recreates || !next.id.name || escapesUpdate(previous, next)) return [];
  const findings = checkCertain(pair, minor, check);
  const doubt = findings.length > 0 && doubtAbout(pair, minor);
  if (!doubt) return findings;
  return findings.map((finding) =>
    isError(finding) ? { ...finding, rule: mayBeRefused.id, help: `${doubt} ${finding.help}` } : finding,
  );
}

function checkCertain({ previous, next }: Pair, minor: number, check: (pair: Pair) => Finding[]): Finding[] {
  const paths = uncertainPaths({ previous, next });
  if (paths.length === 0 || !isJsonObject(previous.value) || !isJsonObject(next.value))
    return check({ previous, next });
  const resource = { ...previous.resource, written: levelled(previous.resource.written, next.resource.written, paths) };
  // A built-in kind is decoded again, since its defaults follow from its other fields.
  const stored = builtinKind(resource.id)
    ? checkObject(resource, minor).object
    : new Field(resource, levelled(previous.value, next.value, paths));
  const places = new Set(paths.map(formatPath));
  return check({ previous: stored, next }).filter(
    ({ at }) => !prefixesOf(pathOfSite(at)).some((prefix) => places.has(formatPath(prefix))),
  );
}

/** Why the cluster may not hold what the base says, as a sentence. */
function doubtAbout(pair: Pair | Move, minor: number): string | undefined {
  const [previous, next] = [pair.previous.resource, pair.next.resource];
  if ('from' in pair) return `The object was in the target ${quote(pair.from)}, which may be on the same cluster.`;
  if (next.isLookedUp) return 'The chart calls lookup for this kind, so it may keep the stored value.';
  // Helm and lenient clients drop an unknown field and store the rest.
  const isRefused = (finding: Finding): boolean =>
    isError(finding) && finding.rule !== 'schema/unknown-field' && !finding.rule.startsWith('pod-security/');
  return checkObject(previous, minor).findings.some(isRefused)
    ? 'The object is invalid in the base, so the cluster may never have stored it.'
    : undefined;
}
