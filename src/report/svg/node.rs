//! One variable of a constraint graph: a box with its name and its domain.

use super::paint;
use super::picture::{Picture, Point, text_width};
use super::script::Domain;
use crate::outcome::clip;
use crate::outcome::constraints::{Values, Variable, braced};
use crate::report::timeline::{State, When};

const NAME_SIZE: i32 = 14;
const VALUE_SIZE: i32 = 13;
const NAME_HEIGHT: i32 = 24;
const LINE: i32 = 17;
const PADDING: i32 = 8;

/// Whether a script is played, or only its end is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Motion {
    Played,
    Still,
}

impl Motion {
    /// The attributes that a player needs, or nothing for a still picture.
    pub fn attributes(self, when: &When) -> String {
        if self == Self::Played { when.to_string() } else { String::new() }
    }
}

pub struct Node<'a> {
    variable: &'a Variable,
    domain: &'a Domain,
    name: String,
    /// How many values stand in a row, and how wide each is.
    across: usize,
    pitch: i32,
    pub size: Point,
}

impl<'a> Node<'a> {
    pub fn new(variable: &'a Variable, domain: &'a Domain) -> Self {
        let (name, values) = (clip(&variable.name, 24), &variable.domain);
        let widest = values.iter().map(|value| text_width(&clip(value, 16), VALUE_SIZE)).max();
        let pitch = widest.unwrap_or(0) + 8;
        let (count, in_a_line) = (values.len().max(1), (130 / pitch).clamp(1, 5) as usize);
        let as_a_square = (count * LINE as usize).div_ceil(pitch as usize).isqrt().clamp(1, 6);
        let across = if count <= in_a_line { count } else { as_a_square.max(in_a_line.min(3)) };
        let (width, rows) = match domain {
            Domain::Listed(_) => (across as i32 * pitch, count.div_ceil(across) as i32),
            Domain::Rewritten(states) => {
                let declared = states.is_empty().then_some(values);
                let texts = states.iter().map(|state| &state.0).chain(declared).map(in_brief);
                (texts.map(|text| text_width(&text, VALUE_SIZE)).max().unwrap_or(0), 1)
            }
        };
        let width = width.max(text_width(&name, NAME_SIZE) + 4).max(28) + 2 * PADDING;
        Self { variable, domain, name, across, pitch, size: (width, NAME_HEIGHT + rows * LINE + 6) }
    }

    pub fn draw(&self, picture: &mut Picture, (x, y): Point, when: &When, motion: Motion) {
        let Variable { name, domain: values, hidden, constraints } = self.variable;
        let top = y - self.size.1 / 2;
        picture.open(format_args!("class=\"variable\"{}", motion.attributes(when)));
        if !constraints.is_empty() || *name != self.name {
            picture.tooltip(&format!("{name}: {}", constraints.join("; ")));
        }
        let dashes = if *hidden { r#" stroke-dasharray="5 3""# } else { "" };
        picture.rect_around((x, y), self.size, 10, &format!("{}{dashes}", paint::NODE));
        picture.text((x, top + 14), NAME_SIZE, paint::STRONG, &self.name);
        let first_line = top + NAME_HEIGHT + LINE / 2;
        match self.domain {
            Domain::Listed(whens) => {
                for (at, (value, when)) in values.iter().zip(whens).enumerate() {
                    let (row, col) = ((at / self.across) as i32, (at % self.across) as i32);
                    let x = x + (2 * col + 1 - self.across as i32) * self.pitch / 2;
                    let y = first_line + row * LINE;
                    draw_value(picture, (x, y), &clip(value, 16), when, motion);
                }
            }
            Domain::Rewritten(states) if motion == Motion::Played && !states.is_empty() => {
                for (values, when) in states {
                    picture.open(format_args!("class=\"timed\"{when}"));
                    picture.text((x, first_line), VALUE_SIZE, paint::INK, &in_brief(values));
                    picture.close();
                }
            }
            Domain::Rewritten(states) => {
                let last = states.last().map_or(values, |state| &state.0);
                picture.text((x, first_line), VALUE_SIZE, paint::INK, &in_brief(last));
            }
        }
        picture.close();
    }
}

fn in_brief(values: &Values) -> String {
    if let [only] = values.as_slice() { clip(only, 40) } else { clip(&braced(values), 28) }
}

fn draw_value(picture: &mut Picture, (x, y): Point, value: &str, when: &When, motion: Motion) {
    if !when.is_ever(State::Struck) {
        return picture.text((x, y), VALUE_SIZE, paint::INK, value);
    }
    match motion {
        Motion::Played => picture.open(format_args!("class=\"value\"{when}")),
        Motion::Still => picture.open("opacity=\".7\""),
    }
    picture.text((x, y), VALUE_SIZE, paint::INK, value);
    let half = text_width(value, VALUE_SIZE) / 2 + 2;
    picture.path(&format!("M{} {}l{} -8", x - half, y + 4, 2 * half), paint::BAD_LINE);
    picture.close();
}
