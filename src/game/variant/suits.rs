//! The suits of hanab.live, and the sets in which its variants use them.

/// Which clues of one kind, colour or rank, touch a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reach {
    Own,
    All,
    Nothing,
}

/// One suit as the site defines it.
#[derive(Clone, Copy, Debug)]
pub(super) struct SiteSuit {
    pub(super) name: &'static str,
    /// The clue colours that are this suit's own.
    pub(super) colours: &'static [&'static str],
    pub(super) by_colour: Reach,
    pub(super) by_rank: Reach,
    pub(super) one_of_each: bool,
    pub(super) reversed: bool,
}

/// The special suits: name, one-of-each twin, own colour, colour clues, rank clues.
const SPECIAL: [(&str, &str, &[&str], Reach, Reach); 11] = {
    use Reach::{All, Nothing, Own};
    [
        ("", "Black", &["black"], Own, Own),
        ("Rainbow", "Dark Rainbow", &[], All, Own),
        ("Pink", "Dark Pink", &["pink"], Own, All),
        ("White", "Gray", &[], Nothing, Own),
        ("Brown", "Dark Brown", &["brown"], Own, Nothing),
        ("Omni", "Dark Omni", &[], All, All),
        ("Null", "Dark Null", &[], Nothing, Nothing),
        ("Muddy Rainbow", "Cocoa Rainbow", &[], All, Nothing),
        ("Light Pink", "Gray Pink", &[], Nothing, All),
        ("Prism", "Dark Prism", &[], Own, Own),
        ("Orange", "Dark Orange", &["orange"], Own, Own),
    ]
};

/// The other suits, grouped by the colours that touch them.
const ORDINARY: &[(&[&str], &[&str])] = &[
    (&["red"], &["Red", "Tomato", "Mahogany", "Carrot", "Ruby"]),
    (&["yellow"], &["Yellow"]),
    (&["green"], &["Green", "Emerald", "Olive"]),
    (
        &["blue"],
        &["Blue", "Ice", "Aqua", "Sky", "Berry", "Navy", "Ocean"],
    ),
    (&["purple"], &["Purple"]),
    (&["teal"], &["Teal"]),
    (&["red", "yellow"], &["Tangerine", "Peach", "Yam"]),
    (&["red", "green"], &["Gold"]),
    (&["red", "blue"], &["Violet", "Magenta"]),
    (&["red", "purple"], &["Cardinal"]),
    (&["red", "black"], &["Maroon"]),
    (&["yellow", "green"], &["Lime", "Jungle"]),
    (&["yellow", "blue"], &["Jade"]),
    (&["yellow", "black"], &["Tan"]),
    (&["green", "blue"], &["Cyan"]),
    (&["blue", "purple"], &["Indigo"]),
    (&["blue", "black"], &["Cobalt"]),
    (&["red", "yellow", "green"], &["Geas"]),
    (&["red", "yellow", "green", "blue"], &["Beatnik"]),
    (&["red", "yellow", "green", "blue", "purple"], &["Plum"]),
    (
        &["red", "yellow", "green", "blue", "purple", "teal"],
        &["Taupe"],
    ),
];

impl SiteSuit {
    /// A special suit by its name, in any letter case.
    pub(super) fn special(wanted: &str) -> Option<Self> {
        (SPECIAL.iter()).find_map(|&(name, twin, colours, by_colour, by_rank)| {
            let name = [name, twin]
                .into_iter()
                .find(|name| !name.is_empty() && name.eq_ignore_ascii_case(wanted))?;
            Some(Self {
                name,
                colours,
                by_colour,
                by_rank,
                one_of_each: name == twin,
                reversed: false,
            })
        })
    }

    fn named(name: &'static str) -> Self {
        let ordinary = ORDINARY.iter().find(|(_, names)| names.contains(&name));
        Self::special(name).unwrap_or_else(|| Self {
            name,
            colours: ordinary.expect("the sets below name known suits").0,
            by_colour: Reach::Own,
            by_rank: Reach::Own,
            one_of_each: false,
            reversed: false,
        })
    }

    /// The letter that the site prefers for it.
    fn letter(&self) -> char {
        match self.name.trim_start_matches("Dark ") {
            "Black" => 'k',
            "Brown" => 'n',
            "Null" => 'u',
            "Gray" => 'a',
            name if name.ends_with("Rainbow") => 'm',
            name if name.ends_with("Pink") || name == "Prism" => 'i',
            name => char::from(name.as_bytes()[0].to_ascii_lowercase()),
        }
    }

    pub(super) fn is_prism(&self) -> bool {
        self.name.ends_with("Prism")
    }

