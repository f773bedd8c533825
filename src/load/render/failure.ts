import type { Finding } from '../../model/finding.ts';
import { UsageError } from '../../model/usage-error.ts';
import { quote } from '../../model/wording.ts';
import type { Job, Rendered } from './job.ts';

export const NOT_RENDERED = 'it could not be rendered';

export function missingProgram(program: string, howToGet: string, { of, name }: Job): UsageError {
  const leave =
    of.directory === '.' ? '' : `, or leave the ${of.type} out with the exclude ${quote(`./${of.directory}`)}`;
  return new UsageError(`${program} is not on PATH, and the ${of.type} ${quote(name)} needs it\n${howToGet}${leave}.`);
}

export function notRendered(files: readonly string[], finding: Finding): Rendered {
  return { pieces: [], files, findings: [finding], failure: NOT_RENDERED };
}
