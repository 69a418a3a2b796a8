//! Positions typed as fields, on one line with `;` between them or on a line each:
//!
//! ```text
//! stacks: r5 y5 g5 b4 p3; hands: b5 r1 r1 y1 y1 | p4 g1 g1 b1 b1; tokens: 2; deck: p5 r2
//! ```

use super::cards::{Spelling, card_words, words};
use super::fields::{Fields, Key, SWITCHES, clue_kind, read_options};
use super::marks::ClueMark;
use super::notation::{Face, Notation, Written, is_like_cards};
use super::placing;
use super::text::excerpt;
use crate::game::{
    Card, MAX_HAND, Move, Options, Position, Rules, Seat, Setup, Slot, Slots, Variant,
};

/// A position that [`Setup::position`] accepts.
#[derive(Clone, Debug)]
pub(crate) struct Typed {
    pub(crate) rules: Rules,
    /// Where cards are `hidden`, this is just one placing of them that fits the marks.
    pub(crate) setup: Setup,
    pub(crate) hidden: Hidden,
    pub(crate) marks: Vec<(Seat, Slot, ClueMark)>,
    /// Legal moves that have been made from it.
    pub(crate) moves: Vec<Move>,
    /// The cards that the `x` became.
    trash: Vec<Card>,
    /// What was assumed in reading it.
    pub(crate) remarks: Vec<String>,
}

/// Where a position has `xx`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hidden {
    /// The mover's slots.
    pub(crate) hand: Slots,
    pub(crate) deck: bool,
}

impl Hidden {
    pub(crate) fn any(self) -> bool {
        self.deck || !self.hand.is_empty()
    }
}

impl Typed {
    pub(crate) fn position(&self) -> Position<'_> {
        (self.setup.position(&self.rules)).expect("parsing has checked the setup")
    }

    pub(super) fn trash_read_as(&self) -> Option<String> {
        let names = self
            .rules
            .variant()
            .card_names(self.trash.clone())
            .join(" ");
        (!names.is_empty()).then(|| format!("each x was read as a left-over card: {names}"))
    }
}

/// Reads a position. The hands give the number of players, a `variant` field overrides `variant`, and
/// `adjust` lays the user's flags over its options.
pub(crate) fn parse(
    text: &str,
    variant: &Variant,
    adjust: &dyn Fn(Options) -> Options,
) -> Result<Typed, String> {
    let fields = Fields::new(text)?;
    let variant = match fields.get(Key::Variant) {
        Some(name) => &Variant::parse(name).map_err(|error| error.to_string())?,
        None => variant,
    };
    let options = adjust(read_options(fields.get(Key::Options).unwrap_or_default())?);
    let read = |notation: Notation| {
        if let Some(spelling) = Spelling::only(variant) {
            return table(&fields, notation, spelling, options).map(|typed| (typed, None));
        }
        // The r4 of a mark says nothing of how the cards are spelled.
        let listed = [Key::Hands, Key::Deck, Key::Unseen].map(|key| (key, notation));
        let plain = [Key::Stacks, Key::Discards].map(|key| (key, Notation::Plain));
        let cards = (listed.into_iter().chain(plain))
            .flat_map(|(key, it)| fields.all(key).flat_map(move |text| it.words(text)));
        let cards = Vec::from_iter(cards.map(|it| it.0)).join(" ");
        Spelling::either(variant, &cards, |it| table(&fields, notation, it, options))
    };
    let (mut typed, remark) = match has_blanks(&fields) {
        true => read(Notation::Marked),
        false => read(Notation::Plain).or_else(|plain| {
            read(Notation::Marked)
                .map_err(|marked| if looks_marked(&fields) { marked } else { plain })
        }),
    }?;
    let trash = (!typed.rules.cards_move_alike())
        .then(|| typed.trash_read_as())
        .flatten();
    typed.remarks.extend(remark.into_iter().chain(trash));
    Ok(typed)
}

/// Whether it has an `x` or an `xx`, which the plain notation lacks.
fn has_blanks(fields: &Fields) -> bool {
    let keys = [Key::Hands, Key::Deck, Key::Discards, Key::Stacks];
    let texts = keys.into_iter().flat_map(|key| fields.all(key));
    let texts = texts.filter(|it| memchr::memchr2(b'x', b'X', it.as_bytes()).is_some());
    texts
        .flat_map(words)
        .any(|word| Face::blank(word).is_some())
}

