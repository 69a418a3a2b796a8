//! The `decode` command.

use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, ensure};

use super::options::{OutputArgs, RuleArgs};
use super::team::{Side, TeamArgs};
use super::verify::PlaceArgs;
use crate::formats::deal_file::{cards, words};
use crate::formats::position::stacks;
use crate::game::{Card, CardSet, Rank, Rules, Setup, Slot, Slots, Suit, Tokens, Variant};
use crate::hat::Marks;
use crate::report::verify::Worked;
use crate::verify::MarkedSetup;

const EXAMPLES: &str = "\
Examples:
  hanahat decode mod20 'r1 b5 y1 m2 | y5 r2 b4 b1 | m3 b1 p1 b4 | r5 b3 m5 m1'
  hanahat decode modbot 'r3* b5 y1 r3 g2 | y5 r2 b4 b1 g1' --stacks 'r2 y1' --tokens 1
  hanahat decode mod30 --position game.json --turn 12";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    team: TeamArgs,
    /// The receivers' hands from the giver's left, oldest card first, with | between; r1* is marked
    #[arg(value_name = "HANDS", required_unless_present = "position")]
    #[arg(conflicts_with = "position")]
    hands: Vec<String>,
    /// The top card of each stack
    #[arg(long, value_name = "CARDS", conflicts_with = "position")]
    stacks: Option<String>,
    /// The discards
    #[arg(long, value_name = "CARDS", conflicts_with = "position")]
    discards: Option<String>,
    /// The giver's hand, for a code that reads it [default: the first cards that are left]
    #[arg(long, value_name = "CARDS", conflicts_with = "position")]
    giver: Option<String>,
    /// Clue tokens before the clue
    #[arg(
        long,
        value_name = "N",
        default_value_t = 8,
        conflicts_with = "position"
    )]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=8))]
    tokens: u8,
    #[command(flatten)]
    place: PlaceArgs,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let side = args.team.side()?;
    let (rules, scene) = match args.place.read(&side, &args.rules)? {
        Some(named) => named,
        None => args.table(&side)?,
    };
    let code = (side.code(&rules))
        .with_context(|| format!("{side} has no hat code that a table of hands alone settles"))?;
    args.output.emit(&Worked::new(&code, &rules, &scene))?;
    Ok(ExitCode::SUCCESS)
}

impl Args {
    /// The table that the arguments describe, with the giver in the first seat.
    fn table(&self, side: &Side) -> Result<(Rules, MarkedSetup)> {
        let variant = self.rules.variant()?.unwrap_or_else(|| side.variant());
        let listed = |name: &str, text: &Option<String>| {
            cards(text.as_deref().unwrap_or_default(), &variant)
                .map_err(|it| anyhow!("{name}, {it}"))
        };
        // An argument is one hand, unless the shell has cut the hands into single cards.
        let by_card = self.hands.iter().all(|text| words(text).count() <= 1);
        let text = self.hands.join(if by_card { " " } else { "|" });
        let rows = text.split(['|', '/', ';', '\n', '\r']);
        let rows: Vec<_> = rows.filter(|row| words(row).next().is_some()).collect();
        let players = rows.len() + 1;
        ensure!(
            self.rules.players.is_none_or(|given| given == players),
            "give one hand for each player but the giver: these make {players} players"
        );
        let rules = self.rules.rules(variant.clone(), players, side.options())?;

        let (mut hands, mut marks) = (vec![listed("--giver", &self.giver)?], Marks::NONE);
        for (steps, row) in (1..).zip(rows) {
            let (hand, marked) = hand(row, &rules).with_context(|| format!("LH{steps}"))?;
            hands.push(hand);
            marks.0[steps] = marked;
        }
        let stacks = stacks(self.stacks.as_deref().unwrap_or_default(), &variant)
            .map_err(|cause| anyhow!(cause))?;
        let suits = (0..variant.suits()).map(Suit::new).zip(&stacks);
        let played = suits.flat_map(|(suit, &height)| {
            (1..=height.min(Rank::COUNT as u8)).map(move |rank| Card::new(suit, Rank::new(rank)))
        });
        let named = played.chain(listed("--discards", &self.discards)?);
        let mut deck = left_over(&variant, named.chain(hands.iter().flatten().copied()))?;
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
        ensure!(!setup.position(&rules)?.is_over(), "the game is over");
        Ok((rules, MarkedSetup { setup, marks }))
    }
}

/// `r1 b5* y1`, after any label such as `LH1:`.
fn hand(row: &str, rules: &Rules) -> Result<(Vec<Card>, Slots)> {
    let row = row.split_once(':').map_or(row, |(_, cards)| cards);
    let hand = cards(&row.replace('*', ""), rules.variant()).map_err(|cause| anyhow!(cause))?;
    let (len, full) = (hand.len(), rules.hand_size());
    ensure!(
        len <= full,
        "{len} cards, but {} players hold {full} each",
        rules.players()
    );
    let marked = words(row)
        .zip(0..len)
        .filter(|(word, _)| word.contains('*'));
    let marked = marked.fold(Slots::EMPTY, |all, it| all | Slots::of(Slot::new(it.1)));
    Ok((hand, marked))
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
