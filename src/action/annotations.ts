import { type Annotation, toAnnotation } from '../format/annotation.ts';
import { caveatsOf } from '../format/outcome.ts';
import { SEVERITIES } from '../model/finding.ts';
import type { Diagnostic, Location, Outcome } from '../model/outcome.ts';
import { count, listOf } from '../model/wording.ts';
import type { Checkout } from './checkout.ts';
import { type Difference, differenceByGit } from './difference.ts';
import { oldLine } from './patch.ts';
import type { PlaceOf } from './places.ts';
import type { ChangeContext } from './workflow.ts';

/** The runner keeps the first ten annotations of each severity in a step. */
const CAP = 10;
const MOST_CAVEATS = 5;

/** The lower a finding's distance, the more likely it is that the change caused it. */
type Distance = (diagnostic: Diagnostic) => number;

const ON_CHANGED_LINE = 0;
const IN_CHANGED_FILE = 1;
const ELSEWHERE = 2;

interface AnnotationPlan {
  /** The most important come first, since the steps of a job share a cap of fifty. */
  readonly annotations: readonly Annotation[];
  /** These are past the cap, errors first. Where there are any, a notice is left free to say so. */
  readonly overflow: readonly Annotation[];
}

/** `taken` is how many warnings the step has spent already. */
export function planAnnotations(
  diagnostics: readonly Diagnostic[],
  placeOf: PlaceOf,
  distance: Distance,
  taken = 0,
): AnnotationPlan {
  const groups = SEVERITIES.map((severity) => ({
    severity,
    all: diagnostics.filter((diagnostic) => diagnostic.severity === severity),
    room: severity === 'warning' ? CAP - taken : CAP,
  }));
  const overflows = groups.some(({ all, room }) => all.length > room);
  const picked = new Set(
    groups.flatMap(({ severity, all, room }) =>
      pickNearest(all, overflows && severity === 'notice' ? room - 1 : room, distance),
    ),
  );
  const rest = groups.flatMap(({ all }) => all.filter((one) => !picked.has(one)));
  const atHead = (diagnostic: Diagnostic): Annotation => annotationAtHead(diagnostic, placeOf);
  return { annotations: [...picked].map(atHead), overflow: rest.map(atHead) };
}

/** `check` names the check run that took some of them. */
export function describeOverflow(overflow: readonly Annotation[], check?: { name: string; taken: number }): string {
  const amounts = SEVERITIES.flatMap((severity) => {
    const { length } = overflow.filter((annotation) => annotation.severity === severity);
    return length > 0 ? count(length, severity) : [];
  });
  const cap = `GitHub shows ${CAP} annotations of each severity, which leaves out ${listOf(amounts, 'and')}.`;
  if (!check) return `${cap} The job summary has the rest.`;
  return `${cap} The check "${check.name}" annotates ${check.taken === overflow.length ? 'them' : `${check.taken} of them`}.`;
}

function annotationAtHead(diagnostic: Diagnostic, placeOf: PlaceOf): Annotation {
  const moved = (location: Location): Location => {
    const place = placeOf(location);
    return place ? { ...location, file: place.path, line: place.line } : location;
  };
  const own = placeOf(diagnostic.location);
  const related = diagnostic.related.map((other) => ({ ...other, location: moved(other.location) }));
  const whole = { ...diagnostic, location: moved(diagnostic.location), related };
  const annotation = toAnnotation(whole, (file) => own && file);
  if (own?.nearest === undefined) return annotation;
  return {
    ...annotation,
    message: `${own.path}:${own.line}, once merged with the base branch: ${annotation.message}`,
    place: own.nearest ? { file: own.nearest.path, line: own.nearest.line } : undefined,
  };
}

/** Warns of a missing base and of the first weakenings of the gate. The summary has them all. */
export function caveatWarnings(outcome: Outcome, placeOf: PlaceOf): Annotation[] {
  const caveats = caveatsOf(outcome).filter(({ kind }) => kind !== 'not-checked');
  return caveats.slice(0, MOST_CAVEATS).map(({ title, message, location }) => {
    const own = location && placeOf(location);
    const shown = own?.nearest === undefined ? own : own.nearest;
    return { severity: 'warning', title, message, place: shown ? { file: shown.path, line: shown.line } : undefined };
  });
}

export function distanceFromChange({ change }: Outcome, { checkouts, storeOf }: ChangeContext): Distance {
  const base = change?.commit;
  const differences = new Map<Checkout, Difference | undefined>();
  return ({ rule, location }) => {
    if (rule.startsWith('update/')) return ON_CHANGED_LINE;
    const found = checkouts.find(location.file);
    const judged = found?.checkout.commit?.sha;
    if (!base || !judged) return ELSEWHERE;
    const { checkout, path } = found;
    if (!differences.has(checkout)) differences.set(checkout, differenceByGit(base, judged, storeOf(checkout)));
    const differing = differences.get(checkout)?.get(path);
    if (!differing) return ELSEWHERE;
    const patch = differing.oldPath === undefined ? undefined : differing.patch();
    return patch && oldLine(patch, location.line).isSame ? IN_CHANGED_FILE : ON_CHANGED_LINE;
  };
}

/**
 * Picks up to `limit` findings, those nearest to the change first. Among equally near ones, the next is the one whose
 * file and rule have been picked least, the earliest on a tie, so that one noisy file or rule cannot hide the rest.
 */
function pickNearest(diagnostics: readonly Diagnostic[], limit: number, distance: Distance): Diagnostic[] {
  // Measuring may take a fetch.
  if (diagnostics.length <= limit) return [...diagnostics];
  const left = diagnostics.map((diagnostic) => ({ diagnostic, distance: distance(diagnostic), repeats: 0 }));
  const picked: Diagnostic[] = [];
  while (picked.length < limit) {
    const next = left.reduce((best, one) =>
      (one.distance - best.distance || one.repeats - best.repeats) < 0 ? one : best,
    );
    left.splice(left.indexOf(next), 1);
    picked.push(next.diagnostic);
    const { location, rule } = next.diagnostic;
    for (const one of left.filter((other) => other.distance === next.distance)) {
      one.repeats += Number(one.diagnostic.location.file === location.file) + Number(one.diagnostic.rule === rule);
    }
  }
  return picked;
}
