import { type AdmissionRequest, requestFor } from '../../kube/admission/request.ts';
import type { ApplyPlan } from '../../model/apply-plan.ts';
import { append } from '../../model/collections.ts';
import type { Field } from '../../model/field.ts';
import type { Neighbours } from '../../model/neighbours.ts';
import { kindKey, type Resource } from '../../model/resource.ts';

export interface Moment {
  readonly place: number;
  readonly object: Field<unknown>;
  readonly request: AdmissionRequest;
}

/** The objects in the order of the bundle. The numbers are places among them. */
export class Timeline {
  readonly appliedAt = new Map<Resource, number>();
  readonly readyAt = new Map<Resource, number>();
  private readonly neighbours: Neighbours;
  private byKind: Map<string, Moment[]> | undefined;

  constructor({ stages }: ApplyPlan, neighbours: Neighbours) {
    this.neighbours = neighbours;
    for (const { waits, resources } of stages) {
      for (const { resource } of waits)
        if (!this.readyAt.has(resource)) this.readyAt.set(resource, this.appliedAt.size);
      for (const resource of resources) this.appliedAt.set(resource, this.appliedAt.size);
    }
  }

  /** The objects between two places, of the kinds that `concerns` accepts when it is shown one request of each. */
  between(from: number, until: number, concerns: (request: AdmissionRequest) => boolean): Moment[] {
    if (until <= from + 1) return [];
    this.byKind ??= this.index();
    return [...this.byKind.values()]
      .filter((moments) => (moments.at(-1)?.place ?? 0) > from && moments[0] && concerns(moments[0].request))
      .flatMap((moments) => moments.filter(({ place }) => from < place && place < until));
  }

  private index(): Map<string, Moment[]> {
    const objects = new Map(this.neighbours.objects.map((object) => [object.resource, object]));
    const byKind = new Map<string, Moment[]>();
    for (const [resource, place] of this.appliedAt) {
      const object = objects.get(resource);
      if (!object) continue;
      append(byKind, kindKey(resource.id), { place, object, request: requestFor(object, this.neighbours) });
    }
    return byKind;
  }
}
