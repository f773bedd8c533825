import { gzipSync } from 'node:zlib';
import type { Finding, TextSite } from '../../model/finding.ts';
import { stringifyJson } from '../../model/json.ts';
import { quote } from '../../model/wording.ts';
import { decodeText } from '../../yaml/encoding.ts';
import { type ChartFile, isEditable, siteInChartFile, valueIn } from './chart.ts';
import { type HelmInput, isFromCrds, type TemplateText } from './command.ts';

const SECRET_BYTES = 2 ** 20;
/** Go compresses a little differently, so an estimate this close to the limit proves nothing. */
const MARGIN = 0.04;
const FASTER_LEVELS = [1, 5];
/** Helm stores what it parsed from these, and not their text. */
const PARSED = /^(?:Chart\.(?:yaml|lock)|values\.yaml)$/;

/** Helm 3's words, and then Helm 4's, which quote only where they must. */
const SKIPPED_HOOK = /skipping unknown hooks?(?:: |" hookTypes=)(?:"(.*)"|(\S*))\r?$/gm;
/** Charts keep these for Helm 2, knowing that later releases leave the object out. */
const HELM_2_HOOK = /\b(?:crd-install|test-failure)\b/;
const HOOK_LINE = /^([^#\n]*helm\.sh\/hook["']?[ \t]*:[ \t]*)(.*)/gm;

/** The JSON that Helm stores for a release. */
function recordOf({ unit, tree, values }: HelmInput, printed: readonly TemplateText[]): string {
  // A subchart's files are not stored.
  const own = tree.files.filter(({ path }) => tree.at(path) !== undefined);
  const output = printed.filter((piece) => !isFromCrds(piece));
  return stringifyJson([
    own.map((file) =>
      PARSED.test(file.path) ? (valueIn(file, []) ?? null) : { name: file.path, data: file.bytes.toString('base64') },
    ),
    values.map((file) => valueIn(file, []) ?? null),
    unit.set ?? {},
    output.map(({ name, text }) => `---\n# Source: ${name}\n${text}`).join(''),
  ]);
}

/** The size of the Secret that holds a record: compressed, and then in base64. */
function storedBytesOf(record: string, level: number): number {
  return Math.ceil(gzipSync(record, { level }).length / 3) * 4;
}

export function oversizedRelease(input: HelmInput, printed: readonly TemplateText[]): Finding[] {
  const { unit, tree, values } = input;
  const own = tree.files.filter(({ path }) => tree.at(path) !== undefined);
  const sizes = [
    ...[...own, ...values].map(({ bytes }) => bytes.length),
    ...printed.map((one) => (isFromCrds(one) ? 0 : one.text.length)),
  ];
  // Even bytes that cannot be compressed grow by less than half, so most charts need no estimate.
  if (sizes.reduce((sum, size) => sum + size, stringifyJson(unit.set ?? {}).length) * 1.5 < SECRET_BYTES) return [];
  const record = recordOf(input, printed);
  const surelyFits = (bytes: number): boolean => bytes < SECRET_BYTES * (1 - MARGIN / 4);
  // Helm compresses at the highest level, which takes many times as long as these and gives no more.
  if (FASTER_LEVELS.some((level) => surelyFits(storedBytesOf(record, level)))) return [];
  const bytes = storedBytesOf(record, 9);
  if (surelyFits(bytes)) return [];
  const isNear = bytes < SECRET_BYTES * (1 + MARGIN);
  const [largest] = own.toSorted((left, right) => right.bytes.length - left.bytes.length);
  const metadata = tree.at('Chart.yaml');
  const size = `about ${Math.round(bytes / 1024)} KiB when compressed`;
  return [
    {
      rule: 'helm/release-too-large',
      reason: 'tooLong',
      ...(isNear && { severity: 'warning' }),
      message: `the release takes ${size}, and ${isNear ? 'may' : 'does'} not fit the Secret of 1024 KiB that Helm stores it in`,
      help: `Helm stores the chart's files and its output. List what it does not need in .helmignore, or split the chart. Its largest file is ${quote(largest?.path ?? '')}.`,
      at: metadata ? siteInChartFile(metadata, ['name']) : { file: unit.file },
    },
  ];
}

/** The values of `helm.sh/hook` for which Helm left an object out. It says so only in its log. */
export function skippedHooksIn(stderr: string): string[] {
  const hooks = Array.from(stderr.matchAll(SKIPPED_HOOK), ([, quoted, bare = '']) => quoted ?? bare);
  return [...new Set(hooks)].filter((hook) => !HELM_2_HOOK.test(hook));
}

export function unknownHooks(stderr: string, { unit, tree, values }: HelmInput): Finding[] {
  return skippedHooksIn(stderr).flatMap((hook): Finding[] => {
    const files = [...values, ...tree.files.filter(({ path }) => /(?:^|\/)(?:templates\/|values\.yaml$)/.test(path))];
    const lines = files.flatMap(hookLinesIn);
    const written = lines.filter(({ value }) => value === hook);
    // Nothing but another version can mend a download.
    if (written.length > 0 && !written.some(({ file }) => isEditable(file))) return [];
    const computed = lines.filter(({ value }) => value.includes('{{'));
    const line = [...written, ...computed.filter(({ value }) => value.includes(hook)), ...computed].find(({ file }) =>
      isEditable(file),
    );
    return [
      {
        rule: 'helm/unknown-hook',
        reason: 'unsupported',
        message: `Helm does not know ${hook.includes(',') ? 'one of the hooks' : 'the hook'} ${quote(hook)}, so it leaves the object out`,
        help: 'Use test, or pre- or post- with install, upgrade, rollback or delete. For an ordinary object, remove the annotation.',
        at: line?.at ?? { file: unit.file },
      },
    ];
  });
}

function hookLinesIn(file: ChartFile): { file: ChartFile; value: string; at: TextSite }[] {
  return Array.from(decodeText(file.bytes).matchAll(HOOK_LINE), ({ 1: key = '', 2: rest = '', index }) => {
    const text = rest.replace(/(?:^|\s)#.*/, '').trimEnd();
    const [, quoted, bare = ''] = /^["']([^"']*)["']|^(.*\{\{.*|[^}]*)/.exec(text) ?? [];
    const start = index + key.length;
    return { file, value: quoted ?? bare.trim(), at: { file: file.origin, span: { start, end: start + text.length } } };
  });
}
