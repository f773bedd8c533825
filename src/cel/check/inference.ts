import { Undecided } from './fault.ts';
import { DYN, isSameType, isUnknown, paramOf, type Type } from './types.ts';

/** A chain of macros can double the size of a type with each link. */
const MOST_STEPS = 1_000_000;

const NEVER_NULL: ReadonlySet<string> = new Set('bool int uint double string bytes list map type'.split(' '));

/** What has been learnt so far of the unknown types in one expression. */
export class Inference {
  private readonly learnt = new Map<Type, Type>();
  private undo: [Type, Type | undefined][] = [];
  private steps = 0;

  /** Whether each type can stand for its partner. Nothing is learnt from a failure. */
  fits(given: readonly Type[], wanted: readonly Type[]): boolean {
    this.undo = [];
    if (this.allAgree(given, wanted)) return true;
    for (const [unknown, earlier] of this.undo.reverse()) {
      if (earlier) this.learnt.set(unknown, earlier);
      else this.learnt.delete(unknown);
    }
    return false;
  }

  /** The type of a literal's items, given that of the items so far and that of the next. */
  join(earlier: Type, next: Type): Type {
    return this.fits([earlier], [next]) ? wider(earlier, next) : DYN;
  }

  /** The type with all that is known filled in. `rest` stands in for what is not. */
  resolve(type: Type, rest?: Type): Type {
    this.step();
    const known = this.learnt.get(type);
    if (known) return this.resolve(known, rest);
    if (isUnknown(type)) return rest ?? type;
    if (type.params.length === 0) return type;
    return { name: type.name, params: type.params.map((param) => this.resolve(param, rest)) };
  }

  private allAgree(given: readonly Type[], wanted: readonly Type[]): boolean {
    return given.length === wanted.length && given.every((type, index) => this.agree(type, wanted[index] ?? DYN));
  }

  private agree(given: Type, wanted: Type): boolean {
    this.step();
    if (given === wanted) return true;
    if (isUnknown(wanted)) {
      if (this.learn(wanted, given)) return true;
      if (this.learnt.has(wanted)) return false;
    }
    if (isUnknown(given)) return this.learn(given, wanted);
    const names = [given.name, wanted.name];
    if (names.includes('dyn')) return true;
    if (names.includes('null')) return !names.some((name) => NEVER_NULL.has(name));
    if (given.name !== wanted.name || given.fields) return false;
    return given.name === 'type' || this.allAgree(given.params, wanted.params);
  }

  private learn(unknown: Type, type: Type): boolean {
    const earlier = this.learnt.get(unknown);
    if (earlier && !this.agree(type, earlier)) return false;
    const next = earlier ? wider(type, earlier) : type;
    if (this.mentions(next, unknown)) return earlier !== undefined;
    this.undo.push([unknown, earlier]);
    this.learnt.set(unknown, next);
    return true;
  }

  private mentions(type: Type, unknown: Type): boolean {
    this.step();
    const known = this.learnt.get(type);
    return type === unknown || (known ? [known] : type.params).some((part) => this.mentions(part, unknown));
  }

  private step(): void {
    if (++this.steps > MOST_STEPS) throw new Undecided();
  }
}

function wider(left: Type, right: Type): Type {
  return covers(left, right) ? left : right;
}

function covers(left: Type, right: Type): boolean {
  if (left.name === 'dyn' || isUnknown(left)) return true;
  if (left.name !== right.name) return false;
  if (left.params.length === 0) return isSameType(left, right);
  return left.name === 'type' || left.params.every((param, index) => covers(param, paramOf(right, index)));
}
