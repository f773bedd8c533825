import type { Finding } from '../../model/finding.ts';
import type { Unchecked } from '../../model/project.ts';
import type { Renderings } from '../../model/rendering.ts';
import type { Sources, Target } from '../../model/resource.ts';
import type { Reader } from '../files/reader.ts';
import { readOutput } from '../manifests/classify.ts';
import { supplyOf, type Variables } from '../placeholders/substitute.ts';
import type { Job, Rendered } from './job.ts';
import { withUnsettled } from './random-fields.ts';

/** One target's share of a project. */
export interface RenderedTarget {
  readonly target: Target;
  readonly sources: Sources;
  readonly renderings: Renderings;
  readonly findings: readonly Finding[];
  readonly unchecked: readonly Unchecked[];
}

/** Reads what a program printed as kubectl would read it. */
export function readRendered(job: Job, rendered: Rendered, reader: Reader, variables?: Variables): RenderedTarget {
  const { name, type, reason, of } = job;
  const release = type === 'helm' && job.namespace ? { namespace: job.namespace } : undefined;
  const { files, failure } = rendered;
  const pieces = rendered.pieces.map((piece, index) => ({ ...piece, file: `<piece ${index + 1} of ${name}>` }));
  const supply = supplyOf(variables, job.variables);
  const parts = pieces.map(({ file, text, again }) => {
    const part = readOutput(file, text, supply);
    if (again === undefined && !rendered.lookedUp?.length) return part;
    const twins = again === undefined ? [] : readOutput(file, again, supply).resources;
    return { ...part, resources: withUnsettled(part.resources, twins, rendered.lookedUp ?? []) };
  });
  const texts = files.map((file) => ({ file, text: rendered.masked?.get(file) ?? reader.peek(file) ?? '' }));
  const findings = [...rendered.findings, ...parts.flatMap((part) => part.findings)];
  return {
    target: { name, type, reason, ...release, files, resources: parts.flatMap(({ resources }) => resources) },
    sources: new Map([...texts, ...pieces].map(({ file, text }) => [file, text])),
    renderings: new Map(pieces.map(({ file, rendering }) => [file, rendering])),
    findings: findings.map((finding) => ({ ...finding, target: name })),
    unchecked: failure ? [{ subject: `${of.type} ${name}`, reason: failure, objects: 0 }] : [],
  };
}
