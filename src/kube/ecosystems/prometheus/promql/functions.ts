export type ValueType = 'vector' | 'range' | 'scalar' | 'string';

export interface Signature {
  /** The last one also stands for any further argument. */
  readonly parameters: readonly ValueType[];
  readonly fewest: number;
  readonly most: number;
  readonly result: ValueType;
  /** Otherwise every release that has it takes it as it is. */
  readonly status?: 'experimental' | 'removed';
}

const ANY_NUMBER = Number.POSITIVE_INFINITY;

function taking(parameters: readonly ValueType[], more: Partial<Signature> = {}): Signature {
  return { parameters, fewest: parameters.length, most: parameters.length, result: 'vector', ...more };
}

function byName(rows: readonly (readonly [names: string, signature: Signature])[]): ReadonlyMap<string, Signature> {
  return new Map(rows.flatMap(([names, signature]) => names.split(/\s+/).map((name) => [name, signature] as const)));
}

const status = 'experimental';

/** Those of every release from 2.0 to 3.15. */
export const FUNCTIONS: ReadonlyMap<string, Signature> = byName([
  [
    `abs absent acos acosh asin asinh atan atanh ceil cos cosh deg exp floor histogram_avg histogram_count
    histogram_stddev histogram_stdvar histogram_sum ln log10 log2 rad sgn sin sinh sort sort_desc sqrt tan tanh timestamp`,
    taking(['vector']),
  ],
  [
    `absent_over_time avg_over_time changes count_over_time delta deriv first_over_time idelta increase irate
    last_over_time max_over_time min_over_time present_over_time rate resets stddev_over_time stdvar_over_time
    sum_over_time`,
    taking(['range']),
  ],
  ['day_of_month day_of_week day_of_year days_in_month hour minute month year', taking(['vector'], { fewest: 0 })],
  ['clamp', taking(['vector', 'scalar', 'scalar'])],
  ['clamp_max clamp_min', taking(['vector', 'scalar'])],
  ['histogram_fraction', taking(['scalar', 'scalar', 'vector'])],
  ['histogram_quantile', taking(['scalar', 'vector'])],
  ['label_join', taking(['vector', 'string', 'string'], { most: ANY_NUMBER })],
  ['label_replace', taking(['vector', 'string', 'string', 'string', 'string'])],
  ['pi time', taking([], { result: 'scalar' })],
  ['predict_linear', taking(['range', 'scalar'])],
  ['quantile_over_time', taking(['scalar', 'range'])],
  ['round', taking(['vector', 'scalar'], { fewest: 1 })],
  ['scalar', taking(['vector'], { result: 'scalar' })],
  ['vector', taking(['scalar'])],

  ['holt_winters', taking(['range', 'scalar', 'scalar'], { status: 'removed' })],

  ['double_exponential_smoothing', taking(['range', 'scalar', 'scalar'], { status })],
  ['end range start step', taking([], { result: 'scalar', status })],
  ['histogram_quantiles', taking(['vector', 'string', 'scalar'], { most: 12, status })],
  ['info', taking(['vector', 'vector'], { fewest: 1, status })],
  [
    'mad_over_time ts_of_first_over_time ts_of_last_over_time ts_of_max_over_time ts_of_min_over_time',
    taking(['range'], { status }),
  ],
  ['max_of min_of', taking(['scalar', 'scalar'], { result: 'scalar', status })],
  ['sort_by_label sort_by_label_desc', taking(['vector', 'string'], { fewest: 1, most: ANY_NUMBER, status })],
  ['start_timestamp', taking(['vector'], { status })],
]);

/** Unlike a function's name, these may be written in any letter case. */
export const AGGREGATIONS: ReadonlyMap<string, Signature> = byName([
  ['avg count group max min stddev stdvar sum', taking(['vector'])],
  ['bottomk quantile topk', taking(['scalar', 'vector'])],
  ['count_values', taking(['string', 'vector'])],
  ['limit_ratio limitk', taking(['scalar', 'vector'], { status })],
]);
