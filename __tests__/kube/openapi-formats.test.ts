import { describe, expect, it } from 'vitest';
import { openApiFormat } from '../../src/kube/openapi-formats.ts';

/** Each format, with texts that the server accepts and texts that it refuses. */
const SAMPLES: readonly (readonly [string, readonly string[], readonly string[]])[] = [
  ['bsonobjectid', ['507F1F77BCF86CD799439011'], ['507f1f77bcf86cd79943901', '']],
  ['byte', ['YQ==', 'ab+/'], ['', 'YQ', 'YQ==\n', 'ab-_']],
  ['cidr', ['10.0.0.1/8', '010.0.0.0/8', '2001:db8::/32'], ['10.0.0.0', '10.0.0.0/33']],
  ['creditcard', ['4111-1111-1111-1111', '378282246310005'], ['4111111111111112', '0000000000000000']],
  ['date', ['2024-02-29'], ['2025-02-29', '2025-1-31', '2025-01-31T00:00:00Z']],
  [
    'date-time',
    ['2025-01-31t09:30:00.5z', '2025-01-31T09:30:00+01:00'],
    ['', '2025-01-31', '2025-01-31T09:30:00', '2025-01-31 09:30:00Z', '2025-01-31T24:00:00Z'],
  ],
  ['duration', ['0', '-1.5h', '3d', '2 weeks', 'P1D'], ['', '5', '1y', 'soon']],
  ['email', ['a@b', 'Team <team@example.com>', '"a b"@example.com'], ['team', 'a@', 'a..b@example.com', 'a@b, c@d']],
  ['hexcolor', ['F80', '#f80'], ['#ff88', 'orange']],
  [
    'hostname',
    ['localhost', 'a-b', 'my-db.example.com', 'bücher.example'],
    ['', 'my-db', '10.0.0.1', 'example.com.', 'a_b.example.com', `${'a'.repeat(64)}.com`],
  ],
  ['ipv4', ['010.0.0.1', '::ffff:10.0.0.1'], ['10.0.0', '10.0.0.256', '::1']],
  ['ipv6', ['::', '::ffff:10.0.0.1'], ['10.0.0.1', '1::2::3', 'fe80::1%eth0']],
  ['isbn', ['0000000019', '9780000000002'], ['123']],
  ['isbn10', ['000000006X'], ['0000000018', '9780000000002']],
  ['isbn13', ['978 0 00 000000 2'], ['9780000000003', '0000000019']],
  ['k8s-long-name', ['a.b-c'], ['A.b', 'a..b']],
  ['k8s-short-name', ['1a'], ['a.b', 'a'.repeat(64)]],
  ['mac', ['00-00-5E-00-53-01', '0000.5e00.5301', '02:00:5e:10:00:00:00:01'], ['00:00:5e:00:53', '00:00-5e:00:53:01']],
  ['password', [''], []],
  ['rgbcolor', ['rgb(0,0,0)'], ['rgb(256,0,0)', 'rgb(01,0,0)', 'rgb(0,0)']],
  ['ssn', ['000 00 0000'], ['000000000']],
  ['uri', ['/path', 'mailto:team@example.com'], ['', 'example.com/a', 'https://exa mple.com']],
  ['uuid', ['123E4567E89B12D3A456426614174000'], ['123e4567-e89b-12d3-a456']],
  ['uuid3', ['123e4567-e89b-32d3-0456-426614174000'], ['123e4567-e89b-42d3-a456-426614174000']],
  ['uuid4', ['123e4567-e89b-42d3-8456-426614174000'], ['123e4567-e89b-42d3-0456-426614174000']],
  ['uuid5', ['123e4567-e89b-52d3-b456-426614174000'], ['123e4567-e89b-42d3-a456-426614174000']],
];

describe('openApiFormat', () => {
  it.each(SAMPLES)('tells what fits %s, and has an example that does', (name, accepted, refused) => {
    const format = openApiFormat(name, 34);
    const fitting = [...accepted, format?.example ?? ''];
    expect([...fitting, ...refused].filter((text) => format?.fits(text, 34))).toEqual(fitting);
  });

  it('ignores the dashes in a name', () => {
    expect(openApiFormat('ip-v4', 34)?.noun).toBe('an IPv4 address');
  });

  it.each(['int32', 'url', 'IPv4', 'constructor', ''])('does not know %j', (name) => {
    expect(openApiFormat(name, 34)).toBeUndefined();
  });

  it.each(['k8s-short-name', 'k8s-long-name'])('does not know %s before 1.34', (name) => {
    expect(openApiFormat(name, 33)).toBeUndefined();
  });
});
