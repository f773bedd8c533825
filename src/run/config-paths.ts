import { isAbsolute, relative, resolve } from 'node:path';
import { compileGlob, withForwardSlashes } from '../load/patterns.ts';

/** Makes what was written relative to one directory relative to the working directory. Both are absolute. */
export class Rebaser {
  private readonly directory: string;
  private readonly cwd: string;

  constructor(directory: string, cwd: string) {
    this.directory = directory;
    this.cwd = cwd;
  }

  /** A file, directory or glob to search. */
  path(written: string): string {
    if (this.directory === this.cwd || written === '-' || isAbsolute(written)) return written;
    return withForwardSlashes(relative(this.cwd, resolve(this.directory, written))) || '.';
  }

  /**
   * A pattern that files are matched against. A file has only its shortest name, so `../*` would miss what is in the
   * working directory: a pattern that climbs out of it gets a form for each level on the way back down.
   */
  patterns(written: string): string[] {
    if (this.directory === this.cwd) return [written];
    const isBareName = !/^\.\.?$|\/./.test(withForwardSlashes(written));
    const steps = this.path(isBareName ? `**/${written}` : written)
      .split('/')
      // A row of them says no more than one, and each would multiply the forms.
      .filter((step, index, all) => step !== '**' || all[index - 1] !== '**');
    const climbs = steps.lastIndexOf('..') + 1;
    const wayBack = climbs === 0 ? [] : withForwardSlashes(this.cwd).split('/').slice(-climbs);
    const forms = Array.from({ length: climbs + 1 }, (_, level) =>
      remainders(steps.slice(climbs), wayBack.slice(0, level)).map((rest) =>
        [...steps.slice(level, climbs), ...rest].join('/'),
      ),
    );
    // With no slash, it would turn into a bare name, which matches at any depth.
    return [...new Set(forms.flat())].map((form) => (form.includes('/') ? form : `./${form}`));
  }
}

/** What may be left of a pattern's steps once it has matched these directories. */
function remainders(steps: readonly string[], directories: readonly string[]): (readonly string[])[] {
  const [step, ...laterSteps] = steps;
  const [directory, ...deeper] = directories;
  // A `*` keeps what is left inside the last directory: it never matches `..`.
  if (step === undefined) return [['*']];
  if (step === '**') {
    const further = directory === undefined ? [['*', ...steps]] : remainders(steps, deeper);
    return [...further, ...remainders(laterSteps, directories)];
  }
  if (directory === undefined) return [steps];
  return compileGlob(step).match(directory) ? remainders(laterSteps, deeper) : [];
}
