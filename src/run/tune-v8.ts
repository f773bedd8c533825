/** V8 prints an error for a flag that it does not know, so only the release that was measured is tuned: Node 24's. */
const MEASURED_V8 = '13.';
const MANY_FILES = 50;

/** V8 reads each of these afresh where it is used. Others, such as those for marking, crash V8 if they change during a run. */
const FLAGS = [
  // The run is over before the costlier optimisations have paid for themselves.
  '--always-sparkplug',
  '--no-turbofan',
  '--no-maglev-loop-peeling',
  '--max-maglev-inlined-bytecode-size=60',
  '--max-maglev-inlined-bytecode-size-cumulative=200',
  // A small young generation stays in the processor's cache, and is collected faster by one thread than by several.
  '--semi-space-growth-factor=1',
  '--no-parallel-scavenge',
];

/** Sets V8 up for one pass over many files. A small run is left alone, since loading `node:v8` would cost it more. */
export function tuneV8For(files: number): void {
  if (files < MANY_FILES || !process.versions.v8.startsWith(MEASURED_V8)) return;
  process.getBuiltinModule('node:v8').setFlagsFromString(FLAGS.join(' '));
}
