/** What the base has of each thing. Each can account for only one of the change's. */
export class Tally {
  private readonly left = new Map<string, number>();

  add(key: string): void {
    this.left.set(key, (this.left.get(key) ?? 0) + 1);
  }

  /** Takes one, if one is left. */
  claim(key: string): boolean {
    const left = this.left.get(key) ?? 0;
    if (left > 0) this.left.set(key, left - 1);
    return left > 0;
  }
}
