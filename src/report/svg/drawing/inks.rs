//! The colours of a drawing. They are told apart by their lightness too, for a printer that has only black.

use crate::outcome::drawing::{Colour, Figure, Mark, Size};

pub const BLACK: &str = "#1f2328";
pub const WHITE: &str = "#fff";
pub const PENCIL: &str = "#59636e";
const SOLVED: &str = "#1a5fb4";
/// Light enough for the borders of regions to show on it.
const SOLVED_SHADE: &str = "#566b87";

/// For what has no colour of its own.
pub fn pen(mark: &Mark) -> &'static str {
    if mark.is_solved { SOLVED } else { BLACK }
}

/// Whether it has a light colour, on which other marks can be read.
pub fn is_tinted(mark: &Mark) -> bool {
    let is_fine =
        matches!(mark.figure, Figure::Text(_) | Figure::Cage) || mark.style.size < Size::Medium;
    !is_fine && !matches!(mark.style.colour, None | Some(Colour::Black | Colour::White))
}

pub fn colour(mark: &Mark) -> &'static str {
    let [strong, light] = match mark.style.colour {
        None if mark.is_solved && mark.figure == Figure::Shade => return SOLVED_SHADE,
        None => return pen(mark),
        Some(Colour::Black) => return BLACK,
        Some(Colour::White) => return WHITE,
        Some(Colour::Grey) if matches!(mark.figure, Figure::Line(_) | Figure::Arrow) => {
            ["#9aa3ad", "#cfd4da"]
        }
        Some(Colour::Grey) => ["#7d8792", "#cfd4da"],
        Some(Colour::Red) => ["#c01c28", "#f5a9a9"],
        Some(Colour::Yellow) => ["#b38600", "#ffe27a"],
        Some(Colour::Green) => ["#1a7f37", "#74d68a"],
        Some(Colour::Blue) => ["#1a5fb4", "#a9cdf5"],
        Some(Colour::Purple) => ["#7d3cb5", "#e3bdf7"],
    };
    if is_tinted(mark) { light } else { strong }
}
