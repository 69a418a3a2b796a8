//! Advice rests on nothing that its player could not see.

use std::collections::BTreeSet;
use std::mem::discriminant;

use super::{ReviewFinding, judged};
use crate::formats::live::Game;
use crate::game::{Deal, Event, Move, Options, Outcome, Position, Rules, Shuffler, Slots, Variant};
use crate::loss::FindingKind;
use crate::loss::verdict::{Advice, Judged};

/// A game of players who mostly know what to do, and sometimes do anything.
fn erratic_game(number: u64) -> Game {
    let mut random = Shuffler::new(15, 99, number);
    let mut options = Options::DEFAULT;
    options.hand_size = Some(2 + random.below(2) as u8);
    let variant = Variant::custom(2 + random.below(2) as usize, &[3, 2, 1]).unwrap();
    let rules = Rules::new(variant, 2 + random.below(2) as usize, options).unwrap();
    let deal = Deal::random(rules.variant(), 15, number);
    let (mut position, mut moves) = (Position::new(&rules, &deal), Vec::new());
    while !position.is_over() {
        let weight = |action| match position.preview(action).unwrap().outcome {
            Outcome::Played(_) => 12,
            Outcome::Discarded(card) if position.trash().contains(card) => 6,
            Outcome::Clued(_) => 4,
            _ => 1,
        };
        let choices = Vec::from_iter(position.legal_moves().flat_map(|it| vec![it; weight(it)]));
        moves.push(choices[random.below(choices.len() as u32) as usize]);
        position.apply(moves[moves.len() - 1]).unwrap();
    }
    Game::new(&rules, &deal, &moves).unwrap()
}

fn events(rules: &Rules, deal: &Deal, moves: &[Move]) -> Option<Vec<Event>> {
    let mut position = Position::new(rules, deal);
    moves.iter().map(|&it| position.apply(it).ok()).collect()
}

/// The game up to `turn`, with the cards that the mover of `cause` could not see then dealt otherwise.
/// Every move shows what it showed.
fn redealt(game: &Game, cause: usize, turn: usize, random: &mut Shuffler) -> Game {
    let (rules, moves, then) = (
        game.rules(),
        &game.moves()[..turn],
        game.at_turn(cause).unwrap(),
    );
    let own = Slots::below(then.hand_len(then.mover())).iter();
    let own = own.map(|slot| then.order(then.mover(), slot).unwrap().index());
    let mut cards = then.deal().cards().to_vec();
    let hidden = Vec::from_iter(own.chain(cards.len() - then.deck_left()..cards.len()));
    let shown = events(rules, then.deal(), moves);
    for _ in 0..40 {
        let [a, b] = [(); 2].map(|()| hidden[random.below(hidden.len() as u32) as usize]);
        cards.swap(a, b);
        if events(rules, &Deal::new(rules.variant(), &cards).unwrap(), moves) != shown {
            cards.swap(a, b);
        }
    }
    Game::new(rules, &Deal::new(rules.variant(), &cards).unwrap(), moves).unwrap()
}

/// Whether two verdicts tell one player of the same danger, whatever they advise.
fn is_same_danger(a: &Judged, b: &Judged) -> bool {
    let (Some((turn, ours)), Some((other, theirs))) = (a.fault, b.fault) else {
        return false;
    };
    let card = |advice| match advice {
        Advice::Save(it, _) | Advice::Tell(it, _) | Advice::Fix(it, _) | Advice::Spare(it, _) => {
            Some((it.holder, it.card))
        }
        Advice::KeepToken(_) | Advice::Own(..) => None,
    };
    (a.turn, a.kind, turn, discriminant(&ours), card(ours))
        == (b.turn, b.kind, other, discriminant(&theirs), card(theirs))
}

