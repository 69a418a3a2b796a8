//! Positions typed as fields, on one line with `;` between them or on a line each:
//!
//! ```text
//! stacks: r5 y5 g5 b4 p3; hands: b5 r1 r1 y1 y1 | p4 g1 g1 b1 b1; tokens: 2; deck: p5 r2
//! ```

use super::cards::{Spelling, card_words, words};
use super::fields::{Fields, Key, SWITCHES, clue_kind, read_options};
use super::text::excerpt;
use crate::game::{Card, Options, Position, Rules, Seat, Setup, Variant};

/// A position that [`Setup::position`] accepts.
#[derive(Clone, Debug)]
pub(crate) struct Typed {
    pub(crate) rules: Rules,
    pub(crate) setup: Setup,
    /// What was assumed in reading it.
    pub(crate) remark: Option<String>,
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
    let with_cards = [Key::Hands, Key::Deck, Key::Stacks, Key::Discards];
    let cards = Vec::from_iter(with_cards.into_iter().flat_map(|key| fields.all(key)));
    let read = |spelling| table(&fields, spelling, options);
    let ((rules, setup), remark) = Spelling::either(variant, &cards.join(" "), read)?;
    Ok(Typed {
        rules,
        setup,
        remark,
    })
}

fn table(fields: &Fields, spelling: Spelling, options: Options) -> Result<(Rules, Setup), String> {
    let get = |key| fields.get(key);
    let number = |key, name: &str| {
        let parse = |text: &str| {
            (text.parse::<u8>()).map_err(|_| format!("{name}: {:?} is no count", excerpt(text)))
        };
        get(key).map(parse).transpose()
    };

    let listed = |name: &str, text| {
        spelling
            .cards(text)
            .map_err(|cause| format!("{name}, {cause}"))
    };
    get(Key::Hands).ok_or("the position has no `hands:`; write them with | between")?;
    let hands = (1..)
        .zip(
            fields
                .all(Key::Hands)
                .flat_map(|hands| hands.split(['|', '/'])),
        )
        .map(|(number, hand)| listed(&format!("hand {number}"), hand))
        .collect::<Result<Vec<_>, _>>()?;
    let deck =
        get(Key::Deck).ok_or("the position has no `deck:`; leave it empty if no card is left")?;
    let is_empty = ["none", "empty", "-"]
        .iter()
        .any(|it| it.eq_ignore_ascii_case(deck));
    let deck = if is_empty { "" } else { deck };
    let mut setup = Setup::new(hands, listed("deck", deck)?);
    setup.stacks = stacks(get(Key::Stacks).unwrap_or_default(), spelling)?;
    setup.half_tokens = get(Key::Tokens).map_or(Ok(setup.half_tokens), half_tokens)?;
    setup.strikes = number(Key::Strikes, "strikes")?.unwrap_or(0);
    setup.turns_left = number(Key::TurnsLeft, "turns left")?.map(usize::from);
    setup.last_clue = get(Key::LastClue).map(clue_kind).transpose()?;
    let mover = number(Key::Mover, "to move")?.unwrap_or(1).checked_sub(1);
    setup.mover = Seat::new(mover.ok_or("to move: hands count from 1")?.into());

    let discards = get(Key::Discards)
        .map(|text| listed("discards", text))
        .transpose()?;
    let rules = Rules::new(spelling.variant.clone(), setup.hands.len(), options)
        .map_err(|error| error.to_string())?;
    let position = setup.position(&rules).map_err(|error| error.to_string())?;
    discards.map_or(Ok(()), |discards| check_discards(&position, &discards))?;
    Ok((rules, setup))
}

/// Top cards such as `r3 b1`, or heights in suit order such as `3 0 0 1 0`.
pub(crate) fn stacks(text: &str, spelling: Spelling) -> Result<Vec<u8>, String> {
    if let Ok(heights) = words(text).map(str::parse).collect() {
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
