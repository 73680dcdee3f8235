//! The searches against plain minimax.

use fastrand::Rng;

use super::{OPENING, board, random_ending, random_fairy_board};
use crate::engines::attack::{Attack, Board, Goal, Move, Problem, helpmates, search};
use crate::model::{Budget, Resources, Undecided};

fn plain_keys(board: &Board, goal: Goal, moves: u8) -> impl Iterator<Item = Move> {
    let forces = move |&key: &Move| {
        let next = board.after(key);
        let has_no_refutation = || refutations(&next, goal, moves - 1).next().is_none();
        if next.can_move() {
            has_no_refutation()
        } else {
            goal == Goal::Mate && next.is_checkmate()
        }
    };
    board.legal_moves().into_iter().filter(forces)
}

fn refutations(board: &Board, goal: Goal, moves: u8) -> Box<dyn Iterator<Item = Move> + '_> {
    Box::new(board.legal_moves().into_iter().filter(move |&defence| {
        let next = board.after(defence);
        !(goal == Goal::Selfmate && next.is_checkmate())
            && (moves == 0 || plain_keys(&next, goal, moves).next().is_none())
    }))
}

fn plain_helpmates(board: &Board, plies: u8) -> Vec<Vec<Move>> {
    if plies == 0 {
        return if board.is_checkmate() { vec![Vec::new()] } else { Vec::new() };
    }
    let lines_from = |first| {
        let rests = plain_helpmates(&board.after(first), plies - 1).into_iter();
        rests.map(move |rest| [vec![first], rest].concat())
    };
    board.legal_moves().into_iter().flat_map(lines_from).collect()
}

/// Orthodox endings and small fairy boards in turn.
fn problems(seed: u64, men: usize) -> impl Iterator<Item = Board> {
    let mut rng = Rng::with_seed(seed);
    let boards = (0..).map(move |round| match round % 3 {
        0 => random_ending(&mut rng, men),
        _ => random_fairy_board(&mut rng, 5, men),
    });
    boards.filter(|board| !board.is_in_check(!board.turn()) && board.can_move())
}

/// Most random boards have no key, so of those only a few are compared.
fn compare(boards: impl Iterator<Item = Board>, goal: Goal, moves: u8, wanted: usize) {
    let (budget, mut with_key, mut without) = (Budget::unlimited(1), 0, 0);
    for board in boards.take(100_000) {
        let (problem, fen) = (Problem::new(goal), board.fen());
        let keys = problem.keys(&board, moves, &budget).unwrap();
        let shortest = problem.shortest(&board, moves, &budget).unwrap();
        let seen = if shortest == Some(moves) { &mut with_key } else { &mut without };
        *seen += 1;
        if *seen <= wanted {
            assert_eq!(keys, plain_keys(&board, goal, moves).collect::<Vec<_>>(), "{fen}");
            let has_key = |&fewer: &u8| plain_keys(&board, goal, fewer).next().is_some();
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
    compare(problems(6, 8), Goal::Mate, 2, 100);
    compare(problems(7, 4), Goal::Mate, 3, 12);
    compare(problems(8, 2), Goal::Mate, 4, 2);
}

#[test]
fn selfmates_are_those_of_minimax() {
    compare(problems(9, 10), Goal::Selfmate, 1, 3);
    compare(problems(10, 10), Goal::Selfmate, 2, 2);
}

#[test]
fn tries_fail_to_one_defence() {
    let mut found = 0;
    for (board, round) in problems(11, 6).zip(0..300) {
        let (goal, moves) = [(Goal::Mate, 1), (Goal::Mate, 2), (Goal::Selfmate, 2)][round % 3];
        let is_try = |first| {
            let found: Vec<_> = refutations(&board.after(first), goal, moves - 1).take(2).collect();
            (found.len() == 1).then(|| (first, found[0]))
        };
        let firsts = board.legal_moves().into_iter().filter(|_| moves > 1);
        let tries: Vec<_> = firsts.filter_map(is_try).collect();
        found += tries.len();
        assert_eq!(Problem::new(goal).tries(&board, moves, &Budget::unlimited(1)), Ok(tries));
    }
    assert!(found > 100);
}

#[test]
fn helpmates_are_all_the_lines_that_mate() {
    let mut solved = 0;
    for (board, round) in problems(12, 4).zip(0..90) {
        let moves = 1 + round % 2;
        let lines = plain_helpmates(&board, 2 * moves);
        solved += usize::from(!lines.is_empty());
        assert_eq!(helpmates(&board, moves, &Budget::unlimited(1)), Ok(lines), "{}", board.fen());
    }
    assert!(solved > 10);
}

/// The general position rules out nothing, and is held to plain search above.
#[test]
fn pruning_loses_no_helpmate() {
    let (mut rng, budget) = (Rng::with_seed(13), Budget::unlimited(1));
    let mut solved = 0;
    for round in 0..60 {
        let (men, moves) = if round % 30 == 0 { (2, 3) } else { (2 + round % 5, 2) };
        let board = random_ending(&mut rng, men);
        let lines = search::helpmates(&board, moves.into(), &budget).unwrap();
        solved += usize::from(!lines.is_empty());
        assert_eq!(helpmates(&board, moves, &budget), Ok(lines), "{}", board.fen());
    }
    assert!(solved > 5);
}

#[test]
fn threads_and_a_starved_table_change_no_answer() {
    let board = board("8/8/8/8/2K5/5R2/1k6/5N2 w");
    let answer = |budget: Budget| {
        // The root is split only for a search that has proved hard.
        budget.spend(1 << 20).unwrap();
        let problem = Problem::new(Goal::Mate);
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
    assert_eq!(Problem::new(Goal::Mate).keys(&board(OPENING), 9, &budget), Err(Undecided::Time));
    assert_eq!(helpmates(&board(OPENING), 9, &budget), Err(Undecided::Time));
    let cramped = Budget::new(Resources::new(1000, 0));
    assert_eq!(helpmates(&board(OPENING), 2, &cramped), Err(Undecided::Memory));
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
        let (problem, budget) = (Problem::new(Goal::Mate), Budget::unlimited(1));
        for mut key in problem.ranked_keys(&board, 3, &budget).unwrap() {
            problem.explain(&board, &mut key, &budget).unwrap();
            follow(&board, &key, 3);
            keys += 1;
        }
    }
    assert!(keys > 30);
}
