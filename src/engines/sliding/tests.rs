//! Every answer against a plain twin that moves characters about on a picture.

use std::collections::{BTreeMap, BTreeSet};

use super::*;
use crate::model::{Budget, Resources, Undecided};
use crate::search::{self, Meter, Method, Plan, Run};

/// A start and a goal, a character to a cell. Digits are tiles, which may repeat.
#[derive(Debug)]
struct Case {
    grid: Grid,
    start: Vec<u8>,
    goal: Vec<u8>,
    rails: bool,
    metric: Metric,
}

type Picture = Vec<u8>;

fn pieces(picture: &[u8]) -> Vec<(u8, Vec<Cell>)> {
    let mut pieces: Vec<(u8, Vec<Cell>)> = Vec::new();
    for (cell, &name) in picture.iter().enumerate().filter(|(_, c)| c.is_ascii_alphanumeric()) {
        match pieces.iter_mut().find(|piece| piece.0 == name && !name.is_ascii_digit()) {
            Some(piece) => piece.1.push(cell),
            None => pieces.push((name, vec![cell])),
        }
    }
    pieces
}

fn painted(picture: &[u8], cells: &[Cell], name: u8) -> Picture {
    (0..picture.len()).map(|at| if cells.contains(&at) { name } else { picture[at] }).collect()
}

impl Case {
    fn new(start: &str, goal: &str) -> Self {
        let cells = |text: &str| text.bytes().filter(|&c| c != b' ').collect::<Vec<_>>();
        let rows = start.split(' ').count();
        let grid = Grid { rows, cols: cells(start).len() / rows };
        Self { grid, start: cells(start), goal: cells(goal), rails: false, metric: Metric::Steps }
    }

    fn random(rng: &mut fastrand::Rng) -> Self {
        let sizes = [(1, 5), (2, 2), (2, 3), (3, 2), (3, 3), (2, 4), (3, 4)];
        let (rows, cols) = rng.choice(sizes).unwrap();
        let grid = Grid { rows, cols };
        let (tiles_only, walls) = (grid.cells() <= 6 && rng.bool(), rng.u8(..4) == 0);
        let rails = !tiles_only && rng.u8(..4) == 0;
        let mut start = vec![b'.'; grid.cells()];
        if walls {
            start[rng.usize(..grid.cells())] = b'#';
        }
        let mut free: Vec<Cell> = (0..grid.cells()).filter(|&cell| start[cell] == b'.').collect();
        rng.shuffle(&mut free);
        let count = if tiles_only { free.len() - rng.usize(1..=2) } else { rng.usize(1..=4) };
        for (name, &cell) in (b'A'..).zip(free.iter().take(count)) {
            if start[cell] != b'.' {
                continue;
            }
            let mut cells = vec![cell];
            for _ in 0..if tiles_only { 0 } else { rng.usize(..3) } {
                let next = grid.neighbor(cells[cells.len() - 1], Direction::ALL[rng.usize(..4)]);
                cells.extend(next.filter(|next| start[*next] == b'.' && !cells.contains(next)));
            }
            let name = if cells.len() == 1 && rng.u8(..4) == 0 { b'1' } else { name };
            start = painted(&start, &cells, name);
        }
        let metric = rng.choice([Metric::Steps, Metric::Slides, Metric::Moves]).unwrap();
        let can_push = tiles_only && count + 1 == free.len() && rng.bool();
        let metric = if can_push { Metric::Pushes } else { metric };
        let goal = Self::random_goal(grid, &start, rng);
        Self { grid, start, goal, rails, metric }
    }

    /// The pieces dropped anywhere that they fit, with some of them and some blanks left open.
    fn random_goal(grid: Grid, start: &[u8], rng: &mut fastrand::Rng) -> Picture {
        let mut goal: Picture = start.iter().map(|&c| if c == b'#' { c } else { b'.' }).collect();
        let mut partial = rng.bool();
        for (name, cells) in pieces(start) {
            let (shape, _) = Shape::of(grid, &cells);
            let fits = |&anchor: &Cell| {
                shape.fits(grid, anchor) && shape.cells(anchor).all(|cell| goal[cell] == b'.')
            };
            let places: Vec<Cell> = (0..grid.cells()).filter(fits).collect();
            let name = if partial && rng.u8(..3) == 0 { b'?' } else { name };
            match rng.choice(places) {
                Some(anchor) => shape.cells(anchor).for_each(|cell| goal[cell] = name),
                None => partial = true,
            }
        }
        let leave_open = |c| if c == b'.' && partial && rng.u8(..4) > 0 { b'?' } else { c };
        goal.into_iter().map(leave_open).collect()
    }

    /// What tells a piece apart: its shape, and its name if the goal has it.
    fn kind(&self, name: u8, cells: &[Cell]) -> (Option<u8>, Vec<usize>) {
        (self.goal.contains(&name).then_some(name), Shape::of(self.grid, cells).0.offsets)
    }

