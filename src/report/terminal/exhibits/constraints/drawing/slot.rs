//! What stands at one cell, edge or corner, and its characters.

use crate::outcome::drawing::Highlight;
use crate::report::terminal::{Text, Tone};

/// By the weights of the lines that go up, down, left and right, as the digits of a number in base 3.
const JUNCTIONS: &str =
    " ╶╺╴─╼╸╾━╷┌┍┐┬┮┑┭┯╻┎┏┒┰┲┓┱┳╵└┕┘┴┶┙┵┷│├┝┤┼┾┥┽┿╽┟┢┧╁╆┪╅╈╹┖┗┚┸┺┛┹┻╿┞┡┦╀╄┩╃╇┃┠┣┨╂╊┫╉╋";

#[derive(Clone, Default)]
#[expect(clippy::struct_excessive_bools, reason = "independent facts")]
pub struct Slot {
    /// Up, down, left and right: 0 for no line, 1 for a light one and 2 for a heavy one.
    pub arms: [u8; 4],
    pub is_solved_line: bool,
    /// What takes the place of a straight line here: a double one, a slanting one or an arrowhead.
    pub stroke: Option<&'static str>,
    /// A line from corner to corner of this cell.
    pub diagonal: Option<&'static str>,
    pub shade: Option<&'static str>,
    /// What it is when alone, and what it sets around a text.
    pub symbol: Option<(&'static str, [&'static str; 2])>,
    /// From left to right.
    pub texts: Vec<(i32, Text)>,
    /// The corner text of the cell below.
    pub label: Option<Text>,
    pub has_dot: bool,
    pub is_in_grid: bool,
    /// An edge that a cage lies across, where a border is drawn broken.
    pub is_in_cage: bool,
    pub is_cell: bool,
    pub highlight: Option<Highlight>,
}

fn junction([up, down, left, right]: [u8; 4]) -> &'static str {
    // After the space, each character takes three bytes.
    let end = 1 + 3 * usize::from(27 * up + 9 * down + 3 * left + right);
    &JUNCTIONS[end.saturating_sub(3)..end]
}

impl Slot {
    pub fn has_line(&self) -> bool {
        self.arms != [0; 4]
    }

    /// Whether it holds anything but straight lines.
    pub fn has_mark(&self) -> bool {
        !self.texts.is_empty()
            || self.label.is_some()
            || self.symbol.is_some()
            || self.stroke.is_some()
            || self.highlight.is_some()
            || self.has_dot
    }

    fn line_tone(&self) -> Tone {
        match self.highlight {
            Some(Highlight::Strong) if !self.is_cell => Tone::Bad,
            _ if self.is_solved_line => Tone::Accent,
            _ => Tone::Faint,
        }
    }

    /// How many columns its middle takes, which is at least one.
    pub fn content_width(&self) -> usize {
        match &self.texts[..] {
            [] => 1,
            [(_, only)] if self.diagonal.is_none() => only.width().max(1),
            _ => self.content().width(),
        }
    }

    /// What stands in its middle.
    fn content(&self) -> Text {
        let mut texts = self.texts.iter().map(|it| it.1.clone());
        let tone = self.line_tone();
        match (self.symbol, self.stroke, self.diagonal) {
            // As in a kakuro, the diagonal parts two texts.
            (_, _, Some(diagonal)) if self.texts.iter().any(|it| it.0 != 0) => {
                let side = |wanted: fn(i32) -> bool| {
                    let own = self.texts.iter().filter(|it| wanted(it.0)).map(|it| it.1.clone());
                    Text::join(own, &" ".into())
                };
                side(|at| at < 0) + diagonal + side(|at| at >= 0)
            }
            _ if !self.texts.is_empty() => Text::join(&mut texts, &" ".into()),
            (Some((symbol, _)), ..) => symbol.into(),
            (_, Some(stroke), _) => tone.of(stroke),
            _ if self.highlight == Some(Highlight::Strong) && !self.is_cell => {
                let is_crossed = self.arms[0] > 0 && self.arms[2] > 0;
                let sign = if self.arms[2] > 0 { "╍" } else { "╏" };
                tone.of(if is_crossed {
                    "╋"
                } else if self.has_line() {
                    sign
                } else {
                    "×"
                })
            }
            _ if self.is_in_cage && self.arms == [2, 2, 0, 0] => tone.of("┊"),
            _ if self.is_in_cage && self.arms == [0, 0, 2, 2] => tone.of("┈"),
            _ if self.has_line() => tone.of(junction(self.arms)),
            _ if self.highlight == Some(Highlight::Soft) => Tone::Warning.of("?"),
            (.., Some(diagonal)) => Tone::Faint.of(diagonal),
            _ if let Some(shade) = self.shade => shade.into(),
            _ => Tone::Faint.of(if self.has_dot { "·" } else { "" }),
        }
    }

    /// What has to stand on each side of the content.
    fn brackets(&self) -> Option<[Text; 2]> {
        let has_text = self.texts.iter().any(|it| it.0 == 0);
        let both = |tone: Tone, sides: [&str; 2]| Some(sides.map(|side| tone.of(side)));
        match (self.shade, self.symbol, self.diagonal) {
            _ if self.is_cell && self.highlight == Some(Highlight::Strong) => {
                both(Tone::Bad, ["[", "]"])
            }
            (Some(shade), ..) if has_text => both(Tone::Plain, [shade; 2]),
            (_, Some((_, sides @ [left, _])), _)
                if has_text && !left.is_empty() && self.is_cell =>
            {
                both(Tone::Plain, sides)
            }
            (.., Some(diagonal)) if has_text => both(Tone::Faint, [diagonal, " "]),
            _ => None,
        }
    }

    /// How many columns it needs, where the widest content has so many.
    pub fn width(&self, content: usize) -> usize {
        let label = self.label.as_ref().map_or(0, |label| label.width() + self.content().width());
        label.max(content + if self.brackets().is_some() { 2 } else { 0 })
    }

    pub fn text(&self, width: usize) -> Text {
        let fill = |arm: usize, times: usize| -> Text {
            let weight = self.arms[arm];
            let line = match (self.stroke, self.highlight) {
                _ if times == 0 => return Text::default(),
                _ if weight == 0 => return self.shade.unwrap_or(" ").repeat(times).into(),
                (Some("═"), _) => "═",
                (_, Some(Highlight::Strong)) if !self.is_cell => "╍",
                _ if self.is_in_cage && self.arms == [0, 0, 2, 2] => "┈",
                _ => junction([0, 0, weight, weight]),
            };
            self.line_tone().of(line.repeat(times))
        };
        let (mut middle, label) = (self.content(), self.label.clone().unwrap_or_default());
        if let Some([left, right]) = self.brackets().filter(|_| middle.width() + 2 <= width) {
            middle = left + Text::spaces(usize::from(middle.width() == 0)) + middle + right;
        }
        let spare = width.saturating_sub(middle.width());
        let before = spare.div_ceil(2).saturating_sub(label.width());
        let after = spare.saturating_sub(before + label.width());
        label + fill(2, before) + middle + fill(3, after)
    }
}
