/** An error on one line, for the tests of reports. */
export function diagnostic({ file = 'a.yaml', line = 1, precision = 'exact', ...rest } = {}) {
  const location = { file, line, column: 3, endColumn: 7, precision };
  return {
    rule: 'schema/a',
    severity: 'error',
    message: 'wrong',
    help: 'Fix it.',
    related: [],
    targets: [],
    location,
    ...rest,
  };
}
