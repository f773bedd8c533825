import { quote } from '../model/wording.ts';
import type { Format } from './names.ts';
import { byteLength } from './text.ts';

const USER_BYTE_LIMIT = 104;
const DOMAIN_BYTE_LIMIT = 255;
const NET_BIOS_NAME = /^(?!\.)[^/:*?"<>|]{1,15}$/u;
const HOST_LABEL = /^(?!-)[A-Za-z\d-]{1,63}(?<!-)$/;

/** `USER` or `DOMAIN\USER`. */
export const windowsUserName: Format = {
  help: 'Write USER or DOMAIN\\USER, as in "ContainerUser". The domain is a NetBIOS or a DNS name.',
  faultOf(text): string | undefined {
    if (text === '') return 'is empty';
    if (/[^ -~\P{ASCII}]/u.test(text)) return 'contains a control character';
    const [user = '', domain, ...more] = text.split('\\').reverse();
    if (more.length > 0) return 'contains more than one backslash';
    if (domain !== undefined && !isDomain(domain)) return 'has a domain that is neither a NetBIOS nor a DNS name';
    return userFault(user);
  },
};

function isDomain(domain: string): boolean {
  if (NET_BIOS_NAME.test(domain)) return true;
  return domain.length <= DOMAIN_BYTE_LIMIT && domain.split('.').every((label) => HOST_LABEL.test(label));
}

function userFault(user: string): string | undefined {
  if (/^[. ]*$/.test(user)) return 'names no user';
  if (byteLength(user) > USER_BYTE_LIMIT) return `names a user of more than ${USER_BYTE_LIMIT} bytes`;
  const stray = /["/:;|=,+*?<>@[\]]/.exec(user)?.[0];
  return stray && `contains ${quote(stray)}`;
}
