//! Headless Chromium, driven through its DevTools pipe.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

const FLAGS: &str = "--headless --remote-debugging-pipe --disable-gpu --disable-quic --no-first-run \
    --disable-background-networking --disable-component-update --disable-sync";

pub struct Page {
    browser: Child,
    replies: BufReader<ChildStdout>,
    session: Value,
    calls: u64,
    /// Everything that the browser has reported unasked.
    pub events: Vec<Value>,
}

impl Page {
    /// Opens a file at this width. `CHROMIUM` may name the browser.
    pub fn open(file: &Path, width: u32) -> Self {
        let profile = file.with_extension("profile");
        let is_root = file.metadata().unwrap().uid() == 0;
        let mut browser = Command::new("sh")
            .args([
                "-c",
                r#"exec "${CHROMIUM:-chromium}" "$@" 3<&0 4>&1 >/dev/null 2>&1"#,
                "sh",
            ])
            .args(FLAGS.split_whitespace())
            // Chromium will not start as root with its sandbox on.
            .args(is_root.then_some("--no-sandbox"))
            .arg(format!("--user-data-dir={}", profile.display()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let replies = BufReader::new(browser.stdout.take().unwrap());
        let mut page = Self {
            browser,
            replies,
            session: Value::Null,
            calls: 0,
            events: Vec::new(),
        };
        let target = page.call("Target.createTarget", json!({"url": "about:blank"}));
        let attached = page.call(
            "Target.attachToTarget",
            json!({"targetId": target["targetId"], "flatten": true}),
        );
        page.session = attached["sessionId"].clone();
        for domain in ["Page", "Runtime", "Log", "Network"] {
            page.call(&format!("{domain}.enable"), json!({}));
        }
        let screen =
            json!({"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": false});
        page.call("Emulation.setDeviceMetricsOverride", screen);
        page.events.clear();
        page.call(
            "Page.navigate",
            json!({"url": format!("file://{}", file.display())}),
        );
        while page.value("location.protocol + document.readyState") != "file:complete" {}
        page
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut message = json!({"id": self.calls, "method": method, "params": params});
        if !self.session.is_null() {
            message["sessionId"] = self.session.clone();
        }
        write!(self.browser.stdin.as_ref().unwrap(), "{message}\0").unwrap();
        loop {
            let mut bytes = Vec::new();
            self.replies.read_until(0, &mut bytes).unwrap();
            assert_eq!(bytes.pop(), Some(0), "Chromium is missing, or has ended");
            let mut reply: Value = serde_json::from_slice(&bytes).unwrap();
            if reply["id"] == self.calls {
                assert!(reply["error"].is_null(), "{method}: {reply}");
                return reply["result"].take();
            }
            self.events.push(reply);
        }
    }

    pub fn value(&mut self, expression: &str) -> Value {
        let mut reply = self.call(
            "Runtime.evaluate",
            json!({"expression": expression, "returnByValue": true}),
        );
        assert!(reply["exceptionDetails"].is_null(), "{expression}: {reply}");
        reply["result"]["value"].take()
    }

    /// The text that a reader sees in the first element of this kind.
    pub fn text(&mut self, selector: &str) -> String {
        let text = self.value(&format!("document.querySelector({selector:?})?.innerText"));
        text.as_str().unwrap_or_default().into()
    }

    pub fn click(&mut self, selector: &str) {
        let place = self.value(&format!(
            "{{ const it = document.querySelector({selector:?}); it.scrollIntoView({{block: 'center'}}); it.getBoundingClientRect().toJSON() }}"
        ));
        let [x, y] = ["x", "y"].map(|axis| place[axis].as_f64().unwrap() + 8.0);
        for step in ["mousePressed", "mouseReleased"] {
            let event = json!({"type": step, "x": x, "y": y, "button": "left", "clickCount": 1});
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    pub fn press(&mut self, key: &str) {
        self.call(
            "Input.dispatchKeyEvent",
            json!({"type": "keyDown", "key": key}),
        );
    }

    pub fn prefer(&mut self, scheme: &str) {
        let features = json!({"features": [{"name": "prefers-color-scheme", "value": scheme}]});
        self.call("Emulation.setEmulatedMedia", features);
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        // Waiting closes the pipe, on which Chromium quits with all its processes.
        let _ = self.browser.wait();
    }
}
