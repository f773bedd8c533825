import { describe, it } from 'vitest';
import { findTool } from '../../scripts/tools.ts';

/**
 * A suite that needs outside programs; `body` gets the path of each by its name.
 * Where one cannot be had, the suite is skipped and says why, except in CI, where it fails.
 */
export function describeWithTools(title, names, body) {
  const found = names.map((name) => ({ name, ...findTool(name) }));
  const missing = found.flatMap(({ name, why }) => (why ? [`${name} ${why}`] : [])).join('; ');
  const paths = Object.fromEntries(found.map(({ name, path }) => [name, path]));
  if (!missing) {
    describe(title, () => body(paths));
  } else if (process.env.CI) {
    it(title, () => {
      throw new Error(`CI skips no test, and ${missing}`);
    });
  } else {
    process.stderr.write(`Skipping "${title}": ${missing}\n`);
    describe.skip(`${title} (${missing})`, () => body(paths));
  }
}
