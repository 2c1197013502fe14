//! Chromium and Firefox with a phone's screen. `driver.js` runs them through Puppeteer.

use crate::common::{available, root, shell};
use serde_json::{Value, json};
use std::{
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Child, ChildStdout, Command, Stdio},
};
use tempfile::TempDir;

/// The part of a small phone's screen that shows the page.
pub const WIDTH: u32 = 360;
pub const HEIGHT: u32 = 640;

/// Each browser, with the names under which it may be installed.
const BROWSERS: [(&str, &str); 2] = [("chromium", "chromium"), ("firefox", "firefox-esr firefox")];
/// Where `./dev conformance` installs Puppeteer.
const MODULES: &str = "target/browser-tools/node_modules";

pub struct Browser {
    process: Child,
    output: BufReader<ChildStdout>,
    _home: TempDir,
}

/// Runs a test in each browser. If one is missing, that is said, and fails in CI.
pub fn in_each_browser(test: impl Fn(&mut Browser)) {
    for (name, programs) in BROWSERS {
        let find = format!("test -d {MODULES}/puppeteer-core && command -v {programs}");
        if available(&format!("{name} with Puppeteer"), &find) {
            println!("in {name}:");
            let found = shell(root(), &find).out;
            test(&mut Browser::start(name, found.lines().next().unwrap()));
        }
    }
}

impl Browser {
    fn start(name: &str, program: &str) -> Browser {
        let home = tempfile::tempdir().unwrap();
        let mut process = Command::new("node")
            .arg(root().join("tests/conformance/report/driver.js"))
            .args([name, program])
            .env("NODE_PATH", root().join(MODULES))
            .env("HOME", home.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut browser = Browser {
            output: BufReader::new(process.stdout.take().unwrap()),
            process,
            _home: home,
        };
        browser.resize(WIDTH);
        browser
    }

    /// Sends the driver one command. An error in it, or in a page's script, fails the test.
    fn call(&mut self, command: Value) -> Value {
        writeln!(self.process.stdin.as_ref().unwrap(), "{command}").unwrap();
        let mut line = String::new();
        self.output.read_line(&mut line).unwrap();
        let mut reply: Value = serde_json::from_str(&line).expect("the driver replies");
        assert!(reply["error"].is_null(), "{command}: {reply}");
        reply["value"].take()
    }

    pub fn resize(&mut self, width: u32) {
        self.call(json!(["resize", width, HEIGHT]));
    }

    pub fn open(&mut self, page: &Path) {
        self.call(json!(["open", format!("file://{}", page.display())]));
    }

    pub fn reload(&mut self) {
        self.call(json!(["reload"]));
    }

    /// The value of a JavaScript expression, in which `all(selector)` gives an array of elements.
    pub fn value(&mut self, script: &str) -> Value {
        let expression =
            format!("((all) => {script})((selector) => [...document.querySelectorAll(selector)])");
        self.call(json!(["evaluate", expression]))
    }

    pub fn text(&mut self, script: &str) -> String {
        self.value(script).as_str().unwrap().into()
    }

    /// The texts of the elements, joined by semicolons.
    pub fn texts(&mut self, selector: &str) -> String {
        self.text(&format!(
            "all({selector:?}).map((node) => node.textContent).join(';')"
        ))
    }

    /// The text of the headings, paragraphs and items that can be read whole without scrolling.
    pub fn first_screen(&mut self) -> String {
        self.text(
            "all('h1, p, li').filter((node) => node.offsetHeight > 0 && node.getBoundingClientRect().bottom <= innerHeight) \
             .map((node) => node.innerText).join(' ')",
        )
    }

    /// Types over what the calculator's field holds.
    pub fn enter(&mut self, text: &str) {
        self.value("(numbers.focus(), numbers.select())");
        self.call(json!(["type", text]));
    }

    /// Where the middle of an element is on the screen.
    pub fn place(&mut self, element: &str) -> (f64, f64) {
        let script = format!(
            "((box) => [box.x + box.width / 2, box.y + box.height / 2])({element}.getClientRects()[0])"
        );
        serde_json::from_value(self.value(&script)).unwrap()
    }

    pub fn press_at(&mut self, (x, y): (f64, f64)) {
        self.call(json!(["press", x, y]));
    }

    /// Scrolls to an element until it stays put. After a reload, Firefox has been seen to move the page again.
    fn scroll_to(&mut self, element: &str) -> (f64, f64) {
        for _ in 0..20 {
            self.value(&format!("{element}.scrollIntoView({{block: 'center'}})"));
            let place = self.place(element);
            self.value("new Promise((done) => setTimeout(done, 200))");
            let is_on_screen = (0.0..f64::from(HEIGHT)).contains(&place.1);
            if is_on_screen && self.place(element) == place {
                return place;
            }
        }
        panic!("{element} does not stay on the screen");
    }

    /// Scrolls to an element, and presses it.
    pub fn press(&mut self, element: &str) {
        let place = self.scroll_to(element);
        self.press_at(place);
    }

    /// Presses a link, and waits for where it leads.
    pub fn follow(&mut self, link: &str) {
        let (x, y) = self.scroll_to(link);
        self.call(json!(["follow", x, y]));
    }
}

impl Drop for Browser {
    /// Waiting closes the driver's input, at which it closes the browser.
    fn drop(&mut self) {
        let _ = self.process.wait();
    }
}
