import { compilePattern, type Pattern, type PatternFault } from '../../regex.ts';

const DURATION = /^(?:(\d+)y)?(?:(\d+)w)?(?:(\d+)d)?(?:(\d+)h)?(?:(\d+)m)?(?:(\d+)s)?(?:(\d+)ms)?$/;
const DAY = 86_400;
const SECONDS_PER_UNIT = [365 * DAY, 7 * DAY, DAY, 3600, 60, 1, 0.001];

/** About 292 years: as many nanoseconds as fit 63 bits. */
export const MOST_SECONDS: number = 2 ** 63 / 1e9;

export const DURATION_HELP = 'Write whole numbers with the units y, w, d, h, m, s and ms, the largest first: 1h30m.';
export const PATTERN_HELP =
  'Prometheus uses RE2, which has no lookaround and no backreferences. Write ".*" for any text, and escape what is meant as it stands.';

/** The seconds in a duration as Prometheus writes them, which unlike Go's have days and no fractions. */
export function secondsOf(duration: string): number | undefined {
  if (duration === '0') return 0;
  const amounts = duration ? DURATION.exec(duration) : null;
  if (!amounts) return undefined;
  const seconds = SECONDS_PER_UNIT.reduce((sum, size, index) => sum + size * Number(amounts[index + 1] ?? 0), 0);
  return seconds < MOST_SECONDS ? seconds : undefined;
}

/** Prometheus 3 also takes any other name that is not empty. */
export function isClassicLabelName(name: string): boolean {
  return /^[A-Za-z_]\w*$/.test(name);
}

export function isClassicMetricName(name: string): boolean {
  return /^[A-Za-z_:][\w:]*$/.test(name);
}

/** Prometheus matches a pattern against the whole value. A fault is told as it is in what the user wrote. */
export function wholePattern(text: string): Pattern | PatternFault {
  const anchored = compilePattern(`^(?s:${text})$`);
  const bare = 'fault' in anchored ? compilePattern(text) : anchored;
  return 'fault' in bare ? bare : anchored;
}
