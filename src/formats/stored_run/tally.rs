//! A tally as formats 1 and 2 lay it out. An enum may gain a variant at its end, and nothing else
//! may change.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::game::{self, Card, Clue, Seat, Slot};
use crate::{analysis, loss, solver, verify};

/// Declares a twin of an enum. Its conversions stop compiling when the original gains a variant.
macro_rules! twin {
    ($name:ident of $original:ty: $($variant:ident)*) => {
        #[derive(Serialize, Deserialize)]
        pub(super) enum $name { $($variant),* }

        impl From<$original> for $name {
            fn from(it: $original) -> Self {
                match it { $(<$original>::$variant => Self::$variant),* }
            }
        }

        impl From<$name> for $original {
            fn from(it: $name) -> Self {
                match it { $($name::$variant => Self::$variant),* }
            }
        }
    };
}

twin! { Job of analysis::Job: Analyze Bound Simulate Losses Compare }
twin! {
    Reason of solver::ReasonKind: LostCards TooFewTurns BottomCard Pace HandSpace PooledHands Ending
    EndingOwners Search Budget
}
twin! {
    Cause of loss::Cause: Stopped Strikeout Misplay FinalTurnClue FinalTurnDiscard DoubleDiscard
    ForcedDiscard LastCopy OutOfPace LateTwin HurriedEnding MistimedClue EndingOrder Other
}

type Name = Cow<'static, str>;
/// The rule, and the case of the code.
type Origin = (Name, Option<Name>);
type Histogram = [u64; 31];
/// The sum of the points, that of their squares, and the games.
type Charge = (i64, u64, u64);
pub(super) type Charges<K> = Vec<(K, Charge)>;
/// A team's scores, strikeouts, deals behind, deals ahead, and moments of its gap in perfect games.
type Scores = (Histogram, u64, Histogram, Histogram, (i64, u64));
/// The deal's number, its cards as text, the moves, and the rule that chose each.
pub(super) type Example = (u64, Vec<Card>, Vec<Move>, Vec<Name>);
type Examples<K> = Vec<(K, Vec<Example>)>;

