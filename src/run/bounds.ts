import { isLinkedOutOf } from '../load/files/links.ts';
import { isInside } from '../load/files/paths.ts';
import { isWithinBounds, realPathOf, Workspace } from '../load/files/workspace.ts';
import type { Host } from '../load/host.ts';
import { startsOf } from '../load/patterns.ts';

/** The workspace's edge, for the paths in options. A pull request controls all within it, the config file and links too. */
export class Bounds {
  private readonly workspace: Workspace;
  private readonly root: string;

  constructor(host: Host) {
    this.workspace = new Workspace(host);
    this.root = this.workspace.boundaryOf(this.workspace.pathOf('.'));
  }

  holds(file: string): boolean {
    return isInside(this.placeOf(file), this.root);
  }

  /** Whether a path in the workspace is a link that leads out, or lies behind one. It need not exist. */
  isLinkedOut(file: string): boolean {
    return this.holds(file) && isLinkedOutOf(this.workspace.pathOf(file), this.root);
  }

  /**
   * Whether a path or glob leaves by its spelling. Links are left to the search, which follows none that leads out:
   * were they a fault of the file, a change could make the base's config file invalid by adding one.
   */
  leadsOut(path: string): boolean {
    return [path, ...startsOf(path)].some((start) => !isWithinBounds(this.placeOf(start), this.root));
  }

  /** An absolute path may reach the workspace through a link, as those below /tmp do on macOS. */
  private placeOf(name: string): string {
    const path = this.workspace.pathOf(name);
    return isInside(path, this.root) ? path : (realPathOf(path) ?? path);
  }
}
