//! The exact number of deals, at one position with no called card, whose sum is blocked.
//!
//! The hands are dealt from the last responder back, and what is left of the deck is carried along
//! with the sum so far. Faces that the cases cannot tell apart are *alike*, and one deck stands for all
//! that differ by swapping such faces. Clues do tell them apart. But a hand's *pattern*, which says
//! of each slot which faces are alike to its card and which slots hold the same, leaves every such
//! hand as likely whatever the sum. So a pattern counts by the share of its hands that are blocked.

use hashbrown::HashMap;

use crate::game::{Card, CardSet, Hand, Position};
use crate::hat::Block;
use crate::hat::in_turn::{Calls, InTurn, Scene, Traits};
use crate::verify::Fault;
use crate::verify::blocked::Blocked;
use crate::verify::classes::Domain;
use crate::verify::clue::Held;
use crate::verify::count::{Counts, deals};

/// Past this many hands of faces, or decks after one hand, the deals are sampled instead.
const MAX_HANDS: f64 = 3e7;
const MAX_DECKS: usize = 20_000;
/// The same for the patterns of one hand, roughly, and for those times the decks.
const MAX_PATTERNS: usize = 100_000;
const MAX_WORK: usize = 50_000_000;
/// The same for the numbers kept with one deck.
const MAX_SUMS: usize = 1_000;
const TAKEN: u8 = 0x80;

/// The copies left of each face in the order of [`Alike::faces`], with `TAKEN` if it is to be played.
type Deck = [u8; Card::COUNT];

/// The faces that can be dealt, with those that are alike side by side.
struct Alike {
    faces: Vec<Card>,
    /// By face: the place of the first that is alike.
    group: [u8; Card::COUNT],
}

impl Alike {
    fn new(in_turn: &InTurn, position: &Position) -> Self {
        let cases = !in_turn.free.iter().fold(0, |all, it| all | it.choices);
        let key = |card: Card| {
            let held = Held::on(position, card);
            let byte = InTurn::byte(card, held.status, held.kept > 1);
            let fits = Vec::from_iter((0..Traits::SETS).map(|it| in_turn.fits(it, byte) & cases));
            let fitted = in_turn
                .choices
                .iter()
                .enumerate()
                .filter(|it| fits.iter().any(|fits| fits >> it.0 & 1 != 0));
            let places = Vec::from_iter(fitted.map(|it| it.1.prefer.place(card)));
            (fits, places, held.kept, position.unspent().count(card))
        };
        let mut keyed = Vec::from_iter(position.unspent().any().iter().map(|it| (key(it), it)));
        keyed.sort();
        let mut group = [0; Card::COUNT];
        for (key, card) in &keyed {
            group[card.index()] = keyed.partition_point(|it| it.0 < *key) as u8;
        }
        Self {
            faces: keyed.into_iter().map(|it| it.1).collect(),
            group,
        }
    }

    fn pattern(&self, hand: Hand) -> u64 {
        hand.cards().fold(0, |pattern, card| {
            let first = hand.slots(CardSet::of(card)).bits().trailing_zeros();
            pattern << 8 | u64::from(self.group[card.index()]) << 3 | u64::from(first)
        })
    }

    /// The hands that have the pattern of this one.
    fn hands_like(&self, hand: Hand) -> u128 {
        let (mut hands, mut used) = (1, CardSet::EMPTY);
        for card in hand.faces().iter() {
            let is_free = |it: &&Card| {
                self.group[it.index()] == self.group[card.index()] && !used.contains(**it)
            };
            hands *= self.faces.iter().filter(is_free).count() as u128;
            used |= CardSet::of(card);
        }
        hands
    }

    fn sorted(&self, mut deck: Deck) -> Deck {
        let mut start = 0;
        for group in self
            .faces
            .chunk_by(|a, b| self.group[a.index()] == self.group[b.index()])
        {
            deck[start..start + group.len()].sort_unstable();
            start += group.len();
        }
        deck
    }

