import type { Finding } from '../../model/finding.ts';
import { UsageError } from '../../model/usage-error.ts';
import { quote } from '../../model/wording.ts';
import type { ProgramUnit } from '../unit.ts';
import { nounFor } from '../unit.ts';
import type { Rendered } from './job.ts';

export const NOT_RENDERED = 'it could not be rendered';

export function missingProgram(program: string, howToGet: string, unit: ProgramUnit): UsageError {
  const leave =
    unit.directory === '.'
      ? ''
      : `, or leave the ${nounFor(unit)} out with the exclude ${quote(`./${unit.directory}`)}`;
  return new UsageError(
    `${program} is not on PATH, and the ${nounFor(unit)} ${quote(unit.name)} needs it\n${howToGet}${leave}.`,
  );
}

export function notRendered(files: readonly string[], finding: Finding): Rendered {
  return { pieces: [], files, findings: [finding], failure: NOT_RENDERED };
}
