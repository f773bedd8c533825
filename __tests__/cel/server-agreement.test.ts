import { expect, it } from 'vitest';
import { findBinaries } from '../../scripts/cluster/binaries.ts';
import { withCluster } from '../../scripts/cluster/cluster.ts';
import { RELEASES } from '../../scripts/cluster/releases.ts';
import { serverVerdicts } from './server.ts';
import { ROWS } from './table.ts';

const release = RELEASES.at(-1) ?? '';
const minor = Number(release.split('.')[1]);
const obstacle = await findBinaries(release).then(() => undefined, String);
const isSkipped = obstacle !== undefined && !process.env.CI;
if (isSkipped) process.stderr.write(`Skipping the comparison with a real API server: ${obstacle}\n`);

/** 1.34 runs these in a CRD that it already holds, but only 1.35 takes them in a new one. */
const rows = ROWS.filter(({ topic }) => topic !== 'list-extensions.txt' || minor >= 35);

it.skipIf(isSkipped)(
  `Kubernetes ${release} gives the verdicts in the table of expressions`,
  async () => {
    const rules = rows.map(({ rule }) => rule);
    const verdicts = await withCluster({ release }, ({ client }) => serverVerdicts(client, rules));
    const wrong = rows.filter(({ rule, verdictIn }) => verdicts.get(rule)?.verdict !== verdictIn(minor));
    expect(wrong.map(({ rule }) => ({ rule, ...verdicts.get(rule) }))).toEqual([]);
  },
  120_000,
);