    /// Deals each hand of `len` cards, but one for all that differ by faces which are alike and have
    /// as many copies left. `visit` gets it with the deck after it and the ways to deal it.
    fn each_hand(
        &self,
        deck: &mut Deck,
        hand: Hand,
        (len, ways): (usize, u64),
        visit: &mut impl FnMut(Hand, &Deck, u64),
    ) {
        if hand.len() == len {
            return visit(hand, deck, ways);
        }
        let (held, mut place) = (hand.faces(), 0);
        while let Some(&card) = self.faces.get(place) {
            let same = |other: &usize| {
                let face = self.faces[*other];
                self.group[face.index()] == self.group[card.index()]
                    && deck[*other] == deck[place]
                    && !held.contains(face)
                    && !held.contains(card)
            };
            let (count, copies) = (
                1 + (place + 1..self.faces.len()).take_while(same).count(),
                deck[place] & !TAKEN,
            );
            if copies > 0 {
                let mut more = hand;
                more.push(card);
                deck[place] -= 1;
                self.each_hand(
                    deck,
                    more,
                    (len, ways * count as u64 * u64::from(copies)),
                    visit,
                );
                deck[place] += 1;
            }
            place += count;
        }
    }
}

/// The deals with one sum, in which every player who may get its clue is blocked by at most one cause.
struct Target {
    sum: u8,
    cause: Block,
    /// By steps, for such a player: the share of each pattern's hands, over `scale`.
    shares: Vec<Option<HashMap<u64, u128>>>,
    scale: u128,
}

impl Target {
    fn new(
        domain: &Domain,
        position: &Position,
        alike: &Alike,
        (sum, cause): (u8, Block),
    ) -> Option<Self> {
        let (clues, rules) = (&domain.code.clues, domain.rules);
        let mut target = Self {
            sum,
            cause,
            shares: vec![None; rules.players()],
            scale: 1,
        };
        let receivers = clues.receivers(rules, sum);
        for steps in receivers.clone() {
            let len = position
                .hand_len(rules.after(position.mover(), steps))
                .checked_sub(1)?;
            let mut counts: HashMap<u64, (u128, u128)> = HashMap::new();
            let held = position.unspent().any();
            for blocked in Blocked::all(clues, rules, sum, steps)
                .iter()
                .filter(|it| it.cause <= cause && held.contains(it.focus))
            {
                let others = Vec::from_iter((blocked.others & held).iter());
                let mut cards = vec![blocked.focus; len];
                for number in 0..others.len().pow(len as u32) {
                    cards.iter_mut().fold(number, |rest, card| {
                        *card = others[rest % others.len()];
                        rest / others.len()
                    });
                    let hand = blocked.hand(&cards);
                    counts
                        .entry(alike.pattern(hand))
                        .or_insert_with(|| (0, alike.hands_like(hand)))
                        .0 += 1;
                }
            }
            let partial = counts.values().filter(|it| it.0 < it.1);
            let scale = partial.fold(1, |scale, it| scale / gcd(scale, it.1) * it.1);
            // The shares of two hands do not multiply.
            (scale == 1 || receivers.len() == 1).then_some(())?;
            target.shares[steps] = Some(
                counts
                    .into_iter()
                    .map(|(pattern, it)| (pattern, scale * it.0 / it.1))
                    .collect(),
            );
            target.scale = scale;
        }
        Some(target)
    }
}

