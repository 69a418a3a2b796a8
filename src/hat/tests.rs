//! The table of a [`Ranking`](super::ranking::Ranking) against the cases that it is built from.

use super::ranking::{ELSEWHERE, MARKED, TWIN};
use super::{
    Add, Age, Case, ClueTable, Code, Facts, Kinds, Look, Marks, Prefer, Sight, Status, Whose,
};
use crate::game::{Card, CardSet, Clue, Deal, Options, Position, Rules, Shuffler, Slots, Variant};

fn random_code(random: &mut Shuffler) -> Code {
    let mut below = |bound: usize| random.below(bound as u32) as usize;
    let (asks, simple) = (below(8), below(3));
    let case = |_| {
        let mut kinds = || {
            let ranks = Kinds::ranks([below(5) as u8 + 1]);
            let status = Kinds::status(Status::ALL[below(4)]);
            [
                status,
                status & Kinds::spare(),
                !status & !Kinds::spare(),
                ranks,
            ][below(4)]
        };
        let (kinds, twin_kinds) = (kinds(), kinds());
        let choices = [None, Some(false), Some(true)];
        let prefers = [
            Prefer::Nothing,
            Prefer::LowRank,
            Prefer::HighRank,
            Prefer::LowCard,
            Prefer::HighCard,
        ];
        let case = Case {
            twin_kinds: if asks & TWIN == 0 { kinds } else { twin_kinds },
            marked: choices[below(3)].filter(|_| asks & MARKED != 0),
            elsewhere: choices[below(3)].filter(|_| asks & ELSEWHERE != 0),
            receivers: [(); 2].map(|()| Case::ALL & !(1 << below(8))),
            prefer: prefers[below(5)],
            age: [Age::Oldest, Age::Newest][below(2)],
            add: [Add::Slot, Add::Rank, Add::Card][below(3)],
            shared: below(2) == 0,
            ..Case::new("random", kinds, below(20) as u8)
        };
        // Two codes in three have a shortcut.
        let plain = Case {
            twin_kinds: kinds,
            marked: None,
            elsewhere: None,
            receivers: [Case::ALL; 2],
            ..case.clone()
        };
        match simple {
            0 => case,
            1 => plain,
            _ => Case {
                marked: Some(false),
                age: Age::Newest,
                add: case.add,
                shared: case.shared,
                ..Case::new("newest", Kinds::ANY, case.base)
            },
        }
    };
    let cases = (0..[4, 4, 1][simple]).map(case).collect();
    let mut code = Code::new("random", ClueTable::tens(2), cases, Vec::new());
    code.otherwise = 7 * u8::from(random.below(4) == 0);
    code.duplicates = Code::mod20().duplicates;
    code.whose = Whose {
        earlier: true,
        ..Whose::default()
    };
    code
}

/// Also checks the standings that the engine keeps, against those worked out afresh.
#[test]
fn the_table_picks_as_the_cases_do_throughout_random_games() {
    let modbot = Code::modbot(5);
    for index in 0..240 {
        let mut random = Shuffler::new(1, 1, index);
        let code = random_code(&mut random);
        let options = Options {
            strikes: 64,
            hand_size: Some(1 + random.below(6) as u8),
            ..Options::default()
        };
        let variant = Variant::named(["black", "rainbow"][index as usize % 2]).unwrap();
        let rules = Rules::new(variant, 2 + index as usize % 5, options).unwrap();
        let mut position = Position::new(&rules, &Deal::random(rules.variant(), 1, index));
        while !position.is_over() {
            let giver = position.mover();
            let marks = Marks([(); 8].map(|()| Slots::from_bits(random.below(64) as u8)));
            let sight = Sight::new(&position.view(giver), giver, marks);
            let mut elsewhere = CardSet::EMPTY;
            for steps in 1..rules.players() {
                let seat = rules.after(giver, steps);
                let hand = position.hand(seat);
                let twice = |&card: &Card| hand.slots(CardSet::of(card)).len() > 1;
                let twins = hand.cards().filter(twice).collect();
                let look = Look {
                    steps,
                    hand,
                    marks: marks.of(seat),
                    twins,
                    elsewhere,
                };
                let slow = code.pick(&Facts::on(&position), &look);
                assert_eq!(code.pick_at(&sight, steps), slow, "{position:?}");
                elsewhere |= hand.faces();
            }
            for viewer in rules.seats() {
                let sight = Sight::new(&position.view(viewer), giver, marks);
                let total = code.total(&code.picks(&sight));
                assert_eq!(code.total_seen(&sight), total, "{position:?}");
            }
            let to = rules.after(giver, 1);
            for viewer in rules.seats().filter(|&seat| seat != giver) {
                let sight = Sight::new(&position.view(viewer), giver, marks);
                let all = modbot.read_all(&sight, to, Clue::Rank(4)).unwrap();
                let own = modbot.read(&sight, to, Clue::Rank(4)).unwrap();
                assert_eq!(all[viewer.index()], own.advice, "{position:?}");
            }
            let own = position.hand(giver).slots(position.playable());
            let moves: Vec<_> = position.legal_moves().collect();
            let any = moves[random.below(moves.len() as u32) as usize];
            position
                .apply(own.oldest().map_or(any, crate::game::Move::Play))
                .unwrap();
        }
    }
}