/// Checks each piece of advice on other deals, and gives the kinds of those that could be compared.
fn compared(game: &Game, tries: u64) -> Vec<FindingKind> {
    let mut kinds = Vec::new();
    for ours in judged(game) {
        for number in 0..tries * u64::from(ours.fault.is_some()) {
            let cause = ours.fault.unwrap().0;
            let twin = redealt(game, cause, ours.turn, &mut Shuffler::new(15, 98, number));
            let theirs = judged(&twin)
                .into_iter()
                .find(|it| is_same_danger(&ours, it));
            let (deal, other) = (*game.start().deal(), *twin.start().deal());
            if let Some(theirs) = theirs.filter(|_| deal != other) {
                assert_eq!(
                    ours.fault,
                    theirs.fault,
                    "{deal} and {other}: {:?}",
                    twin.moves()
                );
                let named = game.continued(ours.turn + 1, &[]).unwrap();
                let unnamed = Game::new(game.rules(), &deal, named.moves()).unwrap();
                assert_eq!(
                    ReviewFinding::new(&unnamed, &ours).advice,
                    ReviewFinding::new(&twin, &theirs).advice
                );
                kinds.push(ours.kind);
            }
        }
    }
    kinds
}

#[test]
fn advice_never_changes_with_its_players_own_cards_or_the_deck() {
    use FindingKind::*;
    let kinds = Vec::from_iter((0..300).flat_map(|number| compared(&erratic_game(number), 2)));
    assert!(kinds.len() > 300, "{}", kinds.len());
    let kinds = BTreeSet::from_iter(kinds);
    for kind in [
        MissedSave,
        LastToken,
        UncluedPlay,
        MisleadingClue,
        BlindBomb,
        CluedBomb,
        WrongDiscard,
        MissedPlay,
        Timing,
    ] {
        assert!(kinds.contains(&kind), "{kind:?}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn nor_does_it_in_real_games() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/hanab-live/games");
    let texts = std::fs::read_dir(folder)
        .unwrap()
        .map(|it| std::fs::read_to_string(it.unwrap().path()).unwrap());
    let games = texts.filter_map(|text| text.parse::<Game>().ok());
    let pairs: usize = games.map(|game| compared(&game, 3).len()).sum();
    assert!(pairs > 150, "{pairs}");
}

#[test]
fn nobody_is_told_to_play_a_card_that_neither_a_clue_nor_the_count_singles_out() {
    let mut plays = 0;
    for game in (0..300).map(erratic_game) {
        for judged in judged(&game) {
            let Some((turn, Advice::Own(_, Some(better)))) = judged.fault else {
                continue;
            };
            let (Move::Play(slot), now) = (better.action, game.at_turn(turn).unwrap()) else {
                continue;
            };
            let (seat, order) = (now.mover(), now.order(now.mover(), slot));
            let was_clued = (1..turn).any(|earlier| {
                let then = game.at_turn(earlier).unwrap();
                let event = then.preview(game.moves()[earlier - 1]).unwrap();
                matches!((event.action, event.outcome), (Move::Clue(to, _), Outcome::Clued(slots))
                    if to == seat && slots.iter().any(|it| then.order(seat, it) == order))
            });
            let fits = now.playable().contains(now.hand(seat).card(slot));
            assert!(was_clued || better.fit == 1.0 && fits, "{judged:?}");
            plays += 1;
        }
    }
    assert!(plays > 20, "{plays}");
}

#[test]
fn a_token_is_called_wasted_only_if_its_clue_spoke_of_no_needed_card() {
    let mut wasted = 0;
    for game in (0..1500).map(erratic_game) {
        for (turn, advice) in judged(&game).iter().filter_map(|it| it.fault) {
            let then = game.at_turn(turn).unwrap();
            if let (Advice::KeepToken(_), Move::Clue(to, clue)) = (advice, game.moves()[turn - 1]) {
                let touched =
                    then.hand(to).faces() & game.rules().variant().touched_by(clue).unwrap();
                assert!(
                    then.tokens() == 1
                        && touched.meets(then.trash())
                        && !touched.meets(then.playable())
                );
                wasted += 1;
            }
        }
    }
    assert!(wasted > 0);
}
