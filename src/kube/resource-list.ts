import type { PodSpec } from './generated/core-v1.ts';
import { formatQuantity, MILLI, nanosOf, roundUp } from './quantity.ts';

/** Quantities by the name of their resource. */
export type ResourceList = Readonly<Record<string, string>>;

/** The server keeps the amounts of a resource list in thousandths, and rounds them before it compares them. */
export function roundUpAmounts(list: Record<string, string> | undefined): void {
  for (const name in list) {
    const nanos = nanosOf(list[name]);
    if (nanos % MILLI !== 0n) list[name] = formatQuantity(roundUp(nanos, MILLI));
  }
}

/**
 * The most of each resource, in billionths, that a Pod's containers need at one time. Init containers run one by
 * one, each beside the sidecars before it; then all sidecars run beside the ordinary containers.
 */
export function containerTotals(spec: PodSpec | undefined, side: 'requests' | 'limits'): Map<string, bigint> {
  const running = new Map<string, bigint>();
  const peaks = new Map<string, bigint>();
  const start = (list: ResourceList | undefined, keepsRunning: boolean): void => {
    for (const [name, amount] of Object.entries(list ?? {})) {
      const need = (running.get(name) ?? 0n) + nanosOf(amount);
      if (keepsRunning) running.set(name, need);
      if (need >= (peaks.get(name) ?? need)) peaks.set(name, need);
    }
  };
  for (const init of spec?.initContainers ?? []) start(init.resources?.[side], init.restartPolicy === 'Always');
  for (const container of spec?.containers ?? []) start(container.resources?.[side], true);
  return peaks;
}
