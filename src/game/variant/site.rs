//! Works a hanab.live variant out from its name.
//!
//! A name is `[TWIST or SET] & [SUIT] & [SUIT] (N Suits)`. The named suits come last in the deck,
//! and the set, plain by default, fills the places before them.

use super::suits::{self, Reach, SiteSuit};

/// The rank of the START card of Up or Down.
const START: u8 = 7;

/// The variants that have a short name, with their names on hanab.live.
pub(super) const SHORT_NAMES: [(&str, &str); 5] = [
    ("standard", "No Variant"),
    ("six", "6 Suits"),
    ("rainbow", "Rainbow (6 Suits)"),
    ("black", "Black (6 Suits)"),
    ("dark-rainbow", "Dark Rainbow (6 Suits)"),
];

/// What the receiver of a clue learns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ClueTells {
    /// The cards that it touches, and its colour or rank.
    Value,
    /// Those cards, and whether it names a colour or a rank, as in Cow & Pig.
    Kind,
    /// Those cards alone, as in Duck.
    Touch,
}

/// A rule that a variant adds to its suits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Twist {
    None,
    /// One rank answers to clues as a special suit would: by colour, then by rank.
    SpecialRank(u8, Reach, Reach),
    Deceptive(u8),
    /// Colour clues, then rank clues, touch nothing.
    Blind(bool, bool),
    /// Clues touch what they always do, but tell less.
    Muffled(ClueTells),
    ColourMute,
    NumberMute,
    OddsAndEvens,
    Synesthesia,
    Funnels,
    Chimneys,
    CriticalFours,
    ScarceOnes,
    Reversed,
    Hole,
    ClueStarved,
    Alternating,
    UpOrDown,
    Sudoku,
}

const TWISTS: &[(&str, Twist)] = &[
    ("Color Blind", Twist::Blind(true, false)),
    ("Number Blind", Twist::Blind(false, true)),
    ("Totally Blind", Twist::Blind(true, true)),
    ("Color Mute", Twist::ColourMute),
    ("Number Mute", Twist::NumberMute),
    ("Cow & Pig", Twist::Muffled(ClueTells::Kind)),
    ("Duck", Twist::Muffled(ClueTells::Touch)),
    ("Odds and Evens", Twist::OddsAndEvens),
    ("Synesthesia", Twist::Synesthesia),
    ("Funnels", Twist::Funnels),
    ("Chimneys", Twist::Chimneys),
    ("Critical Fours", Twist::CriticalFours),
    ("Scarce Ones", Twist::ScarceOnes),
    ("Reversed", Twist::Reversed),
    ("Throw It in a Hole", Twist::Hole),
    ("Clue Starved", Twist::ClueStarved),
    ("Alternating Clues", Twist::Alternating),
    ("Up or Down", Twist::UpOrDown),
    ("Sudoku", Twist::Sudoku),
    ("Deceptive-Ones", Twist::Deceptive(1)),
    ("Deceptive-Fives", Twist::Deceptive(5)),
];

/// A variant as the site describes it, whether or not the engine can play it. Ranks here are the
/// printed ones.
pub(super) struct SiteVariant {
    /// The site's spelling.
    pub(super) name: String,
    pub(super) suits: Vec<SiteSuit>,
    pub(super) twist: Twist,
    /// The clue colours, in the order of their numbers.
    pub(super) colours: Vec<&'static str>,
}

impl SiteVariant {
    /// Reads a name in any letter case and spacing, or one of this crate's short names.
    pub(super) fn named(name: &str) -> Option<Self> {
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        let short = (SHORT_NAMES.iter()).find(|(short, _)| short.eq_ignore_ascii_case(&name));
        let name = short.map_or(&*name, |(_, long)| long).to_ascii_lowercase();
        let name = match name.as_str() {
            "5 suits" => "no variant",
            "six suits" => "6 suits",
            "four suits" => "4 suits",
            "three suits" => "3 suits",
            other => other,
        };
        match suits::whole(name) {
            Some((name, suits)) => Some(Self::new(name.to_owned(), suits, Twist::None)),
            None => Self::from_parts(name),
        }
    }

    fn from_parts(name: &str) -> Option<Self> {
        let (parts, count) = name.strip_suffix(" suits)")?.rsplit_once('(')?;
        let count: usize = count.parse().ok().filter(|count| (3..=6).contains(count))?;
        let mut parts: Vec<&str> = match parts.trim() {
            whole @ "cow & pig" => vec![whole],
            parts => parts.split('&').map(str::trim).collect(),
        };
        let mut spelled = Vec::new();
        let (mut twist, mut set) = (Twist::None, "");
        if let Some((name, found)) = twist_named(parts[0]) {
            twist = found;
            spelled.push(name);
        } else if let Some(name) = suits::SETS
            .iter()
            .find(|s| s.eq_ignore_ascii_case(parts[0]))
        {
            set = name;
            spelled.push(set.to_owned());
        }
        parts.drain(..spelled.len());
        if parts.len() + spelled.len() > 2 || parts.len() == 2 && parts[0] == parts[1] {
            return None;
        }
        let mut suits = suits::set(set, count - parts.len())?;
        for part in parts {
            let reversed = part.strip_suffix(" reversed");
            let mut suit = SiteSuit::special(reversed.unwrap_or(part))?;
            suit.reversed = reversed.is_some();
            // The site pairs a reversed suit with no twist, so how the two would combine is unknown.
            if suit.reversed && twist != Twist::None {
                return None;
            }
            let ending = if suit.reversed { " Reversed" } else { "" };
            spelled.push(format!("{}{ending}", suit.name));
            suits.push(suit);
        }
        if twist == Twist::Reversed {
            suits.last_mut().filter(|_| spelled.len() == 1)?.reversed = true;
        }
        let name = format!("{} ({count} Suits)", spelled.join(" & "));
        Some(Self::new(name, suits, twist))
    }

