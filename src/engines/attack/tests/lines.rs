//! Help play and series play against a plain search, and the planning against the search without it.

use fastrand::Rng;

use super::{OPENING, board, problems, rounds, tactical_position};
use crate::engines::attack::lines::surveyed_lines;
use crate::engines::attack::orthodox::{Orthodox, planned_lines};
use crate::engines::attack::search::{Lines, NodeCounter, Survey};
use crate::engines::attack::{Board, Move, Schedule, lines};
use crate::model::{Budget, Play, Resources, Stipulation, Undecided};

fn schedule(text: &str) -> Schedule {
    Schedule::of(Stipulation::read(text).unwrap())
}

/// The lines in which the starter (`s`) and the other side (`o`) move in this order.
fn plain_lines(board: &Board, order: &str, stipulation: Stipulation) -> Vec<Vec<Move>> {
    let Stipulation { play, goal, .. } = stipulation;
    let mut moves = board.legal_moves();
    let reaches = |played: &Move| board.after(*played).has_ended_in(goal);
    if order.len() == 1 {
        if matches!(play, Play::Compelled | Play::HelpSelf) && !moves.iter().all(reaches) {
            return Vec::new();
        }
        moves.retain(reaches);
        moves.truncate(if matches!(play, Play::Direct | Play::Help) { usize::MAX } else { 1 });
        return moves.into_iter().map(|last| vec![last]).collect();
    }
    if play == Play::Reflex && moves.iter().any(reaches) {
        return Vec::new();
    }
    let lines_from = |first| {
        let next = board.after(first);
        let is_bound = matches!(play, Play::Compelled | Play::Reflex)
            && !plain_lines(&next, "o", stipulation).is_empty();
        let passed = next.after_pass().filter(|_| !is_bound);
        let next = if order[..1] == order[1..2] { passed } else { Some(next) };
        let rests = next.map(|next| plain_lines(&next, &order[1..], stipulation));
        rests.into_iter().flatten().map(move |rest| [vec![first], rest].concat())
    };
    moves.into_iter().flat_map(lines_from).collect()
}

#[test]
fn every_stipulation_has_the_lines_of_a_plain_search() {
    let cases = [
        ("h", "2", "soso so"),
        ("h", "1.5", "sos s"),
        ("hs", "2", "soso so"),
        ("hs", "1.5", "sos"),
        ("ser-", "3", "sss ss s"),
        ("ser-h", "3", "ssso sso so"),
        ("ser-s", "3", "ssso sso so"),
        ("ser-r", "2", "sso so"),
        ("ser-hs", "2", "ssos sos"),
    ];
    for ((play, length, orders), seed) in cases.into_iter().zip(20..) {
        for sign in ['#', '='] {
            let text = format!("{play}{sign}{length}");
            let (stipulation, budget) = (Stipulation::read(&text).unwrap(), Budget::unlimited(1));
            // Most random boards have no solution, so of those only a few are compared.
            let (wanted, mut seen) = (rounds(2), [0, 0]);
            for board in problems(seed, 5).take(rounds(20_000)) {
                let found = lines(&board, Schedule::of(stipulation), &budget).unwrap();
                let count = &mut seen[usize::from(found.is_empty())];
                *count += 1;
                if *count <= wanted * (1 + 3 * usize::from(found.is_empty())) {
                    let each = orders.split(' ').map(|it| plain_lines(&board, it, stipulation));
                    let mut plain: Vec<_> = each.flatten().collect();
                    plain.sort();
                    assert_eq!(found, plain, "{text} {}", board.fen());
                }
                if seen[0] >= wanted && seen[1] >= 4 * wanted {
                    break;
                }
            }
            assert!(seen[0] >= wanted, "only {} boards had a {text}", seen[0]);
        }
    }
}

