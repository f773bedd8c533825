import type { Finding } from '../../model/finding.ts';
import { remembered } from '../../model/maps.ts';
import type { Unchecked } from '../../model/project.ts';
import type { Renderings } from '../../model/rendering.ts';
import type { Resource, Sources, Target } from '../../model/resource.ts';
import type { Reader } from '../files/reader.ts';
import { readOutput } from '../manifests/classify.ts';
import { type Supply, supplyOf, type Variables } from '../placeholders/substitute.ts';
import type { Job, Rendered } from './job.ts';
import { findMadeUp, type TemplateOutput } from './made-up.ts';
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
  const { files, otherInputs, samples, failure } = rendered;
  const pieces = rendered.pieces.map((piece, index) => ({ ...piece, file: `<piece ${index + 1} of ${name}>` }));
  const supply = supplyOf(variables, job.variables);
  const parts = pieces.map(({ file, text, again }) => {
    const part = readOutput(file, text, supply);
    if (again === undefined && !rendered.lookedUp?.length) return part;
    const twins = again === undefined ? [] : readOutput(file, again, supply).resources;
    return { ...part, resources: withUnsettled(part.resources, twins, rendered.lookedUp ?? []) };
  });
  const output = pieces.flatMap(({ rendering }, index) => {
    const template = rendering.type === 'helm' ? rendering.printedAs : '';
    return parts[index]?.resources.map((resource) => ({ template, resource })) ?? [];
  });
  const resources = samples ? withMadeUp(output, samples, supply) : output.map(({ resource }) => resource);
  const texts = files.map((file) => ({ file, text: rendered.masked?.get(file) ?? reader.peek(file) ?? '' }));
  const findings = [...rendered.findings, ...parts.flatMap((part) => part.findings)];
  return {
    target: { name, type, reason, ...release, files, ...(otherInputs?.length && { otherInputs }), resources },
    sources: new Map([...texts, ...pieces].map(({ file, text }) => [file, text])),
    renderings: new Map(pieces.map(({ file, rendering }) => [file, rendering])),
    findings: findings.map((finding) => ({ ...finding, target: name })),
    unchecked: failure ? [{ subject: `${of.type} ${name}`, reason: failure, objects: 0 }] : [],
  };
}

function withMadeUp(output: TemplateOutput, samples: NonNullable<Rendered['samples']>, supply: Supply): Resource[] {
  // Most pieces are the same in every run.
  const known = new Map<string, readonly Resource[]>();
  const read = (sample: typeof samples.first): TemplateOutput =>
    sample.flatMap(({ name, text }) =>
      remembered(known, text, () => readOutput('', text, supply).resources).map((resource) => ({
        template: name,
        resource,
      })),
    );
  const found = findMadeUp(output, {
    first: read(samples.first),
    second: read(samples.second),
    upgrade: read(samples.upgrade),
  });
  return output.map(({ resource }) => (found.has(resource) ? { ...resource, madeUp: found.get(resource) } : resource));
}
