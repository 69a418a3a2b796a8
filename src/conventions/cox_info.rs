//! `cox-info`: the information strategy of Cox et al. (2015).

use super::entry::{HANSIM, HatCode, Need};
use super::rule::{OLDEST, discard, last_resort};
use super::{Convention, Decision, Entry, Player, Without};
use crate::game::{CardSet, Clue, Event, Move, Outcome, Rules, Seat, Slot, Slots, View};
use crate::hat::{BlockCode, Blocks, ClueTable, Signal};
use crate::knowledge::{Known, Public, settled_rank, suit_is_settled};

pub(super) const ENTRY: Entry = Entry {
    name: "cox-info",
    about: "Cox et al.'s other mod-8 hat: one clue narrows everyone's likeliest playable card.",
    players: PLAYERS..=PLAYERS,
    usual_players: PLAYERS,
    variant: "standard",
    options: HANSIM,
    needs: &[
        Need::CluableCards,
        Need::HandAtLeast(2),
        Need::HandAtMost(5),
    ],
    rules: Turn::RULES,
    settings: &[],
    code: Some(HatCode::History(|rules| {
        Some(Box::new(BlockCode(clues(rules))))
    })),
    build: |choices, rules| Ok(Box::new(Information(clues(rules), choices.without))),
};

fn clues(rules: &Rules) -> ClueTable {
    ClueTable::rank_or_colour(rules.players() as u8 - 1)
}

const PLAYERS: usize = 5;
/// Dead cards are discarded ahead of clues until the discard pile holds this many.
const EARLY_DISCARDS: u32 = 5;

struct Information(ClueTable, Without);

impl Convention for Information {
    type Player<'a> = Mind<'a>;

    fn takes_the_table(&self) -> bool {
        true
    }

    fn player(&self, rules: &Rules, _: Seat) -> Mind<'_> {
        Mind {
            clues: &self.0,
            without: self.1,
            public: Public::new(rules),
        }
    }
}

struct Mind<'a> {
    clues: &'a ClueTable,
    without: Without,
    public: Public,
}

/// The card that a clue speaks of in one hand.
#[derive(Clone, Copy)]
struct Target {
    seat: Seat,
    slot: Slot,
    blocks: Blocks,
    /// Its block, unless the card is the viewer's own.
    value: Option<u8>,
}

impl Mind<'_> {
    /// The unidentified card likeliest to be playable, the oldest on a tie, or else the oldest.
    fn likeliest_play(&self, view: &View, known: &Known) -> Slot {
        let free = self.public.free();
        let (mut best, mut share) = (OLDEST, (0, 1));
        for slot in (known.possibly(view.playable()) - known.counted()).iter() {
            let candidates = known[slot];
            let (playable, all) = (
                free.total(candidates & view.playable()),
                free.total(candidates),
            );
            if playable * share.1 > share.0 * all {
                (best, share) = (slot, (playable, all));
            }
        }
        best
    }

    /// The target of each receiver of the mover's clue who holds a card.
    fn targets(&self, view: &View) -> [Option<Target>; PLAYERS - 1] {
        std::array::from_fn(|between| {
            let seat = view.rules().after(view.mover(), between + 1);
            let known = Some(self.public.of(seat)).filter(|known| !known.held().is_empty())?;
            let slot = self.likeliest_play(view, known);
            let blocks = Blocks::new(known[slot], view.played(), self.clues.modulus());
            let value = view.hand(seat).map(|hand| blocks.value(hand.card(slot)));
            Some(Target {
                seat,
                slot,
                blocks,
                value,
            })
        })
    }

    fn decode(&mut self, view: &View, to: Seat, clue: Clue) {
        let Some(sum) = self
            .clues
            .sum(view.rules().distance(view.mover(), to), clue)
        else {
            return;
        };
        let targets = self.targets(view);
        let own = self.clues.remainder(sum, total(&targets));
        for target in targets.into_iter().flatten() {
            let block = target.blocks.faces(target.value.unwrap_or(own));
            self.public.restrict(target.seat, target.slot, block);
        }
    }
}

