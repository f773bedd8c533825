import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { findTool } from '../tools.ts';
import type { Results } from './figures.ts';
import { type Command, interleave, type Measured, measure } from './measure.ts';
import { writeChangedCharts, writeSmallProject } from './projects.ts';

export interface Setup {
  /** The gate's `cli.js`. */
  readonly cli: string;
  /** That of release 1.0. */
  readonly oldCli?: string;
  readonly scratch: string;
  readonly rounds: number;
  readonly kubeconform?: { readonly program: string; readonly schemas: string };
}

const CHARTS = 100;
/** Start-up is over so soon that it takes more rounds to see through the noise. */
const START_UP_ROUNDS_FACTOR = 4;

/** A fleet beside kubeconform, and beside one of ten times the size where there is one. */
export function timeFleets(setup: Setup, fleet: string, large: string | undefined): Results {
  const peers = [setup.kubeconform && kubeconformIn(fleet, setup.kubeconform), large && gateIn(large, setup)];
  const [gate, ...rest] = interleave([gateIn(fleet, setup), ...peers.flatMap((one) => one || [])], setup.rounds);
  if (!gate) throw new Error('the gate was not measured');
  const peer = setup.kubeconform && rest.shift();
  const [grown] = rest;
  const objects = objectsCheckedBy(gate);
  if (peer && !peer.output.includes(`Valid: ${objects},`)) {
    throw new Error(`the gate checked ${objects} objects, and kubeconform did not:\n${peer.output}`);
  }
  return {
    costs: [
      [`gate, ${objects} objects`, gate],
      ...(peer ? [[`kubeconform, ${objects} objects`, peer] as const] : []),
      ...(grown ? [[`gate, ${objectsCheckedBy(grown)} objects`, grown] as const] : []),
    ],
    figures: [
      { name: "Fleet: share of kubeconform's CPU time", value: peer && gate.cpu / peer.cpu, bar: 0.5 },
      { name: "Fleet: share of kubeconform's wall time", value: peer && gate.wall / peer.wall, bar: 0.75 },
      { name: 'Fleet: peak MiB', value: gate.mebibytes, bar: 250 },
      { name: "Large fleet: times the fleet's CPU time", value: grown && grown.cpu / gate.cpu, bar: 11 },
      { name: "Large fleet: times the fleet's wall time", value: grown && grown.wall / gate.wall, bar: 11 },
      { name: 'Large fleet: peak MiB', value: grown?.mebibytes, bar: 1536 },
    ],
  };
}

export function timeStartUp(setup: Setup): Results {
  const script = join(setup.scratch, 'empty.mjs');
  writeFileSync(script, '');
  const small = gateIn(writeSmallProject(join(setup.scratch, 'small')), setup);
  const [gate, empty] = interleave([small, { ...small, args: [script] }], setup.rounds * START_UP_ROUNDS_FACTOR);
  if (!gate || !empty) throw new Error('start-up was not measured');
  return {
    costs: [
      ['gate, one small file', gate],
      ['empty Node script', empty],
    ],
    figures: [
      { name: "One small file: times an empty script's CPU time", value: gate.cpu / empty.cpu, bar: 3 },
      { name: "One small file: times an empty script's wall time", value: gate.wall / empty.wall, bar: 3 },
    ],
  };
}

export function timeChange(setup: Setup): Results {
  const helm = findTool('helm');
  if (helm.path === undefined) throw new Error(`helm ${helm.why}`);
  const bin = join(setup.scratch, 'bin');
  const log = join(bin, 'renders');
  mkdirSync(bin);
  const counter = `#!/bin/sh\n[ "$1" = template ] && echo >> "\${0%/*}/renders"\nexec ${shellWord(helm.path)} "$@"\n`;
  writeFileSync(join(bin, 'helm'), counter, { mode: 0o755 });
  const repository = writeChangedCharts(join(setup.scratch, 'charts'), CHARTS);
  // The gate refuses a cache inside a repository, so every round starts cold.
  const noCache = join(repository, '.cache');
  const whole = {
    ...gateIn(repository, setup),
    env: { PATH: bin + delimiter + process.env.PATH, XDG_CACHE_HOME: noCache },
  };
  const change = { ...whole, args: [...whole.args, '--base', 'HEAD'] };
  measure(change);
  const renders = readFileSync(log, 'utf8').length;
  const [ofChange, ofWhole] = interleave([change, whole], setup.rounds);
  if (!ofChange || !ofWhole) throw new Error('the change was not measured');
  return {
    costs: [
      [`gate, one changed file in ${CHARTS} charts`, ofChange],
      [`gate, all ${CHARTS} charts with no base`, ofWhole],
    ],
    // The affected chart, once in each tree.
    figures: [{ name: `One changed file in ${CHARTS} charts: targets rendered`, value: renders, bar: 2 }],
  };
}

function gateIn(cwd: string, { cli }: Setup): Command {
  return { program: process.execPath, args: [cli, 'check', '.', '--offline'], cwd };
}

/** Without a location, kubeconform would download its schemas. */
function kubeconformIn(cwd: string, { program, schemas }: NonNullable<Setup['kubeconform']>): Command {
  const location = join(schemas, '{{ .ResourceKind }}{{ .KindSuffix }}.json');
  return { program, args: ['-strict', '-summary', '-schema-location', location, '.'], cwd };
}

export function objectsCheckedBy({ output }: Measured): number {
  const count = [...output.matchAll(/(\d+) objects? \(/g)].at(-1)?.[1];
  if (!count) throw new Error(`the gate's verdict names no objects:\n${output.slice(-500)}`);
  return Number(count);
}

function shellWord(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}
