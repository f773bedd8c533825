import { formatJson } from '../format/json.ts';
import { formatText } from '../format/text.ts';
import type { Outcome } from '../model/outcome.ts';
import type { Options } from '../run/options.ts';
import { EXIT, type ExitCode } from './command.ts';
import type { Output } from './output.ts';

const FORMATTERS: Readonly<Record<Options['format'], (outcome: Outcome, style: { colour: boolean }) => string>> = {
  text: formatText,
  json: formatJson,
};

export function printReport(outcome: Outcome, { format }: Options, output: Output): Promise<void> {
  return output.write(FORMATTERS[format](outcome, output));
}

export function exitCodeOf({ passed }: Outcome): ExitCode {
  return passed ? EXIT.passed : EXIT.failed;
}
