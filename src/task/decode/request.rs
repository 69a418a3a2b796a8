//! The table on which to work one clue.

use anyhow::{Context, Result, anyhow, ensure};

use super::decoded::Decoded;
use crate::formats::cards::{Spelling, card_words, words};
use crate::formats::position::stacks;
use crate::game::{Card, CardSet, Rank, Rules, Setup, Slot, Slots, Suit, Tokens, Variant};
use crate::hat::in_turn::{Called, Calls};
use crate::hat::{Action, Marks};
use crate::task::clue_position;
use crate::task::input::Input;
use crate::task::request::{Error, RuleChoices};
use crate::task::side::Side;
use crate::verify::{MarkedSetup, queues_fit};

/// What [`decode`] is asked. It answers at once, so there is no work to limit or watch.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DecodeRequest {
    /// The convention or code file.
    pub side: Side,
    /// The receivers' hands from the giver's left, oldest card first, with `|` between. `r1*` is marked.
    /// For a code that is decoded in turn, `r1!` is queued, and `r2!!` after it; `r1~` is called for a
    /// discard, `r5*` is to be held, and `r3^` is known not to be critical.
    pub hands: String,
    /// The top card of each stack.
    pub stacks: String,
    /// The discards.
    pub discards: String,
    /// The giver's hand, for a code that reads it; by default the first cards that are left.
    pub giver: Option<String>,
    /// Clue tokens before the clue.
    pub tokens: u8,
    /// A game or a typed position, in place of those five fields.
    pub position: Option<Input>,
    /// The turn of that game; by default the one that a link names, or the first.
    pub turn: Option<usize>,
    /// Choices over the rules that the side was designed for.
    pub rules: RuleChoices,
}

/// Works one clue through a table of hands, with each seat's arithmetic.
pub fn decode(request: DecodeRequest) -> Result<Decoded, Error> {
    request.run().map_err(Error::new)
}

impl DecodeRequest {
    /// What may follow a card in a hand.
    pub(crate) const SIGNS: [char; 4] = ['*', '!', '~', '^'];

    /// These hands at the start of a game.
    pub fn new(side: Side, hands: impl Into<String>) -> Self {
        Self {
            side,
            hands: hands.into(),
            stacks: String::new(),
            discards: String::new(),
            giver: None,
            tokens: 8,
            position: None,
            turn: None,
            rules: RuleChoices::default(),
        }
    }

    fn run(&self) -> Result<Decoded> {
        let side = &self.side;
        let (rules, table, remarks) = match &self.position {
            Some(input) => clue_position::read(input, self.turn, side, &self.rules)?,
            None => {
                let variant = side.variant(&self.rules)?;
                let giver = self.giver.as_deref().unwrap_or_default();
                let hands = self.hands.replace(Self::SIGNS, " ").replace(':', " ");
                let cards = [&hands, &self.stacks, &self.discards, giver].join(" ");
                let read = |it| {
                    self.table(&variant, it)
                        .map_err(|error| format!("{error:#}"))
                };
                let read = Spelling::either(&variant, &cards, read);
                let ((rules, table), remark) = read.map_err(|cause| anyhow!(cause))?;
                (rules, table, Vec::from_iter(remark))
            }
        };
        (rules.variant().check_players(false)).map_err(|cause| anyhow!(cause))?;
        let code = (side.code(&rules)).with_context(|| {
            format!("{side} has no hat code that a table of hands alone settles")
        })?;
        Ok(Decoded {
            remarks,
            ..Decoded::new(&code, &rules, &table)
        })
    }

