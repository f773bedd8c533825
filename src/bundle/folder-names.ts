/** A file system takes 255 bytes, and a letter can need three. */
const LONGEST_NAME = 80;
const RESERVED_ON_WINDOWS = /^(con|prn|aux|nul|(com|lpt)[\d¹²³])(\.|$)/i;

/**
 * Returns a function that gives each target a folder of its own: one path segment that is safe in an artifact, in a
 * shell and on every file system, even one that ignores letter case.
 */
export function folderNamer(): (target: string) => string {
  const taken = new Set(['index.json']);
  return (target) => {
    const plain = target
      .normalize()
      .slice(-LONGEST_NAME)
      .replace(/[^\p{L}\p{N}._-]+/gu, '-')
      .replace(/^[.-]+|[.-]+$/g, '');
    const base = RESERVED_ON_WINDOWS.test(plain) ? `_${plain}` : plain || 'root';
    let name = base;
    for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${base}-${copy}`;
    taken.add(name.toLowerCase());
    return name;
  };
}
