//! The moves of a position under each metric.

use crate::engines::sliding::grid::{Cell, Direction};
use crate::engines::sliding::puzzle::{Family, Metric, Piece, Rules, Step};

/// One move: a piece, the way that it sets off, and the anchor that it ends on.
#[derive(Clone, Copy, Debug)]
pub struct Shift {
    pub piece: Piece,
    pub direction: Direction,
    pub to: Cell,
}

/// A way that the members of a family can go.
struct Way {
    direction: Direction,
    stride: isize,
    /// How far the anchor must be from the edge.
    room: usize,
    /// The cells that a step newly covers, counted from the old anchor.
    entered: Vec<isize>,
}

pub struct Mover<'a> {
    rules: &'a Rules,
    ways: Vec<Vec<Way>>,
    room: Vec<[u16; 4]>,
    walls: Vec<bool>,
    taken: Vec<bool>,
    /// The anchors that one piece has reached, each with the index of the one before and the step.
    trail: Vec<(Cell, usize, Direction)>,
    on_trail: Vec<bool>,
}

impl<'a> Mover<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let grid = rules.grid;
        let ways = |Family { shape, .. }: &Family| {
            let allowed = Direction::ALL.into_iter().filter(|&way| rules.may_go(shape, way));
            let way = |direction| {
                let stride = grid.stride(direction);
                let moved = shape.offsets.iter().map(|&offset| offset as isize + stride);
                let entered =
                    moved.filter(|&cell| shape.offsets.binary_search(&(cell as usize)).is_err());
                let room = match direction {
                    Direction::Up | Direction::Left => 1,
                    Direction::Down => shape.height,
                    Direction::Right => shape.width,
                };
                Way { direction, stride, room, entered: entered.collect() }
            };
            allowed.map(way).collect()
        };
        let mut walls = vec![false; grid.cells()];
        rules.walls.iter().for_each(|&wall| walls[wall] = true);
        Self {
            rules,
            ways: rules.families.iter().map(ways).collect(),
            room: (0..grid.cells())
                .map(|cell| Direction::ALL.map(|way| grid.room(cell, way) as u16))
                .collect(),
            taken: walls.clone(),
            walls,
            trail: Vec::new(),
            on_trail: vec![false; grid.cells()],
        }
    }

    /// Every move of a position, by piece.
    pub fn list(&mut self, anchors: &[Cell], shifts: &mut Vec<Shift>) {
        shifts.clear();
        self.set_up(anchors);
        let rules = self.rules;
        for (index, family) in rules.families.iter().enumerate() {
            for piece in family.members.clone().map(Piece) {
                let from = anchors[piece.0];
                if rules.metric == Metric::Steps {
                    shifts.extend(self.ways[index].iter().filter_map(|way| {
                        Some(Shift { piece, direction: way.direction, to: self.step(from, way)? })
                    }));
                } else if self.ways[index].iter().any(|way| self.step(from, way).is_some()) {
                    self.roam(index, from, rules.metric == Metric::Slides);
                    let first = shifts.len();
                    for &(to, before, last) in &self.trail[1..] {
                        let direction =
                            if before == 0 { last } else { shifts[first + before - 1].direction };
                        shifts.push(Shift { piece, direction, to });
                    }
                }
            }
        }
    }

    /// A move of this position, one cell at a time.
    pub fn steps(&mut self, anchors: &[Cell], Shift { piece, direction, to }: Shift) -> Vec<Step> {
        if self.rules.metric == Metric::Steps {
            return vec![Step { piece, direction }];
        }
        self.set_up(anchors);
        let family = self.rules.families.partition_point(|family| family.members.end <= piece.0);
        self.roam(family, anchors[piece.0], self.rules.metric == Metric::Slides);
        let mut index = self.trail.iter().position(|&(anchor, ..)| anchor == to).unwrap_or(0);
        let mut steps = Vec::new();
        while index != 0 {
            steps.push(Step { piece, direction: self.trail[index].2 });
            index = self.trail[index].1;
        }
        steps.reverse();
        steps
    }

    /// The anchors that a member of a family could reach if it were the only piece.
    pub fn range_alone(&mut self, family: usize, from: Cell) -> impl Iterator<Item = Cell> {
        self.taken.copy_from_slice(&self.walls);
        self.roam(family, from, false);
        self.trail.iter().map(|&(anchor, ..)| anchor)
    }

    fn set_up(&mut self, anchors: &[Cell]) {
        self.taken.copy_from_slice(&self.walls);
        for family in &self.rules.families {
            for &anchor in &anchors[family.members.clone()] {
                family.shape.cells(anchor).for_each(|cell| self.taken[cell] = true);
            }
        }
    }

    #[inline]
    fn step(&self, from: Cell, way: &Way) -> Option<Cell> {
        let fits = usize::from(self.room[from][way.direction as usize]) >= way.room
            && way.entered.iter().all(|&offset| !self.taken[from.wrapping_add_signed(offset)]);
        fits.then(|| from.wrapping_add_signed(way.stride))
    }

    /// Fills the trail, nearest anchors first.
    fn roam(&mut self, family: usize, from: Cell, straight: bool) {
        let shape = &self.rules.families[family].shape;
        shape.cells(from).for_each(|cell| self.taken[cell] = false);
        self.trail.clear();
        self.trail.push((from, 0, Direction::Up));
        self.on_trail[from] = true;
        let mut index = 0;
        while let Some(&(anchor, _, last)) = self.trail.get(index) {
            for way in self.ways[family]
                .iter()
                .filter(|way| !straight || index == 0 || way.direction == last)
            {
                if let Some(to) = self.step(anchor, way).filter(|&to| !self.on_trail[to]) {
                    self.on_trail[to] = true;
                    self.trail.push((to, index, way.direction));
                }
            }
            index += 1;
        }
        self.trail.iter().for_each(|&(anchor, ..)| self.on_trail[anchor] = false);
        shape.cells(from).for_each(|cell| self.taken[cell] = true);
    }
}
