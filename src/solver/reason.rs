//! Why a position cannot score more, in a player's words.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::node::playable;
use crate::game::{CardSet, Position};

/// The kinds of reason, simplest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ReasonKind {
    /// Every copy of a needed card is discarded.
    LostCards,
    /// Fewer turns remain than cards to play.
    TooFewTurns,
    /// Cards wait on the bottom card, which nothing can follow.
    BottomCard,
    /// More cards wait on the last draws than there are turns after them.
    Pace,
    /// More last copies must be held at once than there are slots.
    HandSpace,
    /// Even one player with all the slots and no need of tokens falls short.
    PooledHands,
    /// The last draws allow no ending, whoever holds the earlier cards.
    Ending,
    /// The last draws allow no ending with the cards held where they are.
    EndingOwners,
    /// A search of every line found nothing better.
    Search,
    /// The budget ran out, so a higher score is neither found nor ruled out.
    Budget,
}

impl ReasonKind {
    /// The name in JSON and CSV.
    pub fn name(self) -> &'static str {
        match self {
            Self::LostCards => "lost-cards",
            Self::TooFewTurns => "too-few-turns",
            Self::BottomCard => "bottom-card",
            Self::Pace => "pace",
            Self::HandSpace => "hand-space",
            Self::PooledHands => "pooled-hands",
            Self::Ending => "ending",
            Self::EndingOwners => "ending-owners",
            Self::Search => "search",
            Self::Budget => "budget",
        }
    }

    /// The sentence that defines the kind.
    pub fn about(self) -> &'static str {
        match self {
            Self::LostCards => "Every copy of a needed card is discarded.",
            Self::TooFewTurns => "Fewer turns remain than cards to play.",
            Self::BottomCard => "Cards wait on the bottom card, which nothing can follow.",
            Self::Pace => "More cards wait on the last draws than there are turns after them.",
            Self::HandSpace => "More last copies must be held at once than there are slots.",
            Self::PooledHands => "By search: even one player with all the slots falls short.",
            Self::Ending => "By search: the last draws allow no ending, whoever holds the cards.",
            Self::EndingOwners => "By search: no ending fits the way that the cards are held.",
            Self::Search => "By search of every line, with no simpler argument.",
            Self::Budget => "The budget ran out before a higher score was found or ruled out.",
        }
    }

    /// Whether a person can confirm such a reason by counting. The others rest on search.
    pub fn is_counting(self) -> bool {
        self <= Self::HandSpace
    }
}

impl fmt::Display for ReasonKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Why no line scores more than `limit`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reason {
    /// The simplest argument that suffices.
    pub kind: ReasonKind,
    /// The score that it proves cannot be beaten.
    pub limit: u8,
    /// The card of the deal at which the argument cuts the deck, counted from 1 at the top.
    pub cut: Option<usize>,
    /// The cards that are lost, that wait for the cut, or that must be held across it.
    pub cards: CardSet,
}

impl Reason {
    /// The reason as a sentence, for the position that it was given for.
    pub fn describe(&self, position: &Position) -> String {
        let (rules, limit) = (position.rules(), self.limit);
        let variant = rules.variant();
        let names = |cards: CardSet| {
            let mut cards: Vec<_> = cards.iter().collect();
            cards.sort_by_key(|card| card.suit());
            Vec::from_iter(cards.into_iter().map(|card| variant.card_name(card))).join(" ")
        };
        let (size, cut) = (variant.deck_size(), self.cut.unwrap_or(0));
        let lowest = playable(self.cards);
        // Each suit's first waiting card, with the place of its next copy.
        let arrivals = || {
            let undrawn = (size - position.deck_left() + 1..).zip(position.deck());
            let mut rest = lowest;
            let first = undrawn.filter_map(|(place, &card)| {
                let is_first = rest.contains(card);
                rest -= CardSet::of(card);
                is_first.then(|| format!("{} comes as card {place}", variant.card_name(card)))
            });
            first.collect::<Vec<_>>().join(", ")
        };
        let no_ending = || {
            let (arrivals, cards) = (arrivals(), names(self.cards));
            format!(
                "by search: {arrivals} of {size}, and no order of the turns after card {cut} plays enough of {cards}"
            )
        };
        let lost = variant.faces() - position.played() - position.needed();
        let gone = names(playable(lost));
        let main = match self.kind {
            _ if position.is_over() => {
                let (played, score) = (position.cards_played(), position.score());
                return match played == score {
                    true => "the game is over".into(),
                    false => format!(
                        "the game is over with {played} on the stacks, and the rules score it {score}"
                    ),
                };
            }
            ReasonKind::LostCards => {
                return format!(
                    "every {gone} is discarded, so {} cannot be played",
                    names(lost)
                );
            }
            ReasonKind::TooFewTurns => {
                let plays = limit - position.cards_played();
                let turns = position
                    .turns_left()
                    .unwrap_or(position.deck_left() + rules.players());
                let s = if plays == 1 { "" } else { "s" };
                return match turns - usize::from(plays) {
                    0 => format!("the turns left allow only {plays} more play{s}"),
                    idle => format!(
                        "the turns left allow only {plays} more play{s}: {turns}, less {idle} for hands with no needed card"
                    ),
                };
            }
            ReasonKind::BottomCard => format!(
                "the only {} left is the bottom card, so {} cannot follow",
                names(lowest),
                names(self.cards - lowest)
            ),
            ReasonKind::Pace => format!(
                "{} of {size}, so {} cards ({}) wait for card {cut} or a later one, and only {} plays fit after it",
                arrivals(),
                self.cards.len(),
                names(self.cards),
                size - cut + rules.players() + usize::from(cut == size),
            ),
            ReasonKind::HandSpace => format!(
                "when card {cut} of {size} is drawn, {} last copies ({}) cannot yet have been played, and the hands hold only {}",
                self.cards.len(),
                names(self.cards),
                rules.players() * rules.hand_size(),
            ),
            ReasonKind::PooledHands => format!(
                "by search: the hands fill up, and every choice of discards loses a card or comes too late for {}, even with all hands pooled",
                limit + 1
            ),
            ReasonKind::Ending => format!("{}, whoever holds them", no_ending()),
            ReasonKind::EndingOwners => {
                let holders = rules.seats().filter_map(|seat| {
                    let held = position.hand(seat).faces() & self.cards;
                    (!held.is_empty())
                        .then(|| format!("player {} holds {}", seat.index() + 1, names(held)))
                });
                let holders = Vec::from_iter(holders).join(" and ");
                format!("{} while {holders}", no_ending())
            }
            ReasonKind::Search if rules.options().speedrun => format!(
                "by search: no line ends with {} or more without losing a last copy, which scores zero",
                (limit + 1).max(position.cards_played())
            ),
            ReasonKind::Search => format!(
                "by search: no line reaches {}, and no simpler argument shows it",
                limit + 1
            ),
            ReasonKind::Budget => format!("the budget ran out: up to {limit} may be reachable"),
        };
        if lost.is_empty() {
            main
        } else {
            format!("every {gone} is discarded; {main}")
        }
    }
}
