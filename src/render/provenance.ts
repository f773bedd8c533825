import { remembered } from '../model/collections.ts';
import { isJsonArray, isJsonObject, type Json, scalarText } from '../model/json.ts';
import { formatPath, valueAt } from '../model/path.ts';
import { variableOf } from '../model/placeholder.ts';
import type { Project } from '../model/project.ts';
import { groupOf, type Resource, STDIN } from '../model/resource.ts';
import { isSecretObject, isSecretValue, secretDataIn, textLeavesOf } from '../model/secrets.ts';
import type { Target } from '../model/target.ts';
import { CommitFiles } from '../trees/commit-files.ts';
import type { Host } from '../trees/host.ts';
import type { FileTree } from '../trees/tree.ts';
import { decodeText } from '../yaml/encoding.ts';
import { readDocuments } from '../yaml/read.ts';
import { decodedText, readingsOf } from './made-up.ts';

const ENCRYPTED = /ENC\[[A-Z0-9_]+,|^\0GITCRYPT|^\$ANSIBLE_VAULT|^age-encryption\.org|-----BEGIN (?:PGP MESSAGE|AGE )/;
const ENV_LINE = /^\s*(?:export\s+)?([\w.-]+)=(.*)$/gm;
const WORD = /[\p{L}\p{N}]+/gu;
/** A shorter value turns up anywhere by chance, so it counts only as a whole field. */
export const SHORTEST_PART = 4;
const SECRET_IN_TEXT = /^[\s-]*kind: *["']?Secret["']?\s*$|"kind": *"Secret"/m;

/** A value, and the key that it is written under. */
type KeyedValue = readonly [key: string, value: string];

interface SecretField {
  readonly key: string;
  /** The text as it is written and, where that is base64, decoded. */
  readonly forms: readonly string[];
  /** It is the value of a key, where others are annotations and the like. */
  readonly isData: boolean;
  readonly isMadeUp: boolean;
}

/** A file's text and values in the commit, and the values that it has gained since. */
interface FileValues {
  readonly text: string;
  readonly pairs: readonly KeyedValue[];
  readonly added: readonly string[];
  readonly wasEncrypted: boolean;
}

/** What the files that an object is made from hold in the commit, and beyond it. */
interface CommittedValues {
  /** The files that are not as they were committed. */
  readonly changed: readonly string[];
  readonly committed: string;
  readonly pairs: ReadonlySet<string>;
  readonly words: ReadonlySet<string>;
  /** The values that those files have gained, each with its file. */
  readonly added: readonly { readonly file: string; readonly value: string }[];
}

/** Tells what an object was made from, and how much of that is in the commit. */
export class Provenance {
  private readonly project: Project;
  private readonly commit: CommitFiles;
  private readonly config: readonly string[];
  private readonly inputs = new Map<Target, readonly string[]>();
  private readonly evidence = new WeakMap<readonly string[], CommittedValues>();
  private readonly changes = new WeakMap<readonly string[], readonly string[]>();
  private readonly plainInputs = new Map<string, readonly string[]>();
  private readonly values = new Map<string, FileValues>();
  private variableFiles: readonly string[] | undefined;

  constructor(project: Project, configFile: string | undefined, tree: FileTree, host: Host) {
    this.project = project;
    this.config = configFile === undefined ? [] : [configFile];
    this.commit = new CommitFiles(tree, host, { files: project.targets.flatMap(({ files }) => files) });
  }

  /** Whether all of an object's text comes from the commit. */
  isProved(resource: Resource, target: Target): boolean {
    return this.changedOf(this.inputsOf(resource, target)).length === 0 && this.openVariables(resource).length === 0;
  }

  /** The files that a program made a target's objects from. A plain target has none. */
  renderInputsOf(target: Target): readonly string[] {
    const rendered = target.resources.find(({ origin }) => this.project.renderings.has(origin.file));
    if (rendered) return this.inputsOf(rendered, target);
    return target.type === 'plain' ? [] : target.files;
  }

  commitHolds(resource: Resource, target: Target, value: string): boolean {
    return this.evidenceFor(this.inputsOf(resource, target)).committed.includes(value);
  }

  /** The values of the files that are encrypted in the commit and readable here, each with a phrase for it. */
  decryptedFor(resource: Resource, target: Target): [string, string][] {
    const files = [...this.inputsOf(resource, target), ...(resource.substitution ? this.filesOfVariables() : [])];
    return this.changedOf(files).flatMap((file) => {
      const { added, wasEncrypted } = this.valuesOf(file);
      const phrase = `a value of ${file}, which the commit holds only encrypted`;
      return added.flatMap((value): [string, string][] =>
        wasEncrypted && !ENCRYPTED.test(value) ? [[value, phrase]] : [],
      );
    });
  }

  /** For each secret field that is not proved to be committed, this gives the reason and the texts that must show nowhere else. */
  unprovedValues(resource: Resource, target: Target): { why: string; values: string[] }[] {
    const fields = secretFieldsOf(resource);
    // Only its values can show that a kustomization did not take a Secret from a remote base.
    const isProved = (): boolean => target.type !== 'kustomize' && this.isProved(resource, target);
    if (fields.length === 0 || (isProved() && !fields.some(({ isMadeUp }) => isMadeUp))) return [];
    const evidence = this.evidenceFor(this.inputsOf(resource, target));
    const added = [...this.openVariables(resource), ...evidence.added];
    const { name, namespace } = resource.id;
    const given = new Set(
      wordsIn([...(resource.substitution?.values.values() ?? []), name, namespace, target.namespace].join(' ')),
    );
    const isKnown = (word: string): boolean => evidence.words.has(word) || given.has(word);
    return fields.flatMap(({ key, forms, isData, isMadeUp }) => {
      if (forms.some((form) => [key, ''].some((under) => evidence.pairs.has(pairKey([under, form]))))) return [];
      const readings = forms.flatMap((form) => readingsOf(form));
      const culprits = added.filter(({ value }) => readings.some((text) => holdsValue(text, value)));
      const values = culprits.map(({ value }) => value);
      // Elsewhere a made-up value is only left blank, for `apply.sh` to fill in.
      if (isMadeUp) return [{ why: 'whose values its chart makes up', values }];
      if (culprits.length === 0 && (isProved() || forms.some((form) => wordsIn(form).every(isKnown)))) return [];
      const file = culprits[0]?.file ?? evidence.changed[0];
      const why = file
        ? `whose values may come from ${file === STDIN ? 'standard input' : file}, which the commit does not hold as it is`
        : 'whose values are in no file of the commit';
      return [{ why, values: isData ? [...forms, ...values] : [] }];
    });
  }

  /** The substituted values that no committed file gives. */
  private openVariables({ substitution }: Resource): CommittedValues['added'] {
    if (!substitution || substitution.values.size === 0) return [];
    const { changed, pairs } = this.evidenceFor(this.filesOfVariables());
    const [file] = changed;
    if (file === undefined) return [];
    return [...substitution.values]
      .filter(([placeholder, value]) => !pairs.has(pairKey([variableOf(placeholder), value])))
      .map(([, value]) => ({ file, value }));
  }

  private filesOfVariables(): readonly string[] {
    this.variableFiles ??= [...this.config, ...this.filesBehindPostBuild()];
    return this.variableFiles;
  }

  /** The files of the Flux Kustomizations, and of the ConfigMaps that they take variables from. */
  private filesBehindPostBuild(): string[] {
    const names = this.project.targets
      .flatMap(({ resources }) => resources.filter(isFluxKustomization))
      .flatMap(({ written }) => textLeavesOf(valueAt(written, ['spec', 'postBuild', 'substituteFrom']) ?? null));
    // A ConfigMap is found in any file, though the listed targets leave that out.
    const unlisted = this.project.gaps
      .flatMap(({ type, paths }) => (type === 'unlisted' ? paths : []))
      .filter((file) => names.some(({ text }) => this.commit.currentText(file).includes(text)));
    const listed = this.filesBehind(
      (one) =>
        isFluxKustomization(one) || (one.id.kind === 'ConfigMap' && names.some(({ text }) => text === one.id.name)),
    );
    return [...listed, ...unlisted];
  }

  private filesBehind(isWanted: (resource: Resource) => boolean): string[] {
    return this.project.targets.flatMap((target) =>
      target.resources.filter(isWanted).flatMap((resource) => this.inputsOf(resource, target)),
    );
  }

  private inputsOf(resource: Resource, target: Target): readonly string[] {
    const { file } = resource.origin;
    const rendering = this.project.renderings.get(file);
    if (!rendering) return remembered(this.plainInputs, file, () => [file]);
    return remembered(this.inputs, target, () => {
      const own = [...target.files, ...(target.otherInputs ?? [])];
      // A Flux object may deploy the very target that it is in.
      this.inputs.set(target, own);
      const inlineFiles = new Set(rendering.inline?.map(({ at }) => at.resource.origin.file));
      const isSet = rendering.type === 'helm' && Object.keys(rendering.set ?? {}).length > 0;
      // A HelmRelease also takes values from ConfigMaps, and from variables.
      const names = rendering.inline?.flatMap(({ at }) => (isSet ? textLeavesOf(at.resource.written) : [])) ?? [];
      const givesValues = ({ origin, id }: Resource): boolean =>
        inlineFiles.has(origin.file) || (id.kind === 'ConfigMap' && names.some(({ text }) => text === id.name));
      const written = [...inlineFiles].filter((file) => !this.project.renderings.has(file));
      const given = inlineFiles.size > 0 ? [...this.filesBehind(givesValues), ...written] : [];
      const isFilled = rendering.inline?.some(({ at }) => at.resource.substitution);
      const flux = isFilled ? this.filesBehindPostBuild() : [];
      return [...new Set([...own, ...given, ...flux, ...(isSet || isFilled ? this.config : [])])];
    });
  }

  private changedOf(files: readonly string[]): readonly string[] {
    return remembered(this.changes, files, () => files.filter((file) => !this.commit.isAsCommitted(file)));
  }

  private evidenceFor(files: readonly string[]): CommittedValues {
    return remembered(this.evidence, files, () => {
      const contents = files.map((file) => this.valuesOf(file));
      const pairs = contents.flatMap((one) => one.pairs);
      const committed = [...contents.map(({ text }) => text), ...pairs.map(([, value]) => value)].join('\n');
      const changed = this.changedOf(files);
      const added = changed.flatMap((file) => this.valuesOf(file).added.map((value) => ({ file, value })));
      return { changed, committed, pairs: new Set(pairs.map(pairKey)), words: new Set(wordsIn(committed)), added };
    });
  }

  valuesOf(file: string): FileValues {
    return remembered(this.values, file, () => {
      const text = this.commit.committedText(file);
      const pairs = pairsInFile(text);
      const before = new Set(pairs.map(pairKey));
      const current = file === STDIN ? (this.project.sources.get(file) ?? '') : this.commit.currentText(file);
      const gained = current === text ? [] : pairsInFile(current).filter((pair) => !before.has(pairKey(pair)));
      return { text, pairs, added: gained.flatMap(([, value]) => value || []), wasEncrypted: ENCRYPTED.test(text) };
    });
  }
}

function isFluxKustomization({ id }: Resource): boolean {
  return groupOf(id.apiVersion) === 'kustomize.toolkit.fluxcd.io';
}

function secretFieldsOf({ id, written, madeUp = [] }: Resource): SecretField[] {
  const random = new Set(madeUp.flatMap((one) => ('isRandom' in one && one.isRandom ? formatPath(one.path) : [])));
  const data = secretDataIn(written);
  const others = textLeavesOf(written).filter(({ path, text }) =>
    isSecretObject(written)
      ? isSecretValue(id, path) && path[0] !== 'data' && path[0] !== 'stringData'
      : SECRET_IN_TEXT.test(text) && /\b(?:data|stringData)"?:/.test(text),
  );
  return [...data, ...others]
    .filter(({ text }) => text !== '')
    .map((leaf) => {
      const bytes = 'isEncoded' in leaf && leaf.isEncoded ? Buffer.from(leaf.text, 'base64') : undefined;
      const forms = bytes ? [decodedText(leaf.text) ?? decodeText(bytes), leaf.text] : [leaf.text];
      const key = String(leaf.path.at(-1));
      return { key, forms, isData: 'isEncoded' in leaf, isMadeUp: random.has(formatPath(leaf.path)) };
    });
}

/** A file may be YAML, an env file, or one value as a whole. */
function pairsInFile(text: string): KeyedValue[] {
  const scalars = readDocuments('', text).flatMap(({ value = null }) => pairsIn(value, ''));
  const lines = [text, ...scalars.map(([, value]) => value)].flatMap((one) =>
    Array.from(one.matchAll(ENV_LINE), ([, key = '', value = '']): KeyedValue[] => [
      [key, value],
      [key, value.trim().replace(/^(["'])(.*)\1$/, '$2')],
    ]).flat(),
  );
  return [['', text.trim()], ...scalars, ...lines];
}

/** A text of several lines may be YAML itself, as a patch or a chart's inline values are. */
function pairsIn(value: Json, key: string): KeyedValue[] {
  if (isJsonArray(value)) return value.flatMap((item) => pairsIn(item, key));
  if (isJsonObject(value)) return Object.entries(value).flatMap(([name, member]) => pairsIn(member, name));
  const text = scalarText(value);
  const inner = key && text.includes('\n') ? readDocuments('', text).map((document) => document.value ?? null) : [];
  return [[key, text.trim()], ...inner.filter((one) => typeof one === 'object').flatMap((one) => pairsIn(one, ''))];
}

function pairKey([key, value]: KeyedValue): string {
  return `${key}\0${value.trim().replaceAll('\r\n', '\n')}`;
}

function wordsIn(text: string): string[] {
  return text.match(WORD) ?? [];
}

export function holdsValue(text: string, value: string): boolean {
  const sought = value.trim();
  return sought.length < SHORTEST_PART ? sought !== '' && text.trim() === sought : text.includes(sought);
}
