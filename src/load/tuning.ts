/** V8 prints an error for a flag that it does not know, so only the release that was measured is tuned: Node 24's. */
const MEASURED_V8 = '13.';
const MANY_FILES = 200;

/**
 * One pass over many files is over before V8's top-tier compiler has paid for itself, except in the very hottest
 * functions. A small run is left alone, since loading `node:v8` would cost it more.
 */
export function tuneFor(files: number): void {
  if (files < MANY_FILES || !process.versions.v8.startsWith(MEASURED_V8)) return;
  process.getBuiltinModule('node:v8').setFlagsFromString('--invocation-count-for-turbofan=500000');
}
