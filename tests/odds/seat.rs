//! The seat's view against a plain search of its model.

use std::cell::RefCell;

use hanahat::game::{
    Card, CardSet, Clue, Hand, Move, Outcome, Position, Rules, Slot, Suit, Variant,
};
use hanahat::task::{self, EndingsRequest, SeatTurn};
use hashbrown::HashMap;
use proptest::prelude::*;

use crate::cases::{self, cases_of, for_all};
use crate::plain::{Table, dealt, draws, hands, is_hopeless, result, table};
use crate::table::target;

/// For each card of each hand, the faces that its clues allow.
type Marks = Vec<Vec<CardSet>>;

fn orders(cards: &[Card]) -> Vec<Vec<Card>> {
    let starting_with = |first: usize| {
        let rest = orders(&[&cards[..first], &cards[first + 1..]].concat());
        rest.into_iter()
            .map(move |rest| [&cards[first..=first], &rest].concat())
    };
    match cards {
        [] => vec![Vec::new()],
        _ => (0..cards.len()).flat_map(starting_with).collect(),
    }
}

/// Each way in which the mover's hand and then the deck may lie. All are equally likely.
fn deals(position: &Position, marks: &Marks) -> Vec<Vec<Card>> {
    let mover = position.mover().index();
    let mut deals = orders(&[&hands(position)[mover], position.deck()].concat());
    deals.retain(|cards| {
        cards
            .iter()
            .zip(&marks[mover])
            .all(|(&card, faces)| faces.contains(card))
    });
    deals
}

/// A hand's marks after a clue. Where the variant hides which it was, any that fits the marks may be it.
fn heard(variant: &Variant, marks: &[CardSet], hand: Hand, clue: Clue) -> Vec<CardSet> {
    let (touched, mut heard) = (
        variant.touched_by(clue).unwrap(),
        vec![CardSet::EMPTY; marks.len()],
    );
    let sounds_alike = |other: &Clue| match &variant.name()[..3] {
        "Duc" => true,
        "Cow" => other.kind() == clue.kind(),
        _ => *other == clue,
    };
    for its in variant
        .clues()
        .filter(sounds_alike)
        .map(|it| variant.touched_by(it).unwrap())
    {
        let narrow = |(&faces, card)| {
            if touched.contains(card) {
                faces & its
            } else {
                faces - its
            }
        };
        let narrowed: Vec<CardSet> = marks.iter().zip(hand.cards()).map(narrow).collect();
        if !narrowed.contains(&CardSet::EMPTY) {
            heard
                .iter_mut()
                .zip(narrowed)
                .for_each(|(all, faces)| *all |= faces);
        }
    }
    heard
}

struct PlainSeat {
    target: u8,
    known: HashMap<(Vec<Vec<Card>>, Marks, Table), f64>,
    guesses: u32,
}

impl PlainSeat {
    const LIMIT: usize = 1_500;

    fn first(&mut self, position: &Position, marks: &Marks, action: Move) -> Option<f64> {
        let (deals, mover) = (deals(position, marks), position.mover().index());
        let chance = |cards: &Vec<Card>| {
            let (mut hands, (hand, deck)) = (hands(position), cards.split_at(marks[mover].len()));
            hands[mover] = hand.to_vec();
            self.after(&dealt(position, hands, deck.to_vec()), marks, action)
        };
        Some(deals.iter().map(chance).sum::<Option<f64>>()? / deals.len() as f64)
    }

    fn after(&mut self, position: &Position, marks: &Marks, action: Move) -> Option<f64> {
        let (mut marks, variant) = (marks.clone(), position.rules().variant());
        match action {
            Move::Clue(to, clue) => {
                marks[to.index()] = heard(variant, &marks[to.index()], position.hand(to), clue);
            }
            Move::Play(slot) | Move::Discard(slot) => {
                let hand = &mut marks[position.mover().index()];
                hand.remove(slot.index());
                hand.extend(position.deck().first().map(|_| variant.faces()));
            }
            _ => {}
        }
        let draws = draws(position, action);
        let chances = draws
            .iter()
            .map(|it| self.best(&it.after(&[action]).unwrap(), &marks));
        Some(chances.sum::<Option<f64>>()? / draws.len() as f64)
    }

