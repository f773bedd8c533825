import { expect, it } from 'vitest';
import { decodeAs } from '../support/decoding.ts';

it.each([
  ['env: [{value: true}]', 'value must be a string, not the boolean true', 'yes, no, on, off'],
  ['args: [a, 420]', 'args[1] must be a string, not the number 420', '0644 becomes 420'],
  ['args: [{a: b}]', 'args[0] must be a string, not a map', 'a colon and a space'],
  ['args: a', 'args must be a list, not the string "a"', '"- " before each item'],
  ['env: {name: a}', 'env must be a list, not a map', '"- " before each item'],
  ['resources: [{}]', 'resources must be a map, not a list', 'with no "- "'],
  ['image: [a]', 'image must be a string, not a list', 'by itself'],
  ['tty: "true"', 'tty must be true or false, not the string "true"', 'Remove the quotes.'],
  ['tty: "1"', 'tty must be true or false, not the string "1"', 'Write true or false.'],
  ['ports: [{hostPort: "80"}]', 'hostPort must be a whole number, not the string "80"', 'Remove the quotes.'],
  ['ports: [{hostPort: 1.5}]', 'hostPort must be a whole number, not the number 1.5', 'no fraction'],
  ['ports: [{hostPort: 2147483648}]', 'hostPort must be between -2147483648 and 2147483647', 'in that range'],
  ['securityContext: {runAsUser: 1e19}', 'and 9223372036854775807', 'in that range'],
  ['livenessProbe: {tcpSocket: {port: true}}', 'port must be a whole number or a string', 'in quotes'],
  ['resources: {limits: {cpu: true}}', '"cpu" in limits must be a quantity', 'optional suffix'],
])('explains the wrong type in %s', (field, message, help) => {
  const { findings } = decodeAs('v1 Pod', `spec: {containers: [{${field}}]}`);
  expect(findings).toMatchObject([{ rule: 'schema/wrong-type', message: expect.stringContaining(message) }]);
  expect(findings[0].help).toContain(help);
  expect(findings[0].help).toContain('The other rules check this object once that is fixed.');
});

it.each([
  ['512MiB', 'Did you mean "512Mi"?'],
  ['1gi', 'Did you mean "1Gi"?'],
  ['1 GB', 'Did you mean "1G"?'],
  ['1K', 'Did you mean "1k"?'],
  ['100 m', expect.stringContaining('optional suffix')],
])('helps with the quantity %s', (memory, help) => {
  const { findings } = decodeAs('v1 Pod', { spec: { overhead: { memory } } });
  expect(findings).toMatchObject([{ rule: 'schema/invalid-format', help }]);
});

it.each(['data: {a: 31337x}', 'stringData: {a: 31337}', 'stringData: "31337"', 'metadata: {annotations: {a: 31337}}'])(
  "keeps a Secret's value out of the finding for %s",
  (body) => {
    const { findings } = decodeAs('v1 Secret', body);
    expect(findings).toHaveLength(1);
    expect(findings[0].message + findings[0].help).not.toContain('31337');
  },
);
