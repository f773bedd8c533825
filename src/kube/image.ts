import { quote } from '../model/wording.ts';
import { type Format, wordFault } from './names.ts';

const NAME_LIMIT = 255;

const HOST_PART = '[a-zA-Z0-9](?:[a-zA-Z0-9-]*[a-zA-Z0-9])?';
const REGISTRY = new RegExp(`^(?:${HOST_PART}(?:\\.${HOST_PART})*|\\[[a-fA-F0-9:]+\\])(?::\\d+)?$`);
const PATH_PART = /^[a-z0-9]+(?:(?:[._]|__|-+)[a-z0-9]+)*$/;
const DIGEST = /^(?:sha256:[a-f0-9]{64}|sha384:[a-f0-9]{96}|sha512:[a-f0-9]{128})$/;
const IMAGE_ID = /^[a-f0-9]{64}$/;

interface Parts {
  readonly name: string;
  readonly tag: string | undefined;
  readonly digest: string | undefined;
}

/** As the server and the kubelet read an image. */
export const containerImage: Format = {
  help: 'Write it as registry/repository:tag or registry/repository@sha256:digest, with a lower-case repository.',
  faultOf(reference): string | undefined {
    if (IMAGE_ID.test(reference)) return "is an image's ID and not its name";
    const scheme = /^[a-z]+:\/\//.exec(reference)?.[0];
    if (scheme) return `starts with ${quote(scheme)}`;
    const { name, tag, digest } = imageParts(reference);
    if (digest !== undefined && !DIGEST.test(digest))
      return 'has a digest that is not "sha256:" and 64 hexadecimal digits';
    const tagFault = tag === undefined ? undefined : wordFault(tag, { longest: 128, outside: /[^\w.-]/u, first: /\w/ });
    return tagFault ? `has a tag that ${tagFault}` : nameFault(name);
  },
};

/** Whether the reference is well-formed and has the tag `latest`, or has neither a tag nor a digest. */
export function meansLatest(reference: string): boolean {
  const { tag, digest } = imageParts(reference);
  return (tag === 'latest' || (tag ?? digest) === undefined) && !containerImage.faultOf(reference);
}

export function imageParts(reference: string): Parts {
  const at = reference.indexOf('@');
  const [tagged, digest] = at < 0 ? [reference] : [reference.slice(0, at), reference.slice(at + 1)];
  const colon = tagged.lastIndexOf(':');
  return colon > tagged.lastIndexOf('/')
    ? { name: tagged.slice(0, colon), tag: tagged.slice(colon + 1), digest }
    : { name: tagged, tag: undefined, digest };
}

function nameFault(name: string): string | undefined {
  const [first = '', ...rest] = name.split('/');
  const hasRegistry = rest.length > 0 && (first === 'localhost' || /[.:A-Z]/.test(first));
  // What is no host, such as "my_registry.local", can still be the first part of a path.
  if (hasRegistry && !REGISTRY.test(first) && !PATH_PART.test(first))
    return 'has a registry that is not a host with an optional port';
  const parts = hasRegistry ? rest : [first, ...rest];
  const longest = rest.length > 0 ? NAME_LIMIT : NAME_LIMIT - 'library/'.length;
  const fault = wordFault(parts.join('/'), { longest, outside: /[^a-z0-9_./-]/u });
  if (fault) return `has a repository that ${fault}`;
  const odd = parts.find((part) => !PATH_PART.test(part));
  if (odd === undefined) return undefined;
  return odd === '' ? 'has an empty part before or after a "/"' : `has a misplaced ".", "_" or "-" in ${quote(odd)}`;
}
