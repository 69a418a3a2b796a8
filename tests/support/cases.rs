//! Random rules and small positions for property tests. `PROPTEST_CASES` sets a longer run.

use std::fmt;

use hanahat::game::{Card, Deal, Move, Options, Position, Rules, Seat, Setup, Variant};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

/// Variants that bend tokens or clues, or have suits of single copies.
const SITE_VARIANTS: &[&str] = &[
    "standard",
    "black",
    "Clue Starved (3 Suits)",
    "Clue Starved (5 Suits)",
    "Throw It in a Hole (4 Suits)",
    "Null (3 Suits)",
    "Null-Ones & Null (3 Suits)",
    "Null-Fives & Null (4 Suits)",
    "Number Mute & White (3 Suits)",
    "Totally Blind (3 Suits)",
    "Reversed (3 Suits)",
];

/// Variants in which a card's suit or the last clue decides what is legal.
const TWISTED_VARIANTS: &[&str] = &[
    "Orange (3 Suits)",
    "Null & Orange (3 Suits)",
    "Dark Orange (5 Suits)",
    "Orange Reversed (3 Suits)",
    "Clue Starved & Orange (5 Suits)",
    "Alternating Clues (3 Suits)",
    "Alternating Clues & White (3 Suits)",
    "Alternating Clues & Brown (3 Suits)",
    "Alternating Clues & Null (3 Suits)",
    "Alternating Clues & Orange (3 Suits)",
];

/// Suits and copies of decks that a plain search can play from the deal.
const SMALL_DECKS: &[(usize, &[u8])] = &[
    (1, &[3, 2, 2, 2, 1]),
    (2, &[2, 2, 1]),
    (2, &[2, 1, 1, 1]),
    (2, &[1, 2, 2, 1]),
    (2, &[1, 1, 1, 1, 1]),
    (2, &[3, 2, 1]),
    (3, &[1, 1, 1]),
    (3, &[1, 2, 1]),
    (3, &[2, 2]),
    (4, &[2, 1]),
];

/// Checks a property on the same cases in every run, and shrinks a case that fails.
pub fn for_all<S: Strategy>(cases: u32, strategy: S, property: impl Fn(S::Value)) {
    let mut config = Config::default();
    if std::env::var_os("PROPTEST_CASES").is_none() {
        config.cases = cases;
    }
    (config.failure_persistence, config.max_shrink_iters) = (None, 2000);
    let seeded = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let result = TestRunner::new_with_rng(config, seeded).run(&strategy, |value| {
        property(value);
        Ok(())
    });
    result.unwrap_or_else(|failure| panic!("{failure}"));
}

/// Any options, with hands of at most `largest_hand` cards, on any deck.
pub fn rules(largest_hand: u8) -> BoxedStrategy<Rules> {
    let named = SITE_VARIANTS.iter().map(|name| Variant::named(name));
    let named: Vec<_> = named.map(Result::unwrap).collect();
    rules_on(prop_oneof![small_deck(), select(named)], largest_hand)
}

/// Any options, on a variant with an orange suit or Alternating Clues.
#[allow(dead_code, reason = "the SAT encoding has none of these rules")]
pub fn twisted_rules(largest_hand: u8) -> BoxedStrategy<Rules> {
    let named = TWISTED_VARIANTS
        .iter()
        .map(|name| Variant::named(name).unwrap());
    rules_on(select(Vec::from_iter(named)), largest_hand)
}

#[allow(dead_code, reason = "the SAT encoding has none of these rules")]
pub fn speedrun(rules: Rules) -> Rules {
    let mut options = *rules.options();
    options.speedrun = true;
    Rules::new(rules.variant().clone(), rules.players(), options).unwrap()
}

pub fn small_rules() -> BoxedStrategy<Rules> {
    rules_on(small_deck(), 3)
}

fn small_deck() -> impl Strategy<Value = Variant> {
    select(SMALL_DECKS).prop_map(|(suits, copies)| Variant::custom(suits, copies).unwrap())
}

fn rules_on(deck: impl Strategy<Value = Variant> + 'static, hand: u8) -> BoxedStrategy<Rules> {
    let switches = [0.3, 0.3, 0.5, 0.25].map(prop::bool::weighted);
    let players = select(&[2, 2, 2, 3, 3, 4, 5, 6][..]);
    (deck, players, 1..=hand, 1..=3u8, 0..6usize, switches)
        .prop_map(|(variant, players, hand, strikes, first, switches)| {
            let mut options = Options::default();
            [
                options.empty_clues,
                options.discard_at_max,
                options.strikeout_zeroes,
                options.deck_plays,
            ] = switches;
            options.hand_size = Some(hand.min((variant.deck_size() / players) as u8));
            options.strikes = strikes;
            options.first_seat = Seat::new(first % players);
            Rules::new(variant, players, options).unwrap()
        })
        .boxed()
}

