//! The exhibits of a board.

mod play;

use crate::outcome::board::Picture;
use crate::report::terminal::{Page, Text, Tone};
pub use play::{helpmate, solution};

pub fn picture(page: &mut Page, picture: &Picture) {
    let label_width = picture.rows.to_string().len();
    // A marked piece stands in brackets, and a column's number may have two digits.
    let is_wide = picture.men.iter().any(|man| picture.marks.contains(&man.square))
        || picture.numbers_columns && picture.cols > 9;
    let padding = if is_wide { " " } else { "" };
    for row in (1..=picture.rows).rev() {
        let mut line = Tone::Faint.of(format!("{row:>label_width$} "));
        for square in (1..=picture.cols).map(|col| (row, col)) {
            let man = picture.men.iter().find(|man| man.square == square);
            let padded = |symbol: char| format!(" {symbol}{padding}");
            line += match (man, picture.marks.contains(&square)) {
                (Some(man), true) => Tone::Accent.of(format!("[{}]", man.glyph())),
                (Some(man), false) => Text::from(padded(man.glyph())),
                _ if picture.walls.contains(&square) => Text::from(padded('#')),
                (None, true) => Tone::Accent.of(padded('×')),
                (None, false) => Tone::Faint.of(padded('·')),
            };
        }
        page.line(line);
    }
    let label = |col: u8| {
        let letter = char::from(b'a' + col - 1).to_string();
        format!("{:>2}{padding}", if picture.numbers_columns { col.to_string() } else { letter })
    };
    let labels: String = (1..=picture.cols).map(label).collect();
    page.line(Text::spaces(label_width + 1) + Tone::Faint.of(labels));
    page.sentences(&picture.caption);
}
