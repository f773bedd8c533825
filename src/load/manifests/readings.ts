import type { Skipped } from '../../model/project.ts';
import type { Variables } from '../placeholders/substitute.ts';
import type { ManifestFile } from './classify.ts';

type Reading = ManifestFile | Skipped;

/** What files were read as. A file that is the same in the base and the change is parsed once, into the same objects. */
export class Readings {
  private readonly known = new Map<string, { readonly text: string; readonly reading: Reading }>();

  of(file: string, text: string, variables: Variables | undefined, read: () => Reading): Reading {
    const key = `${file}\n${JSON.stringify(variables)}`;
    const known = this.known.get(key);
    if (known?.text === text) return known.reading;
    const reading = read();
    this.known.set(key, { text, reading });
    return reading;
  }
}