#[derive(Serialize, Deserialize)]
pub(super) enum Move {
    Play(u8),
    Discard(u8),
    /// The seat, whether the clue is of a colour, and which colour or rank.
    Clue(u8, bool, u8),
    PlayDeck,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Tally {
    max: u8,
    deals: u64,
    teams: Vec<Scores>,
    best: Histogram,
    upper: Histogram,
    unresolved: u64,
    reasons: Charges<Reason>,
    certified: u64,
    short_deals: Examples<Reason>,
    games: u64,
    unavoidable: Charge,
    undecided: Charge,
    by_cause: Charges<Cause>,
    by_origin: Charges<Origin>,
    by_cause_and_rule: Charges<(Cause, Name)>,
    by_cause_and_origin: Charges<(Cause, Origin)>,
    by_turn: Charges<u32>,
    expected: Charges<Option<Cause>>,
    deck_order: Charges<Option<Cause>>,
    unweighed: u64,
    lost_games: Examples<Cause>,
}

fn store_charge(it: analysis::Charge) -> Charge {
    (it.points.sum, it.points.squares, it.games)
}

fn charge((sum, squares, games): Charge) -> analysis::Charge {
    let points = analysis::Moments { sum, squares };
    analysis::Charge { points, games }
}

pub(super) fn store_charges<K: Ord + Clone, S>(
    all: &analysis::Charges<K>,
    key: fn(K) -> S,
) -> Charges<S> {
    Vec::from_iter(
        all.iter()
            .map(|(of, it)| (key(of.clone()), store_charge(it))),
    )
}

pub(super) fn charges<S, K: Ord>(all: Charges<S>, key: impl Fn(S) -> K) -> analysis::Charges<K> {
    analysis::Charges(
        all.into_iter()
            .map(|(of, it)| (key(of), charge(it)))
            .collect(),
    )
}

pub(super) fn store_example(it: &analysis::Example) -> Example {
    let moves = it.moves.iter().map(|&action| action.into()).collect();
    (it.index, it.cards.clone(), moves, it.rules.clone())
}

pub(super) fn restore_example((index, cards, moves, rules): Example) -> analysis::Example {
    analysis::Example {
        index,
        cards,
        moves: moves.into_iter().map(game::Move::from).collect(),
        rules,
    }
}

impl From<&analysis::Tally> for Tally {
    fn from(tally: &analysis::Tally) -> Self {
        fn examples<K: Ord + Copy, S: From<K>>(all: &analysis::Examples<K>) -> Examples<S> {
            let kinds = all.0.iter();
            Vec::from_iter(
                kinds.map(|(&of, kept)| (of.into(), kept.iter().map(store_example).collect())),
            )
        }
        let scores = |it: &analysis::Scores| {
            let gap = (it.perfect_gap.sum, it.perfect_gap.squares);
            (it.scores.0, it.strikeouts, it.behind.0, it.ahead.0, gap)
        };
        let (bound, losses) = (&tally.bound, &tally.losses);
        Self {
            max: tally.max,
            deals: tally.deals,
            teams: tally.teams.iter().map(scores).collect(),
            best: bound.best.0,
            upper: bound.upper.0,
            unresolved: bound.unresolved,
            reasons: store_charges(&bound.reasons, Reason::from),
            certified: bound.certified,
            short_deals: examples(&bound.examples),
            games: losses.games,
            unavoidable: store_charge(losses.unavoidable),
            undecided: store_charge(losses.undecided),
            by_cause: store_charges(&losses.by_cause, Cause::from),
            by_origin: store_charges(&losses.by_origin, |by| (by.rule, by.case)),
            by_cause_and_rule: store_charges(&losses.by_cause_and_rule, |(of, by)| (of.into(), by)),
            by_cause_and_origin: store_charges(&losses.by_cause_and_origin, |(of, by)| {
                (of.into(), (by.rule, by.case))
            }),
            by_turn: store_charges(&losses.by_turn, |turn| turn as u32),
            expected: store_charges(&losses.expected, |of| of.map(Cause::from)),
            deck_order: store_charges(&losses.deck_order, |of| of.map(Cause::from)),
            unweighed: losses.unweighed,
            lost_games: examples(&losses.examples),
        }
    }
}

impl Tally {
    pub(super) fn restore(self, audit: verify::Audit) -> analysis::Tally {
        use analysis::{Histogram, Moments};

        fn examples<S, K: Ord + From<S>>(all: Examples<S>) -> analysis::Examples<K> {
            let kind = |(of, kept): (S, Vec<_>)| {
                (of.into(), kept.into_iter().map(restore_example).collect())
            };
            analysis::Examples(all.into_iter().map(kind).collect())
        }
        let scores = |(scores, strikeouts, behind, ahead, (sum, squares))| analysis::Scores {
            scores: Histogram(scores),
            strikeouts,
            behind: Histogram(behind),
            ahead: Histogram(ahead),
            perfect_gap: Moments { sum, squares },
        };
        let origin = |(rule, case)| analysis::Origin { rule, case };
        analysis::Tally {
            max: self.max,
            deals: self.deals,
            teams: self.teams.into_iter().map(scores).collect(),
            bound: analysis::Bound {
                best: Histogram(self.best),
                upper: Histogram(self.upper),
                unresolved: self.unresolved,
                reasons: charges(self.reasons, Reason::into),
                certified: self.certified,
                examples: examples(self.short_deals),
            },
            losses: analysis::Losses {
                games: self.games,
                unavoidable: charge(self.unavoidable),
                undecided: charge(self.undecided),
                by_cause: charges(self.by_cause, Cause::into),
                by_origin: charges(self.by_origin, origin),
                by_cause_and_rule: charges(self.by_cause_and_rule, |(of, by)| (of.into(), by)),
                by_cause_and_origin: charges(self.by_cause_and_origin, |(of, by)| {
                    (of.into(), origin(by))
                }),
                by_turn: charges(self.by_turn, |turn| turn as usize),
                expected: charges(self.expected, |of| of.map(Cause::into)),
                deck_order: charges(self.deck_order, |of| of.map(Cause::into)),
                by_seats: Default::default(),
                unweighed: self.unweighed,
                examples: examples(self.lost_games),
            },
            audit,
            causes: Default::default(),
            fouls: Default::default(),
        }
    }
}

impl From<game::Move> for Move {
    fn from(action: game::Move) -> Self {
        match action {
            game::Move::Play(slot) => Self::Play(slot.index() as u8),
            game::Move::Discard(slot) => Self::Discard(slot.index() as u8),
            game::Move::Clue(to, Clue::Rank(it)) => Self::Clue(to.index() as u8, false, it),
            game::Move::Clue(to, Clue::Colour(it)) => Self::Clue(to.index() as u8, true, it),
            game::Move::PlayDeck => Self::PlayDeck,
        }
    }
}

impl From<Move> for game::Move {
    fn from(action: Move) -> Self {
        match action {
            Move::Play(slot) => Self::Play(Slot::new(slot.into())),
            Move::Discard(slot) => Self::Discard(Slot::new(slot.into())),
            Move::Clue(to, false, it) => Self::Clue(Seat::new(to.into()), Clue::Rank(it)),
            Move::Clue(to, true, it) => Self::Clue(Seat::new(to.into()), Clue::Colour(it)),
            Move::PlayDeck => Self::PlayDeck,
        }
    }
}
