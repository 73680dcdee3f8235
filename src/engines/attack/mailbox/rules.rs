//! What never changes in a game: the board's shape, and each piece's lines as array offsets.

use std::ops::{Add, Sub};

use crate::engines::attack::{Kind, Letters, Piece, Side, Square};
use crate::model::geometry::{Hop, Line};

/// Columns are named by letters.
pub const MAX_SIDE: u8 = 26;

/// The border of walls is as thick as the longest leap, so that no line needs a bounds test.
const BORDER: i16 = 3;

/// An index into the padded array.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Index(i16);

impl Index {
    pub fn get(self) -> usize {
        usize::from(self.0 as u16)
    }
}

impl Add<i16> for Index {
    type Output = Self;

    fn add(self, offset: i16) -> Self {
        Self(self.0 + offset)
    }
}

impl Sub for Index {
    type Output = i16;

    fn sub(self, other: Self) -> i16 {
        self.0 - other.0
    }
}

/// Twice a piece's kind plus its side, or one of the two constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell(u8);

impl Cell {
    pub const EMPTY: Self = Self(254);
    pub const WALL: Self = Self(255);

    pub fn holding(piece: Piece) -> Self {
        Self(piece.kind.0 * 2 + piece.side as u8)
    }

    pub fn piece(self) -> Option<Piece> {
        let side = Side::BOTH[self.get() % 2];
        (self.0 < Self::EMPTY.0).then_some(Piece { side, kind: self.kind() })
    }

    pub fn kind(self) -> Kind {
        Kind(self.0 / 2)
    }

    pub fn is_capturable_by(self, side: Side) -> bool {
        self.0 < Self::EMPTY.0 && self.0 % 2 != side as u8 && self.kind() != Kind::KING
    }

    pub fn get(self) -> usize {
        self.0.into()
    }
}

/// A [`Line`] for one side on one board.
#[derive(Clone, Copy, Debug)]
pub struct Ray {
    pub leap: i16,
    pub range: u8,
    pub moves: bool,
    pub captures: bool,
    pub hop: Hop,
    passed: [i16; 2],
    passed_count: u8,
}

impl Ray {
    /// The offsets from the start of a leap at which it can be blocked.
    pub fn passed(&self) -> &[i16] {
        &self.passed[..self.passed_count.into()]
    }

    pub fn is_plain(&self) -> bool {
        self.hop == Hop::Never && self.passed_count == 0
    }
}

/// The rays of one kind of piece of one side.
#[derive(Clone, Debug)]
pub struct RayTable {
    pub rays: Vec<Ray>,
    /// Two rays can end on one square.
    pub overlaps: bool,
    /// Every ray is plain, moves and captures, and none overlap.
    pub is_simple: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Rules {
    pub rows: u8,
    pub cols: u8,
    pub letters: Letters,
    pub promotions: Vec<Kind>,
    /// Wide enough that the difference of two indexes tells their rows and columns apart.
    width: i16,
    /// By cell.
    ray_tables: Vec<RayTable>,
    /// By cell and difference of indexes: the stretch of `capture_rays` that can capture there.
    rays_by_offset: Vec<(u32, u32)>,
    capture_rays: Vec<Ray>,
    farthest: i16,
}

impl Rules {
    /// Pawns promote to the fairy kinds given too, by the convention of chess problems.
    pub fn new(rows: u8, cols: u8, letters: Letters, fairies: &[Kind]) -> Self {
        let width = (2 * i16::from(cols)).max(i16::from(cols) + BORDER);
        let promotions = [&Kind::PROMOTIONS, fairies].concat();
        let mut rules = Self { rows, cols, letters, promotions, width, ..Self::default() };
        rules.farthest = i16::from(rows) * width;
        for kind in rules.letters.kinds() {
            let in_play = !kind.is_fairy() || fairies.contains(&kind);
            let lines = if in_play { rules.letters.movement(kind).lines() } else { &[] }.to_vec();
            for side in Side::BOTH {
                rules.add_ray_table(&lines, side);
            }
        }
        rules
    }

