import { type Decimal, decimalOf } from "../../schema/decimal.ts";

export type Edge = { limit: number; isExclusive: boolean };

/** Every decimal with this many digits has a double of its own. */
const EXACT_DIGITS = 15;

/** The multiples of a positive decimal, in exact arithmetic. */
export class Grid {
  private constructor(private readonly step: Decimal) {}

  /** The numbers that are multiples of every divisor. */
  static ofCommonMultiples(divisors: readonly number[]): Grid | undefined {
    if (divisors.length === 0) return undefined;
    const step = divisors.map(decimalOf).reduce((left, right) => {
      const [first, second, exponent] = aligned(left, right);
      return { digits: (first / greatestCommonDivisor(first, second)) * second, exponent };
    });
    return new Grid(step);
  }

  /**
   * Ever finer grids around a number. They start at its own precision, so the neighbours of 5000
   * are whole and those of 0.25 are hundredths.
   */
  static *refinedFrom(value: number, count: number): Generator<Grid> {
    const { digits, exponent } = decimalOf(value);
    const coarsest = Math.max(Math.min(0, exponent), exponent + lengthOf(digits) - EXACT_DIGITS);
    for (let power = coarsest; power > coarsest - count; power--) {
      yield new Grid({ digits: 1n, exponent: power });
      if (power === 0) yield new Grid({ digits: 5n, exponent: -1 });
    }
  }

  /** Parts of this grid whose points near a huge number are still doubles. */
  *coarsenedFor(value: number): Generator<Grid> {
    const { digits, exponent } = decimalOf(value);
    const coarsest = exponent + lengthOf(digits) - EXACT_DIGITS;
    for (let power = coarsest - 2; power <= coarsest + 1; power++) {
      if (power > this.step.exponent) yield new Grid({ digits: this.step.digits, exponent: power });
    }
  }

  isWithinMultiplesOf(divisor: number): boolean {
    const [step, unit] = aligned(this.step, decimalOf(divisor));
    return step % unit === 0n;
  }

  /**
   * The points between the edges, nearest to `start` first. A point that no double spells exactly
   * is given as undefined.
   */
  *pointsAround(start: number, lower?: Edge, upper?: Edge): Generator<number | undefined> {
    const first = lower && this.indexAbove(lower.limit, lower.isExclusive);
    const last = upper && -this.indexAbove(-upper.limit, upper.isExclusive);
    let up = this.indexAbove(start, false);
    if (first !== undefined && up < first) up = first;
    if (last !== undefined && up > last) up = last + 1n;
    for (let down = up - 1n; ; up++, down--) {
      const canRise = last === undefined || up <= last;
      const canFall = first === undefined || down >= first;
      if (!canRise && !canFall) return;
      if (canRise) yield this.pointAt(up);
      if (canFall) yield this.pointAt(down);
    }
  }

  /** The index of the first point at or, if exclusive, past a number. */
  private indexAbove(limit: number, isExclusive: boolean): bigint {
    const [value, step] = aligned(decimalOf(limit), this.step);
    const index = value / step;
    const point = index * step;
    return point > value || (point === value && !isExclusive) ? index : index + 1n;
  }

  private pointAt(index: bigint): number | undefined {
    const point = { digits: index * this.step.digits, exponent: this.step.exponent };
    const value = Number(`${point.digits}e${point.exponent}`);
    if (!Number.isFinite(value)) return undefined;
    const [exact, readBack] = aligned(point, decimalOf(value));
    return exact === readBack ? value : undefined;
  }
}

/** The digits of two decimals over one exponent. */
function aligned(left: Decimal, right: Decimal): [bigint, bigint, number] {
  const exponent = Math.min(left.exponent, right.exponent);
  const scaled = (decimal: Decimal): bigint =>
    decimal.digits * 10n ** BigInt(decimal.exponent - exponent);
  return [scaled(left), scaled(right), exponent];
}

function greatestCommonDivisor(first: bigint, second: bigint): bigint {
  return second === 0n ? first : greatestCommonDivisor(second, first % second);
}

function lengthOf(digits: bigint): number {
  return String(digits < 0n ? -digits : digits).length;
}