    fn best(&mut self, position: &Position, marks: &Marks) -> Option<f64> {
        if let Some(won) = result(position, self.target) {
            return Some(u8::from(won).into());
        } else if is_hopeless(position, self.target) {
            return Some(0.0);
        }
        let key = (hands(position), marks.clone(), table(position));
        if let Some(&chance) = self.known.get(&key) {
            return Some(chance);
        }
        (self.known.len() < Self::LIMIT).then_some(())?;
        let (deals, held) = (deals(position, marks), position.hand_len(position.mover()));
        let fits = |place: usize| {
            deals
                .iter()
                .filter(|it| position.playable().contains(it[place]))
                .count()
        };
        let mut best = 0f64;
        for action in position.legal_moves() {
            let is_allowed = match action {
                Move::Play(slot) => fits(slot.index()) == deals.len(),
                Move::PlayDeck => fits(held) == deals.len(),
                _ => true,
            };
            if is_allowed && best < 1.0 {
                best = best.max(self.after(position, marks, action)?);
            }
        }
        if position.deck_left() == 0 {
            let most = (0..held).map(fits).max();
            let slots = Vec::from_iter(
                (0..held)
                    .filter(|&it| Some(fits(it)) == most)
                    .map(Slot::new),
            );
            let chances = slots
                .iter()
                .map(|&slot| self.after(position, marks, Move::Play(slot)));
            let guess = chances.sum::<Option<f64>>()? / slots.len() as f64;
            self.guesses += u32::from(guess > best);
            best = best.max(guess);
        }
        self.known.insert(key, best);
        Some(best)
    }
}

/// The position typed, with marks on its cards as the bits of `dice` say.
fn typed(position: &Position, mut dice: u64) -> (String, Marks) {
    let (rules, variant, options) = (
        position.rules(),
        position.rules().variant(),
        position.rules().options(),
    );
    let (mut marks, mut words) = (Marks::new(), Vec::new());
    for hand in hands(position) {
        let marked = |&card: &Card| {
            let (mut faces, mut told, mut ruled_out) =
                (variant.faces(), String::new(), String::new());
            for clue in variant.clues() {
                dice = dice.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                let (touched, name) = (variant.touched_by(clue).unwrap(), variant.clue_name(clue));
                if touched.contains(card) && dice >> 63 == 0 {
                    (faces, told) = (faces & touched, told + &name);
                } else if !touched.contains(card) && dice >> 61 == 0 {
                    (faces, ruled_out) = (faces - touched, format!("{ruled_out}-{name}"));
                }
            }
            let mark = told + &ruled_out;
            (
                faces,
                format!(
                    "{}{}{mark}",
                    variant.card_name(card),
                    if mark.is_empty() { "" } else { "/" }
                ),
            )
        };
        let (faces, cards): (Vec<_>, Vec<_>) = hand.iter().map(marked).unzip();
        marks.push(faces);
        words.push(cards.join(" "));
    }
    let switches = [
        (options.deck_plays, "deck plays, "),
        (options.empty_clues, "empty clues, "),
        (options.discard_at_max, "discard at max, "),
        (!options.strikeout_zeroes, "strikeout keeps score, "),
        (options.speedrun, "speedrun, "),
    ];
    let stacks = (0..variant.suits()).map(|suit| position.stack(Suit::new(suit)).to_string());
    let text = format!(
        "variant: {}; options: {}strikes {}, hand size {}; stacks: {}; hands: {}; tokens: {}; strikes: {}; to move: {}; {}deck: {}",
        variant.name(),
        String::from_iter(switches.iter().filter(|it| it.0).map(|it| it.1)),
        options.strikes,
        rules.hand_size(),
        Vec::from_iter(stacks).join(" "),
        words.join(" | "),
        position.tokens(),
        position.strikes(),
        position.mover().index() + 1,
        position
            .turns_left()
            .map(|turns| format!("turns left: {turns}; "))
            .unwrap_or_default(),
        Vec::from_iter(position.deck().iter().map(|&card| variant.card_name(card))).join(" "),
    );
    (text, marks)
}

fn weighed(text: &str, target: u8, budget: Option<u64>) -> SeatTurn {
    let mut request = EndingsRequest::new(text);
    (request.target, request.work.budget) = (Some(target), budget);
    task::seat_endings(request).unwrap()
}

