//! Reads the marks between two cells, and the negative constraints that go with them.

use std::collections::BTreeMap;

use super::constraints::{MORE, VARIANTS};
use super::data::text_of;
use super::read_clues::Reader;
use crate::formats::exchange::pencil::Read;
use crate::formats::exchange::pencil::grid::Place;
use crate::formats::exchange::pencil::spec::pairs;
use crate::outcome::{Unreadable, clip};

type Dots = BTreeMap<i64, Vec<(Place, Place)>>;

impl Reader {
    pub fn pairs(&mut self) -> Read<()> {
        let negatives: Vec<String> = self.data.list("negative")?.iter().map(text_of).collect();
        if let Some(other) =
            negatives.iter().find(|it| !matches!(&***it, "ratio" | "xv" | "foglight"))
        {
            return Err(Unreadable::no_rule(format!(
                "the negative constraint `{}`",
                clip(other, 40)
            )));
        }
        self.dots(negatives.iter().any(|it| it == "ratio"))?;
        self.xv(negatives.iter().any(|it| it == "xv"))
    }

    fn dots_of(&mut self, key: &'static str, usual: i64) -> Read<Dots> {
        let mut dots = Dots::new();
        for mark in self.data.marks(key, &["cells", "value"])? {
            dots.entry(mark.number()?.unwrap_or(usual)).or_default().push(mark.pair()?);
        }
        for joined in dots.values_mut() {
            joined.sort_unstable();
        }
        Ok(dots)
    }

    /// A dot of either colour frees its two cells from both negative constraints.
    fn dots(&mut self, no_doubles: bool) -> Read<()> {
        let no_neighbours = self.data.switch("nonconsecutive")?;
        let (mut differences, mut ratios) =
            (self.dots_of("difference", 1)?, self.dots_of("ratio", 2)?);
        let dotted: Vec<_> =
            differences.values().chain(ratios.values()).flatten().copied().collect();
        let (whites, blacks) =
            (differences.remove(&1).unwrap_or_default(), ratios.remove(&2).unwrap_or_default());
        if no_doubles && !ratios.is_empty() {
            return Err(Unreadable::no_rule(
                "the negative constraint `ratio` beside ratios other than 2",
            ));
        }
        let are_usual = differences.is_empty() && ratios.is_empty();
        let is_full = no_neighbours && no_doubles && are_usual;
        if is_full || whites.len() + blacks.len() > 0 {
            self.puzzle.define("whites", pairs(&whites));
            self.puzzle.define("blacks", pairs(&blacks));
            self.puzzle.apply(
                VARIANTS,
                format!("{}kropki(x, whites, blacks)", if is_full { "full_" } else { "" }),
            );
        }
        for (rule, dots) in [("difference", differences), ("ratio", ratios)] {
            for (number, joined) in dots {
                self.puzzle.apply(MORE, format!("{rule}(x, {}, {number})", pairs(&joined)));
            }
        }
        let exempt = if are_usual && !dotted.is_empty() {
            "whites + blacks".to_owned()
        } else {
            pairs(&dotted)
        };
        if no_neighbours && !is_full && dotted.is_empty() {
            self.puzzle.apply(VARIANTS, "non_consecutive(x)");
        } else if no_neighbours && !is_full {
            self.puzzle.apply(MORE, format!("non_consecutive_except(x, {exempt})"));
        }
        if no_doubles && !is_full {
            self.puzzle.apply(MORE, format!("no_doubles_except(x, {exempt})"));
        }
        Ok(())
    }

    fn xv(&mut self, is_full: bool) -> Read<()> {
        let (mut tens, mut fives) = (Vec::new(), Vec::new());
        for mark in self.data.marks("xv", &["cells", "value"])? {
            match (&*text_of(mark.field("value")), mark.pair()?) {
                ("X" | "x", pair) => tens.push(pair),
                ("V" | "v", pair) => fives.push(pair),
                ("", pair) if !is_full => {
                    self.puzzle.cosmetics.push(format!("an `xv` without a letter at {pair:?}"));
                }
                _ => return Err(mark.wrong("X or V", mark.field("value"))),
            }
        }
        if is_full || tens.len() + fives.len() > 0 {
            for (name, mut joined) in [("tens", tens), ("fives", fives)] {
                joined.sort_unstable();
                self.puzzle.define(name, pairs(&joined));
            }
            self.puzzle.apply(
                VARIANTS,
                format!("{}xv(x, tens, fives)", if is_full { "full_" } else { "" }),
            );
        }
        Ok(())
    }
}
