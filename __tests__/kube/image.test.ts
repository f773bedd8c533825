import { describe, expect, it } from 'vitest';
import { meansLatest } from '../../src/kube/image.ts';

const digest = `@sha256:${'a'.repeat(64)}`;

describe('meansLatest', () => {
  it.each(['web', 'web:latest', 'example.com:5000/a/b__c', 'Example.com/web', `web:latest${digest}`])(
    'holds for %s',
    (reference) => expect(meansLatest(reference)).toBe(true),
  );

  it.each(['web:1', 'web:5000', 'web:Latest', `web${digest}`])('does not hold for the pinned %s', (reference) =>
    expect(meansLatest(reference)).toBe(false),
  );

  it.each(['', 'Web', 'web ', 'a//b', 'web:latest@sha256:1', 'a'.repeat(64), 'x'.repeat(248)])(
    'does not hold for the malformed %j',
    (reference) => expect(meansLatest(reference)).toBe(false),
  );
});
