import { type Annotation, toAnnotation } from '../format/annotation.ts';
import { caveatsOf } from '../format/phrases.ts';
import { SEVERITIES } from '../model/finding.ts';
import type { Diagnostic, Location, Outcome } from '../model/outcome.ts';
import { count, listOf } from '../model/wording.ts';
import type { Distance } from './difference.ts';
import type { PlaceOf } from './places.ts';

/** The runner keeps the first ten annotations of each severity in a step. */
const CAP = 10;
const MOST_CAVEATS = 5;

interface AnnotationPlan {
  /** The most important first, since the steps of a job share a cap of fifty. */
  readonly annotations: readonly Annotation[];
  /** Those past the cap, errors first. Where there are any, a notice is left free to say so. */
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
  if (!check) return `${cap} The job summary and the log have the rest.`;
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
  if (own?.standIn === undefined) return annotation;
  return {
    ...annotation,
    message: `${own.path}:${own.line}, once merged with the base branch: ${annotation.message}`,
    place: own.standIn ? { file: own.standIn.path, line: own.standIn.line } : undefined,
  };
}

/** A missing base and each weakening of the gate. The summary has them all. */
export function caveatWarnings(outcome: Outcome, placeOf: PlaceOf): Annotation[] {
  const caveats = caveatsOf(outcome).filter(({ kind }) => kind !== 'not-checked');
  return caveats.slice(0, MOST_CAVEATS).map(({ title, message, location }) => {
    const own = location && placeOf(location);
    const shown = own?.standIn === undefined ? own : own.standIn;
    return { severity: 'warning', title, message, place: shown ? { file: shown.path, line: shown.line } : undefined };
  });
}

/** Up to `limit` findings, those nearest to the change first. */
function pickNearest(diagnostics: readonly Diagnostic[], limit: number, distance: Distance): Diagnostic[] {
  // Measuring may take a fetch.
  if (diagnostics.length <= limit) return [...diagnostics];
  const distances = diagnostics.map(distance);
  const picked: Diagnostic[] = [];
  for (const nearest of [...new Set(distances)].sort((left, right) => left - right)) {
    const tier = diagnostics.filter((_, index) => distances[index] === nearest);
    picked.push(...pickVaried(tier, limit - picked.length));
  }
  return picked;
}

/**
 * Up to `limit` findings. Each is the one whose file and rule have been picked least so far, the earliest on a tie,
 * so that one noisy file or rule cannot hide the rest.
 */
function pickVaried(diagnostics: readonly Diagnostic[], limit: number): Diagnostic[] {
  const picked: Diagnostic[] = [];
  const left = new Set(diagnostics);
  while (picked.length < limit) {
    const next = leastAlike(left, picked);
    if (!next) break;
    picked.push(next);
    left.delete(next);
  }
  return picked;
}

function leastAlike(candidates: Iterable<Diagnostic>, picked: readonly Diagnostic[]): Diagnostic | undefined {
  let best: Diagnostic | undefined;
  let bestLikeness = Number.POSITIVE_INFINITY;
  for (const candidate of candidates) {
    const likeness = picked.reduce((sum, other) => sum + likenessOf(candidate, other), 0);
    if (likeness < bestLikeness) {
      best = candidate;
      bestLikeness = likeness;
    }
  }
  return best;
}

function likenessOf(one: Diagnostic, other: Diagnostic): number {
  return Number(one.location.file === other.location.file) + Number(one.rule === other.rule);
}
