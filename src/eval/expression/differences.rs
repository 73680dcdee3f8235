//! Sentences on how the two sides of a comparison stand to each other.

use rustc_hash::FxHashSet;

use crate::eval::value::{Cx, Set, Value};
use crate::model::Comparison;
use crate::outcome::{count, series};
use crate::syntax::ir::Relation;

const MOST_LISTED: usize = 10;
const MOST_DIFFERENCES: usize = 5;

/// `holds` tells how the comparison came out, and `sides` what to call its two sides.
pub fn describe(
    relation: Relation,
    holds: bool,
    [left, right]: [&Value; 2],
    sides: [&str; 2],
    cx: &Cx,
) -> Vec<String> {
    let (verb, negated) = match relation {
        Relation::Is(Comparison::Eq) => ("equal to", false),
        Relation::Is(Comparison::Ne) => ("equal to", true),
        Relation::Is(Comparison::Lt) => ("less than", false),
        Relation::Is(Comparison::Le) => ("at most", false),
        Relation::Is(Comparison::Gt) => ("more than", false),
        Relation::Is(Comparison::Ge) => ("at least", false),
        Relation::In => ("in", false),
        Relation::NotIn => ("in", true),
    };
    let is = if holds == negated { "is not" } else { "is" };
    if verb == "equal to" {
        if holds != negated {
            return vec![format!("Both sides are {}.", cx.brief(left))];
        }
        let mut found = Differences { sides, cx, sentences: Vec::new() };
        found.between(left, right, "");
        return found.sentences;
    }
    vec![format!("{} {is} {verb} {}.", cx.brief(left), cx.brief(right))]
}

/// Names an item that stands twice in a list.
pub fn repeated(list: &Value, cx: &Cx) -> Option<String> {
    let mut seen = FxHashSet::default();
    let twice = list.as_slice()?.iter().find(|item| !seen.insert(*item))?;
    Some(format!("{} stands more than once.", cx.brief(twice)))
}

struct Differences<'a> {
    sides: [&'a str; 2],
    cx: &'a Cx<'a>,
    sentences: Vec<String>,
}

impl Differences<'_> {
    /// `path` leads from the whole values to these parts, as in `.x[1]`.
    fn between(&mut self, left: &Value, right: &Value, path: &str) {
        if left == right || self.sentences.len() > MOST_DIFFERENCES {
            return;
        }
        let [first, second] = self.sides;
        match (left, right) {
            (Value::Set(a), Value::Set(b)) => self.only_in(a, b, "", path),
            (Value::Map(a), Value::Map(b)) => {
                let keys = |map: &crate::eval::value::Map| Set::new(map.keys().cloned().collect());
                self.only_in(&keys(a), &keys(b), "key", path);
                for (key, a) in a.iter() {
                    if let Some(b) = b.get(key).filter(|&b| a != b) {
                        let index = || format!("[{}]", self.cx.brief(key));
                        let step = key.as_str().map_or_else(index, |name| format!(".{name}"));
                        self.between(a, b, &format!("{path}{step}"));
                    }
                }
            }
            (Value::List(a), Value::List(b)) if path.is_empty() || !a.is_tuple() => {
                let (a, b) = (a.items(), b.items());
                if a.len() != b.len() {
                    let items = count(a.len(), "item");
                    self.say(path, format!("{first} has {items}, and {second} has {}", b.len()));
                }
                let differing = (1..).zip(a.iter().zip(b)).filter(|(_, (a, b))| a != b);
                let most = if a.len() == b.len() { MOST_DIFFERENCES + 1 } else { 1 };
                for (at, (a, b)) in differing.take(most) {
                    self.between(a, b, &format!("{path}[{at}]"));
                }
            }
            _ => {
                let [left, right] = [left, right].map(|side| self.cx.brief(side));
                self.say(path, format!("{first} is {left}, and {second} is {right}"));
            }
        }
    }

    /// `noun` is what to call a member, if anything.
    fn only_in(&mut self, left: &Set, right: &Set, noun: &str, path: &str) {
        let [first, second] = self.sides;
        for (extra, here, there) in
            [(left.difference(right), first, second), (right.difference(left), second, first)]
        {
            let shown = extra.iter().take(MOST_LISTED).map(|member| self.cx.brief(&member));
            let more = extra.len().saturating_sub(MOST_LISTED as u64);
            let members = series(shown.chain((more > 0).then(|| format!("{more} more"))), "and");
            let (plural, verb) = if extra.len() == 1 { ("", "is") } else { ("s", "are") };
            let subject =
                if noun.is_empty() { members } else { format!("the {noun}{plural} {members}") };
            if !extra.is_empty() {
                self.say(path, format!("{subject} {verb} in {here} and not in {there}"));
            }
        }
    }

    fn say(&mut self, path: &str, clause: String) {
        self.sentences.push(match clause.strip_prefix("the ") {
            _ if self.sentences.len() == MOST_DIFFERENCES => {
                "There are more differences.".to_owned()
            }
            _ if !path.is_empty() => format!("At {path}, {clause}."),
            Some(rest) => format!("The {rest}."),
            None => clause + ".",
        });
    }
}
