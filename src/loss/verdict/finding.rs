//! What a review says of one loss or strike, before it is put into words.

use serde::Serialize;

use crate::game::{Card, Move, Seat, Slot};

/// Who, if anyone, could have done better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum MoveVerdict {
    /// With the deck hidden, the move cost under a quarter of the points that it lost.
    Luck,
    /// From the mover's seat it was sure to fail, or another move was clearly better.
    Error,
    /// It took a chance that the mover could see.
    Risk,
    /// The mover could not tell, and a teammate who saw the danger could have prevented it.
    Team,
    /// None of these, so nobody is blamed.
    Unclear,
}

impl MoveVerdict {
    /// The name in JSON and CSV.
    pub fn name(self) -> &'static str {
        ["luck", "error", "risk", "team", "unclear"][self as usize]
    }
}

macro_rules! kinds {
    ($($kind:ident $name:literal $words:literal $about:literal;)*) => {
        /// What happened, in a player's words.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
        #[non_exhaustive]
        pub enum FindingKind {
            $(#[doc = $about] #[serde(rename = $name)] $kind,)*
        }

        const KINDS: &[[&str; 3]] = &[$([$name, $words, $about],)*];
    };
}

kinds! {
    MissedSave "missed-save" "missed save" "A needed card was discarded, and a teammate with a token had seen it coming.";
    LastToken "last-token" "last token spent elsewhere" "The last token went on another clue, which left a player no safe move.";
    UncluedPlay "unclued-play" "playable card left unclued" "A card had to be played, and its holder was never told.";
    MisleadingClue "misleading-clue" "clue that led to a bomb" "A clue read as a call to play a card that was not playable.";
    MissedFix "missed-fix" "clued trash left to bomb" "A clued card became trash, and nobody told its holder.";
    BlindBomb "blind-bomb" "bomb of an unclued card" "A card that no clue had touched was played, and bombed.";
    CluedBomb "clued-bomb" "bomb of a clued card" "A clued card was played before the clues showed it to be playable.";
    WrongDiscard "wrong-discard" "needless discard" "A needed card was discarded in place of the chop, of known trash or of a known play.";
    DoubleDiscard "double-discard" "double discard" "A player discarded straight after the twin of their chop had gone.";
    MissedPlay "missed-play" "play passed over" "The team needed a play, and a clued card stayed in hand.";
    Timing "timing" "mistimed move" "A move spent a turn, a token or a draw that the ending needed.";
    LastGuess "last-guess" "guess with nothing to lose" "A bomb on a turn when no other move could do better.";
    BottomDeck "bottom-deck" "bottom deck" "A card was discarded, and its twin lay too deep in the deck.";
    Draws "draws" "order of the deck" "A move that costs little in most orders of the deck lost in this one.";
    GaveUp "gave-up" "gave up a lost game" "The team stopped, or bombed out, once all could see that the maximum was gone.";
    Stopped "stopped" "stopped early" "The record ends before the game does.";
    Unforeseen "unforeseen" "no fault found" "No seat had both the sight and the means to prevent it.";
}

impl FindingKind {
    /// The name in JSON and CSV.
    pub fn name(self) -> &'static str {
        KINDS[self as usize][0]
    }

    /// The kind in a few words.
    pub fn words(self) -> &'static str {
        KINDS[self as usize][1]
    }

    /// The sentence that defines it.
    pub fn about(self) -> &'static str {
        KINDS[self as usize][2]
    }
}

/// The judgement of one turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Judged {
    pub(crate) turn: usize,
    pub(crate) strike: bool,
    pub(crate) points: u8,
    pub(crate) verdict: MoveVerdict,
    pub(crate) kind: FindingKind,
    /// The turn at fault, and what its player could have found.
    pub(crate) fault: Option<(usize, Advice)>,
    pub(crate) remark: Option<Remark>,
    /// The chance that a played card would fit, from its holder's seat.
    pub(crate) fit: Option<f64>,
    /// The points that the move cost with the deck hidden.
    pub(crate) cost: Option<f64>,
    /// The turn of the clue that led to a bomb, or may have.
    pub(crate) clue_turn: Option<usize>,
}

impl Judged {
    /// A verdict that blames nobody.
    pub(super) fn new(turn: usize, points: u8, verdict: MoveVerdict, kind: FindingKind) -> Self {
        Self {
            turn,
            strike: false,
            points,
            verdict,
            kind,
            fault: None,
            remark: None,
            fit: None,
            cost: None,
            clue_turn: None,
        }
    }
}

/// A card in a teammate's hand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Danger {
    pub(crate) holder: Seat,
    pub(crate) card: Card,
    pub(crate) is_last: bool,
    pub(crate) on_chop: bool,
    pub(crate) is_clued: bool,
}

/// What one player could have found from their own seat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Advice {
    /// This clue would have saved the card or, with none, keeping the last token would have.
    Save(Danger, Option<Move>),
    /// This clue would have told its holder to play it.
    Tell(Danger, Move),
    /// This clue would have shown that a clued card had become trash.
    Fix(Danger, Move),
    /// The last token went on a clue that got no card, and this player would need it.
    KeepToken(Seat),
    /// The clue should not have touched the card.
    Spare(Danger, Flaw),
    /// To the mover: what they could see to be wrong, and a move that was clearly better.
    Own(Warning, Option<Better>),
}

/// Why a clued card could not be played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Flaw {
    Trash,
    /// This seat held a clued copy too.
    Twin(Seat),
    /// The giver held a clued card that could be the same.
    OwnTwin,
    /// It needed this seat's unclued card first, as in a finesse.
    Finesse(Seat, Card),
    Early,
}

/// What spoke against a move, from the mover's seat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Warning {
    /// The card could not fit.
    SureBomb,
    /// It might not: with this chance that it would, and whether its clue may have been a save.
    Gamble { fit: Option<f64>, maybe_save: bool },
    /// The card was clued, with this chance of being a last copy.
    Clued(f64),
    /// It was not the chop, which is in this slot.
    OffChop(Slot),
    /// This card was known to be trash.
    HadTrash(Slot),
    /// This card was known to fit, or a clue had just asked for it with this chance.
    HadPlay(Slot, f64),
    /// The chop could be the last copy of a card that had just gone, with this chance.
    Twin(Card, f64),
    /// Turns were short.
    Pace,
}

/// A move that the mover could find, and the points that it gains from their seat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Better {
    /// One clue stands for any, and is of a playable card if there is one to give.
    pub(crate) action: Move,
    pub(crate) gain: f64,
    /// For a play, the chance that it fits.
    pub(crate) fit: f64,
}

/// Something known only in hindsight, which explains a verdict and advises nobody.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Remark {
    /// The clue also touched this card, which fit.
    MeantFor(Card),
    /// This seat's clued card had to be played first.
    Waiting(Seat, Card),
    /// The card was needed when it was clued, and no teammate could tell its holder in time.
    Overtaken,
    /// The mover held this card, which fit, and no teammate had a turn and a token to spare.
    Untold(Card),
    /// No teammate saw the danger on a turn when a clue would have helped.
    Unseen,
    /// The move that was better from the mover's seat would have lost as well.
    InVain,
    /// The clue of this turn saved another card.
    OtherSave(usize),
    /// On this turn one token had two last copies to save.
    Torn(usize),
    /// The discard was not of the chop, which was in this slot.
    NotChop(Slot),
    /// The clue got an unclued card played.
    Finesse,
    /// The chop that was kept was a last copy.
    ChopMove,
    /// The variant leaves the mover too unsure of the table to weigh their moves.
    Unweighed,
    /// No move was clearly better from the mover's seat.
    OwnCards,
}
