import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { describeResults, isMissed, type Results } from './bench/figures.ts';
import { timeFluxAudit, timeFluxChange } from './bench/flux-scenarios.ts';
import { writeFleet } from './bench/projects.ts';
import { type Setup, timeChange, timeFleets, timeStartUp } from './bench/scenarios.ts';
import { putRenderersOnPath } from './tools.ts';

const HELP = `Times the built gate as a whole process, and holds each figure against its bar. Needs bash and GNU time.

  npm run bench -- [options]

  --dir DIR         a valid project to time, instead of 10,000 generated objects
  --large-dir DIR   one of ten times its size, instead of 100,000 generated objects
  --change-dir DIR  a repository with an uncommitted edit, instead of the generated Flux cluster.
                    It is checked offline, so run the gate there first to fill your cache
  --old-dist DIR    the dist folder of release 1.0, to compare that edit with
  --only NAME       fleet, large (which includes fleet), start-up, change, flux-audit or flux-change;
                    may be repeated
  --rounds N        timed runs of each process (default 5)

  KUBECONFORM          a kubeconform binary to compare with
  KUBECONFORM_SCHEMAS  the folder of its schemas, such as deployment-apps-v1.json
  MANIFEST_GATE_DIST   the build to time (default: dist)

Fails if a figure misses its bar.`;

const SCENARIOS = ['fleet', 'large', 'start-up', 'change', 'flux-audit', 'flux-change'];
const FLEET_OBJECTS = 10_000;

const { values } = parseArgs({
  options: {
    dir: { type: 'string' },
    'large-dir': { type: 'string' },
    'change-dir': { type: 'string' },
    'old-dist': { type: 'string' },
    only: { type: 'string', multiple: true, default: SCENARIOS },
    rounds: { type: 'string', default: '5' },
    help: { type: 'boolean' },
  },
});

function setUp(scratch: string): Setup {
  const { KUBECONFORM: program, KUBECONFORM_SCHEMAS: schemas, MANIFEST_GATE_DIST: dist = 'dist' } = process.env;
  const rounds = Number(values.rounds);
  if (!Number.isInteger(rounds) || rounds < 1) throw new Error('--rounds must be a whole number above 0');
  if (values.only.some((name) => !SCENARIOS.includes(name))) throw new Error(`--only takes ${SCENARIOS.join(', ')}`);
  if (program && !schemas) throw new Error('KUBECONFORM needs KUBECONFORM_SCHEMAS, so that it downloads nothing');
  const kubeconform = program && schemas ? { program: resolve(program), schemas: resolve(schemas) } : undefined;
  const oldCli = values['old-dist'] && resolve(values['old-dist'], 'cli.js');
  return { cli: resolve(dist, 'cli.js'), oldCli, scratch, rounds, kubeconform };
}

async function runScenarios(setup: Setup): Promise<Results[]> {
  const { only, dir } = values;
  const generated = (objects: number): string => writeFleet(join(setup.scratch, `fleet-${objects}`), objects);
  // A generated fleet says nothing about how the user's own project would grow.
  const large = (): string | undefined => values['large-dir'] ?? (dir ? undefined : generated(10 * FLEET_OBJECTS));
  const results: Results[] = [];
  if (only.includes('fleet') || only.includes('large')) {
    results.push(timeFleets(setup, dir ?? generated(FLEET_OBJECTS), only.includes('large') ? large() : undefined));
  }
  if (only.includes('start-up')) results.push(timeStartUp(setup));
  if (only.includes('change')) results.push(timeChange(setup));
  if (only.some((name) => name.startsWith('flux-'))) putRenderersOnPath();
  if (only.includes('flux-audit')) results.push(await timeFluxAudit(setup));
  if (only.includes('flux-change')) results.push(await timeFluxChange(setup, values['change-dir']));
  return results;
}

if (values.help) {
  console.log(HELP);
} else {
  const scratch = mkdtempSync(join(tmpdir(), 'manifest-gate-bench-'));
  try {
    const setup = setUp(scratch);
    const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}`;
    console.log(`Node ${process.versions.node} on ${machine}; medians of ${setup.rounds} rounds.\n`);
    const results = await runScenarios(setup);
    console.log(describeResults(results));
    process.exitCode = results.some(({ figures }) => figures.some(isMissed)) ? 1 : 0;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
