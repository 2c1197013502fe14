// Drives one tab of Chromium or Firefox for browser.rs. Each line of input is a JSON array with the name of a
// command and its arguments, and gets one line of JSON in reply: {"value": …} or {"error": …}.
"use strict";

const readline = require("node:readline");
const puppeteer = require("puppeteer-core");

// Neither browser may reach the network. The pages are files, and need none.
const OPTIONS = {
  chromium: {
    browser: "chrome",
    pipe: true,
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--host-resolver-rules=MAP * ~NOTFOUND",
      ...(process.getuid() === 0 ? ["--no-sandbox"] : []),
    ],
  },
  firefox: {
    browser: "firefox",
    args: ["--offline"],
    extraPrefsFirefox: {
      "network.dns.disabled": true,
      "network.trr.mode": 5,
      // A phone's scroll bars take no room.
      "ui.useOverlayScrollbars": 1,
      "dom.events.testing.asyncClipboard": true,
    },
  },
};

async function main(name, executablePath) {
  const browser = await puppeteer.launch({ ...OPTIONS[name], executablePath, timeout: 180_000 });
  const isChromium = name === "chromium";
  if (isChromium) {
    await browser.defaultBrowserContext().setPermission("*", ...["clipboard-read", "clipboard-write"].map((name) => ({ permission: { name }, state: "granted" })));
  }
  const page = await browser.newPage();
  page.setDefaultTimeout(180_000);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  const commands = {
    // Only Chromium can imitate a phone's handling of the viewport.
    resize: (width, height) => page.setViewport({ width, height, isMobile: isChromium }),
    open: (url) => page.goto(url).then(() => null),
    reload: () => page.reload().then(() => null),
    evaluate: (script) => page.evaluate(script),
    type: (text) => page.evaluate((typed) => document.execCommand("insertText", false, typed), text),
    press: (x, y) => page.mouse.click(x, y),
    follow: (x, y) => Promise.all([page.waitForNavigation(), page.mouse.click(x, y)]).then(() => null),
  };
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const [command, ...values] = JSON.parse(line);
    const value = await commands[command](...values).catch((error) => void errors.push(error));
    console.log(JSON.stringify(errors.length > 0 ? { error: errors.join("\n") } : { value }));
  }
  await browser.close();
}

main(...process.argv.slice(2));
