import { type Format, wordFault } from '../../names.ts';

const TAG = /:([^:/]*)$/;
const REGISTRY = /^([^/]*)\//;
const AUTHORITY = /^(?:\[[^\]\s]*\]|[^\s@?#%\\^`{|}[]*?)(?::\d*)?$/;

/** Knative reads an image with a registry client's parser, which is looser than a container runtime's. */
export const imageReference: Format = {
  help: 'Write it as registry/repository:tag or registry/repository@sha256:digest, with a lower-case repository.',
  faultOf(text): string | undefined {
    const [name = '', digest, extra] = text.split('@');
    if (extra !== undefined) return 'contains "@" twice';
    if (digest !== undefined && !/^sha256:[a-f0-9]{64}$/.test(digest)) {
      return 'has a digest that is not "sha256:" and 64 hexadecimal digits';
    }
    const tag = TAG.exec(name)?.[1];
    const tagFault = tag && wordFault(tag, { longest: 128, outside: /[^\w.-]/u });
    return tagFault ? `has a tag that ${tagFault}` : nameFault(name.replace(TAG, ''));
  },
};

function nameFault(name: string): string | undefined {
  const first = REGISTRY.exec(name)?.[1] ?? '';
  const hasRegistry = /[.:]/.test(first);
  if (hasRegistry && !(AUTHORITY.test(first) && /^[^:]*$|:\d*$|\]$/.test(first))) {
    return 'has a registry that is not a host with an optional port';
  }
  const repository = hasRegistry ? name.slice(first.length + 1) : name;
  const fault =
    wordFault(repository, { longest: 255, outside: /[^a-z0-9_./-]/u }) ??
    (repository.length < 2 ? 'is only one character long' : undefined);
  return fault && `has a repository that ${fault}`;
}
