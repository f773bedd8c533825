const NAME_LIMIT = 255;

const HOST_PART = '[a-zA-Z0-9](?:[a-zA-Z0-9-]*[a-zA-Z0-9])?';
const REGISTRY = `(?:${HOST_PART}(?:\\.${HOST_PART})*|\\[[a-fA-F0-9:]+\\])(?::\\d+)?`;
const PATH_PART = '[a-z0-9]+(?:(?:[._]|__|-+)[a-z0-9]+)*';
const NAME = new RegExp(`^(?:${REGISTRY}/)?${PATH_PART}(?:/${PATH_PART})*$`);
const LATEST_SUFFIX = /:latest(?:@(?:sha256:[a-f0-9]{64}|sha384:[a-f0-9]{96}|sha512:[a-f0-9]{128}))?$/;
const IMAGE_ID = /^[a-f0-9]{64}$/;

/** Whether the reference is well-formed and has the tag `latest`, or has neither a tag nor a digest. */
export function meansLatest(reference: string): boolean {
  const name = reference.replace(LATEST_SUFFIX, '');
  // Another tag, which is the usual case.
  if (name.includes(':', name.lastIndexOf('/') + 1)) return false;
  const fullName = name.includes('/') ? name : `library/${name}`;
  return fullName.length <= NAME_LIMIT && NAME.test(name) && !IMAGE_ID.test(reference);
}
