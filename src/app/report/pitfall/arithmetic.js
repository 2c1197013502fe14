// What four floating-point types make of k·φ. A real number is held as a BigInt, in units of 2^-SCALE.
/* exported LARGEST, TYPES, nextFailure */
"use strict";

const SCALE = 400n;
const ONE = 1n << SCALE;
const LARGEST = 10n ** 36n - 1n;
const PHI = (ONE + isqrt(5n * ONE * ONE)) / 2n;

/** @typedef {{ name: string, bits: bigint }} Type */
/** @type {Type[]} */
const TYPES = [
  { name: "float", bits: 24n },
  { name: "double", bits: 53n },
  { name: "x87 long double", bits: 64n },
  { name: "binary128", bits: 113n },
];

/** @param {bigint} n */
function bitLength(n) {
  return BigInt(n.toString(2).length);
}

/** @param {bigint} n */
function size(n) {
  return n < 0n ? -n : n;
}

/** @param {bigint} a @param {bigint} b */
function larger(a, b) {
  return a > b ? a : b;
}

/** @param {bigint} n */
function isqrt(n) {
  let root = 1n << (bitLength(n) / 2n + 1n);
  while (root * root > n) {
    root = (root + n / root) / 2n;
  }
  return root;
}

/** @param {bigint} k */
function exactFloor(k) {
  return (k + isqrt(5n * k * k)) / 2n;
}

/**
 * The spacing of the type's numbers at x.
 * @param {bigint} x @param {Type} type
 */
function ulp(x, type) {
  return 1n << larger(bitLength(x) - type.bits, 0n);
}

/**
 * To nearest, with ties to even.
 * @param {bigint} x @param {Type} type
 */
function rounded(x, type) {
  const unit = ulp(x, type);
  const kept = x / unit;
  const goesUp = 2n * (x % unit) + (kept % 2n) > unit;
  return (goesUp ? kept + 1n : kept) * unit;
}

/** @param {bigint} k @param {Type} type */
function product(k, type) {
  if (type.name === "double") {
    // The browser's own arithmetic. Scaling by a power of two is exact.
    return BigInt(Number(k) * ((1 + Math.sqrt(5)) / 2) * 2 ** Number(SCALE));
  }
  return rounded(rounded(k, type) * rounded(PHI, type), type);
}

/**
 * The least x for which step·x mod modulus is from low to high, by Euclid's algorithm.
 * @param {bigint} step @param {bigint} modulus @param {bigint} low @param {bigint} high
 * @returns {bigint}
 */
function firstBetween(step, modulus, low, high) {
  const direct = (low + step - 1n) / step;
  if (direct * step <= high) {
    return direct;
  }
  const laps = firstBetween(modulus % step, step, step - (high % step), step - (low % step));
  return (low + modulus * laps + step - 1n) / step;
}

/**
 * The least k from `start` on whose product is within `error` of an integer.
 * @param {bigint} start @param {bigint} error
 */
function nextNear(start, error) {
  const place = (start * PHI + error) % ONE;
  if (place <= 2n * error) {
    return start;
  }
  return start + firstBetween(PHI % ONE, ONE, ONE - place, ONE - place + 2n * error);
}

/**
 * A k can fail only if its product is within the type's error of an integer.
 * @param {bigint} after @param {Type} type
 */
function nextFailure(after, type) {
  let start = after + 1n;
  while (start <= LARGEST) {
    const end = 2n * start;
    const ofConstant = end * (size(rounded(PHI, type) - PHI) + 1n);
    const ofK = (ulp(end, type) - 1n) * PHI;
    const k = nextNear(start, ofConstant + ofK + ulp(end * PHI, type));
    if (k <= end && product(k, type) / ONE !== exactFloor(k)) {
      return k <= LARGEST ? k : null;
    }
    start = (k <= end ? k : end) + 1n;
  }
  return null;
}