fn gcd(a: u128, b: u128) -> u128 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// `None` if that is too much work, or the check is cancelled.
pub(crate) fn count_blocked(
    domain: &Domain,
    in_turn: &InTurn,
    position: &Position,
) -> Option<Counts> {
    let (code, rules, giver) = (domain.code, domain.rules, position.mover());
    let (alike, modulus) = (Alike::new(in_turn, position), usize::from(code.modulus()));
    let len = |steps| position.hand_len(rules.after(giver, steps));
    let tables = deals(position, (1..rules.players()).map(len).sum())?;
    ((alike.faces.len() as f64).powi(rules.hand_size() as i32) <= MAX_HANDS).then_some(())?;
    let groups = alike
        .faces
        .iter()
        .enumerate()
        .filter(|it| usize::from(alike.group[it.1.index()]) == it.0);
    let patterns = (groups.count() + rules.hand_size()).checked_pow(rules.hand_size() as u32)?;
    let mut wanted = Vec::new();
    for sum in 0..code.modulus() {
        let receivers = code.clues.receivers(rules, sum);
        let mut causes = Vec::from_iter(
            receivers
                .clone()
                .flat_map(|it| Blocked::all(&code.clues, rules, sum, it))
                .map(|it| it.cause),
        );
        causes.extend(receivers.is_empty().then_some(Block::Missing));
        causes.sort();
        causes.dedup();
        wanted.extend(causes.into_iter().map(|cause| (sum, cause)));
    }
    (wanted.len() * modulus <= MAX_SUMS && (patterns <= MAX_PATTERNS || wanted.is_empty()))
        .then_some(())?;
    let targets = domain.each("sums", wanted, |it| {
        Target::new(domain, position, &alike, it)
    });
    let targets: Vec<_> = targets.into_iter().collect::<Option<_>>()?;
    targets
        .iter()
        .try_for_each(|it| tables.checked_mul(it.scale).map(drop))?;

    let scene = Scene::new(code, &position.view(giver), giver, Calls::default(), &[])?;
    let mut whole = [0; Card::COUNT];
    (whole.iter_mut().zip(&alike.faces))
        .for_each(|(copies, &card)| *copies = position.unspent().count(card));
    // For each deck, the deals so far by target and by sum.
    let start =
        Vec::from_iter((0..targets.len() * modulus).map(|it| u128::from(it % modulus == 0)));
    let mut decks: HashMap<_, _> = [(whole, start)].into_iter().collect();
    for steps in (1..rules.players()).rev().filter(|_| !targets.is_empty()) {
        (decks.len() <= MAX_DECKS.min(MAX_WORK / patterns)).then_some(())?;
        let responds = scene.responds(steps);
        let mut shares: HashMap<u64, Vec<(usize, u128)>> = HashMap::new();
        for (index, target) in targets.iter().enumerate() {
            (target.shares[steps].iter().flatten()).for_each(|(&pattern, &share)| {
                shares.entry(pattern).or_default().push((index, share))
            });
        }
        let step = |chunk: &[(Deck, Vec<u128>)]| {
            let (mut scene, mut after) = (scene, HashMap::<Deck, Vec<u128>>::new());
            for (deck, before) in chunk {
                (after.len() <= MAX_DECKS && !domain.hook.is_cancelled()).then_some(())?;
                let taken: CardSet = alike
                    .faces
                    .iter()
                    .zip(deck)
                    .filter(|it| it.1 & TAKEN != 0)
                    .map(|it| *it.0)
                    .collect();
                // By the deck after and the value: the ways for each target's share, and then in all.
                let mut moves: HashMap<(Deck, u8), Vec<u128>> = HashMap::new();
                alike.each_hand(
                    &mut { *deck },
                    Hand::EMPTY,
                    (len(steps), 1),
                    &mut |hand, left, ways| {
                        let (mut now, mut next) = (taken, [0; Card::COUNT]);
                        scene.deal(steps, hand);
                        let value = if responds {
                            scene.assign(steps, &mut now).value
                        } else {
                            0
                        };
                        if steps > 1 {
                            next = *left;
                            (next.iter_mut().zip(&alike.faces)).for_each(|(it, &card)| {
                                *it |= TAKEN * u8::from(now.contains(card))
                            });
                            next = alike.sorted(next);
                        }
                        let counts = moves
                            .entry((next, value))
                            .or_insert_with(|| vec![0; targets.len() + 1]);
                        counts[targets.len()] += u128::from(ways);
                        for &(index, share) in
                            shares.get(&alike.pattern(hand)).into_iter().flatten()
                        {
                            counts[index] += u128::from(ways) * share;
                        }
                    },
                );
                for ((next, value), counts) in moves {
                    let sums = after.entry(next).or_insert_with(|| vec![0; before.len()]);
                    for (place, &deals) in before.iter().enumerate().filter(|it| *it.1 > 0) {
                        let (index, sum) = (place / modulus, place % modulus);
                        let ways = counts[if targets[index].shares[steps].is_some() {
                            index
                        } else {
                            targets.len()
                        }];
                        sums[place - sum + (sum + usize::from(value)) % modulus] += deals * ways;
                    }
                }
            }
            Some(after)
        };
        let before = Vec::from_iter(decks.drain());
        for after in domain.each("batches", before.chunks(before.len().div_ceil(16)), step) {
            for (deck, sums) in after? {
                let all = decks.entry(deck).or_insert_with(|| vec![0; sums.len()]);
                all.iter_mut()
                    .zip(sums)
                    .for_each(|(all, more)| *all += more);
            }
        }
    }

    let mut counts = Counts {
        tables,
        exact: true,
        ..Counts::default()
    };
    let (sums, mut lesser) = (decks.into_values().next()?, None);
    for (index, target) in targets.iter().enumerate() {
        let blocked = sums[index * modulus + usize::from(target.sum)] / target.scale;
        let before = lesser
            .replace((target.sum, blocked))
            .filter(|it| it.0 == target.sum);
        *counts
            .failing
            .entry(Fault::of_block(target.cause).into())
            .or_default() += blocked - before.map_or(0, |it| it.1);
    }
    Some(counts)
}
