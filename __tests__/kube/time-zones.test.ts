import { describe, expect, it } from 'vitest';
import { isTimeZone, nearestTimeZone } from '../../src/kube/time-zones.ts';

describe('isTimeZone', () => {
  it('knows every zone that Node lists, so that a new one is noticed', () => {
    expect(Intl.supportedValuesOf('timeZone').filter((zone) => !isTimeZone(zone))).toEqual([]);
  });

  it.each(['UTC', 'CET', 'US/Pacific', 'Etc/GMT-14', 'Europe/Kiev', 'Europe/Kyiv'])('takes %j', (name) => {
    expect(isTimeZone(name)).toBe(true);
  });

  it.each(['', 'utc', 'Local', 'PST', '+01:00', 'GMT+1', 'Europe', 'Europe/paris', 'UTC '])('refuses %j', (name) => {
    expect(isTimeZone(name)).toBe(false);
  });
});

describe('nearestTimeZone', () => {
  it.each([
    ['europe/paris', 'Europe/Paris'],
    ['America/New York', 'America/New_York'],
    ['Berlin', 'Europe/Berlin'],
    ['Mars/Olympus_Mons', undefined],
  ])('for %j is %j', (name, meant) => {
    expect(nearestTimeZone(name)).toBe(meant);
  });
});
