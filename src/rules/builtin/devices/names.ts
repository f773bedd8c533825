import { dnsSubdomain, type Format, wordFault } from '../../../kube/names.ts';
import { csiDriverName } from '../../../kube/storage-names.ts';

export const driverName: Format = {
  ...csiDriverName,
  help: 'Use a domain of at most 63 characters, such as "gpu.example.com".',
};

export const poolName: Format = {
  help: 'Use lower-case letters, digits, "-" and ".", in one or more parts with "/" between them.',
  faultOf(text): string | undefined {
    const fault = text
      .split('/')
      .map((part) => dnsSubdomain.faultOf(part))
      .find(Boolean);
    return fault && (text.includes('/') ? `has a part that ${fault}` : fault);
  },
};

/** The name of a device's attribute or capacity. Without a domain, it belongs to the driver. */
export const attributeName: Format = {
  help: 'Use at most 32 letters, digits and "_", not starting with a digit. A domain and "/" may come first.',
  faultOf(text): string | undefined {
    const [domain = '', identifier, ...rest] = text.split('/');
    if (identifier === undefined) return identifierFault(text);
    // The server has no check for a name with several slashes.
    if (rest.length > 0) return undefined;
    const domainFault = driverName.faultOf(domain);
    if (domainFault) return `has a part before the "/" that ${domainFault}`;
    const nameFault = identifierFault(identifier);
    return nameFault && `has a part after the "/" that ${nameFault}`;
  },
};

export const fullAttributeName: Format = {
  help: 'Write a domain, "/" and at most 32 letters, digits and "_", such as "gpu.example.com/model".',
  faultOf: (text) => (text.includes('/') ? attributeName.faultOf(text) : 'has no domain'),
};

function identifierFault(text: string): string | undefined {
  return wordFault(text, { longest: 32, outside: /\W/u, first: /\D/ });
}
