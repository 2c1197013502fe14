// Reads what a person types into the calculator: one k, or two piles. Numbers are read as on the command line.
/* exported readQuestion */
"use strict";

const MOST_CHARACTERS = 200;
/** No part of a number may be larger, so that a power is refused before it is worked out. */
const MOST_BITS = 4000n;
const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";
/** In a number that is not all of the text, a single comma may be a decimal mark. */
const DECIMAL_COMMA = /(^|[^\d,])\d+,\d+([^\d,.]|$)/;
const NUMBER = /^([1-9]\d{0,2}([, ])\d{3}(?:\2\d{3})*(?!\d)|\d[\d_]*)(?:\.(\d*))?(?:e([+-]?\d{1,3})(?!\d))?/i;

/**
 * Rewrites the forms that other keyboards give in ASCII. A general normalisation would turn 10⁹ into 109.
 * @param {string} text
 */
function inAscii(text) {
  return text
    .replace(/[，、;；]/g, ", ")
    .replace(/[！-～]/g, (wide) => wide.normalize("NFKC"))
    .replace(/[⁰¹²³⁴⁵⁶⁷⁸⁹]+/g, (raised) => `^(${[...raised].map((digit) => SUPERSCRIPTS.indexOf(digit)).join("")})`)
    .replace(/\*\*/g, "^")
    .replace(/[·×]/g, "*")
    .replace(/(\.\d+) ?\* ?10\^\((\d+)\)/g, "$1e$2")
    .replace(/−/g, "-")
    .replace(/\s+/g, " ")
    .trim();
}

/** Sums, products and powers of whole numbers. Each step throws a SyntaxError on anything else. */
class WholeReader {
  /** @param {string} text */
  constructor(text) {
    this.rest = text;
  }

  /** @param {boolean} holds */
  require(holds) {
    if (!holds) {
      throw new SyntaxError("not a whole number");
    }
  }

  /** @param {string} symbol */
  eat(symbol) {
    this.rest = this.rest.trimStart();
    const isNext = this.rest.startsWith(symbol);
    this.rest = this.rest.slice(isNext ? symbol.length : 0);
    return isNext;
  }

  /** @returns {bigint} */
  sum() {
    let total = this.product();
    // The sign is read with the term.
    while (/^ ?[+-]/.test(this.rest)) {
      total += this.product();
    }
    return total;
  }

  product() {
    let total = this.signed();
    while (this.eat("*")) {
      total *= this.signed();
    }
    return total;
  }

  /** @returns {bigint} */
  signed() {
    if (this.eat("-")) {
      return -this.signed();
    }
    if (this.eat("+")) {
      return this.signed();
    }
    const base = this.operand();
    const exponent = this.eat("^") ? this.signed() : 1n;
    this.require(exponent >= 0n && BigInt(base.toString(2).length) * exponent <= MOST_BITS);
    return base ** exponent;
  }

  operand() {
    if (this.eat("(")) {
      const inside = this.sum();
      this.require(this.eat(")"));
      return inside;
    }
    const [all = "", whole = "", , decimals = "", exponent = ""] = NUMBER.exec(this.rest) || [];
    // 1.000 is a thousand to many readers.
    this.require(all !== "" && (decimals.length !== 3 || exponent !== ""));
    this.rest = this.rest.slice(all.length);
    const digits = BigInt(whole.replace(/\D/g, "") + decimals);
    const zeros = BigInt(Number(exponent) - decimals.length);
    if (zeros >= 0n) {
      return digits * 10n ** zeros;
    }
    this.require(digits % 10n ** -zeros === 0n);
    return digits / 10n ** -zeros;
  }
}

/** @param {string} text @param {bigint} largest */
function readWhole(text, largest) {
  if (DECIMAL_COMMA.test(text) && !/^[\d,]+$/.test(text)) {
    return null;
  }
  const reader = new WholeReader(text);
  try {
    const value = reader.sum();
    return reader.rest.trim() === "" && value >= 0n && value <= largest ? value : null;
  } catch (error) {
    if (error instanceof SyntaxError) {
      return null;
    }
    throw error;
  }
}

/**
 * @typedef {{ kind: "k", k: bigint }
 *   | { kind: "piles", a: bigint, b: bigint }
 *   | { kind: "ambiguous", k: bigint, a: bigint, b: bigint }
 *   | { kind: "bad" }} Question
 */

/**
 * Some input may be one number or two piles, and is then reported as ambiguous. A space or a Chinese comma may
 * separate piles or groups of digits, as in `100 162`, and `10 -3` looks like two numbers as well as a difference.
 * @param {string} typed @param {bigint} largest
 * @returns {Question}
 */
function readQuestion(typed, largest) {
  if (typed.length > MOST_CHARACTERS) {
    return { kind: "bad" };
  }
  const text = inAscii(typed);
  const k = readWhole(inAscii(typed.replace(/，/g, ",")), largest);
  // A bare 1,5 may be one and a half.
  const pair = /^\((\d+), ?(\d+)\)$/.exec(text) || /^(\d{4,}),(\d{4,})$/.exec(text);
  const parts = pair ? pair.slice(1) : text.split(text.includes(", ") ? ", " : " ");
  // Nobody writes a pile as 000, and a sign before one makes sense only as part of a sum.
  const unsigned = k === null ? parts : parts.map((part) => part.replace(/^[+-]/, ""));
  const [a, b] = unsigned.map((part) => (/^(0\d|[+-])/.test(part) ? null : readWhole(part, largest)));
  if (parts.length === 2 && a !== null && b !== null) {
    return k === null ? { kind: "piles", a, b } : { kind: "ambiguous", k, a, b };
  }
  return k === null ? { kind: "bad" } : { kind: "k", k };
}
