import type { Finding } from '../../../../model/finding.ts';
import { isJsonObject } from '../../../../model/json.ts';
import { quote } from '../../../../model/wording.ts';
import { type ChartFile, helmError } from '../chart-file.ts';
import { type ChartTree, documentsIn, siteIn } from '../tree.ts';
import { inPublic, type Scene } from './scene.ts';

const UNLOADABLE = /cannot load ([\w.]+): |failed to parse (values-\d+\.yaml): /;
const SUBCHART = /error unpacking subchart (?:tar )?(\S+) in |error unpacking (\S+) in /g;

/** A `Chart.yaml` or a values file that Helm refuses before it reads any template. */
export function chartFault(error: string, scene: Scene): Finding | undefined {
  const chart = [...error.matchAll(SUBCHART)].reduce(
    (parent, [, one, other]) => inDirectory(parent, one ?? other),
    scene.tree,
  );
  const [, own, given] = UNLOADABLE.exec(error) ?? [];
  const unloadable = own ? chart.at(own) : scene.values.find(({ path }) => path === given);
  if (unloadable) return fileFault(unloadable, error, scene);
  const metadata = chart.at('Chart.yaml');
  if (!metadata) return undefined;
  const [, range, version] =
    /^chart requires kubeVersion: (.*) which is incompatible with Kubernetes v?(\d+\.\d+)/.exec(error) ?? [];
  if (range) {
    const message = `the chart asks for Kubernetes ${quote(range)}, and the gate checks for ${version}`;
    return helmError(
      siteIn(metadata, ['kubeVersion']),
      message,
      "Widen kubeVersion, or set kubernetes-version to your cluster's.",
    );
  }
  const said = /validation: (.*)/.exec(error)?.[1];
  if (!said) return undefined;
  const key = /chart\.metadata\.(\w+)/.exec(said)?.[1] ?? (/maintainer/.test(said) ? 'maintainers' : 'dependencies');
  const message = `Helm refuses this Chart.yaml: ${said.replace('chart.metadata.', '')}`;
  const help = key === 'version' ? 'Give a semantic version, such as 1.0.0.' : `Correct ${key}.`;
  return helmError(siteIn(metadata, [key]), message, help);
}

function inDirectory(parent: ChartTree, directory: string | undefined): ChartTree {
  return parent.subcharts.find(({ files }) => files[0]?.path.includes(`charts/${directory}/`)) ?? parent;
}

function fileFault(file: ChartFile, error: string, scene: Scene): Finding {
  const documents = documentsIn(file);
  const syntax = documents.flatMap(({ findings }) => findings).find(({ rule }) => rule === 'yaml/syntax-error');
  if (syntax) return file.isPacked ? { ...syntax, at: { file: file.origin } } : syntax;
  if (documents.some(({ value }) => !isJsonObject(value))) {
    return helmError(
      siteIn(file, []),
      'Helm needs a map of keys and values in this file',
      'Start each entry with a key and a colon.',
    );
  }
  const [, found, field = ''] = /cannot unmarshal (\w+) into Go struct field \w*\.([\w.]+)/.exec(error) ?? [];
  const message = found
    ? `Helm cannot read ${field} from a value of type ${found}`
    : `Helm cannot read this file: ${inPublic(error.slice(error.lastIndexOf(': ') + 2), scene)}`;
  return helmError(siteIn(file, field.split('.')), message, 'Correct the value.');
}
