//! A board with its pieces, coordinates, marked squares and arrows.

use std::collections::BTreeMap;

use super::paint::{self, Paint};
use super::picture::{Picture, Point, segment, towards};
use super::pieces;
use crate::outcome::board::{Man, Picture as Diagram, Ply, Square};
use crate::outcome::clip;
use crate::report::markup::put;
use crate::report::timeline::{State, When};

const LEFT: i32 = 22;
const TOP: i32 = 2;

const LIGHT: Paint = r##"fill="#f4ecdb""##;
const DARK: Paint = r##"fill="#bfa682""##;
const WALL: Paint = r##"fill="#4b535c""##;
const HATCH: Paint = r##"fill="none" stroke="#9aa3ad""##;
const TINT: Paint = r##"fill="#a9d0f7" fill-opacity=".8""##;
const DOT: Paint = r##"fill="#17539e""##;
const RING: Paint = r##"fill="none" stroke="#17539e" stroke-width="2.5""##;
const LAST_MOVE: Paint = r##"fill="#f6d32d" fill-opacity=".55""##;
const ARROW: &str = "#c01c28";

/// Where the squares are.
struct Frame {
    rows: u8,
    side: i32,
}

impl Frame {
    fn corner(&self, (row, col): Square) -> Point {
        (LEFT + (i32::from(col) - 1) * self.side, TOP + i32::from(self.rows - row) * self.side)
    }

    fn centre(&self, square: Square) -> Point {
        let (x, y) = self.corner(square);
        (x + self.side / 2, y + self.side / 2)
    }

    fn outline(&self, squares: impl IntoIterator<Item = Square>) -> String {
        let mut outline = String::new();
        for (x, y) in squares.into_iter().map(|square| self.corner(square)) {
            put!(outline, "M{x} {y}h{0}v{0}h-{0}z", self.side);
        }
        outline
    }
}

pub fn draw(diagram: &Diagram) -> Picture {
    let (mut picture, frame) = empty(diagram);
    picture.path(&frame.outline(diagram.marks.iter().copied()), TINT);
    // A mark has a shape as well as a colour, for print in black and white.
    for &square in &diagram.marks {
        let (x, y) = frame.corner(square);
        if diagram.men.iter().any(|man| man.square == square) {
            picture.rect((x + 2, y + 2), (frame.side - 4, frame.side - 4), 5, RING);
        } else {
            picture.circle(frame.centre(square), frame.side / 7, DOT);
        }
    }
    for &man in &diagram.men {
        draw_piece(&mut picture, &frame, man);
    }
    for &(from, to) in &diagram.arrows {
        arrow(&mut picture, frame.centre(from), frame.centre(to), frame.side);
    }
    picture.noted(caption(diagram))
}

/// Here a piece's colour tells its side, and not the case of its letter.
fn caption(diagram: &Diagram) -> impl Iterator<Item = String> {
    diagram.caption.iter().map(|sentence| sentence.replace("; capitals are White's", ""))
}

/// For a player: step 0 is the diagram, and step `i` the position after the `i`th of these moves.
pub fn played(diagram: &Diagram, plies: &[&Ply]) -> Picture {
    let (mut picture, frame) = empty(diagram);
    let mut touched: BTreeMap<Square, When> = BTreeMap::new();
    for (step, ply) in (1..).zip(plies) {
        for square in [ply.from, ply.to] {
            touched.entry(square).or_default().add_at(State::Shown, step);
        }
    }
    for (square, when) in touched {
        picture.path(&frame.outline([square]), &format!("{LAST_MOVE} class=\"timed\"{when}"));
    }
    let mut men: BTreeMap<(Square, bool, char), When> = BTreeMap::new();
    let positions = [&diagram.men].into_iter().chain(plies.iter().map(|ply| &ply.after));
    for (step, position) in positions.enumerate() {
        for man in position {
            let when = men.entry((man.square, man.is_white, man.letter)).or_default();
            when.add_at(State::Shown, step);
        }
    }
    for ((square, is_white, letter), when) in men {
        picture.open(format_args!("class=\"timed\"{when}"));
        draw_piece(&mut picture, &frame, Man { square, is_white, letter });
        picture.close();
    }
    picture.noted(caption(diagram))
}

fn empty(diagram: &Diagram) -> (Picture, Frame) {
    let &Diagram { rows, cols, .. } = diagram;
    let side = if rows.max(cols) > 12 { 30 } else { 44 };
    let frame = Frame { rows, side };
    let size = (i32::from(cols) * side, i32::from(rows) * side);
    let mut picture = Picture::new(LEFT + size.0 + 2, TOP + size.1 + 21, description(diagram));
    picture.rect((LEFT, TOP), size, 0, LIGHT);
    let squares = (1..=rows).flat_map(|row| (1..=cols).map(move |col| (row, col)));
    picture.path(&frame.outline(squares.filter(|(row, col)| (row + col) % 2 == 0)), DARK);
    picture.path(&frame.outline(diagram.walls.iter().copied()), WALL);
    let mut hatching = String::new();
    for (x, y) in diagram.walls.iter().map(|&wall| frame.corner(wall)) {
        let (half, y) = (side / 2, y + side / 2);
        put!(hatching, "M{x} {y}l{half}-{half}m{half} 0l-{side} {side}m{half} 0l{half}-{half}");
    }
    picture.path(&hatching, HATCH);
    picture.rect((LEFT, TOP), size, 0, paint::RULE);
    for row in 1..=rows {
        picture.text((LEFT - 12, frame.centre((row, 1)).1), 13, paint::FAINT, &row.to_string());
    }
    for col in 1..=cols {
        let below = (frame.centre((1, col)).0, TOP + size.1 + 11);
        picture.text(below, 13, paint::FAINT, &column(diagram, col));
    }
    (picture, frame)
}

fn column(diagram: &Diagram, col: u8) -> String {
    if diagram.numbers_columns { col.to_string() } else { char::from(b'a' + col - 1).into() }
}

fn description(diagram: &Diagram) -> String {
    let mut words = format!("A board of {} by {}", diagram.rows, diagram.cols);
    for &man in &diagram.men {
        let (row, col) = (man.square.0, column(diagram, man.square.1));
        let square =
            if diagram.numbers_columns { format!("({row}, {col})") } else { format!("{col}{row}") };
        put!(words, ", {} on {square}", pieces::name(man));
    }
    clip(&words, 900)
}

/// It starts and ends short of the squares' centres, so that it hides neither piece.
fn arrow(picture: &mut Picture, from: Point, to: Point, side: i32) {
    let (tail, tip, head) =
        (towards(from, to, side * 3 / 10), towards(to, from, side / 4), side / 3);
    let neck = towards(tip, from, head - 1);
    picture.open(r#"opacity=".85""#);
    let shaft = format!(r#"stroke="{ARROW}" stroke-width="{}""#, side / 8);
    picture.path(&segment(tail, neck), &shaft);
    picture.arrowhead(from, tip, head + 2, &format!(r#"fill="{ARROW}""#));
    picture.close();
}

fn draw_piece(picture: &mut Picture, frame: &Frame, man: Man) {
    let ((x, y), size) = (frame.corner(man.square), frame.side);
    if let Some(paint) = pieces::write(&mut picture.body, (x, y), size, man) {
        let middle = (x + size / 2, y + size * 41 / 100);
        picture.text(middle, size * 36 / 100, &paint, &man.letter.to_string());
    }
}
