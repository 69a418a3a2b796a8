//! What the page does for a job, and what a job tells it.

use std::io::Read;
use std::sync::Arc;

use serde::Serialize;
use serde_json::json;

use crate::formats::code_file;
use crate::report::Document;
use crate::work::Hook;

/// The worker that runs a job.
pub trait Host: Send + Sync + 'static {
    /// Passes one message on to the page.
    fn send(&self, json: &str);
    /// The bytes of the request's file of this number.
    fn open(&self, file: usize) -> Box<dyn Read + Send>;
}

#[derive(Clone)]
pub(super) struct Page(pub(super) Arc<dyn Host>);

impl Page {
    pub(super) fn send(&self, kind: &str, content: impl Serialize) {
        let content = serde_json::to_string(&content).expect("a message is plain data");
        self.0.send(&format!(r#"{{"{kind}":{content}}}"#));
    }

    /// Shows a result, which is saved as the command's report.
    pub(super) fn show(&self, page: Document, is_partial: bool) {
        self.show_as(&page.clone(), page, is_partial);
    }

    /// The same, where the screen has only some of the report.
    pub(super) fn show_as(&self, shown: &Document, report: Document, is_partial: bool) {
        let report = report.marked(is_partial).html();
        self.send("result", json!({"body": shown.body(), "report": report}));
    }

    pub(super) fn refuse(&self, error: &anyhow::Error) {
        let line = error.downcast_ref().map(code_file::Error::line);
        let message = format!("{error:#}");
        self.send("error", json!({"message": message, "line": line}));
    }

    pub(super) fn progress(&self, unit: &str, done: u64, total: Option<u64>) {
        let progress = json!({"unit": unit, "done": done, "total": total});
        self.send("progress", progress);
    }

    /// The page cancels a job by ending its worker, so this only listens.
    pub(super) fn hook(&self) -> Hook {
        let page = self.clone();
        Hook::default().on_progress(move |it| page.progress(it.unit, it.done, it.total))
    }
}