/// Whether a position that is wrong in both notations was meant in that with marks.
fn looks_marked(fields: &Fields) -> bool {
    let cards = |text| Notation::Marked.words(text);
    let with_cards = [Key::Hands, Key::Deck, Key::Discards];
    let texts = || with_cards.into_iter().flat_map(|key| fields.all(key));
    let hands = fields.all(Key::Hands);
    let hands = Vec::from_iter(hands.flat_map(|it| Notation::Marked.hands(it)));
    // A slash that was to end a hand leaves too few hands, or one that is too long.
    let hands_fit = hands.len() > 1 && hands.iter().all(|it| cards(it).count() <= MAX_HAND);
    fields.get(Key::Unseen).is_some()
        || hands_fit && hands.iter().any(|it| it.contains('/'))
        || (texts().flat_map(cards).filter_map(|it| it.1)).any(|marks| !is_like_cards(marks))
}

fn table(
    fields: &Fields,
    notation: Notation,
    spelling: Spelling,
    options: Options,
) -> Result<Typed, String> {
    let get = |key| fields.get(key);
    let number = |key, name: &str| {
        let parse = |text: &str| {
            (text.parse::<u8>()).map_err(|_| format!("{name}: {:?} is no count", excerpt(text)))
        };
        get(key).map(parse).transpose()
    };

    let pile = |name, text: &str| {
        let is_empty = ["none", "empty", "-"]
            .iter()
            .any(|it| it.eq_ignore_ascii_case(text));
        notation.cards(name, if is_empty { "" } else { text }, spelling, false)
    };
    let all_named = |key, name| match words(get(key).unwrap_or_default())
        .find(|it| Face::blank(it).is_some())
    {
        Some(word) => Err(format!("{name}: {word} cannot stand here; name each card")),
        None => Ok(get(key)),
    };
    get(Key::Hands).ok_or("the position has no `hands:`; write them with | between")?;
    let mut rows = (1..)
        .zip(fields.all(Key::Hands).flat_map(|it| notation.hands(it)))
        .map(|(number, hand)| notation.cards(&format!("hand {number}"), hand, spelling, true))
        .collect::<Result<Vec<_>, _>>()?;
    let deck =
        get(Key::Deck).ok_or("the position has no `deck:`; leave it empty if no card is left")?;
    let deck = pile("deck", deck)?;
    let unseen = pile("unseen", get(Key::Unseen).unwrap_or_default())?;
    let mut setup = Setup::new(rows.iter().map(|it| faces(it)).collect(), faces(&deck));
    let tops = all_named(Key::Stacks, "stacks")?;
    setup.stacks = stacks(tops.unwrap_or_default(), spelling)?;
    setup.half_tokens = get(Key::Tokens).map_or(Ok(setup.half_tokens), half_tokens)?;
    setup.strikes = number(Key::Strikes, "strikes")?.unwrap_or(0);
    setup.turns_left = number(Key::TurnsLeft, "turns left")?.map(usize::from);
    setup.last_clue = get(Key::LastClue).map(clue_kind).transpose()?;
    let mover = number(Key::Mover, "to move")?.unwrap_or(1).checked_sub(1);
    setup.mover = Seat::new(mover.ok_or("to move: hands count from 1")?.into());

    let discards = all_named(Key::Discards, "discards")?
        .map(|text| spelling.cards(text).map_err(|it| format!("discards, {it}")))
        .transpose()?;
    let rules = Rules::new(spelling.variant.clone(), setup.hands.len(), options)
        .map_err(|error| error.to_string())?;
    setup.check(&rules)?;

    let (mut hidden, mut marks) = (Hidden::default(), Vec::new());
    hidden.deck = deck.iter().any(|it| it.face == Face::Unknown);
    for (seat, hand) in rules.seats().zip(&rows) {
        for (slot, card) in Slots::below(hand.len()).iter().zip(hand) {
            marks.extend(card.marks.iter().map(|&mark| (seat, slot, mark)));
            match card.face {
                Face::Unknown if seat == setup.mover => hidden.hand |= Slots::of(slot),
                Face::Unknown => return Err(in_sight(seat, slot, setup.mover)),
                _ => {}
            }
        }
    }
    rows.push(deck);
    let listed = discards.as_deref().unwrap_or_default();
    let trash = placing::fill(&mut setup, rules.variant(), &rows, &unseen, listed)?;
    let position = setup.position(&rules).map_err(|error| error.to_string())?;
    discards.map_or(Ok(()), |discards| check_discards(&position, &discards))?;
    Ok(Typed {
        rules,
        setup,
        hidden,
        marks,
        moves: Vec::new(),
        trash,
        remarks: Vec::new(),
    })
}

