import { describe, expect, it } from 'vitest';
import { cronSchedule } from '../../src/kube/cron.ts';

describe('cronSchedule', () => {
  it.each([
    '* * * * *',
    '59 23 31 12 6',
    ' 0\t0  1 JAN Sun\n',
    '0,30 9-17/2 ? jan-jun mon-5',
    '5/15 */100 * * *',
    '+5 007 *-3 1,,2, ,',
    '0 0 31 2 *',
    '@midnight',
    '@every 1h30m',
    '@every -1.5s',
    '@every .5µs',
    '@every 0',
  ])('takes %j', (schedule) => {
    expect(cronSchedule.faultOf(schedule)).toBeUndefined();
  });

  it.each([
    ['0 0 * * * *', 'has 6 fields'],
    ['daily', 'has 1 field,'],
    [' @daily', 'has 1 field,'],
    ['60 * * * *', 'minute, which is outside 0 to 59'],
    ['0 24 * * *', 'hour, which is outside 0 to 23'],
    ['0 0 0 * *', 'day of the month, which is outside 1 to 31'],
    ['0 0 * 13 *', 'month, which is outside 1 to 12'],
    ['0 0 * * 1-7', 'day of the week, which is outside 0 to 6'],
    ['0 0 * * sat-sun', 'runs backwards'],
    ['0 0 L * *', 'is not a number'],
    ['0 0 * * 5#3', 'is not a number'],
    ['0 0 * * monday', 'is not a number'],
    ['1-2-3 * * * *', 'is not a number'],
    ['/5 * * * *', 'is not a number'],
    ['*/0 * * * *', 'needs a step'],
    ['*/ * * * *', 'needs a step'],
    ['*/2/2 * * * *', 'more than one "/"'],
    ['@reboot', 'is not a macro'],
    ['@Daily', 'is not a macro'],
    ['@daily ', 'is not a macro'],
    ['@every 1d', 'needs a duration'],
    ['@every 90', 'needs a duration'],
    ['@every 1h 30m', 'needs a duration'],
    ['@every 2562048h', 'needs a duration'],
  ])('refuses %j', (schedule, fault) => {
    expect(cronSchedule.faultOf(schedule)).toContain(fault);
  });
});
