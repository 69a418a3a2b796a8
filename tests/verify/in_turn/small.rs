//! Verdicts, smallest tables and counts on small decks, against the model on every table.

use std::collections::BTreeMap;

use hanahat::conventions::Recipe;
use hanahat::formats::code_file::CodeFile;
use hanahat::game::{Deal, Position, Rules};
use hanahat::verify::{Fault, Property, Status, Verification, Verifier};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use rayon::prelude::*;

use super::model::{Calls, Case, Do, Place, Spec, Table, Value};
use crate::plain::{self, Reads};
use crate::random::Deck;

/// Every way in which earlier clues can have called the cards of one hand, as far as a code can tell.
fn hand_calls(spec: &Spec, len: usize) -> Vec<Calls> {
    let text = spec.text();
    let reads = |words: &[&str]| words.iter().chain(&["\"open"]).any(|it| text.contains(it));
    let mut all = vec![Calls::default()];
    for index in 0..len {
        let more = |calls: Calls| {
            let with = |add: &dyn Fn(&mut Calls)| {
                let mut calls = calls.clone();
                add(&mut calls);
                calls
            };
            let places = (0..=calls.queue.len()).filter(|_| calls.queue.len() < spec.queue);
            let mut more =
                Vec::from_iter(places.map(|place| with(&|it| it.queue.insert(place, index))));
            more.extend(
                reads(&["to-discard", "twin", "repeat"])
                    .then(|| with(&|it| it.discard.push(index))),
            );
            more.extend(reads(&["to-hold"]).then(|| with(&|it| it.hold.push(index))));
            more.extend(reads(&[]).then(|| with(&|it| it.safe.push(index))));
            more.into_iter().chain([calls])
        };
        all = all.into_iter().flat_map(more).collect();
    }
    all
}

/// The size of the smallest table with each failure.
fn smallest(spec: &Spec, rules: &Rules) -> BTreeMap<Fault, usize> {
    let reads = Reads {
        marks: false,
        last_token: !spec.free.is_empty(),
    };
    let of_hand = hand_calls(spec, rules.hand_size());
    let of_state = |state: &Position| {
        let (mut found, mut all) = (BTreeMap::new(), vec![vec![Calls::default()]]);
        for seat in 1..rules.players() {
            let has_a_turn = state.turns_left().is_none_or(|it| seat < it);
            let each = of_hand
                .iter()
                .filter(|it| has_a_turn || it.all().count() == 0);
            all = all
                .iter()
                .flat_map(|calls| {
                    each.clone()
                        .map(move |it| [&calls[..], std::slice::from_ref(it)].concat())
                })
                .collect();
        }
        let gone = rules.variant().deck_size() - state.unspent().cards().count();
        plain::each_table(state, |position, _| {
            for calls in &all {
                let size = gone + calls.iter().flat_map(Calls::all).count();
                for fault in Table::new(spec, position, calls)
                    .iter()
                    .flat_map(Table::faults)
                {
                    found
                        .entry(fault)
                        .and_modify(|it: &mut usize| *it = size.min(*it))
                        .or_insert(size);
                }
            }
        });
        Vec::from_iter(found)
    };
    let mut found: Vec<_> = plain::public_states(rules, reads)
        .par_iter()
        .flat_map(of_state)
        .collect();
    found.sort_by_key(|it| std::cmp::Reverse(it.1));
    found.into_iter().collect()
}

/// Returns the failures that the code has.
fn assert_verdicts(spec: &Spec, verifier: &Verifier, rules: &Rules) -> Vec<Fault> {
    let (expected, checked) = (smallest(spec, rules), verifier.everywhere());
    let context = format!("{rules}\n{}", spec.text());
    assert!(
        expected
            .keys()
            .all(|&fault| checked.finding(fault).is_some()),
        "{expected:?}: {context}"
    );
    for finding in plain::findings(&checked) {
        let size = expected.get(&finding.fault).copied();
        let status = size.map_or(Status::Proved, |_| Status::Refuted);
        assert_eq!(finding.status, status, "{:?}: {context}", finding.fault);
        if let Some(example) = &finding.counterexample {
            assert_eq!(
                (Some(example.size()), example.is_minimal()),
                (size, true),
                "{:?}: {context}",
                finding.fault
            );
        }
    }
    expected.into_keys().collect()
}

fn assert_counts(spec: &Spec, verifier: &Verifier, at: &Position) {
    let checked: Verification = verifier.at(at, &[]).unwrap();
    let (calls, mut tables) = (vec![Calls::default(); at.rules().players()], Vec::new());
    plain::each_table(at, |position, ways| {
        tables.push((Table::new(spec, position, &calls).unwrap().faults(), ways))
    });
    let all: u128 = tables.iter().map(|it| it.1).sum();
    let compare = |odds: Option<hanahat::verify::Odds>, status, fails: &dyn Fn(&Fault) -> bool| {
        let failing: u128 = tables
            .iter()
            .filter(|it| it.0.iter().any(fails))
            .map(|it| it.1)
            .sum();
        let (odds, context) = (
            odds.unwrap(),
            format!("{at:?}\n{}\n{}", at.rules(), spec.text()),
        );
        assert!(
            odds.exact && odds.failing * all == failing * odds.tables,
            "{odds:?}, not {failing} of {all}: {context}"
        );
        assert_eq!(
            status,
            if failing > 0 {
                Status::Refuted
            } else {
                Status::Proved
            },
            "{context}"
        );
    };
    for verdict in checked.verdicts() {
        compare(verdict.odds, verdict.status(), &|it| {
            it.property() == verdict.property
        });
        (verdict.findings.iter())
            .for_each(|finding| compare(finding.odds, finding.status, &|it| *it == finding.fault));
    }
}

