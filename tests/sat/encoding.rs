//! "Can this score be reached?" as a formula, written from the rules and from nothing in the solver.
//!
//! A *step* is any number of clues and then a play, misplay or discard; in the last round it is one
//! turn. Every copy of a card is tracked, and no move is ruled out as needless. Two counts that the
//! rules imply are stated as well, since a SAT solver is poor at finding them: a step scores at most
//! one point, and the hands hold only so many cards.

use batsat::Lit;
use hanahat::game::{Card, CardSet, Move, Position, Suit};

use super::formula::{Formula, Unary};

/// Whether some line puts `score` cards on the stacks; `None` past `effort` steps of the SAT solver.
///
/// Only lines that use the same cards as `guide`, in its order, are considered, so a "no" means
/// something only without one.
pub fn reaches(position: &Position, score: u8, guide: &[Move], effort: u64) -> Option<bool> {
    let mut game = Encoding::new(position);
    let last_round = position.turns_left().unwrap_or(position.rules().players());
    let steps = if position.is_over() {
        0
    } else {
        position.deck_left() + last_round
    };
    let mut guided = *position;
    let events = guide.iter().map(|&action| guided.apply(action).unwrap());
    let mut cards = events
        .filter_map(|event| event.card())
        .take(position.deck_left());
    (0..steps).for_each(|step| game.step(step, cards.next()));
    game.finish(score).solve(effort)
}

/// One copy of a card, in a hand or in the deck.
struct Live {
    face: Card,
    /// The first step at which it is in a hand.
    from: usize,
    /// For each seat, whether it holds or draws the card.
    holder: Vec<Lit>,
    gone: Lit,
    /// Whether it ever reaches its stack, and the steps at which it may.
    scores: Lit,
    chances: Vec<Lit>,
}

/// The formula so far, and the literals for the moment after its last step.
struct Encoding<'a, 'r> {
    position: &'a Position<'r>,
    formula: Formula,
    copies: Vec<Live>,
    /// For each seat, whether it is its turn.
    turn: Vec<Lit>,
    /// In the smallest amount that the variant has.
    tokens: Unary,
    strikes: Unary,
    stacks: Vec<Unary>,
    score: Unary,
    /// The stacks when the game ends.
    final_stacks: Vec<Unary>,

    clue_cost: isize,
    suit_returns_token: bool,
}

impl<'a, 'r> Encoding<'a, 'r> {
    fn new(position: &'a Position<'r>) -> Self {
        let (rules, mut formula) = (position.rules(), Formula::new());
        let (variant, yes) = (rules.variant(), formula.yes);
        let only = |seat| {
            rules
                .seats()
                .map(|it| if it == seat { yes } else { !yes })
                .collect()
        };
        let held = rules.seats().flat_map(|seat| {
            position
                .hand(seat)
                .cards()
                .map(move |face| (face, 0, only(seat)))
        });
        let undrawn = (position.deck().iter().zip(1..))
            .map(|(&face, from)| (face, from, formula.choice(rules.players())));
        let copies: Vec<_> = held.chain(undrawn).collect();
        let copies = copies.into_iter().map(|(face, from, holder)| Live {
            face,
            from,
            holder,
            gone: !yes,
            scores: formula.fresh(),
            chances: Vec::new(),
        });
        let copies = copies.collect();
        let (suits, ranks) = (0..variant.suits(), variant.top_rank().number().into());
        let height = |suit| position.stack(Suit::new(suit)).into();
        let clue_cost = if variant.name().contains("Clue Starved") {
            2
        } else {
            1
        };
        Self {
            position,
            copies,
            turn: only(position.mover()),
            tokens: formula.number(
                usize::from(position.half_tokens()) * clue_cost / 2,
                8 * clue_cost,
            ),
            strikes: formula.number(position.strikes().into(), rules.options().strikes.into()),
            stacks: suits
                .clone()
                .map(|suit| formula.number(height(suit), ranks))
                .collect(),
            score: formula.number(position.cards_played().into(), variant.max_score().into()),
            final_stacks: suits.map(|_| formula.several(ranks)).collect(),
            clue_cost: clue_cost as isize,
            suit_returns_token: !variant.name().contains("Hole"),
            formula,
        }
    }

    fn step(&mut self, step: usize, guide: Option<Card>) {
        self.limit_hands(step);
        let (mover, passes) = self.give_clues(step);
        let [plays, misplays, discards] = [(); 3].map(|()| self.formula.fresh());
        self.formula
            .exactly_one(&[plays, misplays, discards, passes]);
        let scored = self.use_card(step, &mover, [plays, misplays, discards, passes], guide);

        let (rules, f) = (self.position.rules(), &mut self.formula);
        if !rules.options().discard_at_max {
            f.rule(&[discards, self.tokens[self.tokens.len() - 1]], &[]);
        }
        let mut tops = Vec::new();
        for card in rules.variant().faces().iter() {
            let played = f.any(&scored[card.index()]);
            let on_stack = &mut self.stacks[card.suit().index()][card.rank().index()];
            *on_stack = f.any(&[*on_stack, played]);
            f.rule(&[*on_stack], &[on(&self.final_stacks, card)]);
            tops.extend(
                (card.rank() == rules.variant().top_rank() && self.suit_returns_token)
                    .then_some(played),
            );
        }
        tops.push(discards);
        let gains = f.any(&tops);
        self.tokens = f.changed(&self.tokens, &[(gains, 1), (!gains, 0)]);
        self.strikes = f.changed(&self.strikes, &[(misplays, 1), (!misplays, 0)]);
        let score = f.at_most_sum(&self.stacks);
        for (value, &after) in (1..).zip(&score) {
            f.rule(&[after], &[f.at_least(&self.score, value - 1)]);
            f.rule(&[after], &[f.at_least(&self.score, value), plays]);
        }
        self.score = score;
        self.turn = mover;
        self.turn.rotate_right(1);
    }

