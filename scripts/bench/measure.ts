import { spawnSync } from 'node:child_process';

export interface Command {
  readonly program: string;
  readonly args: readonly string[];
  readonly cwd: string;
  readonly env?: Readonly<Record<string, string>>;
  /** Runs before each run, and is not timed. */
  readonly prepare?: () => void;
}

export interface Cost {
  /** User and system seconds of all threads and child processes. */
  readonly cpu: number;
  readonly wall: number;
  /** The peak resident size. */
  readonly mebibytes: number;
}

export interface Measured extends Cost {
  /** What the command printed. */
  readonly output: string;
}

/** Node cannot ask what a child has used. GNU time knows its peak memory, and bash its times to the millisecond. */
const TIMED = `TIMEFORMAT='%3U %3S %3R'; time command time -f %M "$@"`;

/** Runs a whole process, which must succeed: a run that gave up early would look fast. */
export function measure({ program, args, cwd, env, prepare }: Command): Measured {
  prepare?.();
  const { status, stdout, stderr, error } = spawnSync('bash', ['-c', TIMED, 'bench', program, ...args], {
    cwd,
    env: { ...process.env, LC_ALL: 'C', NO_COLOR: '1', ...env },
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
  if (status !== 0) throw new Error(`${program} failed in ${cwd}:\n${error ?? (stdout + stderr).slice(-2000)}`);
  const [kibibytes = NaN, user = NaN, system = NaN, wall = NaN] = stderr.trim().split(/\s+/).slice(-4).map(Number);
  return { cpu: user + system, wall, mebibytes: kibibytes / 1024, output: stdout };
}

/**
 * The medians of each command. They take turns, so that a change in the machine's load meets them all alike, after one
 * round that warms the file cache and does not count.
 */
export function interleave(commands: readonly Command[], rounds: number): Measured[] {
  const warmUp = commands.map(measure);
  const results = Array.from({ length: rounds }, () => commands.map(measure));
  return warmUp.map(({ output }, index) => {
    const medianOf = (key: keyof Cost): number => median(results.map((round) => round[index]?.[key] ?? NaN));
    return { cpu: medianOf('cpu'), wall: medianOf('wall'), mebibytes: medianOf('mebibytes'), output };
  });
}

function median(values: readonly number[]): number {
  const sorted = values.toSorted((left, right) => left - right);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? NaN) + (sorted[Math.ceil(middle)] ?? NaN)) / 2;
}
