import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { type JsonObject, stringifyJson } from '../../../src/model/json.ts';
import { freePort, LOOPBACK } from '../../cluster/cluster.ts';
import { Daemon } from '../../cluster/daemon.ts';
import { findTool } from '../../tools.ts';
import { pollUntil } from '../poll.ts';

/** What the operator would write for one object. No scrape job has a target, so the server calls nobody. */
export interface Configuration {
  readonly groups: readonly JsonObject[];
  readonly jobs: readonly JsonObject[];
}

/** Gives the reason why the server does not load a configuration, or nothing if it does. */
export type Load = (configuration: Configuration) => Promise<string | undefined>;

/** conda-forge's package has no promtool, so one server is asked to reload again and again. */
export async function withPrometheus<T>(use: (load: Load) => Promise<T>): Promise<T> {
  const { path, why } = findTool('prometheus');
  if (!path) throw new Error(`prometheus ${why}`);
  const directory = await mkdtemp(join(tmpdir(), 'manifest-gate-prometheus-'));
  const [settings, rules] = [join(directory, 'prometheus.json'), join(directory, 'rules.json')];
  const write = async ({ groups, jobs }: Configuration): Promise<void> => {
    await writeFile(rules, stringifyJson({ groups }));
    await writeFile(settings, stringifyJson({ rule_files: [rules], scrape_configs: jobs }));
  };
  await write({ groups: [], jobs: [] });
  const address = `${LOOPBACK}:${await freePort()}`;
  const server = new Daemon(path, [
    `--config.file=${settings}`,
    `--storage.tsdb.path=${join(directory, 'data')}`,
    `--web.listen-address=${address}`,
    '--web.enable-lifecycle',
    '--log.level=error',
  ]);
  const answers = async (endpoint: string, method: string): Promise<boolean> => {
    const response = await fetch(`http://${address}/-/${endpoint}`, { method });
    await response.text();
    return response.ok;
  };
  try {
    await pollUntil(() => {
      server.assertRunning();
      return answers('ready', 'GET').catch(() => false);
    }, 'Prometheus did not get ready');
    return await use(async (configuration) => {
      await write(configuration);
      server.takeLog();
      if (await answers('reload', 'POST')) return undefined;
      // The server logs its reason before it answers, so that is waiting to be read.
      await setImmediate();
      const log = server.takeLog();
      return /err="(.*)"/.exec(log)?.[1]?.replaceAll(directory, '') ?? log;
    });
  } finally {
    await server.stop();
    await rm(directory, { recursive: true, force: true });
  }
}
