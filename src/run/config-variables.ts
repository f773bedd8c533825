import type { Variables } from '../load/placeholders/substitute.ts';
import { quote } from '../model/wording.ts';
import type { Setting } from './options-setting.ts';
import type { ValueType } from './options-types.ts';

const NAME = /^\w+$/;

export const variableValues: ValueType<Variables> = {
  arity: 'one',
  schema: {
    type: 'object',
    propertyNames: { pattern: NAME.source },
    additionalProperties: { type: ['string', 'number', 'boolean'] },
  },
  read(setting): Variables {
    // The usual complaint would quote the text, which may be a Secret's value.
    if (typeof setting.value === 'string') setting.reject(`${setting.label} must be a map of names to values`);
    return Object.fromEntries(setting.keys().map((name) => [name, readValue(setting, name)]));
  },
};

function readValue(variables: Setting, name: string): string {
  if (!NAME.test(name)) {
    const shown = /[:=]/.test(name) ? 'this' : quote(name);
    variables.rejectKey(name, `${shown} cannot name a variable; use only letters, digits and _`);
  }
  const setting = variables.at(name);
  if (typeof setting.value === 'string') return setting.value;
  if (typeof setting.value === 'object') return setting.expected('text, a number or a boolean', 'put it in quotes');
  // As it is spelt, so that 1.30 keeps its 0. An alias or an anchor is no part of the value.
  return /^[*&!]/.test(setting.spelling) ? String(setting.value) : setting.spelling;
}
