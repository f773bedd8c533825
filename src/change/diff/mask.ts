import { isDefinition } from '../../kube/definitions.ts';
import { maskKustomization, maskSecrets, mentionsSecret } from '../../locate/mask.ts';
import { starCredentials } from '../../model/address-secrets.ts';
import {
  canonicalJson,
  isJsonArray,
  isJsonObject,
  type Json,
  type JsonObject,
  objectOrEmpty,
  scalarText,
} from '../../model/json.ts';
import type { Resource } from '../../model/resource.ts';
import { isSecretValue, PLAIN_KEY } from '../../model/secrets.ts';
import { StandIns } from './hidden.ts';
import { ChartOutput, type SecretValues, VALUES_KEYS } from './secret-values.ts';

const LAST_APPLIED = /last-applied|^objectset\.rio\.cattle\.io\/applied$|^kapp\.k14s\.io\/original$/;
const SECRET_MAPS: ReadonlySet<string> = new Set(['stringData', 'encryptedData']);
const NAMES_A_SECRET = /(?:pass(?:word|wd|phrase)|token|(?:api|private|access)[-_]?key|client[-_]?secret)$/i;
/** In a field's name, `secretKey` mostly names a key. In a variable's, it holds one. */
const SECRET_VARIABLE = /SECRET(?:_KEY(?:_BASE)?)?$/;
/** `password: word` in a file, or `--token=word` among arguments. */
const ASSIGNED_SECRET = new RegExp(
  `(${NAMES_A_SECRET.source.slice(0, -1)}["']?[ \\t]*[:=][ \\t]*)("[^"\\n]+"|'[^'\\n]+'|\\S+)`,
  'gi',
);
const NO_SECRET = /^(?:""|''|[|>][-+]?$|["']?(?:\$[{(]|\{\{|(?:true|false|null)["',]*$))/;
const ONLY_A_REFERENCE = /^(?:\{\{ *\.[\w.]+ *\}\}|\$\{\w+\}|\$\(\w+\))$/;
const OPAQUE_TEXT = /ENC\[[A-Z0-9_]+,|-----BEGIN (?:[A-Z ]*PRIVATE KEY|PGP MESSAGE|AGE )/;
const HAS_DATA = /(?<!meta)data\\?["']?\s*:|\bliterals\s*:/i;
/** A stray line of an env file becomes a key, whose value is empty or the padding of base64. */
const RESTS_OF_A_LINE: ReadonlySet<Json> = new Set(['', '=', 'PQ==']);
const PATCHES_VALUES = /\b(?:values|valuesObject|parameters)\b/;
const SETTING_LINE = /^(\s*(?:- +)*(?:["']?([\w./-]+)["']?:(?: +|$))?)(.*)$/s;
const OPENS_BLOCK = /^[|>][-+\d]*$/;

/** Puts stand-ins in the place of all that is a Secret's value, or may become one. */
export class Mask {
  private readonly secrets: SecretValues;
  private readonly standIns: StandIns;

  constructor(secrets: SecretValues) {
    this.secrets = secrets;
    this.standIns = new StandIns(secrets.sought);
  }

  /** `value` is the object's content, or what is left of it. */
  object(resource: Resource, value: Json): Json {
    if (isSecretValue(resource.id, [])) return this.secret(objectOrEmpty(value));
    // A schema names fields such as `password`, and holds no values.
    if (isDefinition(resource) && isJsonObject(value))
      return this.members(value, (part, name) =>
        name === 'spec' && isJsonObject(part)
          ? this.members(part, (member, key) => (key === 'versions' ? member : this.any(member, key)))
          : this.any(part, name),
      );
    const output = this.secrets.outputFor(resource);
    if (!output || resource.id.kind !== 'ConfigMap') return this.any(value, '', output);
    return this.members(objectOrEmpty(value), (member, key) =>
      key === 'data' || key === 'binaryData' ? this.settings(member, '', output) : this.any(member, key),
    );
  }

  /** Any text that is not known to be a secret as a whole. */
  text(text: string): string {
    return this.standIns
      .within(this.standIns.forStars(text, starCredentials(text)))
      .replace(ASSIGNED_SECRET, (all, lead: string, value: string) =>
        NO_SECRET.test(value) ? all : lead + this.standIns.for(value),
      );
  }

  private whole(value: Json): Json {
    return value === null ? null : this.standIns.for(typeof value === 'string' ? value : canonicalJson(value));
  }

  private members(map: JsonObject, mask: (member: Json, key: string) => Json): JsonObject {
    return Object.fromEntries(Object.entries(map).map(([key, member]) => [this.text(key), mask(member, key)]));
  }

  /** `output` is given within an object that deploys a chart. */
  private any(value: Json, key: string, output?: ChartOutput): Json {
    if (SECRET_MAPS.has(key)) return this.secretMap(value);
    if (output && VALUES_KEYS.has(key)) return this.settings(value, '', output);
    if (output?.isEmpty && key === 'substitute') return this.settings(value, key, output);
    // A user called `admin` or a database's port in a Secret must not blot out what a reviewer has to see.
    if (key === 'roleRef' && /^(?:cluster-)?admin$/.test(scalarText(objectOrEmpty(value).name))) return value;
    if (typeof value === 'number' && /^(?:port|\w+Port|replicas)$/.test(key)) return value;
    if (output && key === 'elements') return this.parameters(value, key, output);
    if (isJsonArray(value)) return value.map((item) => this.any(item, '', output));
    if (!isJsonObject(value)) return this.scalar(value, key);
    if (holdsSecretData(value)) return this.secret(value);
    return this.members(value, (member, name) => {
      if (name === 'patch' && typeof member === 'string') return this.patch(member, value, output);
      return this.any(member, name === 'value' ? scalarText(value.name) : name, output);
    });
  }

  /** An ApplicationSet may hand the parameters of a list generator to a chart. */
  private parameters(value: Json, key: string, output: ChartOutput): Json {
    if (output.parameters.has(key)) return this.settings(value, key, output);
    if (isJsonArray(value)) return value.map((item) => this.parameters(item, key, output));
    if (isJsonObject(value)) return this.members(value, (member, name) => this.parameters(member, name, output));
    return output.hasInSecret(scalarText(value)) ? this.whole(value) : this.scalar(value, key);
  }

  private scalar(value: Json, key: string): Json {
    if (value === null || typeof value === 'boolean') return value;
    const text = String(value);
    if (ONLY_A_REFERENCE.test(text)) return value;
    const isNamedSecret =
      this.secrets.variables.has(key) || [NAMES_A_SECRET, SECRET_VARIABLE, LAST_APPLIED].some((name) => name.test(key));
    if (text !== '' && (isNamedSecret || this.standIns.isSought(text))) return this.whole(value);
    if (typeof value !== 'string') return value;
    if (OPAQUE_TEXT.test(text)) return this.whole(value);
    if (!HAS_DATA.test(text) || !(mentionsSecret(text.replaceAll('\\"', '"')) || text.includes('secretGenerator')))
      return this.text(text);
    // The text holds a manifest.
    const lines = text.split('\n');
    if (lines.length < 3) return this.whole(value);
    const starred = maskSecrets(maskKustomization(lines), true);
    return this.standIns.joined(lines.map((line, index) => this.text(this.upToStars(line, starred[index] ?? ''))));
  }

  private upToStars(line: string, starred: string): string {
    if (line === starred) return line;
    const start = Math.max(0, starred.indexOf('*'));
    return line.slice(0, start) + this.standIns.for(line.slice(start));
  }

  private secret(secret: JsonObject): JsonObject {
    const isPublic = (...path: string[]): boolean => !isSecretValue({ kind: 'Secret' }, path);
    return this.keyed(secret, (member, key) => {
      if (isPublic(key)) return this.any(member, key);
      if (key !== 'metadata' || !isJsonObject(member)) return this.secretMap(member);
      return this.keyed(member, (field, name) => (isPublic(key, name) ? this.any(field, name) : this.secretMap(field)));
    });
  }

  private secretMap(value: Json): Json {
    return isJsonObject(value) ? this.keyed(value, (member) => this.whole(member)) : this.whole(value);
  }

  /** A missing space makes `user:secret` one key, and a comma cuts a key with no value off a value. */
  private keyed(map: JsonObject, mask: (member: Json, key: string) => Json): JsonObject {
    const isPlain = (key: string, member: Json): boolean =>
      PLAIN_KEY.test(key) &&
      member !== null &&
      !(RESTS_OF_A_LINE.has(member) && /\d/.test(key) && /[a-z][A-Z]/.test(key));
    return Object.fromEntries(
      Object.entries(map).map(([key, member]) => [
        isPlain(key, member) ? key : this.standIns.for(key),
        mask(member, key),
      ]),
    );
  }

  private patch(patch: string, { target }: JsonObject, output: ChartOutput | undefined): Json {
    const kind = scalarText(objectOrEmpty(target).kind);
    // A target whose kind is a pattern, or is not given, may take in a Secret.
    const mayReachData = mentionsSecret(patch) || (target !== undefined && /(?<!meta)data\b/i.test(patch));
    if (/^\w+$/.test(kind) ? /^secret/i.test(kind) : mayReachData) return this.whole(patch);
    // Its values are for another object's chart, of which nothing is known here.
    if (output && PATCHES_VALUES.test(patch)) return this.settingLines(patch, new ChartOutput([]));
    return this.scalar(patch, 'patch');
  }

  /** A chart may put any of its values into a Secret, so only those show that are proved to be public. */
  private settings(value: Json, key: string, output: ChartOutput): Json {
    if (SECRET_MAPS.has(key)) return this.secretMap(value);
    if (isJsonArray(value)) return value.map((item) => this.settings(item, key, output));
    if (isJsonObject(value)) {
      if (holdsSecretData(value)) return this.secret(value);
      // Argo CD's parameters and a container's variables name their values.
      const named = 'value' in value ? scalarText(value.name).split('.').at(-1) : undefined;
      return this.members(value, (member, name) =>
        named && name === 'name'
          ? this.scalar(member, name)
          : this.settings(member, (name === 'value' && named) || name, output),
      );
    }
    if (value === null || typeof value === 'boolean' || value === '') return value;
    const text = String(value);
    if (key === '' || /\.ya?ml$/.test(key)) {
      const isSecretFile = output.hasInSecret(text) || OPAQUE_TEXT.test(text);
      if (/:\s/.test(text) && !isSecretFile) return this.settingLines(text, output);
    }
    return output.isPublic(key, text) ? this.scalar(value, key) : this.whole(value);
  }

  private settingLines(text: string, output: ChartOutput): string {
    let blockIndent = Number.POSITIVE_INFINITY;
    const lines = text.split('\n').map((line) => {
      const indent = line.search(/\S/);
      if (indent < 0) return line;
      // What looks like a key in a block of text may be part of a secret.
      if (indent > blockIndent) return line.slice(0, blockIndent + 1) + this.standIns.for(line);
      const [, lead = '', key = '', rest = ''] = SETTING_LINE.exec(line) ?? [];
      const value = rest.trim().replace(/^(["'])(.*)\1$/, '$2');
      blockIndent = OPENS_BLOCK.test(value) ? indent : Number.POSITIVE_INFINITY;
      const isStructure = /^(?:|true|false|null|\{\}|\[\]|\/spec\/\S*)$/.test(value) || OPENS_BLOCK.test(value);
      if (isStructure || (!value.includes(' #') && output.isPublic(key, value))) return this.text(line);
      return this.text(lead) + this.standIns.for(rest);
    });
    return this.standIns.joined(lines);
  }
}

/** A reference to a Secret has its kind too, but no data. */
function holdsSecretData(value: JsonObject): boolean {
  const hasData = value.data !== undefined || value.stringData !== undefined;
  return hasData && (mentionsSecret(`kind: ${scalarText(value.kind)}`) || value.type === 'Opaque');
}