/// The faces, with a stand-in for each that has yet to be found.
fn faces(cards: &[Written]) -> Vec<Card> {
    let face = |card: &Written| card.face.named().unwrap_or(Card::from_index(0));
    cards.iter().map(face).collect()
}

fn in_sight(seat: Seat, slot: Slot, mover: Seat) -> String {
    let [hand, card, mover] = [seat.index(), slot.index(), mover.index()].map(|it| it + 1);
    format!(
        "hand {hand}, card {card}: xx is a card that the mover cannot see, and hand {mover} is to move; \
         name the card, or write x for trash"
    )
}

/// Top cards such as `r3 b1`, or heights in suit order such as `3 0 0 1 0`.
pub(crate) fn stacks(text: &str, spelling: Spelling) -> Result<Vec<u8>, String> {
    if let Ok(heights) = words(text).map(str::parse::<u8>).collect() {
        return Ok(heights);
    }
    let mut heights = Vec::new();
    let is_empty_stack =
        |word: &str| word.contains('0') && spelling.card(&word.replace('0', "1")).is_ok();
    for word in card_words(text).filter(|word| !is_empty_stack(word)) {
        let top = spelling
            .card(word)
            .map_err(|error| format!("stacks: {error}"))?;
        heights.resize(heights.len().max(top.suit().index() + 1), 0);
        if std::mem::replace(&mut heights[top.suit().index()], top.rank().number()) != 0 {
            return Err(format!(
                "stacks: {word} is a second card of its suit; give only the top one"
            ));
        }
    }
    Ok(heights)
}

fn half_tokens(text: &str) -> Result<u8, String> {
    match text.replace(',', ".").parse::<f32>() {
        Ok(tokens) if (0.0..=8.0).contains(&tokens) && (tokens * 2.0).fract() == 0.0 => {
            Ok((tokens * 2.0) as u8)
        }
        _ => Err(format!(
            "tokens: {:?} is not a number from 0 to 8",
            excerpt(text)
        )),
    }
}

/// The discards follow from the other fields, so listing them guards against a forgotten card.
fn check_discards(position: &Position, listed: &[Card]) -> Result<(), String> {
    let variant = position.rules().variant();
    for card in (variant.faces() | listed.iter().copied().collect()).iter() {
        let count = listed.iter().filter(|&&other| other == card).count();
        let implied = position.discarded(card);
        if count != usize::from(implied) {
            let name = variant.card_name(card);
            return Err(format!(
                "discards: {count} of {name} listed, but the other fields leave {implied}"
            ));
        }
    }
    Ok(())
}

/// A position on one line, with its variant and options. The deck comes last, so that a line which is
/// cut short between two fields is no position.
pub(crate) fn write(position: &Position) -> String {
    let (rules, variant) = (position.rules(), position.rules().variant());
    let hand = |seat| variant.card_names(position.hand(seat).cards()).join(" ");
    let optional = [
        ("turns left", position.turns_left().map(|it| it.to_string())),
        ("last clue", position.last_clue().map(|it| it.name().into())),
        ("variant", Some(variant.name().into())),
        ("options", Some(options(rules)).filter(|it| !it.is_empty())),
    ];
    let optional = optional
        .into_iter()
        .filter_map(|(key, value)| Some(format!("; {key}: {}", value?)));
    format!(
        "stacks: {}; hands: {}; tokens: {}; strikes: {}; to move: {}{}; deck: {}",
        variant.card_names(position.tops()).join(" "),
        Vec::from_iter(rules.seats().map(hand)).join(" | "),
        f32::from(position.half_tokens()) / 2.0,
        position.strikes(),
        position.mover().index() + 1,
        String::from_iter(optional),
        variant.card_names(position.deck().to_vec()).join(" "),
    )
}

/// The options that are not the site's defaults.
fn options(rules: &Rules) -> String {
    let (mut options, mut usual) = (*rules.options(), Options::DEFAULT);
    let switches = SWITCHES
        .iter()
        .filter(|(_, switch)| *switch(&mut options) != *switch(&mut usual));
    let mut words = Vec::from_iter(switches.map(|(name, _)| name.to_string()));
    if options.strikes != usual.strikes {
        words.push(format!("strikes {}", options.strikes));
    }
    if Rules::usual_hand_size(rules.players()) != Some(rules.hand_size() as u8) {
        words.push(format!("hand size {}", rules.hand_size()));
    }
    words.join(", ")
}