/// A position, and random legal moves from it.
#[derive(Clone)]
pub struct Case {
    pub rules: Rules,
    setup: Setup,
    choices: Vec<Index>,
}

impl Case {
    pub fn start(&self) -> Position<'_> {
        self.setup.position(&self.rules).unwrap()
    }

    /// Half of the moves are sound plays where one exists, so that games get somewhere.
    pub fn moves(&self) -> Vec<Move> {
        let mut position = self.start();
        let moves = self.choices.iter().map_while(|choice| {
            let cards = position.legal_moves();
            let cards = cards.filter(|action| !matches!(action, Move::Clue(..)));
            let mut menu: Vec<_> = cards.chain(position.legal_clues().take(2)).collect();
            let sound = position.hand(position.mover()).slots(position.playable());
            if let Some(slot) = sound.oldest().filter(|&it| menu.contains(&Move::Play(it))) {
                menu.resize(2 * menu.len(), Move::Play(slot));
            }
            let action = (!menu.is_empty()).then(|| *choice.get(&menu))?;
            Some(position.apply(action).unwrap().action)
        });
        moves.collect()
    }

    pub fn end(&self) -> Position<'_> {
        self.start().after(&self.moves()).unwrap()
    }
}

impl fmt::Debug for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rules, start, moves) = (&self.rules, self.start(), self.moves());
        write!(f, "{rules}: {start:?}, then {moves:?} to {:?}", self.end())
    }
}

/// The start of a game on a small deck, or the last draws of any game, with up to `moves` moves.
pub fn cases(moves: usize) -> impl Strategy<Value = Case> {
    cases_of(
        prop_oneof![openings(small_rules()), endings(rules(3))],
        moves,
    )
}

/// Rules; the cards left to play in each suit and the most left to draw; and whether those apply.
type Stage = ((Rules, [u8; 6], usize), bool);

pub fn openings(rules: BoxedStrategy<Rules>) -> impl Strategy<Value = Stage> {
    (rules, Just([0; 6]), Just(usize::MAX)).prop_map(|it| (it, false))
}

pub fn endings(rules: BoxedStrategy<Rules>) -> impl Strategy<Value = Stage> {
    (rules, [(); 6].map(|()| 0..=3u8), 0..=7usize).prop_map(|it| (it, true))
}

pub fn cases_of(table: impl Strategy<Value = Stage>, moves: usize) -> impl Strategy<Value = Case> {
    let half_tokens = prop_oneof![Just(0), Just(2), Just(16), 0..=16u8];
    let choices = prop::collection::vec(any::<Index>(), 0..=moves);
    (table, any::<u64>(), half_tokens, 0..3u8, choices).prop_map(
        |(((rules, to_play, deck), late), seed, half_tokens, strikes, choices)| {
            let variant = rules.variant();
            let top = variant.top_rank().number();
            let heights = to_play.map(|cards| if late { top.saturating_sub(cards) } else { 0 });
            let mut setup = lay_out(&rules, &heights[..variant.suits()], deck, seed);
            let has_halves = variant.name().starts_with("Clue Starved");
            setup.half_tokens = half_tokens & !u8::from(!has_halves);
            setup.strikes = strikes % rules.options().strikes;
            setup.mover = rules.options().first_seat;
            Case {
                rules,
                setup,
                choices,
            }
        },
    )
}

/// Hands and a deck of at most `deck` cards, from what the stacks leave of a random deal.
fn lay_out(rules: &Rules, stacks: &[u8], deck: usize, seed: u64) -> Setup {
    let mut cards = Deal::random(rules.variant(), seed, 0).cards().to_vec();
    let dealt = rules.players() * rules.hand_size();
    let mut heights = vec![0; stacks.len()];
    for face in rules.variant().faces().iter() {
        let suit = face.suit().index();
        if face.rank().number() <= stacks[suit] && cards.len() > dealt {
            cards.remove(cards.iter().position(|&card| card == face).unwrap());
            heights[suit] += 1;
        }
    }
    // Most discards are of spare cards, since a lost card makes the rest easy.
    let is_trash = |card: Card| card.rank().number() <= heights[card.suit().index()];
    while cards.len() > dealt.saturating_add(deck) {
        let spare = (0..cards.len())
            .find(|&i| is_trash(cards[i]) || cards[i + 1..].contains(&cards[i]) && i % 2 == 0);
        let place = spare.unwrap_or(0);
        cards.remove(place);
        cards.rotate_left(place);
    }
    let hands = cards[..dealt]
        .chunks(rules.hand_size())
        .map(<[Card]>::to_vec);
    let mut setup = Setup::new(hands.collect(), cards[dealt..].to_vec());
    setup.stacks = heights;
    setup
}