    /// Returns who then uses a card, and whether nobody does because a clue took a last turn.
    fn give_clues(&mut self, step: usize) -> (Vec<Lit>, Lit) {
        let (players, can_clue) = (self.turn.len(), self.can_clue(step));
        // Whoever uses a card draws the next one.
        let drawer = self.copies.iter().find(|copy| copy.from == step + 1);
        let f = &mut self.formula;
        let clues = f.choice(if drawer.is_some() { 9 } else { 2 });
        for (count, &given) in clues.iter().enumerate() {
            for (seat, &turn) in self.turn.iter().enumerate() {
                for giver in seat..seat + count.min(players) {
                    f.rule(&[given, turn], &[can_clue[giver % players]]);
                }
                if let Some(copy) = drawer {
                    f.rule(&[given, turn], &[copy.holder[(seat + count) % players]]);
                }
            }
        }
        let costs = clues
            .iter()
            .zip(0..)
            .map(|(&given, count)| (given, -count * self.clue_cost));
        self.tokens = f.changed(&self.tokens, &costs.collect::<Vec<_>>());
        match drawer {
            Some(copy) => (copy.holder.clone(), !f.yes),
            None => (self.turn.clone(), clues[1]),
        }
    }

    /// For each seat, whether another hand takes some clue.
    fn can_clue(&mut self, step: usize) -> Vec<Lit> {
        let (rules, f) = (self.position.rules(), &mut self.formula);
        let variant = rules.variant();
        let clues: Vec<_> = variant
            .clues()
            .filter_map(|it| variant.touched_by(it))
            .collect();
        let touched = clues.iter().fold(CardSet::EMPTY, |all, &faces| all | faces);
        let empty_clue = clues
            .iter()
            .any(|faces| rules.options().empty_clues || faces.is_empty());
        if empty_clue || touched == variant.faces() && rules.hand_size() > 1 {
            return vec![f.yes; rules.players()];
        }
        let copies = self
            .copies
            .iter()
            .filter(|it| it.from <= step && touched.contains(it.face));
        let seats = (0..rules.players()).map(|seat| {
            let seen: Vec<_> = copies
                .clone()
                .map(|it| !f.any(&[it.gone, it.holder[seat]]))
                .collect();
            f.any(&seen)
        });
        seats.collect()
    }

    /// Picks the card that leaves. Returns, by face, the literals that say that a copy scores.
    fn use_card(
        &mut self,
        step: usize,
        mover: &[Lit],
        kinds: [Lit; 4],
        guide: Option<Card>,
    ) -> Vec<Vec<Lit>> {
        let [plays, misplays, discards, passes] = kinds;
        let deck_play =
            self.position.rules().options().deck_plays && step + 1 == self.position.deck_left();
        // After a strikeout the steps go on, but nothing scores.
        let (struck_out, f) = (self.strikes[self.strikes.len() - 1], &mut self.formula);
        f.rule(&[plays, struck_out], &[]);
        let (mut choices, mut scored) = (vec![passes], vec![Vec::new(); Card::COUNT]);
        for copy in self
            .copies
            .iter_mut()
            .filter(|it| it.from <= step || deck_play)
        {
            let allowed = guide.is_none_or(|card| card == copy.face);
            let leaves = if allowed { f.fresh() } else { !f.yes };
            f.rule(&[leaves, copy.gone], &[]);
            if copy.from > step {
                f.rule(&[leaves, discards], &[]);
            }
            for (&moves, &holds) in mover.iter().zip(&copy.holder) {
                f.rule(&[leaves, moves], &[holds]);
            }
            let stack = &self.stacks[copy.face.suit().index()];
            let below = f.at_least(stack, copy.face.rank().index() as isize);
            let (done, scores) = (on(&self.stacks, copy.face), !f.any(&[!leaves, !plays]));
            f.rule(&[scores], &[below]);
            f.rule(&[scores, done], &[]);
            f.rule(&[scores], &[copy.scores]);
            f.rule(&[leaves, misplays, below], &[done, struck_out]);
            copy.gone = f.any(&[copy.gone, leaves]);
            copy.chances.push(scores);
            scored[copy.face.index()].push(scores);
            choices.push(leaves);
        }
        f.exactly_one(&choices);
        scored
    }

    /// A card that is still to be played, and by no later copy, takes a slot.
    fn limit_hands(&mut self, step: usize) {
        let (rules, f) = (self.position.rules(), &mut self.formula);
        let mut free = Vec::new();
        for card in self.position.needed().iter() {
            let later = self
                .copies
                .iter()
                .filter(|it| it.face == card && it.from > step);
            let mut ways: Vec<_> = later.map(|it| it.scores).collect();
            ways.extend([on(&self.stacks, card), !on(&self.final_stacks, card)]);
            free.push(vec![f.any(&ways)]);
        }
        let unheld = free.len() as isize - (rules.players() * rules.hand_size()) as isize;
        if unheld > 0 {
            let free = f.at_most_sum(&free);
            f.rule(&[], &[f.at_least(&free, unheld)]);
        }
    }

    fn finish(self, score: u8) -> Formula {
        let mut f = self.formula;
        for copy in &self.copies {
            f.rule(&[copy.scores], &copy.chances);
        }
        for card in self.position.rules().variant().faces().iter() {
            f.rule(&[on(&self.final_stacks, card)], &[on(&self.stacks, card)]);
        }
        f.rule(&[], &[f.at_least(&self.score, score.into())]);
        f
    }
}

fn on(stacks: &[Unary], card: Card) -> Lit {
    stacks[card.suit().index()][card.rank().index()]
}
