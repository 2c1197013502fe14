// Draws the pitfall page's calculator, keeps it in step with the address, and adds the buttons that copy code.
/* global LARGEST, ONE, PHI, TYPES, exactFloor, larger, nextFailure, product, readQuestion, size, ulp */
"use strict";

const MOST_TICKS = 60n;

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

const form = byId("calculator");
const input = /** @type {HTMLInputElement} */ (byId("numbers"));
const message = byId("message");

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

/**
 * One type's result. With two piles, only the winner decides whether it is right.
 * @param {bigint} k @param {bigint | null} pile the smaller one @param {Type} type
 */
function drawCard(k, pile, type) {
  const exact = exactFloor(k);
  const floor = product(k, type) / ONE;
  const isRight = pile === null ? floor === exact : (floor === pile) === (exact === pile);
  const verdict = isRight ? "right" : "wrong";
  const section = add(byId("types"), "section", verdict);
  add(section, "strong", "", type.name);
  if (pile === null) {
    add(section, "p", "", words(verdict, { result: floor }));
  } else {
    add(section, "p", "", words(verdict, { result: words(floor === pile ? "loses" : "wins") }));
    add(section, "p", "", words(isRight && floor !== exact ? "harmless" : "floor", { floor }));
  }
  if (k > 0n) {
    drawLine(section, k, type);
  }
}

/** Returns the k that was typed, with the piles if there are two. For other input it shows what is wrong. */
function typed() {
  const question = readQuestion(input.value, LARGEST);
  if (question.kind === "k") {
    return { k: question.k, pile: null, piles: "" };
  }
  if (question.kind === "piles") {
    const { a, b } = question;
    return { k: size(a - b), pile: a < b ? a : b, piles: words("piles", { a, b }) };
  }
  message.textContent = words(question.kind, question);
  return null;
}

function show() {
  const question = typed();
  byId("types").textContent = "";
  for (const button of Array.from(form.querySelectorAll("button"))) {
    button.disabled = question === null;
  }
  if (question === null) {
    return;
  }
  const { k, pile, piles } = question;
  const floor = exactFloor(k);
  message.textContent = piles + words("exact", { k, product: decimal(k * PHI), floor });
  if (pile !== null) {
    message.textContent += words("winner", { result: words(floor === pile ? "loses" : "wins") });
  }
  TYPES.forEach((type) => drawCard(k, pile, type));
}

/**
 * Makes the link to the other language carry the same k.
 * @param {string} search
 */
function linkTo(search) {
  for (const link of Array.from(document.links)) {
    if (link.pathname !== location.pathname) {
      link.search = search;
    }
  }
}

/** Puts what was typed in the address. */
function remember() {
  const search = `?${new URLSearchParams({ k: input.value })}`;
  linkTo(search);
  try {
    history.replaceState(null, "", search + location.hash);
  } catch {
    // A preview in a mail or chat program may have no address to change.
  }
}

function update() {
  show();
  remember();
}

/** Shows the k that the address holds, as after Back or Forward. Returns whether it holds one. */
function followAddress() {
  const shared = new URLSearchParams(location.search).get("k");
  input.value = shared ?? input.defaultValue;
  show();
  linkTo(location.search);
  return shared !== null;
}

/** @param {Type} type */
function stepToFailure(type) {
  const question = typed();
  const next = question && nextFailure(question.k, type);
  const asPiles = question?.pile !== null;
  if (next === null || (asPiles && exactFloor(next) + next > LARGEST)) {
    message.textContent = words("last");
    return;
  }
  input.value = asPiles ? `${exactFloor(next)} ${exactFloor(next) + next}` : String(next);
  update();
}

/** @param {Element} code @param {HTMLElement} button */
async function copy(code, button) {
  try {
    await navigator.clipboard.writeText(code.textContent || "");
    button.textContent = words("copied");
  } catch {
    // The browser keeps its clipboard from this page, so the reader copies the selection.
    getSelection()?.selectAllChildren(code);
    button.textContent = words("selected");
  }
}

function start() {
  for (const type of TYPES) {
    const button = add(byId("steps"), "button", "", `${words("next")}\n${type.name}`);
    button.setAttribute("type", "button");
    button.addEventListener("click", () => stepToFailure(type));
  }
  for (const code of Array.from(document.querySelectorAll("pre code:not(.language-console)"))) {
    const button = add(document.body, "button", "copy", words("copy"));
    code.parentElement?.before(button);
    button.addEventListener("click", () => copy(code, button));
    button.addEventListener("blur", () => (button.textContent = words("copy")));
  }
  form.addEventListener("submit", (event) => event.preventDefault());
  input.addEventListener("input", update);
  window.addEventListener("popstate", followAddress);
  form.hidden = false;
  if (followAddress()) {
    form.scrollIntoView();
  }
}

document.addEventListener("DOMContentLoaded", start);
