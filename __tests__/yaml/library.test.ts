import { execFileSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';

/** Reads a text and finds a position in it, in a process that has loaded nothing else. */
function loadsLibrary(text: string): boolean {
  const script = `
    import { createRequire } from 'node:module';
    import './src/yaml/comments.ts';
    import { positionsIn } from './src/yaml/positions.ts';
    import { readDocuments } from './src/yaml/read.ts';
    const text = ${JSON.stringify(text)};
    positionsIn(text, readDocuments('app.yaml', text)[0].span)(['a']);
    const require = createRequire(import.meta.url);
    console.log(require.resolve('yaml') in require.cache);`;
  const output = execFileSync(process.execPath, ['--import=tsx', '--input-type=module', '--eval', script]);
  return JSON.parse(output.toString());
}

describe('the yaml library', () => {
  it('is loaded only for a document that needs it', () => {
    expect(loadsLibrary('a: 1')).toBe(false);
    expect(loadsLibrary('a: &x 1')).toBe(true);
  });
});
