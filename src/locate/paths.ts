// The core has no `node:path`. Every path here has `/`.

/** What the paths of a directory's files start with: `a/b/` for `a/./b`, and nothing for `.`. */
export function prefixOf(directory: string): string {
  const steps: string[] = [];
  for (const step of directory.split('/')) {
    if (step === '..' && steps.length > 0 && steps.at(-1) !== '..') steps.pop();
    else if (step !== '.' && step !== '') steps.push(step);
  }
  return (directory.startsWith('/') ? '/' : '') + steps.map((step) => `${step}/`).join('');
}

/** The file that a path leads to from a directory. The working directory may be empty. */
export function resolve(directory: string, path: string): string {
  return prefixOf(`${directory || '.'}/${path}`).slice(0, -1);
}
