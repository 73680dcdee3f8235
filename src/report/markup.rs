//! Writing HTML and SVG, in which text from a spec has to stay text.

use std::fmt::{self, Display, Write};

use super::clean::visible;

/// `write!` to a string, which cannot fail.
macro_rules! put {
    ($out:expr, $($format:tt)*) => {{
        use std::fmt::Write as _;
        let _ = write!($out, $($format)*);
    }};
}
pub(super) use put;

/// Text that is safe between tags and in a quoted attribute, of HTML and of XML.
pub struct Escaped<'a>(pub &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '&' => out.write_str("&amp;"),
            '<' => out.write_str("&lt;"),
            '>' => out.write_str("&gt;"),
            '"' => out.write_str("&quot;"),
            '\n' => out.write_char('\n'),
            // XML has no way to write these two.
            '\u{fffe}' | '\u{ffff}' => out.write_char('\u{fffd}'),
            _ => out.write_char(visible(character)),
        })
    }
}

/// A sentence of ours as HTML, with what stands between backticks set as code.
pub struct Worded<'a>(pub &'a str);

impl Display for Worded<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut rest = self.0;
        while let Some((before, after)) = rest.split_once('`')
            && let Some((code, after)) = after.split_once('`')
        {
            write!(out, "{}<code>{}</code>", Escaped(before), Escaped(code))?;
            rest = after;
        }
        Escaped(rest).fmt(out)
    }
}
