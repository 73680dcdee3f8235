//! An answer key or a students' copy, as a page or a PDF, put together a spec at a time.

use crate::cli::exit::Result;
use crate::cli::output::{self, Kind};
use crate::cli::{Console, render};
use crate::outcome::{Diagnostic, FileOutcome};
use crate::report::handout::{self, Item};
use crate::report::html::{self, Chapter, Page};
use crate::report::paper::{self, Paper, Style};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Html,
    Pdf,
}

impl Format {
    pub fn kind(self) -> &'static Kind {
        match self {
            Self::Html => &output::PAGE,
            Self::Pdf => &output::PDF,
        }
    }
}

/// One spec's part of a document.
pub enum Part {
    Chapter(Chapter),
    Sections(Vec<Vec<Item>>),
    Paper(Paper),
}

impl Part {
    pub fn of_key(outcome: &FileOutcome, format: Format) -> Self {
        match format {
            Format::Html => Self::Chapter(Chapter::of(outcome)),
            Format::Pdf => Self::Paper(paper::key(outcome)),
        }
    }

    pub fn of_handout(outcome: &FileOutcome, format: Format) -> Self {
        match format {
            Format::Html => Self::Sections(handout::sections(outcome)),
            Format::Pdf => Self::Paper(paper::handout(handout::sections(outcome))),
        }
    }
}

pub struct Document {
    pub title: String,
    pub format: Format,
    pub has_answers: bool,
    pub parts: Vec<Part>,
}

impl Document {
    /// `faults` are those of the run as a whole.
    pub fn finish(self, faults: &[Diagnostic], console: &Console) -> Result<Vec<u8>> {
        let Self { title, format, has_answers, parts } = self;
        let (mut chapters, mut sections, mut paper) = (Vec::new(), Vec::new(), Paper::default());
        let heading = if has_answers { format!("Answer key: {title}") } else { title.clone() };
        paper.text(Style::Title, &heading);
        for (at, part) in parts.into_iter().enumerate() {
            match part {
                Part::Chapter(chapter) => chapters.push(chapter),
                Part::Sections(more) => sections.extend(more),
                Part::Paper(more) => {
                    if at > 0 {
                        paper.page_break();
                    }
                    paper.append(more);
                }
            }
        }
        match format {
            Format::Html if has_answers => Ok(Page { title, chapters }.finish(faults).into()),
            Format::Html => Ok(html::handout(&title, &sections).into()),
            Format::Pdf => render::pdf(&paper.pages(&heading), &heading, console),
        }
    }
}
