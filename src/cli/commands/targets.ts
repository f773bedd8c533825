import { describeTarget, printJson } from '../../format/json.ts';
import { joinParagraphs } from '../../format/layout.ts';
import { type Paint, painter } from '../../format/paint.ts';
import { formatUnchecked } from '../../format/text.ts';
import { loadProject } from '../../load/project.ts';
import type { Project, Skipped } from '../../model/project.ts';
import type { Target } from '../../model/resource.ts';
import { count } from '../../model/wording.ts';
import { resolveOptions } from '../../run/options.ts';
import { type Command, EXIT, type ExitCode } from '../command.ts';
import { listingFormat } from '../report.ts';
import { check } from './check.ts';

export const targets: Command = {
  name: 'targets',
  operands: '[PATH...]',
  summary: 'Show what was found and what was skipped, and why.',
  flags: check.flags.filter((name) => name !== 'fix'),
  examples: [['targets k8s', 'The targets under one directory.']],
  async run({ given }, { host, stdout }): Promise<ExitCode> {
    const options = await resolveOptions(given, host);
    const format = listingFormat(options, 'targets');
    // Why nothing was found is just what a user asks this command.
    const project = await loadProject({ ...options, allowEmpty: true }, host);
    await stdout.write(format === 'json' ? asJson(project) : asText(project, painter(stdout.colour)));
    return EXIT.passed;
  },
};

function asJson({ targets, unchecked, skipped }: Project): string {
  return printJson({ version: 1, targets: targets.map(describeTarget), unchecked, skipped });
}

function asText({ targets, unchecked, skipped, share }: Project, paint: Paint): string {
  return joinParagraphs([
    ...targets.map((target) => formatTarget(target, paint)),
    targets.length === 0 ? [share?.dealt.length ? 'This shard has no target.' : 'No manifests were found.'] : [],
    formatUnchecked(unchecked, paint),
    formatSkipped(skipped, paint),
  ]);
}

function formatTarget({ name, type, reason, files, resources }: Target, paint: Paint): string[] {
  const size = `${count(resources.length, 'object')} in ${count(files.length, 'file')}`;
  return [
    `${paint('strong', `Target ${name}`)} (${type}, ${size}): ${paint('plain', reason)}`,
    ...files.map((file) => paint('plain', `  ${file}`)),
  ];
}

function formatSkipped(skipped: readonly Skipped[], paint: Paint): string[] {
  if (skipped.length === 0) return [];
  return [paint('strong', 'Skipped:'), ...skipped.map(({ file, reason }) => paint('plain', `  ${file}: ${reason}`))];
}
