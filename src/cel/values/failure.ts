// These are thrown, but are no `Error`s: `||` and `exists` swallow many of them, and a stack trace is dear.

/** The server would fail at the same point. */
export class Failure {
  readonly message: string;

  constructor(message: string) {
    this.message = message;
  }
}

/** We cannot tell what the server would have here. */
export class Unknown {
  readonly reason: string;

  constructor(reason: string) {
    this.reason = reason;
  }
}

/** One of our own limits was reached. No operator swallows this. */
export class Exhausted {
  readonly reason: string;

  constructor(reason: string) {
    this.reason = reason;
  }
}

export function fail(message: string): never {
  throw new Failure(message);
}

export function noSuchOverload(): never {
  return fail('no such overload');
}

/** Undefined where the server would fail. */
export function unlessFailing<T>(compute: () => T): T | undefined {
  try {
    return compute();
  } catch (thrown) {
    if (thrown instanceof Failure) return undefined;
    throw thrown;
  }
}