/// The opening, and a position a few moves later.
fn assert_counts_on(spec: &Spec, verifier: &Verifier, rules: &Rules) {
    assert_counts(
        spec,
        verifier,
        &Position::new(rules, &Deal::random(rules.variant(), 0, 0)),
    );
    let states = plain::public_states(rules, Reads::default());
    let later = states.iter().filter(|it| {
        it.cards_played() == 1 && it.discarded(rules.variant().faces().first().unwrap()) == 1
    });
    assert_counts(
        spec,
        verifier,
        later.max_by_key(|it| it.deck_left()).unwrap(),
    );
}

const FOUR_CODES: [(&str, Option<bool>); 4] = [
    ("rank", Some(true)),
    ("colour", Some(true)),
    ("rank", Some(false)),
    ("colour", Some(false)),
];

/// The H-Group's hat as its write-up has it, with a free choice of any safe play or discard.
fn hgroup(players: usize) -> Spec {
    let mut clues =
        Vec::from_iter((1..players.min(4)).flat_map(|to| FOUR_CODES.map(|it| (to, it.0, it.1))));
    let slots = |does, is, slots: std::ops::RangeInclusive<usize>| {
        slots.map(move |it| Some((does, Place::Slot(it), is)))
    };
    let mut meanings = vec![Some((Do::Clue, Place::None, "any"))];
    meanings.extend(slots(
        Do::Play,
        "playable",
        1..=if players == 3 { 5 } else { 4 },
    ));
    meanings.extend(slots(
        Do::Discard,
        "not critical",
        if players == 3 { 2 } else { 1 }..=4,
    ));
    match players {
        3 => {
            (clues[2].1, clues[6].1) = ("2-5", "2-5");
            clues.push((0, "1", Some(false)));
        }
        4 => meanings.extend([3, 2, 1].map(|it| Some((Do::Hold, Place::Open(it), "critical")))),
        _ => {
            clues.push((4, "any", None));
            meanings.extend(slots(Do::Hold, "critical", 1..=4));
        }
    }
    let play = |when| Case {
        lowest_rank: true,
        newest: true,
        ..Case::new(when, Value::Says(Do::Play))
    };
    let discard = |when| Case::new(when, Value::Says(Do::Discard));
    let cases = vec![
        play("playable not taken sole twin 1"),
        play("playable not taken sole"),
        play("playable not taken twin 1"),
        play("playable not taken"),
        discard("needed repeat not to-discard"),
        Case {
            unless_discard: true,
            ..discard("trash")
        },
        Case::new("critical not to-hold", Value::Says(Do::Hold)),
        discard("trash not to-discard"),
    ];
    let free = vec![
        (false, Do::Play, "playable not taken"),
        (true, Do::Discard, "trash"),
        (true, Do::Discard, "spare"),
    ];
    Spec {
        clues,
        meanings,
        cases,
        otherwise: 0,
        queue: 6,
        free,
    }
}

fn rules_of(deck: &Deck) -> Rules {
    plain::small_rules(deck.0, deck.1, deck.2, deck.3, false)
}

#[test]
fn hgroup_gets_the_verdicts_and_counts_of_plain_enumeration() {
    let recipe: Recipe = "hgroup".parse().unwrap();
    let everywhere: [Deck; 3] = [
        (2, &[2, 2], 3, 2),
        (2, &[2, 1], 4, 1),
        (1, &[3, 2, 1], 5, 1),
    ];
    let counted: [Deck; 4] = [
        (3, &[3, 2], 3, 3),
        (2, &[3, 2, 2], 4, 2),
        (2, &[3, 2, 1], 4, 2),
        (2, &[3, 3], 5, 2),
    ];
    for (place, deck) in everywhere.iter().chain(&counted).enumerate() {
        let (rules, spec) = (rules_of(deck), hgroup(deck.2));
        let verifier = Verifier::of(&recipe, &rules).unwrap().unwrap();
        if place < everywhere.len() {
            let faults = assert_verdicts(&spec, &verifier, &rules);
            assert!(
                faults.contains(&Fault::Blocked)
                    && faults
                        .iter()
                        .all(|it| it.property() == Property::Expressible)
            );
        }
        assert_counts_on(&spec, &verifier, &rules);
    }
}

