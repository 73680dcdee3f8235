//! A sliding puzzle: one position, a strip of them, or one whose pieces a player moves.

use std::collections::BTreeMap;

use super::outline::outline;
use super::paint::{self, Paint};
use super::picture::{Picture, Point, text_width};
use crate::outcome::sliding::{Frame, Spot};
use crate::outcome::{clip, grouped};
use crate::report::markup::put;
use crate::report::timeline::{State, When};

const RIM: i32 = 5;
const MAX_CELLS: usize = 20_000;
const STRIP_WIDTH: i32 = 860;

const TRAY: Paint = r##"class="tray" fill="#e1e5ea" stroke="#59636e" stroke-width="1.5""##;
const WALL: Paint = r##"fill="#4b535c""##;
const LETTERING: Paint = r##"fill="#1f2328" font-weight="700""##;
const TILE: &str = "#fdf6e3";
const MOVED: &str = "#ffc65c";
const BLOCKS: [&str; 9] = [
    "#a9cdf2", "#b7e0b0", "#f5b9b3", "#d5c2ee", "#a8e0dc", "#dde6a3", "#f2c4e0", "#bcc4f5",
    "#d9c7b8",
];

/// A cell's column and row, from 0.
type Cell = (i32, i32);

struct Piece<'a> {
    name: &'a str,
    cells: Vec<Cell>,
}

/// The positions side by side, each under its caption.
pub fn strip(frames: &[Frame]) -> Picture {
    let Some(first) = frames.first() else { return Picture::default() };
    let cells = first.rows.iter().map(Vec::len).sum::<usize>().max(1);
    let shown = &frames[..frames.len().min(MAX_CELLS / cells)];
    let side = side(first, frames.len() > 3);
    let pictures: Vec<Picture> = shown.iter().map(|frame| position(frame, side)).collect();
    // One width for all keeps the strip in columns.
    let width = pictures.iter().map(|picture| picture.width).max().unwrap_or(0);
    let pictures = pictures.into_iter().map(|picture| Picture { width, ..picture });
    let all = grouped(frames.len() as u64);
    let cut = format!("Cut here: {} of {all} positions are drawn.", shown.len());
    Picture::flow(pictures, 14, STRIP_WIDTH).noted((shown.len() < frames.len()).then_some(cut))
}

fn position(frame: &Frame, side: i32) -> Picture {
    let mut picture = tray(frame, side);
    for (id, piece) in pieces(frame) {
        let colour = if frame.moved.contains(&id) { MOVED } else { piece.colour(id) };
        piece.draw(&mut picture, side, colour);
    }
    let caption = clip(&frame.caption, 30);
    if caption.is_empty() { picture } else { picture.headed(&caption, 13, paint::INK) }
}

/// For a player, whose step `i` is the `i`th position. Each piece lists the steps at which it
/// moves, with how far it then is from its start.
pub fn played(frames: &[Frame]) -> Picture {
    let side = side(&frames[0], false);
    let mut picture = tray(&frames[0], side);
    let mut moves: BTreeMap<usize, Vec<(usize, Cell)>> = BTreeMap::new();
    for (step, frame) in frames.iter().enumerate() {
        for (id, piece) in pieces(frame).into_iter().filter(|(id, _)| frame.moved.contains(id)) {
            moves.entry(id).or_default().push((step, piece.cells[0]));
        }
    }
    for (id, piece) in pieces(&frames[0]) {
        let (mut when, mut path, start) = (When::default(), String::new(), piece.cells[0]);
        for &(step, (col, row)) in moves.get(&id).into_iter().flatten() {
            when.add_at(State::Lit, step);
            put!(path, " {step}:{}:{}", (col - start.0) * side, (row - start.1) * side);
        }
        picture.open(format_args!("class=\"piece\" data-path=\"0:0:0{path}\"{when}"));
        piece.draw(&mut picture, side, piece.colour(id));
        picture.close();
    }
    picture
}

fn side(frame: &Frame, is_one_of_many: bool) -> i32 {
    let longest = frame.rows.len().max(frame.rows.first().map_or(0, Vec::len));
    match longest {
        _ if is_one_of_many => 28,
        ..=4 => 54,
        5..=8 => 44,
        _ => 32,
    }
}

fn spots(frame: &Frame) -> impl Iterator<Item = (Cell, &Spot)> {
    let rows = (0..).zip(&frame.rows);
    rows.flat_map(|(row, spots)| (0..).zip(spots).map(move |(col, spot)| ((col, row), spot)))
}

fn pieces(frame: &Frame) -> BTreeMap<usize, Piece<'_>> {
    let mut pieces = BTreeMap::new();
    for (cell, spot) in spots(frame) {
        if let Spot::Piece { name, id } = spot {
            pieces.entry(*id).or_insert(Piece { name, cells: Vec::new() }).cells.push(cell);
        }
    }
    pieces
}

fn corner((col, row): Cell, side: i32) -> Point {
    (RIM + col * side, RIM + row * side)
}

fn tray(frame: &Frame, side: i32) -> Picture {
    let (rows, cols) = (frame.rows.len() as i32, frame.rows.first().map_or(0, Vec::len) as i32);
    let size = (cols * side + 2 * RIM, rows * side + 2 * RIM);
    let mut picture = Picture::new(size.0, size.1, format!("A sliding puzzle of {rows} by {cols}"));
    picture.rect((1, 1), (size.0 - 2, size.1 - 2), 7, TRAY);
    for (cell, spot) in spots(frame) {
        let (x, y) = corner(cell, side);
        match spot {
            Spot::Wall => picture.rect((x, y), (side, side), 0, WALL),
            Spot::Any => picture.text((x + side / 2, y + side / 2), side / 3, paint::FAINT, "?"),
            Spot::Blank | Spot::Piece { .. } => {}
        }
    }
    picture
}

impl Piece<'_> {
    fn colour(&self, id: usize) -> &'static str {
        let is_tile = self.name.parse::<i64>().is_ok();
        if is_tile { TILE } else { BLOCKS[id % BLOCKS.len()] }
    }

    fn draw(&self, picture: &mut Picture, side: i32, colour: &str) {
        let (first, last) = (self.cells[0], self.cells[self.cells.len() - 1]);
        let (cols, rows) = (last.0 - first.0 + 1, last.1 - first.1 + 1);
        let is_oblong = cols * rows == self.cells.len() as i32
            && self.cells.iter().all(|cell| (first.0..=last.0).contains(&cell.0));
        let (x, y) = corner(first, side);
        let paint = format!(r##"class="face" fill="{colour}" stroke="#59636e""##);
        let size = if is_oblong { (cols * side, rows * side) } else { (side, side) };
        if is_oblong {
            picture.rect((x + 2, y + 2), (size.0 - 4, size.1 - 4), side / 9, &paint);
        } else {
            let outline = outline(&self.cells, |cell| corner(cell, side), 2);
            picture.path(&outline, &format!(r#"{paint} stroke-linejoin="round""#));
        }
        let name = clip(self.name, 10);
        let largest = side * 46 / 100;
        let letters = largest.min(largest * (size.0 - 9) / text_width(&name, largest).max(1));
        picture.text((x + size.0 / 2, y + size.1 / 2), letters.max(5), LETTERING, &name);
    }
}
