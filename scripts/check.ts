import { execFileSync, spawnSync } from 'node:child_process';

// The build comes before the tests, which run it.
const STEPS = [
  'lint',
  'typecheck',
  'lint:imports',
  'lint:unused',
  'generate:schemas',
  'generate',
  'build:dist',
  'test',
  'conformance -- --seed 1 --count 3000 --show 5',
  'conformance -- --gates 1.37 --only gated --seed 1 --count 600 --show 5',
  'conformance -- --updates --seed 1 --count 600 --show 5',
  'conformance -- --policies --seed 1 --count 400 --show 5',
  'conformance -- --deployers --seed 2 --count 40 --show 5',
  'conformance -- --cluster --seed 101 --count 24 --show 5',
  'conformance -- --prometheus --seed 1 --count 500 --show 5',
];

for (const step of STEPS) {
  console.log(`\n> npm run ${step}`);
  const { status } = spawnSync(`npm run --silent ${step}`, { stdio: 'inherit', shell: true });
  if (status !== 0) process.exit(status ?? 1);
}

const changed = execFileSync('git', ['status', '--porcelain', '--untracked-files=all'], { encoding: 'utf8' });
if (changed) {
  console.error(
    `\nThese files differ from the last commit. If they are built or generated, they were stale:\n${changed}`,
  );
  process.exit(1);
}