    fn add_ray_table(&mut self, lines: &[Line], side: Side) {
        let (mut rays, mut landings, mut overlaps) = (Vec::<Ray>::new(), Vec::new(), false);
        let path = |ray: &Ray| (ray.leap, ray.hop, ray.passed_count, ray.moves, ray.captures);
        for ray in lines.iter().map(|line| self.ray(line, side)) {
            match rays.iter_mut().find(|known| path(known) == path(&ray)) {
                Some(known) => known.range = known.range.max(ray.range),
                None if ray.range > 0 => rays.push(ray),
                None => {}
            }
        }
        for ray in &rays {
            landings.extend((1..=ray.range).map(|leaps| (ray.leap * i16::from(leaps), *ray)));
        }
        landings.sort_by_key(|&(offset, _)| offset);
        let first = self.rays_by_offset.len();
        self.rays_by_offset.resize(first + 2 * self.farthest as usize, (0, 0));
        for landing in landings.chunk_by(|one, other| one.0 == other.0) {
            overlaps |= landing.len() > 1;
            let start = self.capture_rays.len() as u32;
            self.capture_rays.extend(landing.iter().map(|it| it.1).filter(|ray| ray.captures));
            let slot = first + (self.farthest + landing[0].0) as usize;
            self.rays_by_offset[slot] = (start, self.capture_rays.len() as u32);
        }
        let is_simple = !overlaps && rays.iter().all(|it| it.is_plain() && it.moves && it.captures);
        self.ray_tables.push(RayTable { rays, overlaps, is_simple });
    }

    /// Black's pieces are White's turned half round.
    fn ray(&self, line: &Line, side: Side) -> Ray {
        let turn = if side == Side::White { 1 } else { -1 };
        let offset = |(up, right): (i8, i8)| turn * (i16::from(up) * self.width + i16::from(right));
        let room =
            |size: u8, leg: i8| (size - 1).checked_div(leg.unsigned_abs()).unwrap_or(MAX_SIDE);
        let room = room(self.rows, line.leap.0).min(room(self.cols, line.leap.1));
        let squares = if line.blockable { line.squares_passed() } else { Vec::new() };
        Ray {
            leap: offset(line.leap),
            range: line.range.min(room.into()) as u8,
            moves: line.moves,
            captures: line.captures,
            hop: line.hop,
            passed: [0, 1].map(|index| squares.get(index).copied().map_or(0, offset)),
            passed_count: squares.len() as u8,
        }
    }

    pub fn cell_count(&self) -> usize {
        ((i16::from(self.rows) + 2 * BORDER) * self.width + 2 * BORDER) as usize
    }

    pub fn index(&self, square: Square) -> Index {
        Index((i16::from(square.row) + BORDER) * self.width + i16::from(square.col) + BORDER)
    }

    pub fn square(&self, index: Index) -> Square {
        let index = index.0 - BORDER;
        Square::new((index / self.width - BORDER) as u8, (index % self.width) as u8)
    }

    pub fn forwards(&self, side: Side) -> i16 {
        if side == Side::White { self.width } else { -self.width }
    }

    /// Is the index on this row, counted from 0 at that side's own edge?
    pub fn is_on_row(&self, index: Index, side: Side, row: u8) -> bool {
        let row = i16::from(row);
        let row = if side == Side::White { row } else { i16::from(self.rows) - 1 - row };
        (0..self.width).contains(&(index.0 - BORDER - (row + BORDER) * self.width))
    }

    pub fn ray_table(&self, cell: Cell) -> &RayTable {
        &self.ray_tables[cell.get()]
    }

    /// The capturing rays of this piece that pass over an index this far away.
    #[inline]
    pub fn rays_towards(&self, cell: Cell, offset: i16) -> &[Ray] {
        let slot = cell.get() * 2 * self.farthest as usize + (self.farthest + offset) as usize;
        match self.rays_by_offset[slot] {
            (start, end) if start == end => &[],
            (start, end) => &self.capture_rays[start as usize..end as usize],
        }
    }
}