/// Both ways to the lines of an orthodox board, if it can be planned.
fn assert_planning_agrees(board: &Board, text: &str, budget: &Budget) -> usize {
    let (root, schedule) = (Orthodox::of(board).unwrap(), schedule(text));
    let planned = planned_lines(&root, schedule, &mut NodeCounter::new(budget)).unwrap();
    let Some(planned) = planned.map(Lines::sorted) else { return 0 };
    let budget = Budget::unlimited(1);
    let survey = Survey::new(&root, schedule, &budget).unwrap();
    let all = surveyed_lines(&root, schedule, survey, &budget).unwrap().sorted();
    let lost: Vec<_> = all.iter().filter(|line| planned.binary_search(line).is_err()).collect();
    assert!(planned == all, "{text} {} loses {:?}", board.fen(), lost.first());
    all.len()
}

#[test]
fn planning_loses_no_line() {
    let (mut rng, mut solved) = (Rng::with_seed(13), 0);
    let cases = [
        ("h#0.5", 16, 20),
        ("h#1", 14, 20),
        ("h#1.5", 10, 10),
        ("h#2", 7, 4),
        ("h#3", 2, 1),
        ("h=1.5", 3, 4),
        ("h=2", 2, 4),
        ("hs#2", 7, 1),
        ("ser-#3", 8, 4),
        ("ser-=4", 3, 2),
        ("ser-h#4", 6, 2),
        ("ser-h=4", 4, 2),
        ("ser-s#3", 7, 1),
        ("ser-r#3", 6, 1),
        ("ser-hs#2", 7, 1),
    ];
    for (text, men, weight) in cases {
        for _ in 0..rounds(12 * weight) {
            let board = tactical_position(&mut rng, men);
            solved += assert_planning_agrees(&board, text, &Budget::unlimited(1)).min(1);
        }
    }
    assert!(solved > 100, "{solved}");
}

#[test]
fn planning_knows_the_special_moves() {
    for (fen, text) in [
        // Castling as the mating move, and as the way to the mating square.
        ("8/8/8/8/8/8/6R1/k3K2R w K", "h#0.5"),
        ("r3k3/p7/8/1K1N4/8/8/8/6RB b q", "h#2"),
        // En passant opens the line through the captured pawn, and through both pawns at once.
        ("7k/5K1p/8/4pP2/8/8/8/B7 w - e6", "h#0.5"),
        ("8/3ppp2/4kp2/3pPp2/8/8/B7/K2RR3 w - d6", "h#0.5"),
        // The king uncovers the mate.
        ("k7/p1K5/8/8/8/8/8/7R w", "ser-#2"),
    ] {
        assert!(assert_planning_agrees(&board(fen), text, &Budget::unlimited(1)) > 0, "{fen}");
    }
}

#[test]
fn threads_and_little_memory_change_no_line() {
    let board = board("8/8/8/2k5/1n6/8/B3R3/K7 b");
    let alone = assert_planning_agrees(&board, "h#3", &Budget::unlimited(1));
    let shared = Budget::unlimited(4);
    // A search is shared only once it has proved hard.
    shared.spend(1 << 20).unwrap();
    assert_eq!(assert_planning_agrees(&board, "h#3", &shared), alone);
    let cramped = Budget::new(Resources::new(512 << 10, 0));
    assert_eq!(assert_planning_agrees(&board, "h#3", &cramped), alone);
    for budget in [shared, cramped] {
        assert_eq!(lines(&board, schedule("h#3"), &budget).map(|found| found.len()), Ok(alone));
    }
    assert!(alone > 0);
}

#[test]
fn a_stopped_search_is_undecided() {
    let budget = Budget::unlimited(1);
    budget.stop(Undecided::Time);
    assert_eq!(lines(&board(OPENING), schedule("h#9"), &budget), Err(Undecided::Time));
    let cramped = Budget::new(Resources::new(1000, 0));
    assert_eq!(lines(&board(OPENING), schedule("h#2"), &cramped), Err(Undecided::Memory));
}
