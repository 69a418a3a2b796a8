//! One game of self-play, and what it teaches the reader, the chooser and the critic.

use std::ops::Range;

use hanahat::conventions::fit_milliner::pair::belief::{Belief, SLOTS};
use hanahat::conventions::fit_milliner::pair::choice::{CHOOSE_TURN, PairWeights, Turn, Weighed};
use hanahat::conventions::fit_milliner::pair::faces::{ByFace, TRAITS};
use hanahat::conventions::fit_milliner::pair::lanes::Lanes;
use hanahat::conventions::fit_milliner::pair::layers::{room, weights};
use hanahat::conventions::fit_milliner::pair::reading::{Reading, Scene};
use hanahat::game::Position;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::Rng;

use super::critic::{Critic, Judged, POINT};
use super::slope;

/// Of the moves that are rarer than this, only a sample is judged.
const RARE: f32 = 0.1;
/// How far a move is judged by what followed it, and not by the critic: for the critic's own lesson, and
/// for the chooser's.
const CRITIC_TRUST: f32 = 0.7;
const CHOOSER_TRUST: f32 = 0.4;
/// More than the legal moves of a turn.
const MOST_MOVES: usize = 24;

#[derive(Clone, Default)]
pub struct Model {
    pub player: PairWeights,
    critic: Critic,
}

impl Model {
    pub fn layers(&mut self) -> Vec<(&mut [f32], usize)> {
        let mut layers = self.player.layers();
        layers.extend(self.critic.layers());
        layers
    }

    pub fn last_layers(&mut self) -> [(&mut [f32], usize); 3] {
        let Self { player, critic } = self;
        [
            weights(&mut player.reader.last),
            weights(&mut player.chooser.last),
            weights(&mut critic.net.last),
        ]
    }
}

/// What changes in the course of a fit.
pub struct Stage {
    /// The length of a step.
    pub rate: f32,
    /// What the entropy of a choice is worth.
    pub heat: f32,
    /// The share of the score that a strikeout takes. With all of it, beginners learn never to play.
    pub severity: f32,
}

/// A move that was judged.
struct Choice {
    weighed: Weighed,
    /// Its share of the sample, and minus the log of its own chance.
    share: f32,
    rarity: f32,
    /// By the critic.
    worth: f32,
}

struct Step {
    terms: Lanes<{ room(CHOOSE_TURN) }>,
    /// Its choices among the game's, and the one of them that was made.
    choices: Range<usize>,
    made: usize,
    /// Unless it ended the game.
    judged: Option<Judged>,
}

/// Adds up the slopes of some games. It keeps the room for one, since fresh memory is slow.
#[derive(Default)]
pub struct Pupil {
    pub slopes: Model,
    pub won: u32,
    steps: Vec<Step>,
    choices: Vec<Choice>,
    moves: Vec<(Reading, Weighed)>,
}

/// From 0 to just below 1.
pub fn uniform(random: &mut ChaCha8Rng) -> f32 {
    (random.next_u32() >> 8) as f32 / (1 << 24) as f32
}

fn reward(end: &Position, stage: &Stage) -> f32 {
    let (max, played) = (end.rules().variant().max_score(), end.cards_played());
    let kept = if end.struck_out() {
        1.0 - stage.severity
    } else {
        1.0
    };
    f32::from(played == max) + POINT * (kept * f32::from(played) - f32::from(max))
}

/// The place, share and rarity of the likely moves, and of a fair sample of the rest. A move's odds are
/// e to its worth.
fn sample(moves: &[(Reading, Weighed)], random: &mut ChaCha8Rng) -> Vec<(usize, f32, f32)> {
    let best = moves.iter().map(|it| it.1.worth()).fold(f32::MIN, f32::max);
    let odds = Vec::from_iter(
        moves
            .iter()
            .map(|it| (it.1.worth() - best).max(-30.0).exp()),
    );
    let (total, mut owed) = (odds.iter().sum::<f32>(), RARE * uniform(random));
    let mut sample = Vec::from_iter(odds.iter().enumerate().filter_map(|(place, odds)| {
        let chance = odds / total;
        if chance < RARE {
            owed += chance;
            (owed >= RARE).then(|| owed -= RARE)?;
        }
        Some((place, chance.max(RARE), -chance.ln()))
    }));
    let total: f32 = sample.iter().map(|it| it.1).sum();
    sample.iter_mut().for_each(|it| it.1 /= total);
    sample
}

