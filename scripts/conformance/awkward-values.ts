import type { Json } from '../../src/model/json.ts';
import type { ScalarType } from '../../src/schema/schema.ts';

const words = (text: string): string[] => text.trim().split(/\s+/);

/** Strings on the edge of one grammar or another. */
export const STRINGS: readonly string[] = [
  '',
  ' ',
  'two words',
  'a\nb',
  ...words(`
    a A x1 1x 0 1 -1 80 65536 - . .. _ * % / // a- -a a.b a..b a_b a--b a:b a=b a,b é true None All Default default
    /a /a/ /a/../b ../a a/../b ./a ..a a/ a/b a/b/c a//b C:\\a *.example.com *.* example.com Example.com example.com.
    example.com/a kubernetes.io/a a.k8s.io/b system:a system-a kube-system 10.0.0.1 010.0.0.1 127.0.0.1 0.0.0.0 169.254.0.1
    224.0.0.1 256.0.0.1 :: ::1 2001:db8::1 2001:DB8::1 ::ffff:10.0.0.1 fe80::1 10.0.0.0/8 10.0.0.1/8 10.0.0.0/33 2001:db8::/64
    https://example.com http://example.com https://example.com/?a=b https://u:p@example.com 50% 101% 1s v1 v1beta1 {} [] $(A)`),
  ...[15, 16, 52, 53, 63, 64, 128, 129, 253, 254, 257, 1025].map((length) => 'a'.repeat(length)),
];

const INTEGERS: readonly number[] = [
  ...[-2147483648, -2, -1, -1, 0, 0, 0, 1, 1, 2, 3, 10, 31, 64, 100, 101, 255, 256, 511, 512, 599, 600, 1000, 1001],
  ...[3601, 10001, 30000, 65535, 65536, 86401, 100001, 1000000001, 2000000001, 2147483647],
];

const TIMES = words('2025-01-02T03:04:05Z 2025-01-02T03:04:05.000000Z 0001-01-01T00:00:00.000000Z 2025-01-02');

export const SCALARS: Readonly<Record<ScalarType, readonly Json[]>> = {
  string: STRINGS,
  boolean: [true, false],
  int32: [...INTEGERS, 2147483648],
  int64: [...INTEGERS, 2147483648, 4294967296, 4294967297],
  number: [...INTEGERS, 0.5],
  'int-or-string': [
    ...INTEGERS,
    '',
    ...words('0% 1% 50% 100% 101% -1% 1.5% 0 1 80 http HTTP a--b a-very-long-port-name'),
  ],
  quantity: [0, 1, -1, 0.5, '', ...words('0 1 -1 2 1m 1n 100m 1500m 1.5 1Ki 1Mi 3Mi 1Gi 1000Gi 1e3 1E 1GB 1gi')],
  time: TIMES,
  'micro-time': TIMES,
  bytes: ['', 'YQ==', 'e30=', 'YQ', 'not base64'],
};

export const OF_EVERY_TYPE: readonly Json[] = [null, null, true, 7, 1.5, 'text', [], ['a'], [null], {}, { a: 'b' }];

/** Slips that leave a string almost right. */
export const SLIPS: readonly ((text: string) => string)[] = [
  (text) => text.toUpperCase(),
  (text) => text.toLowerCase(),
  (text) => text.slice(1),
  (text) => text.slice(0, -1),
  (text) => text.replace(/\d+/, (digits) => `${digits}0`),
  (text) => text.replace(/\d+/, '0'),
  (text) => text.replace(/[-./:]/, ''),
  (text) => text.replace(/[-./:]/, '$&$&'),
  (text) => text.padEnd(64, 'x'),
  ...[' ', '-', '.', '/', 'x', '_', '/..', '*'].flatMap((extra) => [
    (text: string): string => text + extra,
    (text: string): string => extra + text,
  ]),
];
