//! Random games against a model that keeps a list of faces for each card of the deal.

use std::collections::BTreeMap;

use super::{Known, Notes, PossibleHand, Private, Public};
use crate::game::{
    Card, CardSet, Deal, Move, Options, Outcome, Position, Rules, Seat, Shuffler, Slot, Variant,
};

/// Rules out each face whose copies in `pool` are all identified in other cards, until none is.
fn eliminate(mut cards: Vec<Vec<Card>>, pool: &[Card]) -> Vec<Vec<Card>> {
    let before = cards.clone();
    let copies = |face| pool.iter().filter(|&&it| it == face).count();
    for card in cards.iter_mut().filter(|card| card.len() > 1) {
        card.retain(|&face| before.iter().filter(|it| **it == [face]).count() < copies(face));
    }
    if cards == before {
        cards
    } else {
        eliminate(cards, pool)
    }
}

/// Counts each hand that can be dealt from `pool`, one card at a time, with trash as no face.
fn deal(cards: &[Vec<Card>], pool: &[Card], needed: CardSet) -> BTreeMap<Vec<CardSet>, f32> {
    let Some((newest, older)) = cards.split_last() else {
        return [(Vec::new(), 1.0)].into();
    };
    let mut hands = BTreeMap::new();
    for place in (0..pool.len()).filter(|&place| newest.contains(&pool[place])) {
        let mut rest = pool.to_vec();
        let face = CardSet::of(rest.remove(place)) & needed;
        for (hand, ways) in deal(older, &rest, needed) {
            *hands.entry([hand, vec![face]].concat()).or_default() += ways;
        }
    }
    hands
}

fn lists(known: &Known) -> Vec<Vec<Card>> {
    known.cards().iter().map(|&set| set.into()).collect()
}

fn orders(position: &Position, seat: Seat) -> Vec<usize> {
    let order = |slot| Some(position.order(seat, Slot::new(slot))?.index());
    (0..).map_while(order).collect()
}

fn random_rules(below: &mut impl FnMut(usize) -> usize) -> Option<Rules> {
    let copies: Vec<_> = (0..=below(5)).map(|_| 1 + below(4) as u8).collect();
    let named = [
        "dark-rainbow",
        "Pink-Ones & Brown (4 Suits)",
        "Null (3 Suits)",
    ];
    let variant = match named.get(below(9)) {
        Some(name) => Variant::named(name).unwrap(),
        None => Variant::custom(1 + below(6), &copies).ok()?,
    };
    let options = Options {
        strikes: 64,
        deck_plays: true,
        empty_clues: true,
        hand_size: Some(1 + below(6) as u8),
        ..Options::DEFAULT
    };
    Rules::new(variant, 2 + below(5), options).ok()
}

/// Checks one seat's own count, and returns whether its possible hands were checked too.
fn check_private(position: &Position, public: &Public, seat: Seat, faces: CardSet) -> bool {
    let (view, needed) = (position.view(seat), position.needed());
    let pool = Vec::from_iter(
        position
            .hand(seat)
            .cards()
            .chain(position.deck().iter().copied()),
    );
    let mut own = lists(public.of(seat));
    own.iter_mut()
        .for_each(|card| card.retain(|face| pool.contains(face)));
    let own = eliminate(own, &pool);
    let private = Private::new(&view, seat, public.of(seat));
    assert_eq!(lists(&private.known), own);
    assert_eq!(lists(&public.private_in_full(&view)), own);
    let quickly = public.privately(&view, private.seen, faces);
    assert_eq!(quickly, public.private(&view).surely(faces));

    let trash = pool.iter().copied().collect::<CardSet>() - needed;
    let alike = |set: &CardSet| !set.meets(trash) || trash.is_subset(*set);
    let exact = private.known.cards().iter().all(alike);
    let small = pool.len().pow(own.len() as u32) < 1000;
    if small {
        let needed = if exact { needed } else { CardSet::ALL };
        let (dealt, mut room) = (
            deal(&own, &pool, needed),
            vec![PossibleHand::default(); 1000],
        );
        assert!(
            private
                .possible_hands(needed, &mut room[..dealt.len() - 1])
                .is_none()
        );
        let listed = private.possible_hands(needed, &mut room).unwrap().iter();
        let listed = listed.map(|hand| (hand.faces[..own.len()].to_vec(), hand.weight));
        assert_eq!(BTreeMap::from_iter(listed), dealt);
    }
    small
}

