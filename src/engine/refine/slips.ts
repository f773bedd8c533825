import { type Finding, isFieldSite } from '../../model/finding.ts';
import { remembered } from '../../model/maps.ts';
import { formatPath, type Path, prefixesOf } from '../../model/path.ts';
import type { Resource } from '../../model/resource.ts';

const CONTAINER_LISTS = new Set<unknown>(['containers', 'initContainers', 'ephemeralContainers']);

/** Misspelt and misplaced keys. The rules of a target see their objects without them, and may miss what they hold. */
export class Slips {
  /** By object: the fields that were meant, and those of a Pod that could stand in for them. */
  private readonly places = new Map<Resource, { readonly meant: Set<string>; readonly inherited: Set<string> }>();

  add({ at, intended }: Finding): void {
    if (!intended || !isFieldSite(at)) return;
    const places = remembered(this.places, at.resource, () => ({ meant: new Set(), inherited: new Set() }));
    places.meant.add(formatPath(intended));
    const ofPod = inheritedFrom(intended);
    if (ofPod) places.inherited.add(formatPath(ofPod));
  }

  /** Whether a finding of one target is about a field that only a slip leaves out. */
  explain({ target, reason, at, related = [] }: Finding): boolean {
    if (target === undefined) return false;
    return [at, ...related.map((other) => other.at)].filter(isFieldSite).some(({ resource, path }) => {
      const places = this.places.get(resource);
      if (!places) return false;
      return prefixesOf(path)
        .map(formatPath)
        .some((place) => places.meant.has(place) || (reason === 'required' && places.inherited.has(place)));
    });
  }
}

/** A security setting that a container lacks may be asked of its Pod, from which it would inherit. */
function inheritedFrom(path: Path): Path | undefined {
  const depth = path.indexOf('securityContext');
  return CONTAINER_LISTS.has(path[depth - 2]) ? path.toSpliced(depth - 2, 2) : undefined;
}
