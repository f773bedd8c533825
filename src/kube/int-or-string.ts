export type IntOrString = number | string;

/** 25 for `"25%"`; undefined for anything else. */
export function parsePercent(value: IntOrString | undefined): number | undefined {
  return typeof value === 'string' && /^\d+%$/.test(value) ? Number.parseInt(value, 10) : undefined;
}