/// A sound code, with now and then a mistake in each of its parts.
pub fn random_spec(rng: &mut TestRng, players: usize, hand: usize) -> Spec {
    let mut below = |bound: usize| rng.next_u32() as usize % bound;
    let mut meanings = vec![Some((Do::Clue, Place::None, "any"))];
    let claims = ["not critical", "not critical", "not critical", "trash"];
    meanings.extend((1..=hand).map(|it| Some((Do::Play, Place::Slot(it), "playable"))));
    meanings.extend((1..=hand).map(|it| Some((Do::Discard, Place::Slot(it), claims[below(4)]))));
    meanings.extend(
        [
            Some((Do::Hold, Place::Open(1), "critical")),
            Some((Do::Hold, Place::Slot(1), "needed")),
        ]
        .get(below(4)),
    );
    let modulus = meanings.len() - usize::from(below(6) == 0);
    if below(3) == 0 {
        let place = below(meanings.len());
        let open = |does| Some((does, Place::Open(1), "any"));
        meanings[place] = [
            None,
            meanings[below(meanings.len())],
            Some((Do::Play, Place::Slot(hand + 1), "any")),
            open(Do::Play),
            open(Do::Discard),
        ][below(5)];
    }
    let codes = (0..4)
        .flat_map(|code| (1..players).map(move |to| (to, FOUR_CODES[code].0, FOUR_CODES[code].1)));
    let mut clues = Vec::from_iter(codes.take(modulus));
    if below(4) == 0 {
        clues[modulus - 1] = [
            (0, "any", Some(false)),
            (1, "1", None),
            (players, "rank", None),
            clues[0],
        ][below(4)];
    }
    let plays = [
        "playable not taken",
        "playable not taken",
        "playable not taken",
        "playable not taken sole",
        "playable",
        "needed not taken",
    ];
    let discards = [
        "trash",
        "trash",
        "twin",
        "repeat not to-discard",
        "spare",
        "taken",
        "any",
        "trash not to-discard",
    ];
    let mut cases = vec![Case::new(
        plays[below(6)],
        [Value::Says(Do::Play), Value::PlusSlot(0)][below(2)],
    )];
    for _ in 0..1 + below(2) {
        let values = [
            Value::Says(Do::Discard),
            Value::Says(Do::Discard),
            Value::PlusSlot(hand),
            Value::PlusSlot(hand + below(2)),
        ];
        cases.push(Case::new(discards[below(8)], values[below(4)]));
    }
    cases.extend((below(2) == 0).then(|| {
        Case::new(
            ["critical", "critical not to-hold"][below(2)],
            Value::Says(Do::Hold),
        )
    }));
    for case in &mut cases {
        (case.lowest_rank, case.newest, case.unless_discard) =
            (below(2) == 0, below(2) == 0, below(8) == 0);
    }
    // A move that no value can say is refused when the file is read.
    let is_said = |does| {
        meanings
            .iter()
            .flatten()
            .any(|it: &(Do, Place, &str)| it.0 == does)
    };
    cases.retain(|it| !matches!(it.value, Value::Says(does) if !is_said(does)));
    cases.extend(
        cases
            .is_empty()
            .then(|| Case::new("any", Value::PlusSlot(0))),
    );
    let turned = usize::from(below(5) == 0);
    cases.rotate_left(turned);
    let free = [
        (true, Do::Discard, "spare"),
        (false, Do::Play, "playable not taken"),
        (false, Do::Clue, ""),
        (true, Do::Discard, "any"),
        (false, Do::Discard, "taken"),
    ];
    let free = Vec::from_iter(
        (0..below(3))
            .map(|_| free[below(5)])
            .filter(|it| it.1 == Do::Clue || is_said(it.1)),
    );
    Spec {
        clues,
        meanings,
        cases,
        otherwise: below(2) * below(2) * below(2),
        queue: 1 + below(hand),
        free,
    }
}

/// Checks so many random codes on each deck, and that between them they have and lack each failure.
pub fn check_random_codes(codes: usize, everywhere: &[Deck], counted: &[Deck]) {
    let mut rng = TestRng::from_seed(RngAlgorithm::ChaCha, &[16; 32]);
    let mut seen = BTreeMap::<Fault, usize>::new();
    for (place, deck) in everywhere.iter().chain(counted).enumerate() {
        for _ in 0..codes {
            let (rules, spec) = (rules_of(deck), random_spec(&mut rng, deck.2, deck.3.into()));
            let verifier = Verifier::new(spec.text().parse::<CodeFile>().unwrap().code, &rules);
            if place < everywhere.len() {
                (assert_verdicts(&spec, &verifier, &rules).into_iter())
                    .for_each(|it| *seen.entry(it).or_default() += 1);
            }
            assert_counts_on(&spec, &verifier, &rules);
        }
    }
    assert!(seen.len() >= 12, "{seen:?}");
    assert!(
        seen.iter().all(|it| *it.1 < codes * everywhere.len()),
        "{seen:?}"
    );
}

#[test]
fn random_codes_get_the_verdicts_and_counts_of_plain_enumeration() {
    check_random_codes(
        20,
        &[
            (1, &[3, 2, 2], 3, 2),
            (2, &[2, 1], 4, 1),
            (2, &[2, 2], 3, 1),
        ],
        &[(3, &[2, 2], 3, 2)],
    );
}