    fn puzzle(&self) -> Puzzle {
        let mut kinds: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (name, cells) in pieces(&self.start) {
            kinds.entry(self.kind(name, &cells)).or_default().push(Shape::of(self.grid, &cells));
        }
        let (mut classes, mut anchors) = (Vec::new(), Vec::new());
        for ((name, _), members) in kinds {
            let named = pieces(&self.goal).into_iter().filter(|piece| Some(piece.0) == name);
            classes.push(PieceClass {
                shape: members[0].0.clone(),
                members: anchors.len()..anchors.len() + members.len(),
                targets: named.map(|(_, cells)| Shape::of(self.grid, &cells).1).collect(),
            });
            anchors.extend(members.iter().map(|member| member.1));
        }
        let Self { grid, rails, metric, .. } = *self;
        let marked = |mark| (0..grid.cells()).filter(|&cell| self.goal[cell] == mark).collect();
        let (walls, goal_blanks) = (marked(b'#'), marked(b'.'));
        Puzzle::new(Rules { grid, walls, classes, goal_blanks, rails, metric }, anchors)
    }

    fn successors(&self, picture: &[u8]) -> Vec<Picture> {
        let mut successors = Vec::new();
        if self.metric == Metric::Pushes {
            for way in Direction::ALL {
                let mut pushed = picture.to_vec();
                let mut blank = picture.iter().position(|&it| it == b'.').unwrap();
                while let Some(next) =
                    self.grid.neighbor(blank, way).filter(|&it| pushed[it] != b'#')
                {
                    pushed.swap(std::mem::replace(&mut blank, next), next);
                    successors.push(pushed.clone());
                }
            }
            return successors;
        }
        for (name, cells) in pieces(picture) {
            let (shape, _) = Shape::of(self.grid, &cells);
            let lifted = painted(picture, &cells, b'.');
            let step = |cells: &[Cell], way: Direction| {
                let on_rails = !self.rails || way.is_vertical() == (shape.height > shape.width);
                let is_free = |&next: &Cell| on_rails && lifted[next] == b'.';
                let next = |&cell| self.grid.neighbor(cell, way).filter(is_free);
                cells.iter().map(next).collect::<Option<Vec<_>>>()
            };
            let mut ends = BTreeSet::new();
            for way in Direction::ALL {
                let line = std::iter::successors(step(&cells, way), |cells| step(cells, way));
                ends.extend(line.take(if self.metric == Metric::Steps { 1 } else { usize::MAX }));
            }
            for _ in 0..if self.metric == Metric::Moves { self.grid.cells() } else { 0 } {
                let further = ends.iter().flat_map(|end| Direction::ALL.map(|way| step(end, way)));
                ends.extend(further.flatten().collect::<Vec<_>>());
            }
            ends.remove(&cells);
            successors.extend(ends.iter().map(|end| painted(&lifted, end, name)));
        }
        successors
    }

    /// The layers, and the length and number of the shortest solutions.
    fn by_brute_force(&self) -> (Vec<u64>, Option<(usize, u64)>) {
        let unnamed = |(name, cells): (u8, Vec<Cell>)| (self.kind(name, &cells).0, cells);
        let key = |it: &Picture| pieces(it).into_iter().map(unnamed).collect::<BTreeSet<_>>();
        let is_goal = |it: &Picture| it.iter().zip(&self.goal).all(|(a, b)| a == b || *b == b'?');
        let mut layer = BTreeMap::from([(key(&self.start), (self.start.clone(), 1))]);
        let (mut seen, mut layers, mut best) = (BTreeSet::new(), Vec::new(), None);
        while !layer.is_empty() {
            let solutions: u64 = layer.values().filter(|it| is_goal(&it.0)).map(|it| it.1).sum();
            best = best.or((solutions > 0).then_some((layers.len(), solutions)));
            layers.push(layer.len() as u64);
            seen.extend(layer.keys().cloned());
            for (picture, paths) in std::mem::take(&mut layer).into_values() {
                for next in
                    self.successors(&picture).into_iter().filter(|it| !seen.contains(&key(it)))
                {
                    layer.entry(key(&next)).or_insert((next, 0)).1 += paths;
                }
            }
        }
        (layers, best)
    }
}

fn solves(puzzle: &Puzzle, steps: &[Step]) -> bool {
    let mut puzzle = puzzle.clone();
    for &step in steps {
        assert!(puzzle.allows(step));
        puzzle.take(step);
    }
    puzzle.is_solved()
}

fn textbook(puzzle: &Puzzle, method: Method, heuristic: Heuristic) -> Run {
    let estimate = |anchors: &[Cell]| heuristic.value(puzzle.rules(), anchors);
    let mut positions = Positions::new(puzzle);
    positions.order = Some(MoveOrder(Direction::ALL));
    positions.estimate = Some(&estimate);
    let (start, budget) = (positions.pack(puzzle.anchors()), Budget::unlimited(1));
    search::run(&mut positions, &start, Plan::new(method), None, &mut Meter::new(&budget)).unwrap()
}

const ADMISSIBLE: [Heuristic; 3] =
    [Heuristic::Misplaced, Heuristic::Manhattan, Heuristic::LinearConflict];

