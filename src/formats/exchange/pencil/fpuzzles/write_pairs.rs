//! Writes the marks between two cells, and the negative constraints that go with them.

use std::collections::BTreeSet;

use serde_json::json;

use super::write_clues::{Writer, names, number};
use crate::formats::exchange::pencil::Written;
use crate::formats::exchange::pencil::grid::{Place, pairs_in};
use crate::outcome::Unwritable;
use crate::outcome::rules::Plain;

type Pairs = BTreeSet<(Place, Place)>;

impl Writer<'_, '_> {
    /// Writes a mark for each pair, and gives the pairs.
    fn marks(
        &mut self,
        key: &str,
        pairs: &Plain,
        value: Option<&str>,
        words: &str,
    ) -> Written<Pairs> {
        let pairs = Pairs::from_iter(pairs_in(pairs)?);
        for &(one, other) in &pairs {
            let mut entry = json!({"cells": names(&[one, other])});
            value.inspect(|&value| entry["value"] = value.into());
            self.push(key, entry, words);
        }
        Ok(pairs)
    }

    /// In the format, a negative constraint spares every pair that has a mark of its family, and no other.
    fn check_spared(spared: &[Pairs], marked: &Pairs, family: &str) -> Written<()> {
        let odd = spared.iter().find_map(|spared| spared.symmetric_difference(marked).next());
        odd.map_or(Ok(()), |(one, other)| {
            Err(Unwritable::no_place(format!(
                "a negative constraint that differs from the {family} between {one:?} and {other:?}"
            )))
        })
    }

    pub fn dots(&mut self) -> Written<()> {
        const WHITE: &str = "Digits at a white dot differ by 1, or by the number in the dot.";
        const BLACK: &str =
            "One digit at a black dot is twice the other, or as many times as the dot says.";
        let (mut dotted, mut no_neighbours, mut no_doubles) =
            (Pairs::new(), Vec::new(), Vec::new());
        for rule in ["kropki", "full_kropki"] {
            while let Some([whites, blacks]) = self.next(rule) {
                let own = &self.marks("difference", whites, None, WHITE)?
                    | &self.marks("ratio", blacks, None, BLACK)?;
                dotted.extend(&own);
                if rule == "full_kropki" {
                    no_neighbours.push(own.clone());
                    no_doubles.push(own);
                }
            }
        }
        let mut has_other_ratios = false;
        for (rule, usual, words) in [("difference", "1", WHITE), ("ratio", "2", BLACK)] {
            while let Some([pairs, value]) = self.next(rule) {
                let value = Some(number(value, 1)?).filter(|value| value != usual);
                has_other_ratios |= rule == "ratio" && value.is_some();
                dotted.extend(self.marks(rule, pairs, value.as_deref(), words)?);
            }
        }
        while self.next("non_consecutive").is_some() {
            no_neighbours.push(Pairs::new());
        }
        for (rule, spared) in
            [("non_consecutive_except", &mut no_neighbours), ("no_doubles_except", &mut no_doubles)]
        {
            while let Some([pairs]) = self.next(rule) {
                spared.push(Pairs::from_iter(pairs_in(pairs)?));
            }
        }
        Self::check_spared(&[&no_neighbours[..], &no_doubles[..]].concat(), &dotted, "dots")?;
        if !no_neighbours.is_empty() {
            self.switch(
                "nonconsecutive",
                "Digits side by side are not consecutive, unless a dot joins them.",
            );
        }
        if !no_doubles.is_empty() && has_other_ratios {
            return Err(Unwritable::no_place("a ban on doubles beside ratios other than 2"));
        } else if !no_doubles.is_empty() {
            self.push(
                "negative",
                "ratio".into(),
                "No digit is twice its neighbour, unless a dot joins them.",
            );
        }
        Ok(())
    }

    pub fn xv(&mut self) -> Written<()> {
        let (mut marked, mut spared) = (Pairs::new(), Vec::new());
        for rule in ["xv", "full_xv"] {
            while let Some([tens, fives]) = self.next(rule) {
                let tens = self.marks("xv", tens, Some("X"), "Digits at an X add up to 10.")?;
                let own =
                    &tens | &self.marks("xv", fives, Some("V"), "Digits at a V add up to 5.")?;
                marked.extend(&own);
                spared.extend((rule == "full_xv").then_some(own));
            }
        }
        if !spared.is_empty() {
            self.push(
                "negative",
                "xv".into(),
                "No digits side by side add up to 5 or 10 without a V or an X.",
            );
        }
        Self::check_spared(&spared, &marked, "X and V")
    }
}
