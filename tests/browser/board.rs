//! The board, and the ways to a turn.

use std::path::Path;

use serde_json::{Value, json};

use crate::chromium::Page;
use crate::command::Folder;
use crate::{PHONE, assert_quiet_and_offline};

const SHARED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/hanab-live");

/// The page of a review of these files.
fn review(folder: &Folder, files: &str) -> Page {
    folder.text(&format!("review {files} --html page.html"));
    Page::open(&folder.path("page.html"), PHONE)
}

fn real_game(folder: &Folder) -> Page {
    review(folder, &format!("{SHARED}/games/3p-no-variant-p3v0s5.json"))
}

/// What `value` makes of each element of this kind, as `it`.
fn each(page: &mut Page, selector: &str, value: &str) -> Value {
    page.value(&format!(
        "[...document.querySelectorAll({selector:?})].map((it) => {value})"
    ))
}

fn go(page: &mut Page, address: &str) {
    page.value(&format!(
        "location.hash = {address:?}; dispatchEvent(new Event('hashchange'))"
    ));
}

#[test]
#[ignore = "needs Chromium and ../shared"]
fn a_real_game_shows_its_clues_and_chops() {
    let folder = Folder::new();
    let mut page = real_game(&folder);
    go(&mut page, "turn-24");
    assert!(page.text(".says").starts_with("Turn 24:"));
    let held = "it.closest('.row').firstChild.innerText + ' ' + it.innerText";
    let mut clued: Vec<String> =
        serde_json::from_value(each(&mut page, ".card.clued", held)).unwrap();
    clued.sort();
    assert_eq!(
        clued,
        ["Alice b3", "Alice p4", "Alice r5", "Bob r3", "Bob y4"]
    );
    let chops = each(&mut page, ".slot:has(.chop) .card", held);
    assert_eq!(chops, json!(["Alice r3", "Bob b5", "Cathy b4"]));
    assert_eq!(each(&mut page, ".ringed", held), json!(["Cathy r4"]));
    let hand = each(&mut page, ".mover .card", "it.innerText");
    assert_eq!(hand, json!(["p3", "p4", "g4", "r4", "b4"]));
    assert!(page.text(".legend").contains("newest card, slot 1"));
    assert_quiet_and_offline(&mut page);
}

#[test]
#[ignore = "needs Chromium"]
fn a_card_shows_only_what_its_holder_was_told() {
    let folder = Folder::new();
    let deck = (0..5).flat_map(|suit| {
        [1, 1, 1, 2, 2, 3, 3, 4, 4, 5].map(|rank| json!({"suitIndex": suit, "rank": rank}))
    });
    let deck = Value::from_iter(deck);
    for (variant, marks) in [
        ("No Variant", "5r"),
        ("Cow & Pig (5 Suits)", "#c"),
        ("Duck (5 Suits)", "?"),
    ] {
        let actions = [(2, 1, 0), (3, 0, 1), (3, 1, 5)];
        let actions =
            actions.map(|(kind, to, value)| json!({"type": kind, "target": to, "value": value}));
        let game = json!({"players": ["A", "B"], "deck": deck, "actions": actions, "options": {"variant": variant}});
        folder.write("game.json", game.to_string());
        let mut page = review(&folder, "game.json");
        go(&mut page, "turn-4");
        assert_eq!(
            each(&mut page, ".slot:first-child .marks", "it.textContent")[1],
            marks
        );
    }
}

#[test]
#[ignore = "needs Chromium and ../shared"]
fn every_suit_has_a_colour_of_its_own() {
    let folder = Folder::new();
    let mut page = real_game(&folder);
    let list = std::fs::read_to_string(Path::new(SHARED).join("variants.tsv")).unwrap();
    let suits = list
        .lines()
        .skip(1)
        .flat_map(|row| row.split('\t').nth(2).unwrap().split(','));
    let suits = suits.map(|suit| suit.trim_end_matches(" Reversed").trim_end_matches(" EA"));
    let mut paints = std::collections::BTreeMap::new();
    for suit in std::collections::BTreeSet::from_iter(suits) {
        let class = suit.to_lowercase().replace(' ', "-");
        let paint = page.value(&format!(
            "{{ const it = document.querySelector('.card'); it.className = 'card suit-{class}'; getComputedStyle(it).getPropertyValue('--suit') }}"
        ));
        assert_ne!(paint, "", "{suit}");
        assert_eq!(paints.insert(paint.to_string(), suit), None, "{suit}");
    }
    drop(page);
    let mut page = review(
        &folder,
        &format!("{SHARED}/games/5p-black-5-suits-2019.json"),
    );
    let last = each(
        &mut page,
        ".stacks .card",
        "[it.innerText, getComputedStyle(it).backgroundColor]",
    );
    assert_eq!(last[4], json!(["k", "rgb(17, 17, 17)"]));
}

#[test]
#[ignore = "needs Chromium and ../shared"]
fn a_loss_in_the_list_moves_the_replay_of_its_game() {
    let folder = Folder::new();
    let games = ["s1", "s5"].map(|seed| format!("{SHARED}/games/3p-no-variant-p3v0{seed}.json"));
    let mut page = review(&folder, &games.join(" "));
    go(&mut page, "game-2");
    page.click("#game-2 a.badge");
    assert!((0..5000).any(|_| page.value("document.activeElement.className") == "replay"));
    assert_eq!(page.value("location.hash"), "#game-2-turn-24");
    assert!(page.text("#game-2 .says").starts_with("Turn 24:"));
    page.press("ArrowRight");
    assert_eq!(
        each(&mut page, "#game-2 .says a", "it.hash")[0],
        "#game-2-turn-25"
    );
    assert_quiet_and_offline(&mut page);
}

#[test]
#[ignore = "needs Chromium and ../shared"]
fn on_a_phone_the_board_stays_still_and_no_label_overprints() {
    let folder = Folder::new();
    let mut page = real_game(&folder);
    let places = |page: &mut Page| {
        each(
            page,
            ".row .cards",
            "[it.offsetTop, it.offsetLeft, it.offsetHeight]",
        )
    };
    let first = places(&mut page);
    for turn in 2..60 {
        go(&mut page, &format!("turn-{turn}"));
        assert_eq!(places(&mut page), first, "turn {turn}");
    }

    folder.text(
        "compare mod30:lookahead=true,without=unblock mod30:without=unblock -n 50 --html long.html",
    );
    let mut page = Page::open(&folder.path("long.html"), PHONE);
    let boxes = each(
        &mut page,
        "figure text, .caption > *",
        "{ const b = it.getBoundingClientRect(); return [b.left, b.right, b.top + 1, b.bottom - 1] }",
    );
    let boxes: Vec<[f64; 4]> = serde_json::from_value(boxes).unwrap();
    assert!(boxes.len() > 10);
    for (place, a) in boxes.iter().enumerate() {
        let meets = |b: &[f64; 4]| a[0] < b[1] && b[0] < a[1] && a[2] < b[3] && b[2] < a[3];
        assert!(
            a[1] <= PHONE.into() && !boxes[..place].iter().any(meets),
            "{a:?}"
        );
    }
}
