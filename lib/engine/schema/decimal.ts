/** The number `digits` × 10 ^ `exponent`. `digits` has no trailing zeros. */
export interface Decimal {
  digits: bigint;
  exponent: number;
}

/** A finite number as the shortest decimal that reads back as it: 0.1 is exactly one tenth. */
export function decimalOf(value: number): Decimal {
  const [mantissa = "0", power = "0"] = value.toExponential().split("e");
  const [whole = "0", fraction = ""] = mantissa.split(".");
  return { digits: BigInt(whole + fraction), exponent: Number(power) - fraction.length };
}

/** Decimals of up to 15 digits all have doubles of their own. */
const EXACT_BELOW = 1e15;
const LARGEST_EXACT_POWER_OF_TEN = 22;

/** A test for multiples of a positive divisor, exact in decimal: 19.99 is a multiple of 0.01. */
export function multipleTestOf(divisor: number): (value: number) => boolean {
  const exact = decimalOf(divisor);
  const places = Math.max(0, -exact.exponent);
  const scale = Number(`1e${places}`);
  const unit = Math.round(divisor * scale);
  const fitsDoubles = places <= LARGEST_EXACT_POWER_OF_TEN && unit < EXACT_BELOW;

  return (value) => {
    const scaled = Math.round(value * scale);
    if (fitsDoubles && Math.abs(scaled) < EXACT_BELOW) {
      return scaled / scale === value && scaled % unit === 0;
    }
    const { digits, exponent } = decimalOf(value);
    if (exponent < exact.exponent) return digits === 0n;
    return (digits * 10n ** BigInt(exponent - exact.exponent)) % exact.digits === 0n;
  };
}
