import { builtinKinds } from '../../kube/kinds.ts';
import type { Finding } from '../../model/finding.ts';
import { stringifyJson } from '../../model/json.ts';
import { listOf, quote } from '../../model/wording.ts';
import { workspaceFiles } from '../../trees/search.ts';
import type { FileTree } from '../../trees/tree.ts';
import { decodeText } from '../../yaml/encoding.ts';
import type { ChartFile } from './chart.ts';
import { type HelmInput, helmErrorIn } from './command.ts';
import { actionBehind, templateFault } from './errors.ts';
import type { HelmRuns } from './runs.ts';

const API = /(?<![\w./-])[a-z\d-]+(?:\.[a-z\d-]+)+\/v\d+(?:(?:alpha|beta)\d+)?(?:\/[A-Z]\w*)?(?![\w/-])/g;
/** Each costs a run of Helm. */
const MOST_TRIALS = 10;

/**
 * A CRD may be installed from outside the repository. Where a chart fails for want of one, this gives the same chart
 * with the APIs that get it past that failure, and a warning. `stderr` is that of the failed run.
 */
export async function withMissingApis(
  error: string,
  stderr: string,
  input: HelmInput,
  runs: HelmRuns,
): Promise<{ input: HelmInput; warning: Finding } | undefined> {
  const { unit, tree, values } = input;
  const action = actionBehind(error, input);
  const fault = action?.apiTest && templateFault(error, input);
  if (!fault) return undefined;
  const known = unit.apiVersions ?? [];
  const builtin = new Set(builtinKinds().map(({ apiVersion }) => groupOfApi(apiVersion)));
  const missingIn = (...texts: string[]): string[] =>
    [...new Set(texts.flatMap((text) => text.match(API) ?? []))].filter(
      (api) => !known.includes(api) && !builtin.has(groupOfApi(api)),
    );
  const textOf = ({ bytes }: ChartFile): string => decodeText(bytes);
  const others = tree.files.filter(({ path }) => /(?:^|\/)(?:templates\/|values\.yaml$)/.test(path));
  // The test may get its API from a variable, a value or the caller of a helper.
  const further = missingIn(textOf(action.file), stringifyJson(unit.set ?? {}), ...[...values, ...others].map(textOf));
  const trials = [missingIn(action.apiTest ?? ''), ...further.map((api) => [api])].filter((apis) => apis.length > 0);
  for (const apis of trials.slice(0, MOST_TRIALS)) {
    const trial = { ...input, unit: { ...unit, apiVersions: [...known, ...apis] } };
    const ran = await runs.run(trial);
    if (ran.status === 'succeeded' || (ran.status === 'failed' && helmErrorIn(ran.stderr) !== helmErrorIn(stderr)))
      return { input: trial, warning: missingApiWarning(fault, apis) };
  }
  return undefined;
}

function groupOfApi(api: string): string {
  return api.replace(/\/.*/, '');
}

function missingApiWarning({ at, related, helmValue }: Finding, apis: readonly string[]): Finding {
  return {
    rule: 'render/helm-missing-api',
    reason: 'notFound',
    message: `the chart needs the API ${listOf(apis.map(quote), 'and')}, and the gate found no CRD that serves it`,
    help: 'Install the CRD before this chart, or turn off what needs it. If the cluster gets it from elsewhere, ignore this finding.',
    at,
    related,
    helmValue,
    assumedGroups: [...new Set(apis.map(groupOfApi))],
  };
}

/** Drops the warning for an API whose group the repository has objects of, since the cluster must then serve it. */
export function withoutApisInUse(findings: readonly Finding[], tree: FileTree): readonly Finding[] {
  if (!findings.some(({ assumedGroups }) => assumedGroups)) return findings;
  const used = new Set(
    workspaceFiles(tree, [])
      .filter((file) => /\.(?:ya?ml|json)$/.test(file) && !/(?:^|\/)templates\//.test(file))
      .flatMap((file) => [
        ...(tree.peek(file) ?? '').matchAll(/^(?:\{?[ \t]*"apiVersion"|\{?apiVersion): *["']?([\w.-]+)\//gm),
      ])
      .map(([, group]) => group),
  );
  return findings.filter(({ assumedGroups }) => !assumedGroups?.every((group) => used.has(group)));
}
