//! Which variant has which id on hanab.live, as of August 2026.
//!
//! The site numbered its variants in the order in which it added them. So most ids run in blocks,
//! which pair some rules or suits with some suits.

/// Each line is an id, and the blocks that run on from it, with `;` between.
///
/// A block is `FIRSTS`, or `FIRSTS & SECONDS` for each first with each second, where `-` is no second.
/// Every pair comes with 6, 5, 4 and 3 suits, but a one-of-each suit needs five and two need six.
/// Digits at the end of a block give other counts. A name after `=` is the whole name.
const BLOCKS: &str = "\
0 =No Variant; =6 Suits; Black, Rainbow, Dual-Color 6; Dual-Color & Rainbow 6; Rainbow & White 6
7 =Dual-Color Mix; Ambiguous, Very Ambiguous, Color Blind, Dark Rainbow 6; Black & Dark Rainbow; White 6
14 Pink-Fives & Rainbow 5; =4 Suits; Rainbow 54; =3 Suits; Rainbow 3; =Ambiguous Mix
21 Black, White, Dark Rainbow, Up or Down 5; Up or Down & Rainbow 6; White 43; Rainbow & White 54
30 Ambiguous 4; Ambiguous & White, Rainbow 5; Color Blind 543; Dual-Color 53; Dual-Color & Rainbow 4
39 Pink-Fives & Rainbow 6; Up or Down 6; Up or Down & White 65; Up or Down & Rainbow, Null 5
45 Pink-Fives 65; Pink-Fives & Rainbow, - 43; Clue Starved 65; Clue Starved & Rainbow 6; Duck; Gray 56
60 Black & Gray; Up or Down & Null 6; Dark Rainbow & Gray; Black & White, Rainbow; Rainbow & Gray; Brown
73 Black, Rainbow, White & Brown; White, Brown & Dark Rainbow; Brown & Gray; Dark Brown
91 Black, Rainbow, White, Dark Rainbow, Gray & Dark Brown; Cow and Pig, Number Blind, Pink
110 Color Mute, Number Mute; Black, Rainbow & Pink 654; Pink & White, Brown, Dark Rainbow, Gray, Dark Brown
137 Dark Pink; Black, Rainbow, White, Brown, Dark Rainbow & Dark Pink; Dark Pink & Gray, Dark Brown
149 Rainbow & Pink 3; Matryoshka 6; Totally Blind; Up or Down & Pink, Brown 65; Special Mix 5
160 MUDDY, Rainbow-Ones; Rainbow-Ones & Pink; Omni, Null; =Ambiguous & Dual-Color Mix; Special Mix 6
186 Black & Omni, Null; Rainbow & Omni 654; Matryoshka 5; Rainbow & Null 654; Matryoshka 4
198 Pink, White, Brown & Omni, Null; Omni & Null; Omni, Null & Dark Rainbow; Omni, Null & Dark Pink
234 Omni, Null & Gray; Omni, Null & Dark Brown; Dark Omni; Black, Rainbow, Pink, White, Brown, Null & Dark Omni
255 Dark Null; Black, Rainbow, Pink, White, Brown, Omni & Dark Null
268 Dark Rainbow, Dark Pink, Gray, Dark Brown & Dark Omni, Dark Null; Dark Omni & Dark Null
277 Up or Down & Omni 65; Throw It in a Hole 654; Extremely Ambiguous 4; Alternating Clues
287 Very Ambiguous 3; Extremely Ambiguous 65; COCOA; Rainbow-Ones & Rainbow, White, Brown, Omni, Null, DARK
326 Pink-Ones, White-Ones, Brown-Ones, Omni-Ones, Null-Ones, Rainbow-Fives & -, LIGHT, DARK
566 Pink-Fives & Pink, White, Brown, Omni, Null, DARK
598 White-Fives, Brown-Fives, Omni-Fives, Null-Fives & -, LIGHT, DARK
758 Black, Pink, White, Brown, Omni, Null & Muddy Rainbow; Black, Rainbow & Light Pink 654; Matryoshka 3
786 White, Brown, Omni, Null, Muddy Rainbow & Light Pink; Light Pink & Dark Rainbow; Muddy Rainbow & Dark Pink
810 MUDDY & Gray; MUDDY & Dark Brown; MUDDY & Dark Omni; MUDDY & Dark Null
826 Black, Pink, White, Brown, Omni, Null, Light Pink & Cocoa Rainbow
839 Black, Rainbow, White, Brown, Omni, Null, Muddy Rainbow, Dark Rainbow & Gray Pink; Dark Pink & Cocoa Rainbow
854 Gray, Dark Brown, Dark Omni, Dark Null & COCOA; Cocoa Rainbow & Gray Pink; Up or Down & MUDDY 65
867 LIGHT-Ones, LIGHT-Fives & MUDDY, COCOA; MUDDY-Ones, MUDDY-Fives & -, LIGHT, MUDDY, DARK, COCOA
1219 Clue Starved & Light Pink 5; Throw It in a Hole & LIGHT, MUDDY 654; Alternating Clues & Black, LIGHT, MUDDY
1278 Clue Starved & Rainbow 5; Clue Starved & Pink, White, Brown, Omni, Null, Muddy Rainbow 65
1291 Clue Starved & Light Pink 6; Rainbow & Muddy Rainbow 654; Matryoshka & Black 6; Pink & Light Pink
1300 Rainbow & Cocoa Rainbow; Pink & Gray Pink; Muddy Rainbow & Dark Rainbow; Light Pink & Dark Pink
1308 Dark Rainbow & Cocoa Rainbow; Dark Pink & Gray Pink
1310 Rainbow-Ones, Pink-Ones, White-Ones, Brown-Ones, Rainbow-Fives, Omni-Ones, Pink-Fives, White-Fives & Black
1326 Null-Ones, Brown-Fives, Muddy-Rainbow-Ones, Omni-Fives, Light-Pink-Ones, Null-Fives, MUDDY-Fives & Black
1342 Reversed, Black Reversed, Rainbow Reversed; Ambiguous & Black 5; Synesthesia 6; Ambiguous & Pink 53
1356 White Reversed; Ambiguous & White 3; Ambiguous & Brown, Omni, Null, MUDDY, DARK, COCOA 53
1379 Extremely Ambiguous & Black 6; Dark Rainbow Reversed; Extremely Ambiguous & Black 5; Synesthesia 5
1384 Gray Reversed; Synesthesia 43; Extremely Ambiguous & Pink, White, Brown, Omni, Null, MUDDY, DARK, COCOA 654
1425 Dual-Color & Black, Pink, White, Brown, Omni, Null, MUDDY, DARK, COCOA 64; Alternating Clues & DARK, COCOA
1464 PRISMS; Black & PRISMS; Rainbow & Prism 654; Matryoshka & Black 5; Rainbow & Dark Prism; Pink & PRISMS
1485 White & Prism 654; Matryoshka & Rainbow 6; White & Dark Prism; Brown & PRISMS
1497 Omni & Prism 654; Matryoshka & Rainbow 5; Omni & Dark Prism
1503 Null & Prism 654; Matryoshka & Rainbow 4; Null & Dark Prism
1509 Muddy Rainbow & Prism 654; Matryoshka & Rainbow 3; Muddy Rainbow & Dark Prism
1515 Light Pink & Prism 654; Matryoshka & Pink 6; Light Pink & Dark Prism
1521 Prism & DARK, COCOA; DARK, COCOA & Dark Prism; LIGHT-Ones, MUDDY-Ones, LIGHT-Fives, MUDDY-Fives & PRISMS
1641 Ambiguous & Prism 5; Synesthesia & Black 6; Ambiguous & Dark Prism 5; Synesthesia & Black 5
1645 Critical Fours & Black 6; Odds and Evens 6; Synesthesia & Rainbow 65; Dual-Color & PRISMS 64
1652 Alternating Clues & PRISMS; Clue Starved & Prism 65; Throw It in a Hole & Prism 654
1663 Prism Reversed, Dark Prism Reversed; Up or Down & Prism 65
1671 Deceptive-Ones, Deceptive-Fives & -, Black, BRIGHT, DIM
1791 Synesthesia & Rainbow 43; Synesthesia & White, Brown, Null, Dark Rainbow
1807 Critical Fours & Dark Rainbow 6; Odds and Evens 5; Synesthesia & Gray
1811 Critical Fours & Dark Pink 6; Odds and Evens 4; Synesthesia & Dark Brown
1815 Critical Fours & Gray 6; Odds and Evens 3; Synesthesia & Dark Null
1819 Critical Fours & Dark Brown 6; Odds and Evens & Black 6; Critical Fours & -, BRIGHT 65
1841 Odds and Evens & Black 5; Odds and Evens & BRIGHT, DIM; Funnels, Chimneys & -, Black, BRIGHT, DIM
2016 Candy Corn Mix, Holiday Mix 56; Matryoshka & Pink 543
2023 Matryoshka & White, Brown, Omni, Null, MUDDY, Prism, DIM; Valentine Mix 56; RGB Mix 6
2072 Sudoku & -, Black, BRIGHT, DIM 5; Sudoku & -, BRIGHT 4
2102 Critical Fours & Dark Omni, Dark Null, COCOA, Dark Prism 6; Up or Down, Throw It in a Hole & Black, DIM 6
2127 White Reversed & Rainbow 654; ORANGES; BRIGHT & ORANGES; Orange & DIM; DIM & Dark Orange
2217 LIGHT-Ones, MUDDY-Ones, Deceptive-Ones, LIGHT-Fives, MUDDY-Fives, Deceptive-Fives & ORANGES
2325 Ambiguous & ORANGES 53; Very Ambiguous & Orange 4; Extremely Ambiguous & ORANGES 65; Matryoshka & ORANGES
2339 Dual-Color & ORANGES 64; Critical Fours & Orange 65; Critical Fours & Dark Orange 6; Clue Starved & Orange 65
2347 Alternating Clues, Odds and Evens, Synesthesia & ORANGES; Orange Reversed, Dark Orange Reversed
2371 Up or Down & Orange 65; Up or Down & Dark Orange 6
2374 Throw It in a Hole & Orange 654; Throw It in a Hole & Dark Orange 6; Funnels, Chimneys & ORANGES
2390 Sudoku & ORANGES 45; Scarce Ones 65; Scarce Ones & Black 6; Scarce Ones & BRIGHT, Orange 65
2416 Scarce Ones & DIM, Dark Orange 6";

