//! Addresses as people paste them: one or many, in quotes, among words, or broken over lines.

use percent_encoding::percent_decode_str;

use super::spec::{self, Entry, Puzzle};
use super::{Read, fpuzzles, puzzlink};
use crate::formats::exchange::spec_text::one_line;
use crate::formats::exchange::{Conversion, Input};
use crate::outcome::Unreadable;
use crate::syntax::{is_invisible, is_line_end};

/// Those whose addresses people write without `https://`.
const HOSTS: &[&str] = &[
    "puzz.link/",
    "pzv.jp/",
    "pzprxs.vercel.app/",
    "f-puzzles.com/",
    "sudokupad.app/",
    "app.crackingthecryptic.com/",
    "tinyurl.com/",
    "bit.ly/",
];

/// A word without the quotes, brackets or Markdown link around it.
fn bare(word: &str) -> String {
    let word = word.rsplit_once("](").map_or(word, |(_, address)| address);
    let is_around = |it: char| "\"'`<>()[],;“”‘’«»".contains(it);
    let visible: String = word.chars().filter(|&it| !is_invisible(it)).collect();
    // A sentence may end after the closing mark.
    let closed = visible.strip_suffix('.').filter(|rest| rest.ends_with(is_around));
    closed.unwrap_or(&visible).trim_matches(is_around).to_owned()
}

fn unescaped(word: &str) -> String {
    percent_decode_str(word).decode_utf8_lossy().into_owned()
}

fn is_address(word: &str) -> bool {
    let word = unescaped(&bare(word));
    let is_at = |host: &&str| word.trim_start_matches("www.").starts_with(host);
    word.starts_with("http://")
        || word.starts_with("https://")
        || HOSTS.iter().any(is_at)
        || puzzlink::recognises(&word)
        || fpuzzles::is_address(&word)
}

/// Whether the first line of a text has an address.
pub fn is_in(text: &str) -> bool {
    text.trim_start().lines().take(1).flat_map(str::split_whitespace).any(is_address)
}

/// Whether a word near the start of the text is an address that passes the test.
pub fn any(text: &str, test: fn(&str) -> bool) -> bool {
    let lines = text.lines().filter(|line| !line.trim_start().starts_with('#'));
    lines.flat_map(str::split_whitespace).take(1000).any(|word| test(&unescaped(&bare(word))))
}

/// The data of f-puzzles comes in addresses, or as the JSON that they hold.
pub fn recognises_fpuzzles(text: &str) -> bool {
    (fpuzzles::is_json(text) && text.contains("\"grid\"")) || any(text, fpuzzles::is_address)
}

pub fn read_fpuzzles(input: Input) -> Conversion {
    if fpuzzles::is_json(input.text) { fpuzzles::read_json(input) } else { read(input) }
}

/// An address, and what stands around it.
struct Pasted<'a> {
    /// The lines since the last address.
    above: Vec<&'a str>,
    before: &'a str,
    /// From the address to the end of its line.
    rest: &'a str,
    /// The lines of one word each that follow, which may be the rest of the address.
    below: Vec<&'a str>,
}

pub fn read(input: Input) -> Conversion {
    let (mut all, mut above) = (Vec::<Pasted>::new(), Vec::new());
    let mut may_go_on = false;
    for line in input.text.split(is_line_end).map(str::trim) {
        let address = line.split_whitespace().find(|word| is_address(word));
        let is_word = !line.contains(char::is_whitespace) && !line.starts_with(['#', '`']);
        match (address.filter(|_| !line.starts_with('#')), all.last_mut()) {
            (Some(address), _) => {
                let (before, rest) = line.split_at(address.as_ptr().addr() - line.as_ptr().addr());
                let above = std::mem::take(&mut above);
                all.push(Pasted { above, before, rest, below: Vec::new() });
                may_go_on = true;
            }
            _ if line.is_empty() || line.starts_with("```") => {}
            (_, Some(last)) if may_go_on && is_word => last.below.push(line),
            _ => {
                above.push(line);
                may_go_on = false;
            }
        }
    }
    let is_alone = all.len() == 1;
    let mut unused = Vec::new();
    let mut entries = Vec::new();
    for (index, mut pasted) in all.into_iter().enumerate() {
        pasted.above.splice(..0, std::mem::take(&mut unused));
        let name =
            if is_alone { "the puzzle".to_owned() } else { format!("address {}", index + 1) };
        let span = input.span_of(pasted.rest);
        entries.push(Entry { name, span, puzzle: pasted.read(&mut unused) });
    }
    if let Some(Entry { puzzle: Ok(last), .. }) = entries.last_mut() {
        last.remarks.extend(unused.into_iter().chain(above).map(without_hash));
    }
    spec::of(entries)
}

fn without_hash(line: &str) -> String {
    line.trim_start_matches(['#', ' ']).to_owned()
}

impl<'a> Pasted<'a> {
    /// Reads as many of the words as make an address. `unused` gets the lines below that did not.
    fn read(self, unused: &mut Vec<&'a str>) -> Read<Puzzle> {
        let words: Vec<&str> = self.rest.split_whitespace().collect();
        let (on_line, all) = (words.len(), [&words[..], &self.below[..]].concat());
        let mut lengths = vec![all.len(), (all.len() - 1).max(on_line), on_line, 1];
        lengths.dedup();
        let mut fault = Unreadable::ShortLink;
        for length in lengths {
            let (first, later) = all[..length].split_at(length.min(on_line));
            match decode(&bare(&(first.join(" ") + &later.concat()))) {
                Ok(mut puzzle) => {
                    unused.extend(&all[length.max(on_line)..]);
                    self.entitle(&mut puzzle, &words[first.len()..].join(" "));
                    return Ok(puzzle);
                }
                // That a part of the address is too short says nothing about the whole.
                Err(Unreadable::CutShort) if length < all.len() && !is_garbled(&fault) => {}
                Err(found) => fault = found,
            }
        }
        Err(fault)
    }

    /// The title is the address's own, or else the words beside it, or else the line above.
    fn entitle(&self, puzzle: &mut Puzzle, after: &str) {
        let beside = one_line(&format!("{} {after}", self.before));
        let beside = beside.trim_matches(|it: char| " :,;#-[]".contains(it));
        let mut words: Vec<String> = self.above.iter().map(|line| without_hash(line)).collect();
        words.push(beside.to_owned());
        words.retain(|line| !line.is_empty() && *line != puzzle.title);
        if !puzzle.has_own_title {
            puzzle.title = words.pop().unwrap_or_else(|| puzzle.title.clone());
        }
        puzzle.remarks.splice(..0, words);
    }
}

fn is_garbled(fault: &Unreadable) -> bool {
    matches!(fault, Unreadable::Stray(_) | Unreadable::CutShort)
}

/// A space may be a break or a lost `+`, and a `%` an escape or one of the format's own signs.
/// The formats are strict enough that a wrong reading fails.
fn decode(text: &str) -> Read<Puzzle> {
    let once = unescaped(text);
    let forms = [once.clone(), unescaped(&once), text.to_owned()];
    let mut readings: Vec<String> =
        ["", "+"].iter().flat_map(|gap| forms.iter().map(|it| it.replace(' ', gap))).collect();
    readings.dedup();
    let read = |address: &String| {
        if puzzlink::recognises(address) && !fpuzzles::is_address(address) {
            puzzlink::read(address)
        } else {
            fpuzzles::read_address(address)
        }
    };
    read(&readings[0])
        .or_else(|fault| readings[1..].iter().find_map(|it| read(it).ok()).ok_or(fault))
}
