//! The searches against plain minimax.

use fastrand::Rng;

use super::{OPENING, board, problems, rounds, tactical_position};
use crate::engines::attack::orthodox::Orthodox;
use crate::engines::attack::search::Position;
use crate::engines::attack::{Aim, Attack, Board, Move, Problem};
use crate::model::{Budget, Goal, Play, Resources, Undecided};

const SELFMATE: Aim = Aim { play: Play::Compelled, goal: Goal::Mate };

fn can_reach(board: &Board, goal: Goal) -> bool {
    board.legal_moves().into_iter().any(|played| board.after(played).has_ended_in(goal))
}

fn plain_keys(board: &Board, aim: Aim, moves: u8) -> impl Iterator<Item = Move> {
    let forces = move |&key: &Move| {
        let next = board.after(key);
        let has_no_refutation = || refutations(&next, aim, moves - 1).next().is_none();
        if next.can_move() {
            has_no_refutation()
        } else {
            aim.play == Play::Direct && next.has_ended_in(aim.goal)
        }
    };
    choices(board, aim).into_iter().filter(forces)
}

/// None for an attacker that has to reach the goal itself.
fn choices(board: &Board, aim: Aim) -> Vec<Move> {
    let is_bound = aim.play == Play::Reflex && can_reach(board, aim.goal);
    if is_bound { Vec::new() } else { board.legal_moves() }
}

fn refutations(board: &Board, aim: Aim, moves: u8) -> Box<dyn Iterator<Item = Move> + '_> {
    let is_bound =
        matches!(aim.play, Play::Reflex | Play::SemiReflex) && can_reach(board, aim.goal);
    Box::new(board.legal_moves().into_iter().filter(move |&defence| {
        let next = board.after(defence);
        let loses = is_bound || aim.play == Play::Compelled && next.has_ended_in(aim.goal);
        !loses && (moves == 0 || plain_keys(&next, aim, moves).next().is_none())
    }))
}

/// Most random boards have no key, so of those only a few are compared.
fn compare(boards: impl Iterator<Item = Board>, aim: Aim, moves: u8, wanted: usize) {
    let wanted = rounds(wanted);
    let (budget, mut with_key, mut without) = (Budget::unlimited(1), 0, 0);
    for board in boards.take(rounds(100_000)) {
        let (problem, fen) = (Problem::new(aim), board.fen());
        let keys = problem.keys(&board, moves, &budget).unwrap();
        let shortest = problem.shortest(&board, moves, &budget).unwrap();
        let seen = if shortest == Some(moves) { &mut with_key } else { &mut without };
        *seen += 1;
        if *seen <= wanted {
            assert_eq!(keys, plain_keys(&board, aim, moves).collect::<Vec<_>>(), "{fen}");
            let has_key = |&fewer: &u8| plain_keys(&board, aim, fewer).next().is_some();
            assert_eq!(shortest, (1..moves).find(has_key).or(keys.first().map(|_| moves)), "{fen}");
        }
        if with_key.min(without) >= wanted {
            return;
        }
    }
    panic!("only {with_key} boards had a key");
}

#[test]
fn mates_are_those_of_minimax() {
    compare(problems(6, 8), Aim::MATE, 2, 100);
    compare(problems(7, 4), Aim::MATE, 3, 12);
    compare(problems(8, 2), Aim::MATE, 4, 2);
}

#[test]
fn selfmates_are_those_of_minimax() {
    compare(problems(9, 10), SELFMATE, 1, 3);
    compare(problems(10, 10), SELFMATE, 2, 2);
}

#[test]
fn stalemates_and_reflex_play_are_those_of_minimax() {
    compare(problems(15, 3), Aim { play: Play::Direct, goal: Goal::Stalemate }, 2, 20);
    compare(problems(16, 2), Aim { play: Play::Direct, goal: Goal::Stalemate }, 3, 3);
    compare(problems(17, 5), Aim { play: Play::Compelled, goal: Goal::Stalemate }, 2, 2);
    for play in [Play::Reflex, Play::SemiReflex] {
        compare(problems(18, 7), Aim { play, goal: Goal::Mate }, 2, 8);
        compare(problems(19, 4), Aim { play, goal: Goal::Stalemate }, 2, 3);
    }
}

