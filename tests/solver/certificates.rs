//! The checker of counting reasons turns down what is false.

use std::cell::RefCell;

use hanahat::game::{Card, CardSet, Deal, Options, Position, Rules, Variant};
use hanahat::solver::{Reason, ReasonKind, Solver, Unconfirmed};

use crate::cases::{cases, for_all};
use crate::plain_search::PlainSearch;

fn cards(text: &str) -> Vec<Card> {
    text.split(' ').map(|card| card.parse().unwrap()).collect()
}

fn one_suit() -> Rules {
    let mut options = Options::default();
    options.hand_size = Some(2);
    Rules::new(Variant::custom(1, &[1; 5]).unwrap(), 2, options).unwrap()
}

fn dealt<'r>(rules: &'r Rules, deal: &str) -> Position<'r> {
    Position::new(rules, &Deal::new(rules.variant(), &cards(deal)).unwrap())
}

/// A true reason, to alter: the only r1 is the bottom card.
fn bottom_card() -> Reason {
    let rules = one_suit();
    let solution = Solver::new().solve(&dealt(&rules, "r2 r3 r4 r5 r1"));
    solution.reason.unwrap()
}

#[test]
fn each_false_part_is_named() {
    let rules = one_suit();
    let position = dealt(&rules, "r2 r3 r4 r5 r1");
    let altered = |alter: fn(&mut Reason)| {
        let mut reason = bottom_card();
        alter(&mut reason);
        reason.confirm(&position)
    };
    let r1 = cards("r1")[0];
    assert_eq!(altered(|_| ()), Ok(()));
    assert_eq!(altered(|it| it.limit = 0), Err(Unconfirmed::Allows(1)));
    assert_eq!(altered(|it| it.cut = None), Err(Unconfirmed::Cut));
    assert_eq!(altered(|it| it.cut = Some(4)), Err(Unconfirmed::Cut));
    assert_eq!(altered(|it| it.cut = Some(6)), Err(Unconfirmed::Cut));
    let fewer = altered(|it| it.cards = cards("r1 r2").into());
    assert_eq!(fewer, Err(Unconfirmed::Allows(4)));
    let lost = altered(|it| it.kind = ReasonKind::LostCards);
    assert_eq!(lost, Err(Unconfirmed::Card(r1)));
    let search = altered(|it| it.kind = ReasonKind::Search);
    assert_eq!(search, Err(Unconfirmed::NotCounting));
    let elsewhere = bottom_card().confirm(&dealt(&rules, "r1 r3 r4 r5 r2"));
    assert_eq!(elsewhere, Err(Unconfirmed::Card(r1)));
}

/// For each kind and cut, names every card that the checker lets pass and takes the lowest limit
/// that it accepts. A plain search must not beat that limit.
#[test]
fn the_boldest_accepted_claim_is_true() {
    use ReasonKind::*;
    let kinds = [LostCards, TooFewTurns, BottomCard, Pace, HandSpace];
    let (template, tight) = (bottom_card(), RefCell::new([0; 5]));
    for_all(2000, cases(4), |case| {
        let position = case.end();
        let Some(best) = PlainSearch::default().best(&position) else {
            return;
        };
        let variant = case.rules.variant();
        for (kind, tight) in kinds.into_iter().zip(&mut *tight.borrow_mut()) {
            for cut in 0..=variant.deck_size() + 1 {
                let mut claim = template;
                (claim.kind, claim.cut) = (kind, Some(cut));
                (claim.cards, claim.limit) = (CardSet::ALL, 0);
                if let Some(claim) = accepted(claim, &position) {
                    assert!(claim.limit >= best, "{claim:?}, but {best} is reachable");
                    *tight += u32::from(claim.limit == best && best < variant.max_score());
                }
            }
        }
    });
    assert!(tight.into_inner().iter().all(|&count| count > 0));
}

/// The claim, weakened just as far as the checker demands.
fn accepted(mut claim: Reason, position: &Position) -> Option<Reason> {
    loop {
        match claim.confirm(position) {
            Ok(()) => return Some(claim),
            Err(Unconfirmed::Card(card)) => claim.cards -= CardSet::of(card),
            Err(Unconfirmed::Allows(score)) => claim.limit = score,
            Err(_) => return None,
        }
    }
}
