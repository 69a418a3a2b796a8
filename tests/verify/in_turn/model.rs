//! A second reading of a code that is decoded in turn, from the manual alone: lists, loops and no table.

use std::collections::BTreeSet;
use std::fmt::Write;

use hanahat::game::{Card, Clue, Position, Seat};
use hanahat::verify::Fault;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Do {
    Play,
    Discard,
    Hold,
    Clue,
}

/// A slot or an open card, from 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Slot(usize),
    Open(usize),
    None,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Says(Do),
    PlusSlot(usize),
}

#[derive(Clone, Copy, Debug)]
pub struct Case {
    /// Words that must all hold, each perhaps after `not`.
    pub when: &'static str,
    pub value: Value,
    pub lowest_rank: bool,
    pub newest: bool,
    pub unless_discard: bool,
}

impl Case {
    pub fn new(when: &'static str, value: Value) -> Self {
        Self {
            when,
            value,
            lowest_rank: false,
            newest: false,
            unless_discard: false,
        }
    }
}

/// A code whose slots count from the newest card.
#[derive(Clone, Debug)]
pub struct Spec {
    /// By sum: the receiver or 0 for anyone, the clues, and whether they touch the newest card.
    pub clues: Vec<(usize, &'static str, Option<bool>)>,
    pub meanings: Vec<Option<(Do, Place, &'static str)>>,
    pub cases: Vec<Case>,
    pub otherwise: usize,
    pub queue: usize,
    /// Whether the rule is only for when no token is left, what it says, and of which cards.
    pub free: Vec<(bool, Do, &'static str)>,
}

/// The calls on one hand, by index from the oldest card.
#[derive(Clone, Debug, Default)]
pub struct Calls {
    pub queue: Vec<usize>,
    pub discard: Vec<usize>,
    pub hold: Vec<usize>,
    pub safe: Vec<usize>,
}

impl Calls {
    pub fn all(&self) -> impl Iterator<Item = &usize> {
        [&self.queue, &self.discard, &self.hold, &self.safe]
            .into_iter()
            .flatten()
    }
}

impl Spec {
    pub fn text(&self) -> String {
        let word = |does: Do| format!("{does:?}").to_lowercase();
        let rows = self.clues.iter().map(|&(to, clues, touch)| {
            let to = if to == 0 {
                "anyone".into()
            } else {
                format!("LH{to}")
            };
            format!(
                "{to}: {clues} {}",
                touch.map_or("", |it| if it { "touching" } else { "missing" })
            )
        });
        let (modulus, otherwise, queue) = (self.clues.len(), self.otherwise, self.queue);
        let mut text = format!(
            "version = 2\ndecode = 'in turn'\nslots = 'newest'\nobvious = true\nmodulus = {modulus}\n\
             otherwise = {otherwise}\nqueue = {queue}\nclues = {:?}\n",
            Vec::from_iter(rows)
        );
        for (value, meaning) in self.meanings.iter().enumerate() {
            let Some((does, place, is)) = *meaning else {
                continue;
            };
            let card = match place {
                Place::Slot(number) => format!("slot {number}"),
                Place::Open(number) => format!("open {number}"),
                Place::None => "none".into(),
            };
            _ = writeln!(
                text,
                "[[meaning]]\nvalues = {value}\ncard = {card:?}\nis = {is:?}\ndo = {:?}",
                word(does)
            );
        }
        for case in &self.cases {
            let value = match case.value {
                Value::Says(does) => word(does),
                Value::PlusSlot(base) => format!("{base} + slot"),
            };
            _ = writeln!(text, "[[case]]\nwhen = {:?}\nvalue = {value:?}", case.when);
            let more = [
                (case.lowest_rank, "prefer = 'lowest rank'\n"),
                (case.newest, "age = 'newest'\n"),
                (case.unless_discard, "unless = 'to-discard'\n"),
            ];
            text.extend(more.iter().filter(|it| it.0).map(|it| it.1));
        }
        for &(needs_token, does, when) in &self.free {
            _ = writeln!(text, "[[free]]\ndo = {:?}", word(does));
            text += if needs_token {
                "if = 'tokens = 0'\n"
            } else {
                ""
            };
            text.extend((does != Do::Clue).then(|| format!("when = {when:?}\n")));
        }
        text
    }
}

/// One clue from seat 0.
pub struct Table<'a> {
    spec: &'a Spec,
    at: &'a Position<'a>,
    calls: &'a [Calls],
    hands: Vec<Vec<Card>>,
    /// The time and the card of each queued play, in order.
    queued: Vec<(usize, Card)>,
    responders: Vec<usize>,
}

impl<'a> Table<'a> {
    /// `None` if a queued card would not fit.
    pub fn new(spec: &'a Spec, at: &'a Position<'a>, calls: &'a [Calls]) -> Option<Self> {
        let players = at.rules().players();
        let hands = Vec::from_iter(
            at.rules()
                .seats()
                .map(|it| Vec::from_iter(at.hand(it).cards())),
        );
        let mut queued = Vec::new();
        for (seat, calls) in calls.iter().enumerate() {
            queued.extend(
                calls
                    .queue
                    .iter()
                    .enumerate()
                    .map(|(round, &it)| (seat + players * round, hands[seat][it])),
            );
        }
        queued.sort();
        let time = |seat: usize| seat + players * calls[seat].queue.len();
        let responds = |&seat: &usize| {
            calls[seat].queue.len() < spec.queue
                && at.turns_left().is_none_or(|end| time(seat) < end)
        };
        let mut responders = Vec::from_iter((1..players).filter(responds));
        responders.sort_by_key(|&seat| time(seat));
        let table = Self {
            spec,
            at,
            calls,
            hands,
            queued,
            responders,
        };
        let fits =
            |&(time, card): &(usize, Card)| table.height(card, time) + 1 == card.rank().number();
        table.queued.iter().all(fits).then_some(table)
    }

    fn time(&self, seat: usize) -> usize {
        seat + self.hands.len() * self.calls[seat].queue.len()
    }

    /// That of a card's stack just before a time.
    fn height(&self, card: Card, time: usize) -> u8 {
        self.at.stack(card.suit())
            + self
                .queued
                .iter()
                .filter(|it| it.0 < time && it.1.suit() == card.suit())
                .count() as u8
    }

    fn free(&self) -> Option<usize> {
        self.responders
            .first()
            .copied()
            .filter(|&it| !self.spec.free.is_empty() && self.calls[it].queue.is_empty())
    }

    fn fits(&self, phrase: &str, seat: usize, index: usize, taken: &[Card]) -> bool {
        let (hand, calls) = (&self.hands[seat], &self.calls[seat]);
        let (card, kept) = (hand[index], self.at.undiscarded().count(hand[index]));
        let needed =
            self.at.needed().contains(card) && self.height(card, usize::MAX) < card.rank().number();
        let is_twin =
            |other: usize| other != index && hand[other] == card && !calls.discard.contains(&other);
        let mut negated = false;
        phrase.split(' ').all(|word| {
            let holds = match word {
                "not" => return !std::mem::replace(&mut negated, true),
                "any" => true,
                "playable" => {
                    needed && self.height(card, self.time(seat)) + 1 == card.rank().number()
                }
                "needed" => needed,
                "trash" => !needed,
                "spare" => kept > 1,
                "critical" => needed && kept == 1,
                "1" => card.rank().number() == 1,
                "twin" => (0..hand.len()).any(is_twin),
                "repeat" => (0..index).any(is_twin),
                "sole" => hand.iter().filter(|&&it| it == card).count() == usize::from(kept),
                "taken" => taken.contains(&card),
                "to-discard" => calls.discard.contains(&index),
                "to-hold" => calls.hold.contains(&index),
                _ => panic!("{word}"),
            };
            holds != std::mem::take(&mut negated)
        })
    }

    /// The move that a value calls for, and the card's index unless it names none. One past the
    /// hand stands for a slot that it lacks.
    fn advice(&self, seat: usize, value: usize) -> (Do, Option<usize>) {
        let Some(Some((does, place, _))) = self.spec.meanings.get(value) else {
            return (Do::Clue, None);
        };
        let len = self.hands[seat].len();
        let index = match *place {
            Place::Slot(number) => Some(len.checked_sub(number).unwrap_or(len)),
            Place::Open(number) => (0..len)
                .filter(|it| self.calls[seat].all().all(|called| called != it))
                .nth(number - 1),
            Place::None => None,
        };
        (if index.is_some() { *does } else { Do::Clue }, index)
    }

    fn says(&self, seat: usize, does: Do, index: usize) -> Option<usize> {
        (0..self.spec.meanings.len()).find(|&value| self.advice(seat, value) == (does, Some(index)))
    }

    /// Each card that a case can name, best first, with its value.
    fn named(&self, case: &Case, seat: usize, taken: &[Card]) -> Vec<(usize, usize)> {
        let (hand, calls) = (&self.hands[seat], &self.calls[seat]);
        let value = |index: usize| match case.value {
            Value::Says(does) => self.says(seat, does, index),
            Value::PlusSlot(base) => Some(base + hand.len() - index),
        };
        let fits = |it: &usize| {
            !calls.queue.contains(it)
                && self.fits(case.when, seat, *it, taken)
                && (!case.unless_discard || calls.discard.is_empty())
        };
        let mut named = Vec::from_iter(
            (0..hand.len())
                .filter(fits)
                .filter_map(|it| Some((it, value(it)?))),
        );
        named.sort_by_key(|&(it, _)| {
            (
                hand[it].rank().number() * u8::from(case.lowest_rank),
                if case.newest { hand.len() - it } else { it },
            )
        });
        named
    }

    fn calls_for(&self, value: usize, moves: &[Do]) -> bool {
        self.spec
            .meanings
            .get(value)
            .copied()
            .flatten()
            .is_some_and(|it| moves.contains(&it.0))
    }

    fn value(&self, seat: usize, taken: &[Card], barred: &[Do]) -> usize {
        let mut values = self
            .spec
            .cases
            .iter()
            .flat_map(|case| self.named(case, seat, taken))
            .map(|it| it.1);
        values
            .find(|&it| !self.calls_for(it, barred))
            .unwrap_or(self.spec.otherwise)
    }

    /// Gives each responder a value by `value`, from the last back.
    fn assign(&self, mut value: impl FnMut(usize, &[Card]) -> Option<usize>) -> Vec<usize> {
        let (mut values, mut taken) = (vec![0; self.hands.len()], Vec::new());
        for &seat in self.responders.iter().rev() {
            let Some(value) = value(seat, &taken) else {
                continue;
            };
            values[seat] = value;
            if let (Do::Play, Some(index)) = self.advice(seat, value) {
                taken.extend(self.hands[seat].get(index));
            }
        }
        values
    }

    fn block(&self, total: usize) -> Option<Fault> {
        let (variant, sum) = (self.at.rules().variant(), total % self.spec.clues.len());
        let touches = |clue, card: &Card| variant.touched_by(clue).unwrap().contains(*card);
        let is_among = |clues: &str, clue| {
            matches!(
                (clues, clue),
                ("any", _)
                    | ("rank", Clue::Rank(_))
                    | ("colour", Clue::Colour(_))
                    | ("1", Clue::Rank(1))
                    | ("2-5", Clue::Rank(2..))
            )
        };
        let stands_for = |sum: usize, seat: usize, clue| {
            let (to, clues, touch) = self.spec.clues[sum];
            let on_newest = self.hands[seat].last().is_some_and(|it| touches(clue, it));
            [0, seat].contains(&to)
                && is_among(clues, clue)
                && touch.is_none_or(|it| it == on_newest)
        };
        let (to, clues, touch) = self.spec.clues[sum];
        let mut causes = Vec::new();
        for seat in (1..self.hands.len()).filter(|it| [0, *it].contains(&to)) {
            for clue in variant.clues().filter(|&it| is_among(clues, it)) {
                let is_legal = self.at.rules().options().empty_clues
                    || self.hands[seat].iter().any(|it| touches(clue, it));
                causes.push(match () {
                    () if !stands_for(sum, seat, clue) => Fault::Blocked,
                    () if (0..sum).any(|lower| stands_for(lower, seat, clue)) => Fault::SharedClue,
                    () if is_legal => return None,
                    () => touch.map_or(Fault::EmptyClue, |_| Fault::Blocked),
                });
            }
        }
        [Fault::EmptyClue, Fault::SharedClue, Fault::Blocked]
            .into_iter()
            .find(|it| causes.contains(it))
            .or(Some(Fault::NoClue))
    }

    /// The values after the giver's free choice. `None` if the clue is withheld.
    fn freed(&self, usual: &[usize]) -> Option<Vec<usize>> {
        let Some(first) = self.free() else {
            return Some(usual.to_vec());
        };
        let top = self.at.rules().variant().top_rank();
        let fives = self
            .queued
            .iter()
            .filter(|it| it.0 < first && it.1.rank() == top)
            .count();
        let tokens = (usize::from(self.at.tokens()) - 1 + fives).min(8);
        let can_obey = |value| match self.advice(first, value).0 {
            Do::Play => true,
            Do::Discard => tokens < 8,
            _ => tokens > 0,
        };
        let others = usual.iter().sum::<usize>() - usual[first];
        let values = self.assign(|seat, taken| {
            let quiet = self.value(seat, taken, &[Do::Play, Do::Discard]);
            let rules = self
                .spec
                .free
                .iter()
                .filter(|it| seat == first && (!it.0 || tokens == 0));
            let mut offers = rules.flat_map(|&(_, does, when)| match does {
                Do::Clue => vec![quiet],
                _ => Vec::from_iter(
                    self.named(&Case::new(when, Value::Says(does)), seat, taken)
                        .iter()
                        .map(|it| it.1),
                ),
            });
            let is_full =
                seat == first && tokens == 8 && self.advice(seat, usual[seat]).0 == Do::Discard;
            offers
                .find(|&it| can_obey(it) && self.block(others + it).is_none())
                .or(Some(if is_full { quiet } else { usual[seat] }))
        });
        can_obey(values[first]).then_some(values)
    }

    pub fn faults(&self) -> BTreeSet<Fault> {
        let usual = self.assign(|seat, taken| Some(self.value(seat, taken, &[])));
        let mut faults = BTreeSet::from_iter(self.block(usual.iter().sum()));
        let Some(assigned) = self.freed(&usual) else {
            return faults;
        };
        let (modulus, variant) = (self.spec.clues.len(), self.at.rules().variant());
        let mut turns = Vec::from_iter(self.queued.iter().map(|it| (it.0, Err(it.1))));
        turns.extend(
            self.responders
                .iter()
                .map(|&seat| (self.time(seat), Ok(seat))),
        );
        turns.sort();
        let (mut down, mut gone) = (Vec::<Card>::new(), Vec::<Card>::new());
        // By seat: the value that it decoded, and its move.
        let mut made: Vec<Option<(usize, Do, Option<usize>)>> = vec![None; self.hands.len()];
        for (_, turn) in turns {
            let (does, card) = match turn {
                Err(card) => (Do::Play, Some(card)),
                Ok(own) => {
                    let seen = self.assign(|seat, taken| {
                        (seat != own).then(|| self.read(seat, made[seat], taken))
                    });
                    let value = (assigned.iter().sum::<usize>()
                        + (modulus - 1) * seen.iter().sum::<usize>())
                        % modulus;
                    if value != assigned[own] {
                        let is_hidden = |seat: usize| {
                            let shows = |does| {
                                does == Do::Play
                                    || (does == Do::Discard && self.free() == Some(seat))
                            };
                            made[seat].is_some_and(|it| {
                                it.0 == assigned[seat]
                                    && seen[seat] != it.0
                                    && !self
                                        .spec
                                        .meanings
                                        .get(it.0)
                                        .copied()
                                        .flatten()
                                        .is_some_and(|it| shows(it.0))
                            })
                        };
                        faults.insert(match () {
                            () if assigned[own] >= modulus => Fault::Overflow,
                            () if (0..made.len()).any(is_hidden) => Fault::HiddenHand,
                            () => Fault::Misread,
                        });
                    }
                    let (does, index) = self.advice(own, value);
                    let held = index.filter(|it| {
                        *it < self.hands[own].len() && !self.calls[own].queue.contains(it)
                    });
                    faults.extend(
                        match (
                            self.spec.meanings.get(value).copied().flatten(),
                            index,
                            held,
                        ) {
                            (None, ..) => Some(Fault::NoMeaning),
                            (_, Some(_), None) => Some(Fault::NoSuchCard),
                            (Some(meaning), _, Some(index))
                                if !self.fits(meaning.2, own, index, &[]) =>
                            {
                                Some(Fault::FalseClaim)
                            }
                            _ => None,
                        },
                    );
                    made[own] = Some((value, does, held));
                    (does, held.map(|it| self.hands[own][it]))
                }
            };
            let Some(card) = card else { continue };
            let height = self.at.stack(card.suit())
                + down.iter().filter(|it| it.suit() == card.suit()).count() as u8;
            let is_lost = |card: Card, gone: &[Card]| {
                gone.iter().filter(|&&it| it == card).count()
                    == usize::from(self.at.undiscarded().count(card))
            };
            if does == Do::Play && height + 1 != card.rank().number() {
                faults.insert(Fault::Strike);
                break;
            } else if does == Do::Play {
                down.push(card);
            } else if does == Do::Discard {
                let is_cut_off = gone.iter().any(|&it| {
                    it.suit() == card.suit()
                        && (height + 1..card.rank().number()).contains(&it.rank().number())
                        && is_lost(it, &gone)
                });
                gone.push(card);
                if self.at.needed().contains(card)
                    && card.rank().number() > height
                    && !is_cut_off
                    && is_lost(card, &gone)
                {
                    faults.insert(if self.at.undiscarded().count(card) == 1 {
                        Fault::LastCopy
                    } else {
                        Fault::DoubleDiscard
                    });
                }
            }
            if usize::from(self.at.cards_played()) + down.len() == usize::from(variant.max_score())
            {
                break;
            }
        }
        faults
    }

    /// Another responder's value, from their move if they have made it.
    fn read(&self, seat: usize, made: Option<(usize, Do, Option<usize>)>, taken: &[Card]) -> usize {
        let Some((_, does, index)) = made else {
            return self.value(seat, taken, &[]);
        };
        let is_free = self.free() == Some(seat);
        let could_call = |index: usize| {
            let takens = [
                Vec::new(),
                vec![self.at.hand(Seat::new(seat)).cards().nth(index).unwrap()],
            ];
            let mut named = takens.iter().flat_map(|taken| {
                self.spec
                    .cases
                    .iter()
                    .flat_map(move |case| self.named(case, seat, taken))
            });
            named.any(|it| it.0 == index && self.calls_for(it.1, &[Do::Play]))
        };
        let shown = index.filter(|&it| {
            if does == Do::Play {
                is_free || could_call(it)
            } else {
                is_free && does == Do::Discard
            }
        });
        let barred: &[Do] = if is_free {
            &[Do::Play, Do::Discard]
        } else {
            &[Do::Play]
        };
        shown
            .and_then(|it| self.says(seat, does, it))
            .unwrap_or_else(|| self.value(seat, taken, barred))
    }
}