#[test]
fn a_stalemate_in_one_is_never_missed() {
    let (mut rng, mut found) = (Rng::with_seed(3), 0);
    for round in 0..rounds(4000) {
        let at = Orthodox::of(&tactical_position(&mut rng, 2 + round % 5)).unwrap();
        let plain = at.any_move(|played| at.play(played).is_over(Goal::Stalemate));
        assert_eq!(at.stalemates_at_once(), plain, "{at:?}");
        found += usize::from(plain);
    }
    assert!(found > 30, "{found}");
}

#[test]
fn sifting_drops_only_attacks_that_the_defence_refutes() {
    let (mut rng, mut dropped) = (Rng::with_seed(4), 0);
    for round in 0..rounds(500) {
        let board = tactical_position(&mut rng, 4 + round % 16);
        let at = Orthodox::of(&board).unwrap();
        for defence in if at.in_check() { Vec::new() } else { at.passed().moves() } {
            let mut attacks: Vec<_> = at.moves().into_iter().map(|attack| (0, attack)).collect();
            let kept = at.sift_attacks(defence, &mut attacks);
            for &(_, attack) in &attacks[kept..] {
                let next = at.play(attack);
                let refutes =
                    next.any_move(|it| it == defence) && !next.play(defence).mates_at_once();
                assert!(refutes, "{} {attack:?} {defence:?}", board.fen());
            }
            dropped += attacks.len() - kept;
        }
    }
    assert!(dropped > 10_000, "{dropped}");
}

#[test]
fn tries_fail_to_one_defence() {
    let mut found = 0;
    for (board, round) in problems(11, 6).zip(0..400) {
        let reflex = Aim { play: Play::Reflex, ..SELFMATE };
        let (aim, moves) = [(Aim::MATE, 1), (Aim::MATE, 2), (SELFMATE, 2), (reflex, 2)][round % 4];
        let is_try = |first| {
            let found: Vec<_> = refutations(&board.after(first), aim, moves - 1).take(2).collect();
            (found.len() == 1).then(|| (first, found[0]))
        };
        let firsts = choices(&board, aim).into_iter().filter(|_| moves > 1);
        let tries: Vec<_> = firsts.filter_map(is_try).collect();
        found += tries.len();
        assert_eq!(Problem::new(aim).tries(&board, moves, &Budget::unlimited(1)), Ok(tries));
    }
    assert!(found > 100);
}

#[test]
fn threads_and_a_starved_table_change_no_answer() {
    let board = board("8/8/8/8/2K5/5R2/1k6/5N2 w");
    let answer = |budget: Budget| {
        // The root is split only for a search that has proved hard.
        budget.spend(1 << 20).unwrap();
        let problem = Problem::new(Aim::MATE);
        (problem.keys(&board, 5, &budget).unwrap(), problem.shortest(&board, 5, &budget).unwrap())
    };
    let alone = answer(Budget::unlimited(1));
    assert!(!alone.0.is_empty());
    assert_eq!(answer(Budget::unlimited(4)), alone);
    assert_eq!(answer(Budget::new(Resources::new(64 << 10, 1))), alone);
}

#[test]
fn a_stopped_search_is_undecided() {
    let budget = Budget::unlimited(1);
    budget.stop(Undecided::Time);
    assert_eq!(Problem::new(Aim::MATE).keys(&board(OPENING), 9, &budget), Err(Undecided::Time));
}

#[test]
fn every_line_of_a_solution_ends_in_mate_in_time() {
    fn follow(board: &Board, attack: &Attack, moves: u8) {
        let next = board.after(attack.played);
        assert!(attack.length <= moves && (attack.length == 1) == next.is_checkmate());
        let Some(defences) = &attack.defences else { return };
        assert!(defences.iter().map(|defence| defence.played).eq(next.legal_moves()));
        for defence in defences {
            assert!(!defence.continuations.is_empty());
            for continuation in &defence.continuations {
                follow(&next.after(defence.played), continuation, attack.length - 1);
            }
        }
    }
    let mut keys = 0;
    for board in problems(14, 5).take(300) {
        let (problem, budget) = (Problem::new(Aim::MATE), Budget::unlimited(1));
        for mut key in problem.ranked_keys(&board, 3, &budget).unwrap() {
            problem.explain(&board, &mut key, &budget).unwrap();
            follow(&board, &key, 3);
            keys += 1;
        }
    }
    assert!(keys > 30);
}
