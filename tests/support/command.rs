//! Runs the built command in a folder of its own.

use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_hanahat");

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// A line for the shell, in which `hanahat` is the built command.
    pub fn shell(&self, line: &str) -> Command {
        let binary = PathBuf::from(BINARY);
        let path = format!(
            "{}:{}",
            binary.parent().unwrap().display(),
            std::env::var("PATH").unwrap()
        );
        let mut shell = Command::new("bash");
        shell
            .args(["-c", line])
            .env("PATH", path)
            .env_remove("NO_COLOR")
            .current_dir(self.0.path());
        shell
    }

    /// The command itself as the child, so that signals reach it.
    pub fn command(&self, arguments: &str) -> Command {
        self.shell(&format!("exec hanahat {arguments}"))
    }

    /// Standard output and standard error of a command that ends with this code.
    pub fn ends(&self, code: i32, arguments: &str) -> (String, String) {
        let output = self.command(arguments).output().unwrap();
        let (out, err) = texts(&output);
        assert_eq!(output.status.code(), Some(code), "{arguments}: {err}");
        (out, err)
    }

    pub fn text(&self, arguments: &str) -> String {
        self.ends(0, arguments).0
    }

    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{arguments} --format json"))).unwrap()
    }

    pub fn refuses(&self, arguments: &str, message: &str) {
        let (_, err) = self.ends(2, arguments);
        assert!(
            err.contains(message),
            "{arguments}: expected {message:?} in {err}"
        );
    }
}

pub fn texts(output: &Output) -> (String, String) {
    let text = |bytes: &[u8]| String::from_utf8(bytes.to_vec()).unwrap();
    (text(&output.stdout), text(&output.stderr))
}
