//! Between our offsets, in bytes, and the page's, in UTF-16 units.

pub struct Offsets {
    /// Where each character outside ASCII ends, in bytes and in units.
    ends: Vec<(usize, usize)>,
    length: usize,
}

impl Offsets {
    pub fn of(text: &str) -> Self {
        let (mut ends, mut units) = (Vec::new(), 0);
        for (at, character) in text.char_indices() {
            units += character.len_utf16();
            if !character.is_ascii() {
                ends.push((at + character.len_utf8(), units));
            }
        }
        Self { ends, length: text.len() }
    }

    pub fn units(&self, byte: usize) -> usize {
        let byte = byte.min(self.length);
        let before = &self.ends[..self.ends.partition_point(|end| end.0 <= byte)];
        before.last().map_or(byte, |&(bytes, units)| units + (byte - bytes))
    }
}

/// An offset inside a character, or past the text, is taken as the boundary before it.
pub fn byte(text: &str, offset: usize) -> u32 {
    let mut units = 0;
    let before = text.chars().take_while(|character| {
        units += character.len_utf16();
        units <= offset
    });
    before.map(char::len_utf8).sum::<usize>() as u32
}
