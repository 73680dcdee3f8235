//! A puzzle as it is printed. It brings its own white paper, since black and white mean something in it.

mod canvas;
mod inks;
mod lines;
mod symbols;
mod texts;

use std::cmp::Reverse;

use indexmap::IndexMap;

use super::picture::Picture;
use crate::outcome::drawing::{Colour, Drawing, Figure, Mark, Size};
use crate::report::timeline::{State, When};
use canvas::Canvas;
use texts::SMALLEST;

pub fn draw(drawing: &Drawing) -> Picture {
    let mut canvas = Canvas::new(drawing);
    let mut marks: Vec<&Mark> = drawing.marks.iter().collect();
    marks.sort_by_key(|mark| depth(mark));
    let is_alike = |a: &&Mark, b: &&Mark| {
        (&a.figure, a.style, a.is_solved) == (&b.figure, b.style, b.is_solved)
            && a.is_border() == b.is_border()
    };
    for run in marks.chunk_by(is_alike) {
        canvas.marks(run);
    }
    finish(canvas, drawing)
}

/// The drawings of one puzzle, as the steps of a player. A mark is written once, however long it stays.
pub fn played(frames: &[&Drawing]) -> Picture {
    let last = frames[frames.len() - 1];
    let (mut canvas, mut lives) = (Canvas::new(last), IndexMap::<_, When>::new());
    for (step, frame) in frames.iter().enumerate() {
        let dark = Canvas::new(frame).dark;
        for mark in &frame.marks {
            let is_on_dark = mark.points.first().is_some_and(|point| dark.contains(point));
            lives.entry((mark, is_on_dark)).or_default().add_at(State::Shown, step);
        }
    }
    lives.sort_by(|a, _, b, _| depth(a.0).cmp(&depth(b.0)));
    for ((mark, is_on_dark), when) in lives {
        canvas.dark = mark.points.iter().copied().take(is_on_dark.into()).collect();
        canvas.picture.open(format_args!("class=\"timed\"{when}"));
        canvas.marks(&[mark]);
        canvas.picture.close();
    }
    finish(canvas, last)
}

impl Canvas {
    /// Marks that differ only in their places.
    fn marks(&mut self, run: &[&Mark]) {
        match &run[0].figure {
            Figure::Grid => run.iter().for_each(|mark| self.grid(mark)),
            Figure::Cage => self.cages(run),
            Figure::Shade => self.shades(run),
            Figure::Line(count) => self.lines(run, *count),
            Figure::Arrow => self.arrows(run),
            Figure::Symbol(symbol) => run.iter().for_each(|mark| self.symbol(mark, *symbol)),
            Figure::Text(parts) => run.iter().for_each(|mark| self.text(mark, parts)),
            Figure::Pencil(values) => run.iter().for_each(|mark| self.pencil(mark, values)),
            Figure::Empty => run.iter().for_each(|mark| self.empty(mark)),
            Figure::Highlight(how) => run.iter().for_each(|mark| self.highlight(mark, *how)),
        }
    }
}

fn finish(canvas: Canvas, drawing: &Drawing) -> Picture {
    let Canvas { mut picture, smallest_text, .. } = canvas;
    picture.close();
    if smallest_text < SMALLEST {
        let grown = |length: i32| length * SMALLEST / smallest_text;
        let room = (grown(picture.width), grown(picture.height));
        picture = picture.fitted(room);
    }
    picture.noted(&drawing.captions)
}

/// What lies above what, so that rules combine in any order. Equals stay in the order drawn.
fn depth(mark: &Mark) -> (u8, Reverse<Size>) {
    let level = match mark.figure {
        Figure::Shade => 0,
        Figure::Highlight(_) => 1,
        Figure::Line(_) | Figure::Arrow if inks::is_tinted(mark) => {
            return (2, Reverse(mark.style.size));
        }
        Figure::Symbol(_) if inks::is_tinted(mark) => 2,
        Figure::Line(_) if mark.is_border() && mark.style.colour == Some(Colour::Grey) => 2,
        Figure::Grid => 3,
        Figure::Cage => 4,
        Figure::Line(_) if mark.is_border() => 5 - u8::from(mark.is_solved),
        Figure::Line(_) | Figure::Arrow | Figure::Symbol(_) | Figure::Empty => 6,
        Figure::Text(_) | Figure::Pencil(_) => 7,
    };
    (level, Reverse(Size::Tiny))
}