#[test]
fn random_puzzles_agree_with_brute_force() {
    let (budget, tables) = (Budget::unlimited(1), Tables::default());
    let mut rng = fastrand::Rng::with_seed(1);
    let mut solvable = 0;
    for _ in 0..500 {
        let case = Case::random(&mut rng);
        let (puzzle, (expected_layers, best)) = (case.puzzle(), case.by_brute_force());
        let states: u64 = expected_layers.iter().sum();
        assert_eq!(layers(&puzzle, &budget), Ok(expected_layers), "{case:?}");
        assert!(open_states(&puzzle).is_none_or(|count| count == states), "{case:?}");
        let solvability = decide_without_search(&puzzle, &budget).unwrap();
        assert!(solvability.is_none_or(|it| it.is_solvable() == best.is_some()), "{case:?}");
        let solution = shortest(&puzzle, &tables, &budget).unwrap().ok();
        assert_eq!(solution.as_ref().map(|it| it.length), best.map(|best| best.0), "{case:?}");
        let quick = quick_solution(&puzzle, &budget).unwrap();
        assert_eq!(quick.is_ok(), best.is_some(), "{case:?}");
        assert!(quick.iter().all(|steps| solves(&puzzle, steps)), "{case:?}");
        let (Some(solution), Some((length, count))) = (solution, best) else { continue };
        solvable += 1;
        assert!(solves(&puzzle, &solution.steps), "{case:?}");
        assert_eq!(case.metric.moves(&solution.steps).count(), length, "{case:?}");
        assert_eq!(count_shortest(&puzzle, length, &tables, &budget), Ok(count), "{case:?}");

        let found_by = |method, h| textbook(&puzzle, method, h).found.unwrap().moves.len();
        assert_eq!(found_by(Method::BreadthFirst, Heuristic::Misplaced), length, "{case:?}");
        let fitting = ADMISSIBLE.into_iter().filter(|it| it.check(puzzle.rules()).is_ok());
        let is_bound = |&it: &Heuristic| {
            case.metric == Metric::Steps
                || (it == Heuristic::Misplaced && case.metric != Metric::Pushes)
        };
        for heuristic in fitting.filter(is_bound) {
            assert!(heuristic.value(puzzle.rules(), puzzle.anchors()) <= length, "{case:?}");
            assert_eq!(found_by(Method::AStar, heuristic), length, "{case:?}");
            assert!(found_by(Method::Greedy, heuristic) >= length, "{case:?}");
            assert!(length > 7 || found_by(Method::IdaStar, heuristic) == length, "{case:?}");
        }
    }
    assert!((150..450).contains(&solvable), "{solvable} of the cases were solvable");
}

#[test]
fn klotski_has_its_published_figures() {
    let budget = Budget::unlimited(1);
    let mut case = Case::new("BAAC BAAC DEEF DGHF I..J", "???? ???? ???? ?AA? ?AA?");
    for (metric, length) in [(Metric::Steps, 116), (Metric::Slides, 90), (Metric::Moves, 81)] {
        case.metric = metric;
        let solution = shortest(&case.puzzle(), &Tables::default(), &budget).unwrap().unwrap();
        assert_eq!(solution.length, length);
    }
    assert_eq!(layers(&case.puzzle(), &budget).unwrap().iter().sum::<u64>(), 25_955);
}

#[test]
fn textbook_searches_keep_their_tie_breaks() {
    // By hand: Down, then Left, are tried at the start; the goal is Left, Left.
    let puzzle = Case::new("123 456 .78", "123 456 78.").puzzle();
    let counts = |method, heuristic| {
        let counts = textbook(&puzzle, method, heuristic);
        (counts.expanded, counts.generated)
    };
    assert_eq!(counts(Method::BreadthFirst, Heuristic::Misplaced), (6, 18));
    assert_eq!(counts(Method::AStar, Heuristic::Manhattan), (2, 5));
    assert_eq!(counts(Method::Greedy, Heuristic::Misplaced), (2, 5));
    assert_eq!(counts(Method::IdaStar, Heuristic::Manhattan), (2, 4));
}

#[test]
fn a_search_keeps_to_its_memory_and_says_what_it_proved() {
    let puzzle = Case::new("BAAC BAAC DEEF DGHF I..J", "???? ???? ???? ?AA? ?AA?").puzzle();
    let budget = Budget::new(Resources::new(100_000, 0));
    let stopped = shortest(&puzzle, &Tables::default(), &budget).unwrap_err();
    assert_eq!(stopped.why, Undecided::Memory);
    assert!((4..=116).contains(&stopped.at_least));
    assert_eq!(budget.memory_left(), 100_000);
}

#[test]
fn shuffles_are_uniform_over_the_solvable_boards() {
    for (grid, boards) in [(Grid { rows: 2, cols: 2 }, 12), (Grid { rows: 1, cols: 4 }, 4)] {
        let mut counts: BTreeMap<_, usize> = BTreeMap::new();
        (0..500 * boards).for_each(|seed| {
            *counts.entry(shuffled(grid, crate::model::Random::from_number(seed))).or_default() +=
                1;
        });
        assert_eq!(counts.len() as i64, boards);
        assert!(counts.values().all(|count| (420..580).contains(count)), "{counts:?}");
    }
}