fn total(targets: &[Option<Target>]) -> u32 {
    let values = targets.iter().flatten().filter_map(|target| target.value);
    values.map(u32::from).sum()
}

impl Player for Mind<'_> {
    fn act(&mut self, view: &View) -> Decision {
        let own = self.public.of(view.seat());
        Turn {
            mind: self,
            view,
            own,
        }
        .decide(self.without)
    }

    fn observe(&mut self, view: &View, event: &Event) {
        if let (Move::Clue(to, clue), Outcome::Clued(touched)) = (event.action, event.outcome) {
            self.decode(view, to, clue);
            self.public.hear(view.rules(), to, clue, touched);
        }
        self.public.spend(view, event);
        self.public.eliminate();
    }

    fn public_faces(&self, seat: Seat, slot: Slot) -> Option<CardSet> {
        self.public.faces(seat, slot)
    }
}

struct Turn<'a> {
    mind: &'a Mind<'a>,
    view: &'a View<'a>,
    own: &'a Known,
}

impl Turn<'_> {
    crate::rules! {
        "play" play "Play a card that you know to be playable.";
        "discard-early" discard_early "With under five cards discarded, discard a publicly dead card.";
        "clue" clue "With a token, clue.";
        "discard-dead" discard_dead "Discard a publicly dead card.";
        "discard-duplicate" discard_duplicate "Discard a known card of which another known copy is held.";
        "discard-spare" discard_spare "Discard a known card that is not a last copy.";
        "discard-unknown" discard_unknown "Discard a card that is not known.";
        else "last-resort" last "Discard the oldest card, or clue if no discard is allowed.";
    }

    fn play(&self) -> Option<Move> {
        let private = self.mind.public.private_in_full(self.view);
        private
            .surely(self.view.playable())
            .oldest()
            .map(Move::Play)
    }

    fn discard_early(&self) -> Option<Move> {
        let deck = self.view.rules().variant().deck_size() as u32;
        let discarded = deck - self.view.undiscarded().total(CardSet::ALL);
        (discarded < EARLY_DISCARDS).then(|| self.discard_dead())?
    }

    fn clue(&self) -> Option<Move> {
        let (clues, rules) = (self.mind.clues, self.view.rules());
        let targets = (self.view.tokens() > 0).then(|| self.mind.targets(self.view))?;
        let (steps, signal) = clues.signal(clues.reduce(total(&targets)))?;
        let to = rules.after(self.view.seat(), steps);
        let unsettled = |&candidates: &CardSet| match signal {
            Signal::AnyRank => settled_rank(candidates).is_none(),
            _ => !suit_is_settled(candidates),
        };
        let cards = self.mind.public.of(to).cards();
        let about = cards.iter().rposition(unsettled).map_or(OLDEST, Slot::new);
        Some(Move::Clue(
            to,
            signal.clue(rules.variant(), self.view.hand(to)?, about)?,
        ))
    }

    fn discard_dead(&self) -> Option<Move> {
        discard(self.view, self.own.surely(self.view.played()).oldest())
    }

    fn discard_duplicate(&self) -> Option<Move> {
        let elsewhere = (self.view.others()).fold(CardSet::EMPTY, |faces, (seat, _)| {
            faces | self.mind.public.of(seat).identified_faces()
        });
        let slot = self.own.counted().iter().find(|&slot| {
            let face = self.own[slot];
            elsewhere.meets(face) || self.own.surely(face) != Slots::of(slot)
        });
        discard(self.view, slot)
    }

    fn discard_spare(&self) -> Option<Move> {
        let spare = self.own.surely(self.view.undiscarded().several());
        discard(self.view, (spare & self.own.counted()).oldest())
    }

    fn discard_unknown(&self) -> Option<Move> {
        discard(self.view, (self.own.held() - self.own.counted()).oldest())
    }

    fn last(&self) -> Move {
        last_resort(self.view, || self.clue())
    }
}
