//! The texts that one spec is made of, and places in them.

use std::sync::{Arc, OnceLock};

/// A text in a [`Sources`]. The spec itself is the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SourceId(pub u32);

/// A half-open range of bytes in one source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub source: SourceId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(source: SourceId, range: std::ops::Range<usize>) -> Self {
        Self { source, start: range.start as u32, end: range.end as u32 }
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Self) -> Self {
        Self { end: last.end, ..self }
    }

    pub fn contains(self, other: Self) -> bool {
        self.source == other.source && self.start <= other.start && other.end <= self.end
    }
}

/// A decoded spec, import or data file.
#[derive(Debug)]
pub struct Source {
    /// The path as a person would type it.
    pub name: String,
    pub text: String,
    line_starts: OnceLock<Vec<u32>>,
    /// How many characters come before each block, so that a column on a huge line is quick too.
    block_starts: OnceLock<Vec<usize>>,
}

impl Source {
    pub fn new(name: String, text: String) -> Self {
        Self { name, text, line_starts: OnceLock::new(), block_starts: OnceLock::new() }
    }

    /// The line, from 1, that holds a byte. Lines end in LF, CR LF or CR.
    pub fn line(&self, offset: u32) -> usize {
        self.line_starts().partition_point(|&start| start <= offset)
    }

    /// The column of a byte, from 1, in characters.
    pub fn column(&self, offset: u32) -> usize {
        let start = self.line_starts()[self.line(offset) - 1] as usize;
        self.characters_before(offset as usize) - self.characters_before(start) + 1
    }

    fn characters_before(&self, offset: usize) -> usize {
        const BLOCK: usize = 256;
        let count = |bytes: &[u8]| bytes.iter().filter(|&&byte| byte & 0xc0 != 0x80).count();
        let bytes = self.text.as_bytes();
        let block_starts = self.block_starts.get_or_init(|| {
            let ends = bytes.chunks(BLOCK).scan(0, |total, block| {
                *total += count(block);
                Some(*total)
            });
            std::iter::once(0).chain(ends).collect()
        });
        let offset = offset.min(bytes.len());
        block_starts[offset / BLOCK] + count(&bytes[offset - offset % BLOCK..offset])
    }

    /// A line's bytes, without its ending.
    pub fn line_bytes(&self, line: usize) -> std::ops::Range<usize> {
        let starts = self.line_starts();
        let start = starts[line - 1] as usize;
        let next = starts.get(line).map_or(self.text.len(), |&next| next as usize);
        start..start + self.text[start..next].trim_end_matches(['\r', '\n']).len()
    }

    pub fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let bytes = self.text.as_bytes();
            let ends_line = |at: usize| {
                bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'))
            };
            let ends = (0..bytes.len()).filter(|&at| ends_line(at));
            std::iter::once(0).chain(ends.map(|at| at as u32 + 1)).collect()
        })
    }
}

/// A spec with everything that it imported or loaded.
#[derive(Clone, Debug, Default)]
pub struct Sources(Vec<Arc<Source>>);

impl Sources {
    pub fn add(&mut self, source: Source) -> SourceId {
        self.0.push(Arc::new(source));
        SourceId(self.0.len() as u32 - 1)
    }

    pub fn get(&self, id: SourceId) -> &Arc<Source> {
        &self.0[id.0 as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<Source>> {
        self.0.iter()
    }

    pub fn text(&self, span: Span) -> &str {
        self.get(span.source).text.get(span.range()).unwrap_or_default()
    }
}
