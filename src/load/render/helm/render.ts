import { writeFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { globSync } from 'glob';
import { missingProgram, notRendered } from '../failure.ts';
import type { ChartJob, Rendered, Workshop } from '../job.ts';

const SOURCE_LINE = /^---\n# Source: [^/\n]*\/(.*)\n/m;

export async function renderChart(job: ChartJob, { workspace, programs, scratch, minor }: Workshop): Promise<Rendered> {
  const helm = programs.find('helm');
  if (!helm) throw missingProgram('helm', 'Install it from https://helm.sh', job);
  const chart = job.of.directory;
  const own = globSync('{*.yaml,templates/**,crds/**,charts/**}', {
    cwd: workspace.pathOf(chart),
    nodir: true,
    posix: true,
  });
  const files = [...new Set([...own.sort().map((file) => posix.join(chart, file)), ...job.values])];
  const values = job.values.map((file) => `--values=${workspace.pathOf(file)}`);
  await writeFile(join(scratch, 'set.json'), JSON.stringify(job.set ?? {}));
  const args = [
    ...['template', '--include-crds', `--kube-version=1.${minor}`, ...values, '--values=set.json'],
    `--namespace=${job.namespace ?? 'default'}`,
    ...(job.apiVersions ?? []).map((version) => `--api-versions=${version}`),
    ...['--', job.release ?? 'release-name', workspace.pathOf(chart)],
  ];
  const ran = await programs.run(helm, args, { cwd: scratch, home: scratch });
  if (ran.status !== 'succeeded') {
    const message = `helm could not render this chart: ${ran.status === 'stopped' ? ran.why : ran.stderr.split('\n')[0]}`;
    const help = 'Run `helm template` on it to see more.';
    return notRendered(files, {
      rule: 'render/helm-error',
      reason: 'invalid',
      message,
      help,
      at: { file: job.of.file },
    });
  }
  const [, ...parts] = ran.stdout.split(SOURCE_LINE);
  const pieces = parts.flatMap((text, index) => {
    const source = posix.join(chart, parts[index - 1] ?? '');
    const rendering = { type: 'helm', target: job.name, source, chart, values: job.values } as const;
    return index % 2 ? [{ rendering, text }] : [];
  });
  return { pieces, files, findings: [] };
}