/// Small decks with at most three cards undrawn, how far below the best to aim, and dice for the marks.
fn endings() -> impl Strategy<Value = (cases::Case, u8, u64)> {
    let speedrun = |(rules, is): (Rules, bool)| if is { cases::speedrun(rules) } else { rules };
    let named = [
        "Duck (3 Suits)",
        "Cow & Pig (3 Suits)",
        "Null (3 Suits)",
        "Omni (3 Suits)",
    ];
    let named =
        (cases::small_rules(), prop::sample::select(named.to_vec())).prop_map(|(rules, name)| {
            let mut options = *rules.options();
            (options.hand_size, options.first_seat) =
                (options.hand_size.min(Some(2)), Default::default());
            Rules::new(
                Variant::named(name).unwrap(),
                rules.players().min(3),
                options,
            )
            .unwrap()
        });
    let rules = prop_oneof![2 => cases::small_rules(), 1 => named];
    let rules = (rules, prop::bool::weighted(0.15)).prop_map(speedrun);
    let stage = (rules, [(); 6].map(|()| 0..=3u8), 0..=3usize).prop_map(|it| (it, true));
    let cases = cases_of(stage, 1).prop_filter("a turn to weigh", |it| !it.end().is_over());
    (cases, 0..=1u8, any::<u64>())
}

#[test]
fn it_equals_a_plain_search_of_its_model_and_a_small_budget_gives_ranges_that_hold() {
    // Moves with a chance between nil and certain, guesses that paid, clues that differ, and ranges.
    let seen = RefCell::new([0; 4]);
    for_all(1_200, endings(), |(case, below, dice)| {
        let (position, seen) = (case.end(), &mut *seen.borrow_mut());
        let ((text, marks), target) = (typed(&position, dice), target(&position, below));
        let (turn, hurried) = (
            weighed(&text, target, None),
            weighed(&text, target, Some(dice % 2_000 + 1)),
        );
        let mut plain = PlainSeat {
            target,
            known: HashMap::new(),
            guesses: 0,
        };
        let (variant, mut clues) = (case.rules.variant(), Vec::new());
        assert_eq!(turn.moves.len(), position.legal_moves().count());
        for action in position.legal_moves() {
            let Some(chance) = plain.first(&position, &marks, action) else {
                return;
            };
            let named = |to: usize, clue: Clue| (None, Some(to), Some(variant.clue_name(clue)));
            let wanted = match action {
                Move::Play(slot) | Move::Discard(slot) => (Some(slot.index()), None, None),
                Move::Clue(to, clue) => named(to.index(), clue),
                _ => (None, None, None),
            };
            let discards = matches!(
                position.preview(action).unwrap().outcome,
                Outcome::Discarded(_)
            );
            let [exact, range] = [&turn, &hurried].map(|turn| {
                let mut moves = turn
                    .moves
                    .iter()
                    .filter(|it| (it.action == "discard") == discards);
                moves
                    .find(|it| (it.slot, it.to, it.clue.clone()) == wanted)
                    .unwrap()
                    .chance_interval
            });
            assert!(
                exact[0] == exact[1] && (exact[0] - chance).abs() < 1e-9,
                "{text}: {action:?} has {chance}, not {exact:?}"
            );
            assert!(
                range[0] <= exact[0] && exact[0] <= range[1],
                "{text}: {action:?}"
            );
            seen[0] += u32::from(0.0 < chance && chance < 1.0);
            seen[3] += u32::from(range[0] < range[1]);
            clues.extend(wanted.1.map(|_| exact[0]));
        }
        seen[1] += u32::from(plain.guesses > 0);
        seen[2] += u32::from(clues.iter().any(|&it| it != clues[0]));
    });
    assert!(seen.borrow().iter().all(|&count| count > 25), "{seen:?}");
}

#[test]
fn neither_the_movers_own_cards_nor_the_order_of_the_deck_has_a_say() {
    let position = |hand: &str, deck: &str| {
        format!("stacks: 5 5 3 4 5; hands: {hand} b5/5 | g5/5 y1 y1 r1 b1; tokens: 1; deck: {deck}")
    };
    let shown = |text: String| {
        let mut turn = weighed(&text, 25, None);
        turn.file.clear();
        (
            serde_json::json!(turn),
            hanahat::report::text(&turn),
            hanahat::report::html(&turn),
        )
    };
    let first = shown(position("g4 r1 p1 p2", "g4 r2"));
    assert_eq!(first, shown(position("r2 p1 p2 r1", "g4 g4")));
    assert_eq!(
        first,
        shown(position("xx xx xx xx", "xx xx; unseen: p2 g4 r1 g4 r2 p1"))
    );
    assert!(first.0["chance"].as_f64() > Some(0.5));
}
