import type { VersionSuffix } from '../../model/chart-release.ts';
import { remembered } from '../../model/collections.ts';
import { type ChartFile, ChartTree } from './chart.ts';
import { ACTION } from './unknowns.ts';

/** Each stands in for what changes from one commit to the next. A commit and a digest are cut to 12 characters. */
const STAND_INS: Readonly<Record<VersionSuffix, string>> = {
  commit: 'commit000000',
  digest: 'digest000000',
  generation: 'gen000',
};
const VERSION_LINE = /^(["']?version["']?[ \t]*:[ \t]*)["']?([\w.-]+)(?:\+[\w.-]+)?["']?/m;
const TEMPLATE = /^(?:charts\/[^/]+\/)*(?:templates\/|values\.yaml$)/;
const READS_UPGRADE = /\.Is(?:Upgrade|Install)\b|\.Release\.Revision\b/;
const REVISION = /(?:\$\w*)?(?:\.\w+)*\.Release\.Revision\b/g;
const LOOKUP = /(?<![\w.$"])lookup\s/;
const LONGEST_LABEL = 63;

// The releases of one chart share these.
const editedTrees = new WeakMap<ChartTree, Map<string, ChartTree>>();
const actionsByContent = new WeakMap<Buffer, string>();

function edited(tree: ChartTree, key: string, edit: (file: ChartFile) => ChartFile | []): ChartTree {
  const known = remembered(editedTrees, tree, () => new Map<string, ChartTree>());
  return remembered(known, key, () => new ChartTree(tree.files.flatMap(edit)));
}

export function withoutDefaultValues(tree: ChartTree): ChartTree {
  return edited(tree, 'values', (file) => (file.path === 'values.yaml' ? [] : file));
}

/** Flux replaces any build metadata that the version has. */
export function withVersionSuffix(tree: ChartTree, suffix: VersionSuffix): ChartTree {
  return edited(tree, suffix, (file) => {
    if (file.path !== 'Chart.yaml') return file;
    const bytes = Buffer.from(file.bytes.toString().replace(VERSION_LINE, `$1$2+${STAND_INS[suffix]}`));
    return { ...file, bytes, written: file };
  });
}

/** Takes the stand-in out of a chart's output, so that no bundle or comparison holds it. `trunc` may have cut it short. */
export function withoutVersionSuffix(text: string, suffix: VersionSuffix | undefined): string {
  return suffix ? text.replace(new RegExp(`[+_.-]${STAND_INS[suffix].replace(/0+/, '0+')}\\b`, 'g'), '') : text;
}

/** Most charts replace the plus sign and cut the label, and only a commit changes while the files stay the same. */
export function mayBreakOnSuffix(text: string, suffix: VersionSuffix): boolean {
  const standIn = STAND_INS[suffix];
  if (!text.includes(standIn)) return false;
  if (suffix === 'commit' || text.includes(`+${standIn}`)) return true;
  return text.split(/[^\w.-]+/).some((word) => word.length > LONGEST_LABEL && word.includes(standIn));
}

/** `helm template` has a flag for an upgrade, but always counts the revision as the first. */
export function atSecondRevision(tree: ChartTree): ChartTree {
  return edited(tree, 'revision', (file) => {
    if (!TEMPLATE.test(file.path) || !file.bytes.includes('.Release.Revision')) return file;
    const text = file.bytes.toString().replace(ACTION, (action) => action.replace(REVISION, '(2)'));
    return { ...file, bytes: Buffer.from(text) };
  });
}

/** Whether an upgrade may print anything else than an install. Notes reach no cluster, but can stop Helm. */
export function readsUpgrade(files: readonly ChartFile[]): boolean {
  return files.some((file) => {
    if (!/\.Is(?:Upgrade|Install)|\.Revision/.test(textOfTemplate(file))) return false;
    const actions = actionsIn(file);
    return READS_UPGRADE.test(actions) && (!file.path.endsWith('NOTES.txt') || /\b(?:fail|required)\b/.test(actions));
  });
}

export function callsLookup(files: readonly ChartFile[]): boolean {
  return files.some((file) => textOfTemplate(file).includes('lookup') && LOOKUP.test(actionsIn(file)));
}

function textOfTemplate({ path, bytes }: ChartFile): string {
  return TEMPLATE.test(path) ? bytes.toString() : '';
}

/** The text of a file's actions, without its comments. */
function actionsIn({ bytes }: ChartFile): string {
  return remembered(actionsByContent, bytes, () =>
    Array.from(bytes.toString().matchAll(ACTION), ([, action = '']) => action).join('\n'),
  );
}
