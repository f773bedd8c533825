import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { builtinKind } from '../../src/kube/kinds.ts';
import { stringifyJson } from '../../src/model/json.ts';
import { resourceOf } from './files.ts';
import type { Trial } from './round.ts';

/** A file for each. Custom kinds are left out, since other tools would lack their CRDs. */
export async function writeRefused(trials: readonly Trial[], directory: string): Promise<void> {
  await mkdir(directory, { recursive: true });
  for (const [index, { object, edits, verdict }] of trials.entries()) {
    if (verdict.outcome !== 'refused' || edits.length === 0 || !builtinKind(resourceOf(object).id)) continue;
    await writeFile(join(directory, `${index}.json`), `${stringifyJson(object)}\n`);
  }
}
