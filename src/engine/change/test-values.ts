import type { Target } from '../../model/resource.ts';

const TEST_TARGET = /^(?:(.*)\/)?ci\/[^/]+$/;

/** Where a chart's `ci/*-values.yaml` file made this target: that file, and the target of the chart's defaults. */
export function testValuesOf({ name, type, files }: Target): { file: string; defaults: string } | undefined {
  const [match, file] = [TEST_TARGET.exec(name), `${name}-values.yaml`];
  return match && type === 'helm' && files.includes(file) ? { file, defaults: match[1] ?? '.' } : undefined;
}
