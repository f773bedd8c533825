import { GATE_NAMES } from '../../kube/generated/gate-names.ts';
import { NEWEST_MINOR } from '../../kube/versions.ts';
import { isJsonObject } from '../../model/json.ts';
import type { FeatureGates } from '../../model/server.ts';
import { nearest } from '../../model/spelling.ts';
import { quote } from '../../model/wording.ts';
import { didYouMean, type Setting } from './setting.ts';
import { names, toggle, type ValueType } from './value-types.ts';

const PAIR = /^(?:kube:)?(\w+)\s*=\s*(true|false)$/i;

/** Reads a map of names to booleans, or the text of the API server's own flag. */
export const gateStates: ValueType<FeatureGates> = {
  arity: 'many',
  schema: {
    type: ['object', 'array', 'string'],
    propertyNames: { pattern: '^\\w+$' },
    additionalProperties: toggle.schema,
    items: { type: 'string', pattern: '=' },
    pattern: '=',
  },
  read(setting): FeatureGates {
    if (!isJsonObject(setting.value)) return Object.fromEntries(pairsIn(setting));
    for (const name of setting.keys()) {
      const fault = nameFault(name);
      if (fault) setting.rejectKey(name, fault);
    }
    return Object.fromEntries(setting.keys().map((name) => [name, toggle.read(setting.at(name))]));
  },
};

function pairsIn(setting: Setting): [string, boolean][] {
  const isEmpty = Array.isArray(setting.value) && setting.value.length === 0;
  const entries = isEmpty ? [] : names.read(setting).flatMap((line) => line.split(',').map((entry) => entry.trim()));
  return entries.filter(Boolean).map((entry) => {
    const [, name, state] = PAIR.exec(entry) ?? [];
    if (!name) return setting.reject(`${setting.label}: ${quote(entry)} must be NAME=true or NAME=false`);
    const fault = nameFault(name);
    return fault ? setting.reject(`${setting.label}: ${fault}`) : [name, state?.toLowerCase() === 'true'];
  });
}

function nameFault(name: string): string | undefined {
  if (GATE_NAMES.includes(name)) return undefined;
  const advice = didYouMean(nearest(name, GATE_NAMES)) ?? 'leave it out, since it could change no verdict';
  return `no Kubernetes release up to 1.${NEWEST_MINOR} has the feature gate ${quote(name)}; ${advice}`;
}
