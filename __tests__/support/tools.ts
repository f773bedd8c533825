import { describe, it } from 'vitest';
import { findTool } from '../../scripts/tools.ts';

const found = new Map();

function find(names) {
  for (const name of names) if (!found.has(name)) found.set(name, findTool(name));
  const missing = names.flatMap((name) => (found.get(name).why ? [`${name} ${found.get(name).why}`] : [])).join('; ');
  return { missing, paths: Object.fromEntries(names.map((name) => [name, found.get(name).path])) };
}

/**
 * A suite that needs outside programs; `body` gets the path of each by its name.
 * Where one cannot be had, the suite is skipped and says why, except in CI, where it fails.
 */
export function describeWithTools(title, names, body) {
  const { missing, paths } = find(names);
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

/** The same for single tests: an `it` that needs these programs. */
export function itWithTools(...names) {
  return it.extend({
    tools: [
      async ({ task, skip }, use) => {
        const { missing, paths } = find(names);
        if (missing && process.env.CI) throw new Error(`CI skips no test, and ${missing}`);
        if (missing) process.stderr.write(`Skipping "${task.fullTestName}": ${missing}\n`);
        skip(missing !== '', missing);
        await use(paths);
      },
      { auto: true },
    ],
  });
}

/** The programs that the gate needs for these files. */
export function renderersFor(files) {
  const has = (pattern) => files.some(({ file }) => pattern.test(file));
  return [...(has(/Chart\.yaml$/) ? ['helm'] : []), ...(has(/[kK]ustomization(?:\.ya?ml)?$/) ? ['kustomize'] : [])];
}
