import { delimiter, dirname } from 'node:path';
import { resolveOptions } from '../../../src/run/options/options.ts';
import { run } from '../../../src/run/run.ts';
import { describeWithTools } from '../../support/tools.ts';
import { hostIn, workspace } from '../../support/workspace.ts';

export const metadata = (name, rest = '') => `apiVersion: v2\nname: ${name}\nversion: 1.0.0\n${rest}`;

export const template = (name, data = '') =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n${data && `data:\n  ${data}\n`}`;

/** A chart's files under a directory of its name. */
export function chart(name, files = {}, rest = '') {
  const all = { 'Chart.yaml': metadata(name, rest), 'templates/a.yaml': template(name), ...files };
  return Object.fromEntries(Object.entries(all).map(([path, text]) => [`${name}/${path}`, text]));
}

export const namesIn = ({ targets }) => targets.flatMap(({ resources }) => resources.map(({ id }) => id.name)).sort();

/** One suite for each major release. `check` runs the gate with it, on files or in a directory. */
export function describeWithHelms(title, body) {
  for (const tool of ['helm3', 'helm']) {
    describeWithTools(`${title}, with ${tool}`, [tool], (paths) => {
      const check = async (files, given = {}) => {
        const env = { PATH: [dirname(paths[tool]), process.env.PATH].join(delimiter) };
        const host = hostIn(typeof files === 'string' ? files : workspace(files), { env });
        return (await run(await resolveOptions(given, host), host)).outcome;
      };
      body(check, paths[tool]);
    });
  }
}
