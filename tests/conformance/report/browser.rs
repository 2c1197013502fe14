//! Chromium with a phone's screen, driven through its DevTools protocol over a pair of pipes.

use crate::common::available;
use serde_json::{Value, json};
use std::{
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Child, ChildStdin, ChildStdout, Command, Stdio},
};
use tempfile::TempDir;

pub const WIDTH: u32 = 360;
pub const HEIGHT: u32 = 640;

const START: &str = "exec chromium --headless --no-sandbox --disable-background-networking --remote-debugging-pipe \
                     --user-data-dir=\"$HOME\" 3<&0 4>&1 </dev/null >/dev/null 2>&1";

pub struct Browser {
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    /// The one tab's session, once there is one.
    session: Option<Value>,
    calls: u64,
    loads: u64,
    _home: TempDir,
}

impl Browser {
    /// `None` if there is no Chromium, which has then been said.
    pub fn start() -> Option<Browser> {
        if !available("Chromium", "chromium --version") {
            return None;
        }
        let home = tempfile::tempdir().unwrap();
        let mut process = Command::new("bash")
            .args(["-c", START])
            .env("HOME", home.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut browser = Browser {
            input: process.stdin.take().unwrap(),
            output: BufReader::new(process.stdout.take().unwrap()),
            process,
            session: None,
            calls: 0,
            loads: 0,
            _home: home,
        };
        browser.call(
            "Browser.grantPermissions",
            json!({"permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"]}),
        );
        let tab = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        let attached = browser.call(
            "Target.attachToTarget",
            json!({"targetId": tab["targetId"], "flatten": true}),
        );
        browser.session = Some(attached["sessionId"].clone());
        let screen =
            json!({"width": WIDTH, "height": HEIGHT, "deviceScaleFactor": 1, "mobile": true});
        browser.call("Emulation.setDeviceMetricsOverride", screen);
        browser.call(
            "Emulation.setFocusEmulationEnabled",
            json!({"enabled": true}),
        );
        browser.call("Page.enable", json!({}));
        browser.call("Runtime.enable", json!({}));
        Some(browser)
    }

    fn send(&mut self, method: &str, params: Value) -> std::io::Result<()> {
        self.calls += 1;
        let mut message = json!({"id": self.calls, "method": method, "params": params});
        if let Some(session) = &self.session {
            message["sessionId"] = session.clone();
        }
        self.input.write_all(format!("{message}\0").as_bytes())
    }

    /// An error in a page's script fails the test.
    fn receive(&mut self) -> Value {
        let mut bytes = Vec::new();
        self.output.read_until(0, &mut bytes).unwrap();
        assert_eq!(bytes.pop(), Some(0), "Chromium has gone");
        let message: Value = serde_json::from_slice(&bytes).unwrap();
        assert_ne!(message["method"], "Runtime.exceptionThrown", "{message}");
        self.loads += u64::from(message["method"] == "Page.loadEventFired");
        message
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        self.send(method, params).unwrap();
        loop {
            let mut message = self.receive();
            if message["id"] == self.calls {
                assert!(message["error"].is_null(), "{method}: {message}");
                return message["result"].take();
            }
        }
    }

    /// Does something that loads a page, and waits for that.
    pub fn loading(&mut self, action: impl FnOnce(&mut Browser)) {
        let before = self.loads;
        action(self);
        while self.loads == before {
            self.receive();
        }
    }

    pub fn open(&mut self, page: &Path) {
        let url = format!("file://{}", page.display());
        self.loading(|browser| drop(browser.call("Page.navigate", json!({"url": url}))));
    }

    pub fn reload(&mut self) {
        self.loading(|browser| drop(browser.call("Page.reload", json!({}))));
    }

    /// The value of a JavaScript expression, in which `all(selector)` gives an array of elements.
    pub fn value(&mut self, script: &str) -> Value {
        let expression =
            format!("((all) => {script})((selector) => [...document.querySelectorAll(selector)])");
        let params = json!({"expression": expression, "returnByValue": true, "awaitPromise": true});
        let mut result = self.call("Runtime.evaluate", params);
        assert!(result["exceptionDetails"].is_null(), "{script}: {result}");
        result["result"]["value"].take()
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

    /// Types over what the calculator's field holds.
    pub fn enter(&mut self, text: &str) {
        self.value("(numbers.focus(), numbers.select())");
        self.call("Input.insertText", json!({"text": text}));
    }

    /// Where the middle of an element is on the screen.
    pub fn place(&mut self, element: &str) -> (f64, f64) {
        let script = format!(
            "((box) => [box.x + box.width / 2, box.y + box.height / 2])({element}.getBoundingClientRect())"
        );
        serde_json::from_value(self.value(&script)).unwrap()
    }

    pub fn press_at(&mut self, (x, y): (f64, f64)) {
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1});
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    /// Scrolls to an element, and presses it.
    pub fn press(&mut self, element: &str) {
        self.value(&format!("{element}.scrollIntoView({{block: 'center'}})"));
        let place = self.place(element);
        self.press_at(place);
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        self.session = None;
        if self.send("Browser.close", json!({})).is_ok() {
            let _ = std::io::copy(&mut self.output, &mut std::io::sink());
        }
        let _ = self.process.wait();
    }
}
