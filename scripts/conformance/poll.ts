import { setTimeout } from 'node:timers/promises';

const PAUSE_MS = 25;
const PATIENCE_MS = 60_000;

/** Asks again and again until the answer is yes. `failure` is the message for when it never is. */
export async function pollUntil(isDone: () => Promise<boolean>, failure: string): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await isDone())) {
    if (Date.now() > deadline) throw new Error(failure);
    await setTimeout(PAUSE_MS);
  }
}
