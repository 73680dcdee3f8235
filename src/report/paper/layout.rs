//! A column of text and pictures, and its division into pages.

use super::typeset::Style;
use crate::outcome::clip;
use crate::report::svg::{Picture, paint};

/// A4 at 96 pixels to the inch, less the border that [`Picture::document`] adds.
const PAGE: (i32, i32) = (774, 1103);
const MARGIN: i32 = 50;
const FOOTER: i32 = 20;
const RULED_LINE: i32 = 32;

/// What is never split between pages.
struct Block {
    picture: Picture,
    /// Dropped at the top of a page.
    space_above: i32,
    stays_with_next: bool,
    starts_page: bool,
}

#[derive(Default)]
pub struct Paper {
    blocks: Vec<Block>,
    /// Whether the next block starts a page.
    is_at_break: bool,
}

impl Paper {
    /// The room on a page, in pixels.
    pub const WIDTH: i32 = PAGE.0 - 2 * MARGIN;
    pub const HEIGHT: i32 = PAGE.1 - 2 * MARGIN - FOOTER;

    fn push(&mut self, picture: Picture, space_above: i32, stays_with_next: bool) {
        let starts_page = std::mem::take(&mut self.is_at_break);
        self.blocks.push(Block { picture, space_above, stays_with_next, starts_page });
    }

    /// A paragraph. One in bold stays on the page of what follows it.
    pub fn text(&mut self, style: Style, text: &str) {
        let above = if style == Style::Heading { 28 } else { style.size() * 2 / 3 };
        for (at, line) in style.wrap(text, Self::WIDTH).into_iter().enumerate() {
            self.push(style.line(line), if at == 0 { above } else { 0 }, style.is_bold());
        }
    }

    /// Pictures in rows, each shrunk if the page is too small for it and a heading.
    pub fn pictures(&mut self, pictures: impl IntoIterator<Item = Picture>) {
        const GAP: i32 = 24;
        let first = self.blocks.len();
        for picture in pictures {
            let room = (Self::WIDTH.min(picture.width), (Self::HEIGHT - 120).min(picture.height));
            let picture = picture.fitted(room);
            match self.blocks[first..].last_mut().map(|block| &mut block.picture) {
                Some(row) if row.width + GAP + picture.width <= Self::WIDTH => {
                    row.place((row.width + GAP, 0), &picture);
                }
                _ => self.push(picture, 12, false),
            }
        }
    }

    /// Lines to write on.
    pub fn ruled_lines(&mut self, lines: usize) {
        let mut picture = Picture::new(Self::WIDTH, lines as i32 * RULED_LINE, "");
        for line in 1..=lines as i32 {
            picture.path(&format!("M0 {}h{}", line * RULED_LINE, Self::WIDTH), paint::HAIRLINE);
        }
        self.push(picture, 0, false);
    }

    /// Starts what `write` adds on a new page if that keeps it on one.
    pub fn together(&mut self, write: impl FnOnce(&mut Self)) {
        let start = self.blocks.len();
        write(self);
        if height(&self.blocks[start..]) <= Self::HEIGHT * 2 / 3
            && let Some((last, others)) = self.blocks[start..].split_last_mut()
        {
            last.stays_with_next = false;
            for block in others {
                block.stays_with_next = true;
            }
        }
    }

    pub fn page_break(&mut self) {
        self.is_at_break = true;
    }

    pub fn append(&mut self, mut other: Self) {
        if let Some(first) = other.blocks.first_mut() {
            first.starts_page |= std::mem::take(&mut self.is_at_break);
        }
        self.blocks.append(&mut other.blocks);
    }

    /// At least one page, each a document of its own, with a footer and its number.
    pub fn pages(&self, footer: &str) -> Vec<String> {
        let blank = || Picture::new(PAGE.0, PAGE.1, footer);
        let (mut pages, mut used) = (vec![blank()], 0);
        for group in self.blocks.chunk_by(|block, next| block.stays_with_next && !next.starts_page)
        {
            for (at, block) in group.iter().enumerate() {
                let needed = height(if at == 0 { group } else { &group[at..=at] });
                if used > 0 && (block.starts_page || used + needed > Self::HEIGHT) {
                    pages.push(blank());
                    used = 0;
                }
                used += if used > 0 { block.space_above } else { 0 };
                let last = pages.len() - 1;
                pages[last].place((MARGIN, MARGIN + used), &block.picture);
                used += block.picture.height;
            }
        }
        let (total, y) = (pages.len(), PAGE.1 - MARGIN);
        let finish = |(mut page, number): (Picture, usize)| {
            page.place((MARGIN, y), &Style::Note.line(&clip(footer, 50)));
            let number = Style::Note.line(&format!("{number} / {total}"));
            page.place((PAGE.0 - MARGIN - number.width, y), &number);
            page.document()
        };
        pages.into_iter().zip(1..).map(finish).collect()
    }
}

fn height(blocks: &[Block]) -> i32 {
    blocks.iter().fold(0, |sum: i32, it| sum.saturating_add(it.space_above + it.picture.height))
}
