import { type Credential, parseCredential } from '../../fetch/credentials.ts';
import type { Mirrors } from '../../fetch/mirrors.ts';
import { shownSource, urlOfSource } from '../../fetch/urls.ts';
import { isJsonObject } from '../../model/json.ts';
import { quote } from '../../model/wording.ts';
import type { Setting } from './setting.ts';
import { names, text, type ValueType } from './value-types.ts';

const ADDRESS = /^(?:https?|oci):\/\/[^\s/]/;

/** A map in the config file, and `FROM=TO` for each flag or each line of an input. */
export const mirrorMap: ValueType<Mirrors> = {
  arity: 'many',
  schema: {
    type: 'object',
    propertyNames: { pattern: ADDRESS.source },
    additionalProperties: { type: 'string', pattern: ADDRESS.source },
  },
  read(setting): Mirrors {
    if (isJsonObject(setting.value))
      return Object.fromEntries(
        setting.keys().map((from) => checkedMirror(from, text.read(setting.at(from)), setting.at(from), setting)),
      );
    if (setting.source.locate) setting.reject(`${setting.label} must be a map from each address to that of its mirror`);
    return Object.fromEntries(
      names.read(setting).map((line) => {
        const [, from, to] = /^(\S+?)\s*=\s*(\S+)$/.exec(line) ?? [];
        if (!from || !to) return setting.reject(`${setting.label} takes FROM=TO, not ${quote(shownSource(line))}`);
        return checkedMirror(from, to, setting, setting);
      }),
    );
  },
};

function checkedMirror(from: string, to: string, place: Setting, { label }: Setting): [string, string] {
  for (const address of [from, to]) {
    const shown = quote(shownSource(address));
    if (!ADDRESS.test(address) || !urlOfSource(address))
      place.reject(`${label}: ${shown} is not a valid address that starts with https://, http:// or oci://`);
    if (shownSource(address) !== address)
      place.reject(`${label}: ${shown} may have no password or query; give credentials for it instead`);
  }
  if (to.startsWith('oci:') && !from.startsWith('oci:'))
    place.reject(`${label}: the registry ${quote(to)} can stand in only for an address that starts with oci://`);
  return [from, to];
}

/** No message quotes a line, since any part of it may be a password. */
export const credentialLines: ValueType<readonly Credential[]> = {
  arity: 'many',
  schema: text.schema,
  read: (setting) =>
    String(setting.value)
      .split('\n')
      .flatMap((line, index) => {
        const credential = line.trim() === '' ? null : parseCredential(line);
        if (credential !== undefined) return credential ?? [];
        return setting.reject(`line ${index + 1} of the credentials must be HOST[:PORT][/PATH] USER:PASSWORD`);
      }),
};
