//! The HTML report in a real browser.
#![cfg(unix)]

mod board;
mod chromium;
#[path = "../support/command.rs"]
#[expect(dead_code, reason = "the other test binaries use the rest")]
mod command;

use chromium::Page;
use command::Folder;
use serde_json::Value;

const PHONE: u32 = 360;

fn assert_quiet_and_offline(page: &mut Page) {
    page.value("0");
    let of_kind = |methods: &[&str]| {
        let wanted = |event: &&Value| methods.iter().any(|&method| event["method"] == method);
        page.events.iter().filter(wanted).collect::<Vec<_>>()
    };
    let messages = of_kind(&[
        "Runtime.exceptionThrown",
        "Runtime.consoleAPICalled",
        "Log.entryAdded",
    ]);
    assert!(messages.is_empty(), "{messages:?}");
    let requests = of_kind(&["Network.requestWillBeSent"]);
    let urls = requests
        .iter()
        .filter_map(|event| event["params"]["request"]["url"].as_str());
    let urls: Vec<_> = urls.filter(|url| !url.starts_with("data:")).collect();
    assert!(
        matches!(urls[..], [own] if own.starts_with("file:")),
        "{urls:?}"
    );
}

#[test]
#[ignore = "needs Chromium"]
fn a_reader_opens_a_reason_and_steps_to_the_losing_move() {
    let folder = Folder::new();
    let summary = folder.json("analyze mod20 --players 3 --games 200 --html report.html");
    let reason = summary["losses"]["reasons"][0]["reason"].as_str().unwrap();
    let loss = folder.json(&format!(
        "losses mod20 --players 3 --show {reason} --examples 1"
    ));
    let says = |key: &str| format!("Turn {}: {}", loss["turn"], loss[key].as_str().unwrap());

    let mut page = Page::open(&folder.path("report.html"), PHONE);
    assert!(
        page.text(".finding")
            .starts_with("The largest cause of loss is")
    );
    assert_eq!(
        page.value("document.querySelector('details .replay').checkVisibility()"),
        false
    );
    page.click("summary");
    let first = format!("Turn {} is one of the", summary["causes"][0]["first_turn"]);
    page.click("details[open] .replay header b");
    assert!(page.text("details[open] .callout").starts_with(&first));
    page.click("summary");

    // The examples of the first four causes come before those of the reasons.
    page.click("details:nth-of-type(5) > summary");
    page.click("details[open] .replay header b");
    assert!(page.text("details[open] .says").starts_with(&says("move")));
    page.press("Home");
    assert!(page.text("details[open] .says").starts_with("Turn 1:"));

    for _ in 1..loss["turn"].as_u64().unwrap() {
        page.press("ArrowRight");
    }
    assert!(page.text("details[open] .says").starts_with(&says("move")));
    let fall = format!("falls from {} to {}", loss["before"], loss["after"]);
    assert!(page.text("details[open] .callout").contains(&fall));
    page.press("Home");
    page.click("details[open] button[aria-label='Losing move']");
    assert!(page.text("details[open] .says").starts_with(&says("move")));

    page.press("b");
    assert_eq!(page.text("details[open] .says"), says("better"));
    page.press("End");
    assert!(
        page.text("details[open] .says")
            .starts_with(&format!("End: {} of", loss["before"]))
    );
    let link = page.value("document.querySelector('details[open] .replay a').href");
    assert!(link.as_str().unwrap().starts_with("https://hanab.live/"));

    page.value("document.querySelectorAll('details').forEach((it) => { it.open = true })");
    assert!(
        page.value("document.documentElement.scrollWidth")
            .as_u64()
            .unwrap()
            <= PHONE.into()
    );
    let papers = ["light", "dark"].map(|scheme| {
        page.prefer(scheme);
        page.value("getComputedStyle(document.body).backgroundColor")
    });
    assert_ne!(papers[0], papers[1]);
    assert_quiet_and_offline(&mut page);
}

#[test]
#[ignore = "needs Chromium"]
fn a_players_name_stays_text() {
    const NAME: &str = "</script><img src=x onerror=alert(1)>";
    let folder = Folder::new();
    let game = format!(
        r#"{{"players": ["{NAME}", "Zoë", "Cy"], "seed": "p3v0s1", "actions": [{{"type": 0, "target": 4}}]}}"#
    );
    folder.write("game.json", game);
    folder.text("review game.json --html report.html");
    let mut page = Page::open(&folder.path("report.html"), PHONE);
    assert!(page.text(".says").contains(NAME));
    assert_eq!(page.value("document.images.length"), 0);
    assert_quiet_and_offline(&mut page);
}