/// The words that stand for several suits. `LIGHT-Ones` is each of its suits with that ending.
const GROUPS: [(&str, &str); 8] = [
    ("LIGHT", "Rainbow, Pink, White, Brown, Omni, Null"),
    (
        "DARK",
        "Dark Rainbow, Dark Pink, Gray, Dark Brown, Dark Omni, Dark Null",
    ),
    ("MUDDY", "Muddy Rainbow, Light Pink"),
    ("COCOA", "Cocoa Rainbow, Gray Pink"),
    ("PRISMS", "Prism, Dark Prism"),
    ("ORANGES", "Orange, Dark Orange"),
    ("BRIGHT", "LIGHT, MUDDY, Prism"),
    ("DIM", "DARK, COCOA, Dark Prism"),
];

/// Every id with its variant's name.
pub(super) fn variants() -> impl Iterator<Item = (usize, String)> {
    BLOCKS.lines().flat_map(|line| {
        let (id, blocks) = line.split_once(' ').expect("a line starts with an id");
        let id: usize = id.parse().expect("a line starts with an id");
        (id..).zip(blocks.split("; ").flat_map(block))
    })
}

fn block(text: &str) -> Vec<String> {
    if let Some(name) = text.strip_prefix('=') {
        return vec![name.into()];
    }
    let (pairs, counts) = text.split_at(text.trim_end_matches(char::is_numeric).len());
    let counts = if counts.is_empty() { "6543" } else { counts };
    let (firsts, seconds) = pairs
        .trim()
        .split_once(" & ")
        .unwrap_or((pairs.trim(), "-"));
    let mut names = Vec::new();
    for first in expand(firsts) {
        for second in expand(seconds) {
            let one_of_each = |part: &&&String| {
                ["Black", "Dark", "Gray", "Cocoa"]
                    .iter()
                    .any(|it| part.starts_with(it))
            };
            let fewest = ['3', '5', '6'][[&first, &second].iter().filter(one_of_each).count()];
            for count in counts.chars().filter(|&count| count >= fewest) {
                names.push(name(&first, &second, count));
            }
        }
    }
    names
}

fn name(first: &str, second: &str, count: char) -> String {
    let first = match (first, count) {
        ("Cow and Pig", _) => "Cow & Pig",
        // Three alike suits beside a special one are not yet extreme.
        ("Extremely Ambiguous", '4') if second != "-" => "Very Ambiguous",
        _ => first,
    };
    match second {
        "-" => format!("{first} ({count} Suits)"),
        _ => format!("{first} & {second} ({count} Suits)"),
    }
}

fn expand(list: &str) -> Vec<String> {
    let one = |word: &str| {
        let (head, ending) = word.split_at(word.find('-').unwrap_or(word.len()));
        let Some((_, group)) = GROUPS.iter().find(|(name, _)| *name == head) else {
            return vec![word.to_owned()];
        };
        let spelled = |suit: String| match ending {
            "" => suit,
            _ => suit.replace(' ', "-") + ending,
        };
        expand(group).into_iter().map(spelled).collect()
    };
    list.split(", ").flat_map(one).collect()
}
