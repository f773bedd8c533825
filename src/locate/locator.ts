import type { Site } from '../model/finding.ts';
import type { ExcerptLine, Location, Placement } from '../model/outcome.ts';
import type { Project } from '../model/project.ts';
import type { Renderings } from '../model/rendering.ts';
import { SourceFiles } from './source-files.ts';

/** Turns the places that findings name into lines of the user's files, through rendering too. */
export class Locator {
  private readonly files: SourceFiles;
  private readonly renderings: Renderings;

  constructor({ sources, renderings }: Pick<Project, 'sources' | 'renderings'>) {
    this.files = new SourceFiles(sources);
    this.renderings = renderings;
  }

  place(site: Site): Placement {
    const printed = this.files.locate(site);
    const rendering = this.renderings.get(printed.file);
    if (!rendering) return { location: printed, related: [] };
    const rendered = { location: { ...printed, file: rendering.source }, excerpt: this.files.excerpt(printed) };
    return { location: this.files.locate({ file: rendering.source }), related: [], rendered };
  }

  excerpt(location: Location): ExcerptLine[] {
    return this.files.excerpt(location);
  }
}
