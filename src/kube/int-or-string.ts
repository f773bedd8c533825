export type IntOrString = number | string;

/** 25 for `"25%"`; undefined for anything else. */
export function parsePercent(value: IntOrString | undefined): number | undefined {
  return typeof value === 'string' && /^\d+%$/.test(value) ? Number.parseInt(value, 10) : undefined;
}

/** The number in `3` or `"3%"`, and 0 where there is none. */
export function amountOf(value: IntOrString | undefined): number {
  return typeof value === 'number' ? value : (parsePercent(value) ?? 0);
}
