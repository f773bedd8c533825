import { append } from '../../model/maps.ts';
import type { Skipped } from '../../model/project.ts';
import type { Variables } from '../placeholders/substitute.ts';
import type { ManifestFile } from './classify.ts';

type Reading = ManifestFile | Skipped;

interface Known {
  readonly text: string;
  readonly supplied: string;
  readonly reading: Reading;
}

/** What files were read as. A file that is the same in the base and the change is parsed once, into the same objects. */
export class Readings {
  private readonly known = new Map<string, Known[]>();

  of(file: string, text: string, variables: Variables | undefined, read: () => Reading): Reading {
    const supplied = JSON.stringify(variables);
    const known = this.known.get(file)?.find((one) => one.text === text && one.supplied === supplied);
    if (known) return known.reading;
    const reading = read();
    append(this.known, file, { text, supplied, reading });
    return reading;
  }
}
