//! The slow road: every table of a small deck, one at a time.

use std::collections::BTreeMap;

use hanahat::game::{
    Card, CardSet, Copies, Move, Options, Outcome, Position, Rank, Rules, Setup, Slot, Slots, Suit,
    Variant,
};
use hanahat::verify::{Counterexample, Fault, Property, Status, Verification, Verifier};
use rayon::prelude::*;

pub fn small_rules(suits: usize, copies: &[u8], players: usize, hand: u8, empty: bool) -> Rules {
    let mut options = Options::DEFAULT;
    (options.hand_size, options.empty_clues) = (Some(hand), empty);
    Rules::new(Variant::custom(suits, copies).unwrap(), players, options).unwrap()
}

/// The public facts that a code reads besides the stacks and discards.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reads {
    pub marks: bool,
    pub last_token: bool,
}

/// Every way to deal hands of these lengths, with the cards left and the number of ways.
fn deal(
    left: Copies,
    lens: &[usize],
    cards: &mut Vec<Card>,
    ways: u128,
    visit: &mut impl FnMut(Vec<Vec<Card>>, Copies, u128),
) {
    if cards.len() == lens.iter().sum::<usize>() {
        let mut cards = cards.iter().copied();
        let hands = lens.iter().map(|&len| cards.by_ref().take(len).collect());
        return visit(hands.collect(), left, ways);
    }
    for card in left.any().iter() {
        let mut rest = left;
        rest.remove(CardSet::of(card));
        cards.push(card);
        deal(
            rest,
            lens,
            cards,
            ways * u128::from(left.count(card)),
            visit,
        );
        cards.pop();
    }
}

/// Every deal of the receivers' hands at a position in which seat 0 moves.
pub fn each_table(at: &Position, mut visit: impl FnMut(&Position, u128)) {
    let rules = at.rules();
    let lens: Vec<_> = rules.seats().skip(1).map(|it| at.hand_len(it)).collect();
    let mut setup = describe(at);
    deal(
        at.unspent(),
        &lens,
        &mut Vec::new(),
        1,
        &mut |hands, left, ways| {
            let mut left: Vec<_> = left.cards().collect();
            setup.deck = left.split_off(rules.hand_size());
            setup.hands = [vec![left], hands].concat();
            visit(&setup.position(rules).unwrap(), ways);
        },
    );
}

pub fn describe(position: &Position) -> Setup {
    let rules = position.rules();
    let hands = rules.seats().map(|it| position.hand(it).cards().collect());
    let mut setup = Setup::new(hands.collect(), position.deck().to_vec());
    let suits = (0..rules.variant().suits()).map(Suit::new);
    setup.stacks = suits.map(|suit| position.stack(suit)).collect();
    (setup.mover, setup.turns_left) = (position.mover(), position.turns_left());
    setup.half_tokens = position.half_tokens();
    setup
}

/// Every list of numbers, each at most its limit.
fn lists(limits: impl Iterator<Item = u8>) -> Vec<Vec<u8>> {
    limits.fold(vec![Vec::new()], |lists, limit| {
        let longer = |list: Vec<u8>| (0..=limit).map(move |last| [&list[..], &[last]].concat());
        lists.into_iter().flat_map(longer).collect()
    })
}