    pub(super) fn is_orange(&self) -> bool {
        self.name.ends_with("Orange")
    }
}

/// The site's letter for each suit. Where an earlier suit has it, the first free one of the name serves.
pub(super) fn letters(suits: &[SiteSuit]) -> Vec<char> {
    let mut letters = Vec::new();
    for suit in suits {
        let name = suit.name.trim_start_matches("Dark ").to_ascii_lowercase();
        let mut choices = [suit.letter()].into_iter().chain(name.chars()).chain('a'..);
        letters.extend(choices.find(|it| *it != ' ' && !letters.contains(it)));
    }
    letters
}

/// The names of the sets that can stand in for the plain suits.
pub(super) const SETS: [&str; 5] = [
    "Ambiguous",
    "Very Ambiguous",
    "Extremely Ambiguous",
    "Matryoshka",
    "Dual-Color",
];

/// The suits that fill a variant up beside its special ones. The plain set has no name.
pub(super) fn set(name: &str, count: usize) -> Option<Vec<SiteSuit>> {
    let names = match (name, count) {
        ("", 2) => "Red,Blue",
        ("", 3) => "Red,Green,Blue",
        ("", 1..=6) => "Red,Yellow,Green,Blue,Purple,Teal",
        ("Ambiguous", 2 | 4) => "Tomato,Mahogany,Berry,Navy",
        ("Ambiguous", 6) => "Tomato,Mahogany,Emerald,Olive,Berry,Navy",
        ("Very Ambiguous", 3) => "Berry,Navy,Sky",
        ("Very Ambiguous", 6) => "Tomato,Mahogany,Carrot,Berry,Navy,Sky",
        ("Extremely Ambiguous", 4..=6) => "Ice,Aqua,Sky,Berry,Navy,Ocean",
        ("Matryoshka", 2..=6) => "Ruby,Yam,Geas,Beatnik,Plum,Taupe",
        ("Dual-Color", 3) => "Tangerine,Violet,Jade",
        ("Dual-Color", 5) => "Tangerine,Lime,Cyan,Indigo,Cardinal",
        ("Dual-Color", 6) => "Tangerine,Violet,Maroon,Jade,Tan,Cobalt",
        _ => return None,
    };
    Some(names.split(',').take(count).map(SiteSuit::named).collect())
}

/// Variants whose name does not spell out their suits.
const WHOLE: &[(&str, &str)] = &[
    ("No Variant", "Red,Yellow,Green,Blue,Purple"),
    ("6 Suits", "Red,Yellow,Green,Blue,Purple,Teal"),
    ("4 Suits", "Red,Yellow,Green,Blue"),
    ("3 Suits", "Red,Green,Blue"),
    (
        "Dual-Color Mix",
        "Tangerine,Violet,Jade,Black,Rainbow,White",
    ),
    ("Ambiguous Mix", "Tomato,Mahogany,Sky,Navy,Black,White"),
    (
        "Ambiguous & Dual-Color Mix",
        "Peach,Tangerine,Magenta,Violet,Lime,Jungle",
    ),
    ("Special Mix (5 Suits)", "Black,Rainbow,Pink,White,Brown"),
    (
        "Special Mix (6 Suits)",
        "Black,Rainbow,Pink,White,Brown,Null",
    ),
    (
        "Candy Corn Mix (5 Suits)",
        "Red,Tangerine,Yellow,White,Brown",
    ),
    (
        "Candy Corn Mix (6 Suits)",
        "Red,Tangerine,Yellow,White,Brown,Cocoa Rainbow",
    ),
    ("Holiday Mix (5 Suits)", "Dark Pink,Green,White,Sky,Navy"),
    (
        "Holiday Mix (6 Suits)",
        "Light Pink,Red,Green,White,Sky,Navy",
    ),
    (
        "Valentine Mix (5 Suits)",
        "Red,Pink,White,Light Pink,Cocoa Rainbow",
    ),
    (
        "Valentine Mix (6 Suits)",
        "Red,Pink,White,Light Pink,Cocoa Rainbow,Null",
    ),
    ("RGB Mix (6 Suits)", "Red,Gold,Green,Cyan,Blue,Violet"),
];

/// The site's spelling and the suits of a variant that is known only as a whole.
pub(super) fn whole(wanted: &str) -> Option<(&'static str, Vec<SiteSuit>)> {
    let (name, suits) = (WHOLE.iter()).find(|(name, _)| name.eq_ignore_ascii_case(wanted))?;
    Some((name, suits.split(',').map(SiteSuit::named).collect()))
}