    /// The table that the hands describe, with the giver in the first seat.
    fn table(&self, variant: &Variant, spelling: Spelling) -> Result<(Rules, MarkedSetup)> {
        let listed =
            |name: &str, text: &str| spelling.cards(text).map_err(|it| anyhow!("{name}, {it}"));
        ensure!(
            (1..=8).contains(&self.tokens),
            "a clue needs from 1 to 8 tokens"
        );
        let rows = self.hands.split(['|', '/', ';', '\n', '\r']);
        let rows: Vec<_> = rows.filter(|row| words(row).next().is_some()).collect();
        let players = rows.len() + 1;
        ensure!(
            self.rules.players.is_none_or(|given| given == players),
            "give one hand for each player but the giver: these make {players} players"
        );
        let rules = self
            .rules
            .rules(variant.clone(), players, self.side.options)?;

        let giver = listed("--giver", self.giver.as_deref().unwrap_or_default())?;
        let (mut hands, mut marks, mut calls) = (vec![giver], Marks::NONE, Calls::default());
        let queue = self
            .side
            .code(&rules)
            .and_then(|it| Some(it.in_turn?.queue));
        for (steps, row) in (1..).zip(rows) {
            let (hand, called) =
                hand(row, &rules, spelling).with_context(|| format!("LH{steps}"))?;
            hands.push(hand);
            match queue {
                Some(most) => {
                    ensure!(
                        called.len() <= most,
                        "LH{steps} has {} queued cards, but this code allows {most}",
                        called.len()
                    );
                    calls[steps] = called;
                }
                None => {
                    ensure!(
                        called.any() | called.safe == called.hold,
                        "LH{steps}: only a code that is decoded in turn has called cards"
                    );
                    marks.0[steps] = called.hold;
                }
            }
        }
        let stacks = stacks(&self.stacks, spelling).map_err(|cause| anyhow!(cause))?;
        let suits = (0..variant.suits()).map(Suit::new).zip(&stacks);
        let played = suits.flat_map(|(suit, &height)| {
            (1..=height.min(Rank::COUNT as u8)).map(move |rank| Card::new(suit, Rank::new(rank)))
        });
        let named = played.chain(listed("--discards", &self.discards)?);
        let mut deck = left_over(variant, named.chain(hands.iter().flatten().copied()))?;
        if self.giver.is_none() {
            ensure!(
                deck.len() >= rules.hand_size(),
                "too few cards are left for the giver's hand"
            );
            hands[0] = deck.drain(..rules.hand_size()).collect();
        }

        let short = hands.iter().position(|hand| hand.len() < rules.hand_size());
        let mut setup = Setup::new(hands, deck);
        setup.turns_left = short.filter(|_| setup.deck.is_empty());
        (setup.stacks, setup.half_tokens) = (stacks, self.tokens * Tokens::CLUE);
        if let Some(steps) = short.filter(|&steps| steps > 0 && !setup.deck.is_empty()) {
            let (len, full) = (setup.hands[steps].len(), rules.hand_size());
            anyhow::bail!("LH{steps} has {len} cards, but {players} players hold {full} each");
        }
        let position = setup.position(&rules)?;
        ensure!(!position.is_over(), "the game is over");
        ensure!(
            queues_fit(&position, &calls),
            "a queued card does not fit its stack when its turn comes"
        );
        Ok((
            rules,
            MarkedSetup {
                setup,
                marks,
                calls,
            },
        ))
    }
}

/// `r1 b5* y1`, after any label such as `LH1:`. A marked card comes back as one to hold.
fn hand(row: &str, rules: &Rules, spelling: Spelling) -> Result<(Vec<Card>, Called)> {
    let row = row.split_once(':').map_or(row, |(_, cards)| cards);
    let bare = |text: &str| text.replace(DecodeRequest::SIGNS, "");
    let hand = spelling.cards(&bare(row)).map_err(|cause| anyhow!(cause))?;
    let (len, full) = (hand.len(), rules.hand_size());
    ensure!(
        len <= full,
        "{len} cards, but {} players hold {full} each",
        rules.players()
    );
    // Cards that are run together share a word, and its sign is the last one's.
    let signed = words(row).scan(0, |cards, word| {
        *cards += card_words(&bare(word)).count();
        Some(
            cards
                .checked_sub(1)
                .map(|slot| (word.matches('!').count(), Slot::new(slot), word)),
        )
    });
    let (mut signed, mut called) = (Vec::from_iter(signed.flatten()), Called::default());
    signed.sort();
    for (place, slot, word) in signed {
        if place > 0 {
            ensure!(
                place == called.len() + 1,
                "mark a queue with !, !! and so on, in its order"
            );
            called.call(Action::Play, slot);
        }
        for (sign, action) in [('~', Action::Discard), ('*', Action::Hold)] {
            called.call(
                if word.contains(sign) {
                    action
                } else {
                    Action::Nothing
                },
                slot,
            );
        }
        called.safe |= Some(Slots::of(slot))
            .filter(|_| word.contains('^'))
            .unwrap_or_default();
    }
    Ok((hand, called))
}

fn left_over(variant: &Variant, named: impl Iterator<Item = Card>) -> Result<Vec<Card>> {
    let mut left = variant.copies();
    for card in named {
        let (name, copies) = (variant.card_name(card), variant.copies().count(card));
        ensure!(copies > 0, "{name} is not in the {} deck", variant.name());
        ensure!(
            left.any().contains(card),
            "the table has more {name} than the {copies} in the {} deck",
            variant.name()
        );
        left.remove(CardSet::of(card));
    }
    Ok(left.cards().collect())
}
