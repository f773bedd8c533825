import {
  asPrefix,
  dns1035Label,
  dnsLabel,
  dnsSubdomain,
  type Format,
  labelValue,
  qualifiedName,
} from '../../kube/names.ts';
import { openApiFormat } from '../../kube/openapi-formats.ts';
import { meter } from '../values/meter.ts';
import { listOfValues, NONE, Opaque, Optional } from '../values/value.ts';
import { global, instanceOf, method, type Overload, STRING } from './overload.ts';

type FaultOf = Format['faultOf'];

class NamedFormat extends Opaque {
  readonly typeName = 'kubernetes.NamedFormat';
  readonly identity: string;
  readonly faultOf: FaultOf;

  constructor(name: string, faultOf: FaultOf) {
    super();
    this.identity = name;
    this.faultOf = faultOf;
  }
}

const NAMED_FORMATS: readonly NamedFormat[] = [
  ...Object.entries({ dns1123Label: dnsLabel, dns1123Subdomain: dnsSubdomain, dns1035Label }).flatMap(
    ([name, { faultOf }]) => [
      new NamedFormat(name, faultOf),
      new NamedFormat(`${name}Prefix`, (text) => faultOf(asPrefix(text))),
    ],
  ),
  new NamedFormat('qualifiedName', qualifiedName.faultOf),
  new NamedFormat('labelValue', labelValue.faultOf),
  ...['uri', 'uuid', 'byte', 'date', 'datetime'].map(
    (name) => new NamedFormat(name, (text) => schemaFault(name, text)),
  ),
];

export const FORMATS: readonly Overload[] = [
  ...NAMED_FORMATS.map((format) => global(`format.${format.identity}`, [], () => format)),
  global('format.named', [STRING], (name) => new Optional(NAMED_FORMATS.find(({ identity }) => identity === name))),
  // The verdict is the server's, but the complaint is in our words, and there is only ever one.
  method('validate', [instanceOf(NamedFormat), STRING], ({ faultOf }, text) => {
    const fault = faultOf(text);
    return fault ? new Optional(listOfValues([fault])) : NONE;
  }),
];

function schemaFault(name: string, text: string): string | undefined {
  const { minor } = meter();
  const format = openApiFormat(name, minor);
  return format?.fits(text, minor) ? undefined : `is not ${format?.noun}`;
}
