//! The `decode` command.

use std::process::ExitCode;

use anyhow::Result;

use super::options::{OutputArgs, RuleArgs, remark};
use super::team::TeamArgs;
use super::verify::PlaceArgs;
use crate::formats::cards::card_words;
use crate::task::{self, DecodeRequest};

const EXAMPLES: &str = "\
Examples:
  hanahat decode mod20 'r1 b5 y1 m2 | y5 r2 b4 b1 | m3 b1 p1 b4 | r5 b3 m5 m1'
  hanahat decode modbot 'r3* b5 y1 r3 g2 | y5 r2 b4 b1 g1' --stacks 'r2 y1' --tokens 1
  hanahat decode hgroup 'r1! b5 y1 g2 | y5* r2 b4 b1 | g3 b1 p3 p3'
  hanahat decode mod30 --position game.json --turn 12";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    team: TeamArgs,
    /// The receivers' hands from the giver's left, oldest card first, with | between; r1* is marked.
    /// For a code decoded in turn: r1! then r2!! are queued, r1~ is to discard, r5* to hold, r3^ not critical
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
    let mut output = args.output.claim(&mut args.place.outputs(&side))?;
    let (position, turn) = args.place.input();
    // An argument is one hand, unless the shell has cut the hands into single cards.
    let by_card = args
        .hands
        .iter()
        .all(|text| card_words(&text.replace(DecodeRequest::SIGNS, "")).count() <= 1);
    let decoded = task::decode(DecodeRequest {
        side,
        hands: args.hands.join(if by_card { " " } else { "|" }),
        stacks: args.stacks.unwrap_or_default(),
        discards: args.discards.unwrap_or_default(),
        giver: args.giver,
        tokens: args.tokens,
        position,
        turn,
        rules: args.rules.choices(),
    })?;
    remark(&decoded.remarks);
    output.emit(&decoded)?;
    Ok(ExitCode::SUCCESS)
}