/// One position for each public state in which seat 0 can clue.
pub fn public_states(rules: &Rules, reads: Reads) -> Vec<Position<'_>> {
    let (variant, players, size) = (rules.variant(), rules.players(), rules.hand_size());
    let mut states = Vec::new();
    for stacks in lists((0..variant.suits()).map(|_| variant.top_rank().number())) {
        let mut unplayed = variant.copies();
        for (suit, &height) in stacks.iter().enumerate() {
            let played = (1..=height).map(|rank| Card::new(Suit::new(suit), Rank::new(rank)));
            unplayed.remove(played.collect());
        }
        for kept in lists(variant.faces().iter().map(|card| unplayed.count(card))) {
            let cards: Vec<_> = (variant.faces().iter().zip(kept))
                .flat_map(|(card, copies)| vec![card; copies.into()])
                .collect();
            let missing = (players * size).saturating_sub(cards.len());
            let shorts = lists((0..players).map(|seat| u8::from(seat > 0)));
            for short in shorts
                .iter()
                .filter(|it| usize::from(it.iter().sum::<u8>()) == missing)
            {
                let mut cards = cards.iter().copied();
                let hand = |&short| cards.by_ref().take(size - usize::from(short)).collect();
                let mut setup = Setup::new(short.iter().map(hand).collect(), cards.collect());
                setup.stacks = stacks.clone();
                // With an empty deck, `None` is the whole last round.
                let turns = (1..players).map(Some).chain([None]);
                let tokens = [16, 2].into_iter().take(1 + usize::from(reads.last_token));
                for state in turns.flat_map(|turns| tokens.clone().map(move |it| (turns, it))) {
                    (setup.turns_left, setup.half_tokens) = state;
                    states.extend(setup.position(rules).ok().filter(|it| !it.is_over()));
                }
            }
        }
    }
    states
}

pub fn markings(position: &Position, reads: Reads) -> Vec<Vec<Slots>> {
    let patterns = position
        .rules()
        .seats()
        .map(|seat| match reads.marks && seat.index() > 0 {
            true => (1 << position.hand_len(seat)) - 1,
            false => 0,
        });
    let slots = |&bits: &u8| {
        let marked = (0..6).filter(|slot| bits >> slot & 1 != 0).map(Slot::new);
        marked.fold(Slots::EMPTY, |all, slot| all | Slots::of(slot))
    };
    let lists = lists(patterns);
    lists
        .iter()
        .map(|it| it.iter().map(slots).collect())
        .collect()
}

fn size(position: &Position, marks: &[Slots]) -> usize {
    let gone = position.rules().variant().deck_size() - position.unspent().cards().count();
    gone + marks.iter().map(|marks| marks.len()).sum::<usize>()
}

pub fn findings(checked: &Verification) -> impl Iterator<Item = &hanahat::verify::Finding> {
    checked.verdicts().iter().flat_map(|it| &it.findings)
}

/// Each failure on some table of a public state, with the least size at which it happens.
fn failures(verifier: &Verifier, state: &Position, reads: Reads) -> BTreeMap<Fault, usize> {
    // Every table of a state has the same cards gone.
    let sized = |marks: Vec<Slots>| (size(state, &marks), marks);
    let markings: Vec<_> = markings(state, reads).into_iter().map(sized).collect();
    let mut smallest = BTreeMap::new();
    each_table(state, |table, _| {
        for &(size, ref marks) in &markings {
            for fault in verifier.faults(table, marks).unwrap() {
                let least = smallest.entry(fault).or_insert(size);
                *least = size.min(*least);
            }
        }
    });
    smallest
}

/// The verdicts over every position, and the size of each minimal table, are as enumeration has them.
pub fn assert_verdicts(verifier: &Verifier, rules: &Rules, reads: Reads) -> Verification {
    // Nearly all the time goes here: each table is tried under every marking of the receivers' cards.
    let states = public_states(rules, reads).into_par_iter();
    let found = states.flat_map_iter(|state| failures(verifier, &state, reads));
    let mut smallest = BTreeMap::new();
    for (fault, size) in found.collect::<Vec<_>>() {
        let least = smallest.entry(fault).or_insert(size);
        *least = size.min(*least);
    }
    let checked = verifier.everywhere();
    for finding in findings(&checked) {
        let least = smallest.remove(&finding.fault);
        let expected = least.map_or(Status::Proved, |_| Status::Refuted);
        assert_eq!(
            finding.status, expected,
            "{:?} under {rules}",
            finding.fault
        );
        if let Some(example) = finding.counterexample.as_ref().filter(|it| it.is_minimal()) {
            assert_eq!(
                Some(size(&example.position(), example.marks())),
                least,
                "{finding:?}"
            );
        }
    }
    assert!(
        smallest.is_empty(),
        "left out of the verdicts: {smallest:?}"
    );
    assert_replays(verifier, &checked);
    checked
}

