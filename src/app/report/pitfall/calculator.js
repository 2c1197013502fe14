// What four floating-point types make of k·φ. A real number is held as a BigInt, in units of 2^-SCALE.
"use strict";

const SCALE = 400n;
const ONE = 1n << SCALE;
const LARGEST = 10n ** 36n - 1n;
const MOST_TICKS = 60n;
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

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

const form = byId("calculator");
const input = /** @type {HTMLInputElement} */ (byId("numbers"));

/**
 * A sentence in the page's language.
 * @param {string} name @param {Record<string, bigint | string>} values
 */
function words(name, values = {}) {
  return (form.dataset[name] || "").replace(/{(\w+)}/g, (_, key) => String(values[key]));
}

/** @param {HTMLElement} parent @param {string} tag @param {string} className @param {string} text */
function add(parent, tag, className = "", text = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent: text }));
}

/**
 * With enough decimals to show how near it is to an integer.
 * @param {bigint} x
 */
function decimal(x) {
  const fraction = x % ONE;
  const distance = fraction < ONE / 2n ? fraction : ONE - fraction;
  const places = distance === 0n ? 1 : String(ONE / distance).length + 3;
  return `${x / ONE}.${String((fraction * 10n ** BigInt(places)) / ONE).padStart(places, "0")}`;
}

/** @param {HTMLElement} section @param {bigint} k @param {Type} type */
function drawLine(section, k, type) {
  const truth = k * PHI;
  const computed = product(k, type);
  const integer = ((truth + ONE / 2n) / ONE) * ONE;
  const unit = ulp(truth, type);
  const reach = larger(3n * unit, (larger(size(truth - integer), size(computed - integer)) * 5n) / 4n);
  const isDense = (2n * reach) / unit > MOST_TICKS;
  const line = add(section, "div", isDense ? "line dense" : "line");
  /** @param {string} className @param {bigint} x */
  const mark = (className, x, text = "") => {
    add(line, "span", className, text).style.left = `${50 + Number(((x - integer) * 5000n) / reach) / 100}%`;
  };
  for (let x = integer - reach; !isDense && x <= integer + reach; ) {
    const step = ulp(x, type);
    if (x % step === 0n) {
      mark("tick", x);
    }
    x += step - (x % step);
  }
  mark("integer", integer);
  mark("label", integer, String(integer / ONE));
  mark("stored", computed);
  mark("truth", truth, "▼");
  const spacing = (Number(unit) / Number(ONE)).toPrecision(2);
  add(section, "small", "", words(isDense ? "dense" : "spacing", { ulp: spacing }));
}

/** The k that was typed, and the smaller pile if there are two. */
function typed() {
  const parts = input.value.normalize("NFKC").trim().split(/\s+/);
  if (parts.length > 2 || !parts.every((part) => /^\d{1,36}$/.test(part))) {
    return null;
  }
  const [a, b] = parts.map((part) => BigInt(part));
  return parts.length === 1 ? { k: a, pile: null } : { k: size(a - b), pile: a < b ? a : b };
}

/** @param {bigint} k @param {boolean} asPiles @param {number} place */
function stepToFailure(k, asPiles, place) {
  const next = nextFailure(k, TYPES[place]);
  if (next === null || (asPiles && exactFloor(next) + next > LARGEST)) {
    byId("message").textContent = words("last");
    return;
  }
  input.value = asPiles ? `${exactFloor(next)} ${exactFloor(next) + next}` : String(next);
  show();
  form.querySelectorAll("button")[place].focus({ preventScroll: true });
}

function show() {
  const question = typed();
  byId("types").textContent = "";
  if (question === null) {
    byId("message").textContent = words("bad");
    return;
  }
  const { k, pile } = question;
  const exact = exactFloor(k);
  /** @param {bigint} floor */
  const winner = (floor) => (pile === null ? "" : words(floor === pile ? "loses" : "wins"));
  byId("message").textContent = `${words("exact", { k, product: decimal(k * PHI), floor: exact })} ${winner(exact)}`;
  TYPES.forEach((type, place) => {
    const floor = product(k, type) / ONE;
    const verdict = floor === exact ? "right" : "wrong";
    const section = add(byId("types"), "section", verdict);
    const header = add(section, "header");
    add(header, "strong", "", type.name);
    const button = add(header, "button", "", words("next"));
    button.setAttribute("type", "button");
    button.addEventListener("click", () => stepToFailure(k, pile !== null, place));
    add(section, "p", "", `${words(verdict, { floor })}${pile === null ? "" : " · "}${winner(floor)}`);
    if (k > 0n) {
      drawLine(section, k, type);
    }
  });
}

form.addEventListener("submit", (event) => event.preventDefault());
input.addEventListener("input", show);
form.hidden = false;
show();