#[test]
fn every_account_agrees_with_the_model_throughout_random_games() {
    let (mut eliminated, mut dealt, mut sizes) = (0, 0, BTreeMap::new());
    for index in 0..300 {
        let mut random = Shuffler::new(12, 1, index);
        let mut below = |bound: usize| random.below(bound as u32) as usize;
        let Some(rules) = random_rules(&mut below) else {
            continue;
        };
        sizes.insert((rules.players(), rules.hand_size()), ());
        let mut position = Position::new(&rules, &Deal::random(rules.variant(), 12, index));
        let cards = position.deal().cards().to_vec();
        let mut model = vec![Vec::from(rules.variant().faces()); cards.len()];
        let (mut public, mut lazy) = (Public::new(&rules), Public::new(&rules));
        let (mut notes, mut noted) = (Notes::new(&rules), vec![(CardSet::ALL, None); cards.len()]);
        let first = Seat::new(0);
        while !position.is_over() {
            // A convention tells the mover something true of one card.
            let (seat, hand) = (position.mover(), position.hand(position.mover()));
            let slot = Slot::new(below(hand.len()));
            let order = orders(&position, seat)[slot.index()];
            let faces = CardSet::from_bits(below(1 << 30) as u32) | CardSet::of(cards[order]);
            model[order].retain(|&face| faces.contains(face));
            public.restrict(seat, slot, faces);
            lazy.of_mut(seat).restrict(slot, faces);
            if seat == first {
                notes.write(position.turn(), slot, faces);
                noted[order] = (noted[order].0 & faces, Some(position.turn()));
            }

            let moves: Vec<_> = position.legal_moves().collect();
            let spends = moves
                .iter()
                .filter(|it| !matches!(it, Move::Clue(..)))
                .count();
            let among = [spends, moves.len()][below(2)];
            let event = position.preview(moves[below(among)]).unwrap();
            if let (Move::Clue(to, clue), Outcome::Clued(touched)) = (event.action, event.outcome) {
                let faces = rules.variant().touched_by(clue).unwrap();
                for order in orders(&position, to) {
                    model[order].retain(|&it| faces.contains(it) == faces.contains(cards[order]));
                }
                public.hear(&rules, to, clue, touched);
                lazy.of_mut(to).hear(&rules, clue, touched);
            }
            public.spend(&position, &event);
            lazy.spend_uncounted(&position, &event);
            if event.action == Move::PlayDeck {
                lazy = public;
            } else if let Some(slot) = event.slot().filter(|_| seat == first) {
                notes.spend(slot);
            }
            public.eliminate();
            lazy.recount();
            position.apply(event.action).unwrap();

            let held: Vec<_> = rules.seats().flat_map(|it| orders(&position, it)).collect();
            let pool: Vec<_> = position.unspent().cards().collect();
            model
                .iter_mut()
                .for_each(|card| card.retain(|face| pool.contains(face)));
            let told: Vec<_> = held.iter().map(|&order| model[order].clone()).collect();
            let expected = eliminate(told.clone(), &pool);
            eliminated += u32::from(expected != told);
            for account in [&public, &lazy] {
                let all = rules.seats().flat_map(|seat| lists(account.of(seat)));
                assert_eq!(Vec::from_iter(all), expected, "game {index}: {position:?}");
            }
            dealt += u32::from(check_private(&position, &public, seat, faces));
            for (slot, order) in (0..).map(Slot::new).zip(orders(&position, first)) {
                assert_eq!((notes.known()[slot], notes.turn(slot)), noted[order]);
            }
        }
    }
    assert!(eliminated > 500 && dealt > 500, "{eliminated} {dealt}");
    assert_eq!(
        sizes.len(),
        5 * 6,
        "every player count with every hand size"
    );
}

#[test]
fn a_card_with_no_candidate_is_surely_anything_and_known_as_nothing() {
    let (mut known, slot) = (Known::new(3, CardSet::ALL), Slot::new(1));
    let face = CardSet::ALL.lowest();
    known.restrict(Slot::new(0), face);
    known.restrict(slot, CardSet::EMPTY);
    let slots = [
        known.surely(face),
        known.possibly(face),
        known.known_as(face),
    ];
    assert_eq!(slots.map(|it| it.bits()), [0b011, 0b101, 0b001]);
    assert_eq!(known.identified_faces(), face);
}