    fn new(name: String, suits: Vec<SiteSuit>, twist: Twist) -> Self {
        let mut colours = Vec::new();
        for &colour in suits.iter().flat_map(|suit| suit.colours) {
            if twist != Twist::ColourMute && !colours.contains(&colour) {
                colours.push(colour);
            }
        }
        Self {
            name,
            suits,
            twist,
            colours,
        }
    }

    /// The feature that the engine cannot play, if there is one.
    pub(super) fn unsupported(&self) -> Option<&'static str> {
        match self.twist {
            Twist::UpOrDown => Some("Up or Down stacks"),
            Twist::Sudoku => Some("Sudoku stacks"),
            _ => None,
        }
    }

    /// Every card as a suit and a rank, in the order from which the site shuffles.
    pub(super) fn sorted_deck(&self) -> Vec<(u8, u8)> {
        let mut deck = Vec::new();
        for (index, suit) in (0..).zip(&self.suits) {
            let copies = match self.twist {
                Twist::Sudoku if self.suits.len() == 4 => [2, 2, 2, 2, 0, 0],
                Twist::Sudoku => [2, 2, 2, 2, 2, 0],
                Twist::UpOrDown => [1, 2, 2, 2, 1, 1],
                Twist::CriticalFours => [3, 2, 2, 1, 1, 0],
                Twist::ScarceOnes => [2, 2, 2, 2, 1, 0],
                _ if suit.reversed => [1, 2, 2, 2, 3, 0],
                _ => [3, 2, 2, 2, 1, 0],
            };
            for (rank, copies) in [1, 2, 3, 4, 5, START].into_iter().zip(copies) {
                let copies = if suit.one_of_each {
                    copies.min(1)
                } else {
                    copies
                };
                deck.extend(std::iter::repeat_n((index, rank), copies));
            }
        }
        deck
    }

    /// The numbers that a rank clue may name.
    pub(super) fn clue_ranks(&self) -> Vec<u8> {
        let named = |rank: &u8| match self.twist {
            Twist::NumberMute | Twist::Synesthesia => false,
            Twist::OddsAndEvens => *rank <= 2,
            Twist::SpecialRank(special, _, by_rank) => by_rank == Reach::Own || special != *rank,
            Twist::Deceptive(special) => special != *rank,
            _ => true,
        };
        (1..=5).filter(named).collect()
    }

    /// Whether the colour clue with this number touches a card.
    pub(super) fn colour_touches(&self, colour: usize, suit: usize, rank: u8) -> bool {
        let suit = &self.suits[suit];
        let is_colour_of_rank = colour == usize::from(rank - 1) % self.colours.len();
        match (self.twist, suit.by_colour) {
            (Twist::Blind(true, _), _) => false,
            (_, reach @ (Reach::All | Reach::Nothing)) => reach == Reach::All,
            (Twist::Synesthesia, _) if is_colour_of_rank && suit.by_rank != Reach::Nothing => true,
            (Twist::SpecialRank(special, reach, _), _)
                if special == rank && reach != Reach::Own =>
            {
                reach == Reach::All
            }
            _ if suit.is_prism() => is_colour_of_rank,
            _ => suit.colours.contains(&self.colours[colour]),
        }
    }

    /// Whether the rank clue that names `number` touches a card.
    pub(super) fn rank_touches(&self, number: u8, suit: usize, rank: u8) -> bool {
        match (self.twist, self.suits[suit].by_rank) {
            (Twist::Blind(_, true), _) => false,
            (_, reach @ (Reach::All | Reach::Nothing)) => reach == Reach::All,
            (Twist::SpecialRank(special, _, reach), _)
                if special == rank && reach != Reach::Own =>
            {
                reach == Reach::All
            }
            (Twist::Deceptive(special), _) if special == rank => {
                let numbers = self.clue_ranks();
                numbers[suit % numbers.len()] == number
            }
            (Twist::OddsAndEvens, _) => rank % 2 == number % 2,
            (Twist::Funnels, _) => rank <= number,
            (Twist::Chimneys, _) => rank >= number,
            _ => rank == number,
        }
    }
}

/// The site's spelling and the meaning of a lower-case part such as `funnels` or `light-pink-ones`.
fn twist_named(part: &str) -> Option<(String, Twist)> {
    if let Some(&(name, twist)) = TWISTS
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(part))
    {
        return Some((name.to_owned(), twist));
    }
    let (like, ending, rank) = match part.rsplit_once('-')? {
        (like, "ones") => (like, "Ones", 1),
        (like, "fives") => (like, "Fives", 5),
        _ => return None,
    };
    let like = SiteSuit::special(&like.replace('-', " "))?;
    let is_special = (like.by_colour, like.by_rank) != (Reach::Own, Reach::Own);
    (is_special && !like.one_of_each).then(|| {
        (
            format!("{}-{ending}", like.name.replace(' ', "-")),
            Twist::SpecialRank(rank, like.by_colour, like.by_rank),
        )
    })
}
