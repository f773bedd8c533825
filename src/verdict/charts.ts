import { INTERNAL_ERROR, isFieldSite } from '../model/finding.ts';
import type { Target } from '../model/target.ts';
import { quote } from '../model/wording.ts';
import { severityOf } from './levels.ts';
import type { LineScope, PlacedFinding } from './scopes.ts';

/** These tell of the change, of the user's own cluster and policies, or of what went unchecked. */
const CONCERNS_USER =
  /^(?:update|admission|policy|pod-security|gate|render)\/|^refs\/two-owners$|^schema\/(?:missing-schema|disabled-api)$|^helm\/(?:version-suffix|crds-not-upgraded|unread-value)$/;
const DEFAULT_VALUES = /(?:^|\/)values\.yaml$/;

export function withoutUpstreamWarnings(all: readonly PlacedFinding[]): PlacedFinding[] {
  return all.filter(
    ({ finding, placement, severity }) =>
      !placement.isUpstream || [severity, severityOf(finding)].includes('error') || CONCERNS_USER.test(finding.rule),
  );
}

export function withUpstreamHelp(all: readonly PlacedFinding[]): PlacedFinding[] {
  return all.map((one) => {
    const { finding, placement } = one;
    if (!placement.isUpstream || !isFieldSite(finding.at) || /^(?:gate|render)\//.test(finding.rule)) return one;
    const help = `${finding.help} It is in a download, so use a value, a patch or another version for that.`;
    return { ...one, finding: { ...finding, help } };
  });
}

/** A pipeline may set what a guessed environment leaves out, such as an image. */
export function lowerGuessedGaps(all: readonly PlacedFinding[], { project }: LineScope): readonly PlacedFinding[] {
  const environments = new Map(project.targets.map((target) => [target.name, target.environmentFile]));
  const isGuessed = ({ targets }: PlacedFinding): boolean =>
    targets.length > 0 && targets.every((name) => environments.get(name));
  const keyOf = ({ finding, placement: { location } }: PlacedFinding): string =>
    `${finding.rule} ${location.line} ${location.file}`;
  if (!all.some(isGuessed)) return all;
  const certain = new Set(all.filter((one) => !isGuessed(one)).map(keyOf));
  return all.map((one) => {
    const { finding, targets, severity, placement } = one;
    const { file } = placement.location;
    const isLeftOut =
      finding.reason === 'required'
        ? !targets.some((name) => environments.get(name) === file)
        : DEFAULT_VALUES.test(file);
    if (
      severity !== 'error' ||
      !isFieldSite(finding.at) ||
      !isGuessed(one) ||
      !isLeftOut ||
      certain.has(keyOf(one)) ||
      finding.rule.startsWith('update/')
    )
      return one;
    const help = `${finding.help} The deployment may set this value, so it does not block.`;
    return { ...one, finding: { ...finding, help }, severity: 'warning' };
  });
}

/** Values that only the cluster has may replace any default. They cannot replace the release's own, or a template's text. */
export function lowerUnknownValues(
  all: readonly PlacedFinding[],
  { project, locator }: LineScope,
): readonly PlacedFinding[] {
  const partial = new Map(
    project.targets.flatMap((target) => absentValuesOf(target).map((what) => [target.name, what])),
  );
  if (partial.size === 0) return all;
  return all.map((one) => {
    const { finding, targets, severity, placement } = one;
    const { file, precision } = placement.location;
    const isDefault = DEFAULT_VALUES.test(file) && project.sources.has(file.replace(/values(?=\.yaml$)/, 'Chart'));
    const isGiven = !placement.isUpstream && precision === 'exact' && !isDefault && !locator.helm.isTemplate(file);
    const isCertain =
      finding.rule === 'schema/unknown-field' || ((isGiven || placement.isFixedText) && finding.reason !== 'required');
    const isInDoubt = targets.length > 0 && targets.every((name) => partial.has(name));
    if (severity === 'notice' || !isFieldSite(finding.at) || !isInDoubt || isCertain) return one;
    const help = `${finding.help} The values that ${partial.get(targets[0] ?? '')} may mend this, so it does not block.`;
    // A value that is missing or empty is most likely among them.
    const isLikelyGiven = finding.reason === 'required' || isDefault || placement.isUpstream || severity === 'warning';
    const isNotice = isLikelyGiven && !finding.rule.startsWith('update/');
    return { ...one, finding: { ...finding, help }, severity: isNotice ? 'notice' : 'warning' };
  });
}

function absentValuesOf({ unknownValues, lacksValuesOf }: Target): string[] {
  if (unknownValues === 'any') return ['only the cluster has'];
  return lacksValuesOf ? [`${quote(lacksValuesOf)} is installed with`] : [];
}

export function lowerBorrowedSources(all: readonly PlacedFinding[], { project }: LineScope): readonly PlacedFinding[] {
  const borrowers = new Set(project.targets.flatMap(({ name, borrowsSource }) => (borrowsSource ? name : [])));
  return all.map((one) => {
    const { finding, targets, severity } = one;
    const isGuessed = targets.length > 0 && targets.every((name) => borrowers.has(name));
    if (severity !== 'error' || !isGuessed || finding.rule === INTERNAL_ERROR) return one;
    const help = `${finding.help} Its source is taken from a cluster that does not deploy it, so this does not block.`;
    return { ...one, finding: { ...finding, help }, severity: 'warning' };
  });
}
