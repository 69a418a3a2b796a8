//! A convention's turn as an ordered list of named rules.

use crate::game::{CardSet, Clue, Move, Rank, Slot, View};
use crate::knowledge::{Known, Public, settled_rank};

/// One step of a convention's turn. The first rule that yields a move is followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    name: &'static str,
    about: &'static str,
}

impl Rule {
    /// A rule's name and a sentence on what it does.
    pub const fn new(name: &'static str, about: &'static str) -> Self {
        Self { name, about }
    }

    /// The name that moves carry and that switches it off.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// What it does.
    pub const fn about(&self) -> &'static str {
        self.about
    }
}

/// The rules of a list that are switched off, by their places in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Without(u32);

impl Without {
    /// Every rule on.
    pub const NONE: Self = Self(0);

    /// These and the rule at `place`. Panics from 32 up.
    #[must_use]
    pub const fn and(self, place: usize) -> Self {
        assert!(place < 32);
        Self(self.0 | 1 << place)
    }

    /// Whether the rule at `place` is off.
    #[inline]
    pub const fn contains(self, place: usize) -> bool {
        place < 32 && self.0 >> place & 1 != 0
    }
}

/// Declares a turn as an ordered list of named rules, inside an `impl` block.
///
/// Each line gives a rule's name, its method and a sentence. A method takes `&self` and returns
/// `Option<Move>`. The one after `else` is the last resort: it returns a legal `Move` and cannot be
/// switched off. The macro adds `RULES`, the list, and `decide(&self, Without) -> Decision`.
///
/// ```
/// use hanahat::conventions::Without;
/// use hanahat::game::{Move, Slot};
///
/// struct Turn {
///     told: Option<Slot>,
/// }
///
/// impl Turn {
///     hanahat::rules! {
///         "play" play "Play the card that you were told to play.";
///         else "guess" guess "Play the oldest card.";
///     }
///
///     fn play(&self) -> Option<Move> {
///         self.told.map(Move::Play)
///     }
///
///     fn guess(&self) -> Move {
///         Move::Play(Slot::new(0))
///     }
/// }
///
/// let turn = Turn { told: Some(Slot::new(2)) };
/// assert_eq!(turn.decide(Without::NONE).rule, "play");
/// assert_eq!(turn.decide(Without::NONE.and(0)).rule, Turn::RULES[1].name());
/// ```
#[macro_export]
macro_rules! rules {
    ($($name:literal $method:ident $about:literal;)*
     else $last_name:literal $last:ident $last_about:literal;) => {
        const RULES: &'static [$crate::conventions::Rule] = &[
            $($crate::conventions::Rule::new($name, $about),)*
            $crate::conventions::Rule::new($last_name, $last_about),
        ];

        #[inline(always)]
        fn decide(&self, without: $crate::conventions::Without) -> $crate::conventions::Decision {
            let mut off = (0..).map(|place| without.contains(place));
            $(
                if off.next() == Some(false) {
                    if let Some(action) = self.$method() {
                        return $crate::conventions::Decision::new(action, $name);
                    }
                }
            )*
            $crate::conventions::Decision::new(self.$last(), $last_name)
        }
    };
}

/// The slot of the oldest card.
pub(crate) const OLDEST: Slot = Slot::new(0);

/// A discard of `slot`, if there is one and the tokens allow it.
#[inline]
pub(crate) fn discard(view: &View, slot: Option<Slot>) -> Option<Move> {
    slot.filter(|_| view.may_discard()).map(Move::Discard)
}

/// Whether the game would go on after a strike.
#[inline]
pub(crate) fn strike_to_spare(view: &View) -> bool {
    view.strikes() + 1 < view.rules().options().strikes
}

/// A move that is always legal: the discard of the oldest card, or else the convention's own
/// `clue`, since any other clue would be misread, or else a play of the oldest card.
#[inline]
pub(crate) fn last_resort(view: &View, clue: impl FnOnce() -> Option<Move>) -> Move {
    (discard(view, Some(OLDEST)).or_else(clue)).unwrap_or(Move::Play(OLDEST))
}

/// Some legal clue, for a player who only wants to pass.
#[inline]
pub(crate) fn any_clue(view: &View) -> Option<Move> {
    if view.tokens() == 0 {
        return None;
    }
    let (variant, options) = (view.rules().variant(), view.rules().options());
    view.others().find_map(|(seat, hand)| {
        let card = hand.cards().next()?;
        let rank = Clue::Rank(card.rank().number());
        if variant.touched_by(rank).is_some_and(|it| it.contains(card)) {
            return Some(Move::Clue(seat, rank));
        }
        let touches = |clue| {
            variant
                .touched_by(clue)
                .is_some_and(|it| it.meets(hand.faces()))
        };
        let clue = (variant.clues()).find(|&clue| options.empty_clues || touches(clue))?;
        Some(Move::Clue(seat, clue))
    })
}

/// The best of the cards that are sure to be playable: one of unsettled rank, or else of the
/// lowest rank. Ties go to the newest.
#[inline]
pub(crate) fn best_play(known: &Known, playable: CardSet) -> Option<Slot> {
    let rank = |slot| settled_rank(known[slot]).map_or(0, Rank::number);
    (known.surely(playable).iter()).max_by_key(|&slot| std::cmp::Reverse(rank(slot)))
}

/// The gamble that the forum post's bots share: near the end of the deck, and the nearer after a
/// strike, the oldest card that may be playable.
#[inline]
pub(crate) fn gamble(view: &View, public: &Public) -> Option<Slot> {
    let most_left = if view.strikes() == 0 { 3 } else { 1 };
    (view.deck_left() <= most_left)
        .then(|| public.private(view).possibly(view.playable()).oldest())?
}
