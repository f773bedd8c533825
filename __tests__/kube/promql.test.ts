import { beforeAll, describe, expect, it } from 'vitest';
import { judgePromql } from '../../src/kube/ecosystems/prometheus/promql/index.ts';
import { loadPromql } from '../../src/kube/ecosystems/prometheus/promql/parse.ts';
import { loadRegexEngine } from '../../src/kube/regex.ts';

beforeAll(() => Promise.all([loadPromql(), loadRegexEngine()]));

/** Each verdict with the text that it points to. */
const verdicts = (text) =>
  [...judgePromql(text)].map(([verdict, { span }]) => `${verdict} ${text.slice(span.start, span.end)}`);

describe('PromQL', () => {
  it.each([
    'a + b offset 5m * c',
    'rate(a[5m] offset -1h @ start()) > bool on (job) group_left (team) -b',
    'SUM BY (job,) (a) # note ) "',
    'max_over_time((a / 2)[1h:])',
    '1. + 0X1F + 1_000.5e-3 + Inf',
    'offset + sum + by',
    '{job!=""} or {job=~".+"} or {job!~".*"}',
    "a{path=~`\\d+`, name=~\"\\\\d\", text='it\\'s'}",
    'hour() + round(a, 5) + label_join(a, "b", "-", "c", "d", "e")',
    // Only later releases take these.
    'sum by ("service.name") ({"http.requests", "a.b"="c"})',
    'rate(a[300]) > time() - 1d',
    'rate(a[5m * 2]) + rate(a[max_of(step(), 1m)])',
  ])('takes %s', (text) => {
    expect(verdicts(text)).toEqual([]);
  });

  it.each([
    ['a{b~!"c"}', '~!'],
    ['a >\u00a01', '\u00a0'],
    ['rate(a[$__rate_interval])', '$__rate_interval'],
    ['a{b="c}', '"'],
    ['a{b=~"\\d+"}', '\\d'],
    ['a{b=~"(?!c)"}', '"(?!c)"'],
    ['a{b=c}', 'c'],
    ['a{b="c"} || d', '||'],
    ['sum(rate(a[5m)', '['],
    ['sum(a))', ')'],
    ['rate(a[5min])', '5min'],
    ['rate(a[1m1h])', '1m1h'],
    ['rate(a[0s])', '0s'],
    ['rate(a[1h / 0])', '1h / 0'],
    ['a = 1', '='],
    ['up.5', '.5'],
    ['a and', 'and'],
    ['# nothing', ''],
    ['Rate(a[5m])', 'Rate'],
    ['mix_over_time(a[5m])', 'mix_over_time'],
    ['smu by (job) (a)', 'smu'],
    ['a by (job)', 'by'],
    ['a unles b', 'unles'],
    ['sum by (job team) (a)', 'team'],
    ['sum(a) orders{shop="a"}', 'orders'],
    ['sum(a) rate(b[5m])', 'rate'],
    ['rate(a)', 'a'],
    ['rate(a[5m]) by (job)', 'by'],
    ['topk(a)', 'topk'],
    ['histogram_quantile(a, 0.9)', 'a'],
    ['sum(a[5m])', 'a[5m]'],
    ['sum(a)[5m]', '[5m]'],
    ['1 + a[5m]', '+'],
    ['a == "up"', '=='],
    ['sum(a) offset 1h', 'offset 1h'],
    ['rate(a offset 1h [5m])', '[5m]'],
    ['a offset 1h offset 2h', 'offset 2h'],
    ['a @ Inf', 'Inf'],
    ['time() > 1', '>'],
    ['a + bool 1', 'bool'],
    ['a or 0', 'or'],
    ['a * on (job) 2', 'on'],
    ['a and on (job) group_left b', 'group_left'],
    ['a * on (job) group_left (job) b', 'group_left'],
    ['sum by (NaN) (a)', 'NaN'],
    ['{job=~".*"}', '{job=~".*"}'],
    ['a{__name__="b"}', '__name__="b"'],
  ])('refuses %s', (text, place) => {
    expect(verdicts(text)).toEqual([`refused ${place}`]);
  });

  it.each([
    ['info(a, {job=~".*"})', 'experimental info'],
    ['a * min_of(1, 2)', 'experimental min_of'],
    ['rate(a[5m] smoothed)', 'experimental smoothed'],
    ['a + fill(0) b', 'experimental fill(0)'],
    ['holt_winters(a[1h], 0.1, 0.1)', 'removed holt_winters'],
    ['median_over_time(a[5m])', 'unknown median_over_time'],
    ['median by (job) (a)', 'unknown median'],
    ['a otherwise b', 'unknown otherwise'],
    ['rate(a[5m] extended)', 'unknown extended'],
    ['rate(a[max(step(), 1m)])', 'unread '],
    ['"up"', 'failing "up"'],
    ['label_replace(a, "b", "$1", "c", "(")', 'failing "("'],
    ['count_over_time({app="a"} | json | level="error" [5m])', 'logql |'],
  ])('tells %s from what is refused', (text, verdict) => {
    expect(verdicts(text)).toEqual([verdict]);
  });

  const chain = (length, operand) => Array(length).fill(operand).join(' or ');
  it.each([
    ['140 operators', chain(141, `orders_total{shop="${'a'.repeat(2000)}"}`), []],
    ['141 operators', chain(142, 'a'), ['unread ']],
    ['2000 operators', chain(2001, 'a'), ['unread ']],
    ['139 operators and modifiers', chain(70, 'orders_total{shop="a"} offset 1h'), []],
    ['141 operators and modifiers', chain(71, 'orders_total{shop="a"} offset 1h'), ['unread ']],
    ['200 brackets', `${'('.repeat(200)}1${')'.repeat(200)}`, []],
    ['2000 brackets', `${'('.repeat(2000)}1${')'.repeat(2000)}`, ['unread ']],
  ])('tells whether it read %s', (_, text, expected) => {
    expect(verdicts(text)).toEqual(expected);
  });
});
