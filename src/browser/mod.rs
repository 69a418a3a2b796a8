//! What the page in `web` asks of the library: a request as JSON in, and messages as JSON out.
//! `web/src/messages.ts` declares both.

mod explore;
mod games;
mod host;
mod lab;
mod options;

use std::sync::Arc;

use anyhow::Result;
use serde::Deserialize;

pub use host::Host;
use host::Page;
use options::Options;

#[derive(Deserialize)]
struct Request {
    #[serde(default)]
    options: Options,
    #[serde(flatten)]
    job: Job,
}

#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "camelCase")]
enum Job {
    Review(games::Request),
    Explore(explore::Request),
    Lab(lab::Request),
}

/// Carries out a request, and sends the host its progress, its results as they grow, and any error.
pub fn answer(request: &[u8], host: impl Host) {
    let page = Page(Arc::new(host));
    if let Err(error) = carry_out(request, &page) {
        page.refuse(&error);
    }
}

fn carry_out(request: &[u8], page: &Page) -> Result<()> {
    let Request { options, job } = serde_json::from_slice(request)?;
    match job {
        Job::Review(request) => request.run(&options, page),
        Job::Explore(request) => request.run(&options, page),
        Job::Lab(request) => request.run(&options, page),
    }
}
