import type { Path } from '../../model/path.ts';

/** One way in which a change to an option may let more through. */
export interface Loosening {
  readonly message: string;
  /** Where it is below the option's key. */
  readonly within?: Path;
}
