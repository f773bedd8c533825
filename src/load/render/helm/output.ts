import { compareText } from '../../../model/wording.ts';
import type { ChartFile } from './chart-file.ts';
import type { ChartTree } from './tree.ts';

export interface Printed {
  /** What Helm calls the file. */
  readonly name: string;
  readonly file: ChartFile;
  readonly text: string;
}

const HEADING = /^---\r?\n# Source: (.*)\r?\n/gm;

/** Cuts Helm's output at its headings. One that names no file of the chart is part of a CRD file's own text. */
export function splitOutput(output: string, tree: ChartTree): Printed[] {
  const headings = [...output.matchAll(HEADING)].flatMap(({ 0: heading, 1: name = '', index }) => {
    const file = tree.printedAs(name.replaceAll('\\', '/'));
    return file ? { name, file, index, end: index + heading.length } : [];
  });
  const pieces = headings.map(({ name, file, end }, at) => ({
    name,
    file,
    text: output.slice(end, headings[at + 1]?.index),
  }));
  const isCrd = ({ file }: Printed): boolean => /^(?:charts\/[^/]+\/)*crds\//.test(file.path);
  // Helm goes through subcharts in no fixed order, and sorts only what their templates give.
  const crds = pieces.filter(isCrd).sort((left, right) => compareText(left.name, right.name));
  return [...crds, ...pieces.filter((piece) => !isCrd(piece))];
}