impl Pupil {
    pub fn play(
        &mut self,
        model: &Model,
        mut position: Position,
        stage: &Stage,
        random: &mut ChaCha8Rng,
    ) {
        let Self {
            slopes,
            steps,
            choices,
            moves,
            won,
        } = self;
        let mut belief = Belief::new(position.rules());
        moves.resize(MOST_MOVES, (Reading::BLANK, Weighed::BLANK));
        while !position.is_over() {
            let view = position.view(position.mover());
            let (turn, mut count) = (Turn::new(&model.player, &belief, &view), 0);
            for (action, (reading, weighed)) in turn.moves().zip(moves.iter_mut()) {
                turn.weigh(action, reading, weighed);
                count += 1;
            }
            let (first, mut made, mut draw) = (choices.len(), None, uniform(random));
            for (place, share, rarity) in sample(&moves[..count], random) {
                let (reading, weighed) = &moves[place];
                let after = position.after(&[weighed.action]).expect("a legal move");
                let judge = || {
                    model
                        .critic
                        .judge([&position, &after], &belief, weighed.action, &reading.cards)
                };
                let judged = (!after.is_over()).then(judge);
                let worth = judged
                    .as_ref()
                    .map_or_else(|| reward(&after, stage), |it| it.worth);
                if draw >= 0.0 {
                    made = Some((choices.len(), reading, judged));
                }
                draw -= share;
                choices.push(Choice {
                    weighed: *weighed,
                    share,
                    rarity,
                    worth,
                });
            }
            let (made, reading, judged) = made.expect("the draw starts from zero or more");
            learn_to_read(model, slopes, &position, &turn.scene, reading);
            steps.push(Step {
                terms: turn.terms,
                choices: first..choices.len(),
                made: made - first,
                judged,
            });
            let before = position;
            let event = position
                .apply(choices[made].weighed.action)
                .expect("a legal move");
            belief.follow(&before, &event, reading.cards);
        }
        *won += u32::from(position.score() == position.rules().variant().max_score());

        let mut result = reward(&position, stage);
        for step in steps.iter().rev() {
            let choices = &choices[step.choices.clone()];
            let surprise = result - choices[step.made].worth;
            (step.judged.iter()).for_each(|it| model.critic.learn(&mut slopes.critic, it, result));
            learn_to_choose(
                model,
                slopes,
                step,
                choices,
                CHOOSER_TRUST * surprise,
                stage.heat,
            );
            result =
                choices.iter().map(|it| it.share * it.worth).sum::<f32>() + CRITIC_TRUST * surprise;
        }
        steps.clear();
        choices.clear();
    }
}

/// Makes the listener's real cards likelier, among those that could be in their place.
fn learn_to_read(
    model: &Model,
    slopes: &mut Model,
    position: &Position,
    scene: &Scene,
    reading: &Reading,
) {
    let mut deck = ByFace::ZERO;
    position
        .deck()
        .iter()
        .for_each(|card| deck[card.index()] += 1.0);
    let listener = position.hand(position.rules().after(position.mover(), 1));
    let mut of_out = [0.0; SLOTS * TRAITS];
    for (place, card) in listener.cards().rev().enumerate() {
        let mut copies = deck;
        copies[card.index()] += 1.0;
        let mean = scene
            .traits
            .mean(&(reading.cards.weights[place] * copies).shares());
        of_out[place * TRAITS..][..TRAITS].copy_from_slice(&(mean - *scene.traits.of(card)));
    }
    let (reader, slopes) = (&model.player.reader, &mut slopes.player.reader);
    let of_first = slope::back(reader, slopes, (&reading.terms, &reading.units), &of_out);
    slope::add(&mut slopes.turn, &scene.terms, &of_first);
}

/// Makes the better moves likelier. The one made turned out better than the critic thought by `surprise`.
fn learn_to_choose(
    model: &Model,
    slopes: &mut Model,
    step: &Step,
    choices: &[Choice],
    surprise: f32,
    heat: f32,
) {
    if choices.len() < 2 {
        return;
    }
    let (chooser, slopes) = (&model.player.chooser, &mut slopes.player);
    let worth = |it: &Choice| it.worth + heat * it.rarity;
    let mean: f32 = choices.iter().map(|it| it.share * worth(it)).sum();
    let mut of_turn = Lanes::ZERO;
    for (place, choice @ Choice { weighed, share, .. }) in choices.iter().enumerate() {
        let gain =
            share * (worth(choice) - mean) + surprise * (f32::from(place == step.made) - share);
        let of_first = slope::back(
            chooser,
            &mut slopes.chooser,
            (&weighed.terms, &weighed.units),
            &[-gain],
        );
        slope::back_to_cards(&chooser.moves, &mut slopes.card, &weighed.seen, &of_first);
        of_turn = of_turn + of_first;
    }
    slope::add(&mut slopes.chooser.turn, &step.terms, &of_turn);
}