/// The counts and verdicts at one position are as enumeration has them.
pub fn assert_counts(verifier: &Verifier, at: &Position, marks: &[Slots]) {
    let (mut failing, mut tables) = (BTreeMap::<Vec<Fault>, u128>::new(), 0);
    each_table(at, |table, ways| {
        *failing
            .entry(verifier.faults(table, marks).unwrap())
            .or_default() += ways;
        tables += ways;
    });
    let checked = verifier.at(at, marks).unwrap();
    let check = |odds: Option<hanahat::verify::Odds>, status, is: &dyn Fn(&Fault) -> bool| {
        let counted = failing.iter().filter(|it| it.0.iter().any(is));
        let (odds, counted) = (odds.unwrap(), counted.map(|it| it.1).sum::<u128>());
        assert!(odds.exact, "{at:?}");
        assert_eq!(
            odds.failing * tables,
            counted * odds.tables,
            "{failing:?} at {at:?}"
        );
        let expected = if counted == 0 {
            Status::Proved
        } else {
            Status::Refuted
        };
        assert_eq!(status, expected, "{failing:?} at {at:?}");
    };
    for verdict in checked.verdicts() {
        check(verdict.odds, verdict.status(), &|it| {
            it.property() == verdict.property
        });
        for finding in &verdict.findings {
            check(finding.odds, finding.status, &|&it| it == finding.fault);
        }
    }
    assert_replays(verifier, &checked);
}

/// Every refutation has a table that fails, and any game with it leads to that table.
pub fn assert_replays(verifier: &Verifier, checked: &Verification) {
    for finding in findings(checked).filter(|it| it.status == Status::Refuted) {
        let example: &Counterexample = finding.counterexample.as_ref().unwrap();
        let mut position = example.position();
        if let Some((deal, moves)) = example.game() {
            let reached = Position::new(position.rules(), deal).after(moves).unwrap();
            assert_eq!(describe(&reached), describe(&position));
            position = reached;
        }
        let faults = verifier.faults(&position, example.marks()).unwrap();
        assert!(faults.contains(&finding.fault), "{finding:?}");
    }
}

/// Whether the engine sees a strike, and whether it sees a needed card lost, when the receivers
/// make these moves in turn. `call` is told the receivers who have discarded a playable card.
pub fn harm(position: &Position, call: impl Fn(usize, &[usize]) -> Option<Move>) -> [bool; 2] {
    // Under these rules tokens stop no move, and a receiver can always pass.
    let mut options = *position.rules().options();
    (options.empty_clues, options.discard_at_max, options.strikes) = (true, true, 64);
    let (variant, players) = (position.rules().variant(), position.rules().players());
    let rules = Rules::new(variant.clone(), players, options).unwrap();
    let mut setup = describe(position);
    setup.half_tokens = 16;
    let mut game = setup.position(&rules).unwrap();
    let (mut discarders, mut lost) = (Vec::new(), false);
    for steps in 0..players {
        let called = (steps > 0).then(|| call(steps, &discarders)).flatten();
        let before = game;
        let action = called.or_else(|| before.legal_clues().next());
        let Some(Ok(event)) = action.map(|action| game.apply(action)) else {
            break;
        };
        if let Outcome::Discarded(card) = event.outcome {
            lost |= game.needed() != before.needed();
            discarders.extend(before.playable().contains(card).then_some(steps));
        }
    }
    [game.strikes() > 0, lost]
}

pub const PROPERTIES: [Property; 4] = [
    Property::Recovery,
    Property::Truth,
    Property::Expressible,
    Property::Safety,
];
