//! The students' copy as a page. It has nothing to fold or to play, and so no script.

use super::page::{head, open_body};
use super::prose;
use crate::report::handout::{ANSWER_LINES, Item};
use crate::report::markup::{Escaped, put};

pub fn handout(title: &str, sections: &[Vec<Item>]) -> String {
    let mut page = head(title);
    let out = &mut page;
    open_body(out, title);
    out.push_str("</header>\n<main class=\"handout\">");
    for section in sections {
        out.push_str("<section>");
        for item in section {
            match item {
                Item::Title(title) => put!(out, "<h2>{}</h2>", Escaped(title)),
                Item::Text(text) => prose(out, [text.as_str()]),
                Item::Picture(picture) => out.push_str(&picture.inline()),
                Item::Question(label) => {
                    let lines = "<hr>".repeat(ANSWER_LINES);
                    put!(out, "<div class=\"question\"><h3>{}</h3>{lines}</div>", Escaped(label));
                }
            }
        }
        out.push_str("</section>\n");
    }
    page + "</main></body></html>\n"
}
