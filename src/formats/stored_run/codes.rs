//! What identifies a hat code: a checksum of its content, spelled out in fixed words.
//!
//! Stored runs hold these checksums, so no word here may change, whatever the types come to be
//! called. A new feature of codes must add nothing to the text of a code that does not use it.

use super::envelope::CHECKSUM;
use crate::analysis::Codes;
use crate::game::Clue;
use crate::hat::{
    Action, Add, Age, Case, Code, Kinds, Marking, Meaning, Place, Prefer, Settle, Signal, Status,
};

/// Stands for whatever only version 2 can say. The content of such a file is in its script.
const VERSION_2: &str = "version 2";

/// Identifies the code files of a run, from each side's code and whether it is a file's.
pub(crate) fn identify(sides: &[(Option<Code>, bool)]) -> Codes {
    let checksum = |text: String| CHECKSUM.checksum(text.as_bytes());
    let files = sides.iter().filter(|(_, is_file)| *is_file);
    let files = Vec::from_iter(files.filter_map(|(code, _)| code.as_ref()));
    let all = || list(sides, |(code, _)| optional(code.as_ref(), in_format1));
    Codes {
        content: Some(checksum(list(&files, |code| content(code).join(", ")))),
        in_format1: (!files.is_empty()).then(|| checksum(all())),
    }
}

/// All that decides how a code plays, and the names of its cases, to which losses are charged.
fn content(code: &Code) -> [String; 4] {
    let signals = (0..code.modulus()).map_while(|sum| code.clues.signal(sum));
    let signals = list(signals, |(steps, signal)| match signal {
        Signal::Exactly(Clue::Rank(rank)) => format!("({steps}, Exactly(Rank({rank})))"),
        Signal::Exactly(Clue::Colour(colour)) => format!("({steps}, Exactly(Colour({colour})))"),
        Signal::AnyRank => format!("({steps}, AnyRank)"),
        Signal::AnyColour => format!("({steps}, AnyColour)"),
        Signal::Among(..) => VERSION_2.into(),
    });
    let last = (0..=u8::MAX).rfind(|&value| code.meaning(value).is_some());
    let values = last.into_iter().flat_map(|last| 0..=last);
    let meanings = list(values, |value| optional(code.meaning(value), meaning));
    let duplicates = optional(code.duplicates, |rule| {
        let settle = match rule.settle {
            Settle::AnyDiscard => "AnyDiscard",
            Settle::LastHolder => "LastHolder",
            Settle::Offset => "Offset",
        };
        let offsets = list(rule.offsets, |offset| offset);
        format!("Duplicates {{ offsets: {offsets}, settle: {settle} }}")
    });
    let marking = match code.marking {
        Marking::Touched => "Touched".into(),
        Marking::Each(which) => format!("Each({})", age(which)),
    };
    [
        match &code.script {
            Some(script) => format!("{VERSION_2}: {}", script.content),
            None => format!("modulus: {}", code.modulus()),
        },
        format!("signals: {signals}"),
        format!("cases: {}, meanings: {meanings}", list(code.cases(), case)),
        format!(
            "duplicates: {duplicates}, whose: Whose {{ giver: {}, earlier: {}, later: {} }}, \
             marking: {marking}, otherwise: {}",
            code.whose.giver, code.whose.earlier, code.whose.later, code.otherwise
        ),
    ]
}

/// Format 1 also took in the code's name, and tables that follow from its content.
fn in_format1(code: &Code) -> String {
    let [modulus, signals, values, rest] = content(code);
    let (name, reciprocal) = (code.name(), (1u64 << 32).div_ceil(code.modulus().into()));
    let sums = list(0..8, |steps| {
        let clues = (1..=5).map(Clue::Rank).chain((0..6).map(Clue::Colour));
        let sums = clues.map(|clue| code.clues.sum(steps, clue));
        list(sums.chain([None; 5]), |sum| optional(sum, |sum| sum))
    });
    let orders = list(0..=u8::MAX, |value| match code.meaning(value) {
        Some(it) => format!("({}, {})", action(it.action), place(it.place)),
        None => "(Nothing, Nowhere)".into(),
    });
    format!(
        "Code {{ name: {name:?}, clues: ClueTable {{ {modulus}, reciprocal: {reciprocal}, \
         {signals}, sums: {sums} }}, {values}, orders: {orders}, {rest}, ranking: Ranking }}"
    )
}

fn case(it: &Case) -> String {
    let prefer = match it.prefer {
        Prefer::Nothing => "Nothing",
        Prefer::LowRank => "LowRank",
        Prefer::HighRank => "HighRank",
        Prefer::LowCard => "LowCard",
        Prefer::HighCard => "HighCard",
    };
    let add = match it.add {
        Add::Nothing => "Nothing",
        Add::Slot => "Slot",
        Add::FromNewest(_) => VERSION_2,
        Add::Rank => "Rank",
        Add::Suit => "Suit",
        Add::Card => "Card",
    };
    let [kinds, twin_kinds] = [it.kinds, it.twin_kinds].map(kinds);
    let [marked, elsewhere] = [it.marked, it.elsewhere].map(|it| optional(it, |it| it));
    let (name, [usual, last], age) = (&it.name, it.receivers, age(it.age));
    format!(
        "Case {{ name: {name:?}, kinds: {kinds}, twin_kinds: {twin_kinds}, marked: {marked}, \
         elsewhere: {elsewhere}, receivers: [{usual}, {last}], prefer: {prefer}, age: {age}, \
         base: {}, add: {add}, shared: {} }}",
        it.base, it.shared
    )
}

fn meaning(it: &Meaning) -> String {
    let (place, kinds, action) = (place(it.place), kinds(it.kinds), action(it.action));
    let duplicate = it.duplicate;
    format!(
        "Meaning {{ place: {place}, kinds: {kinds}, duplicate: {duplicate}, action: {action} }}"
    )
}

fn kinds(kinds: Kinds) -> String {
    use Status::{CutOff, Later, Playable, Played};
    let faces = |spare| [Played, CutOff, Playable, Later].map(|status| kinds.with(status, spare));
    let faces = [false, true].into_iter().flat_map(faces);
    format!("Kinds({})", list(faces, |faces| format!("{{{faces}}}")))
}

fn action(action: Action) -> String {
    action.name()[..1].to_uppercase() + &action.name()[1..]
}

fn place(place: Place) -> String {
    match place {
        Place::Slot(slot) => format!("Slot(Slot({}))", slot.index()),
        Place::Unmarked(which) => format!("Unmarked({})", age(which)),
        Place::Nowhere => "Nowhere".into(),
        Place::FromNewest { .. } | Place::Open(_) => VERSION_2.into(),
    }
}

fn age(age: Age) -> &'static str {
    match age {
        Age::Oldest => "Oldest",
        Age::Newest => "Newest",
    }
}

fn optional<T, S: ToString>(item: Option<T>, spell: impl Fn(T) -> S) -> String {
    item.map_or("None".into(), |it| {
        format!("Some({})", spell(it).to_string())
    })
}

fn list<T, S: ToString>(items: impl IntoIterator<Item = T>, spell: impl Fn(T) -> S) -> String {
    let items = Vec::from_iter(items.into_iter().map(|it| spell(it).to_string()));
    format!("[{}]", items.join(", "))
}
