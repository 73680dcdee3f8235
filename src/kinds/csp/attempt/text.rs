//! Reads an assignment from text: names with their values, or all the values in the order declared.

use indexmap::IndexMap;

use super::shaped::Values;
use super::tokens::{IS, Lexicon, tokens};
use crate::eval::{Cx, Result, Value};
use crate::kinds::csp::puzzle::Puzzle;
use crate::kinds::csp::variables::Array;
use crate::kinds::grade::{Grade, Verdict, without_label};
use crate::model::VarId;
use crate::outcome::clip;

/// These are skipped only where they are no name and no value.
const FILLERS: [&str; 6] = ["and", "answer", "solution", ".", "!", IS];
const BLANKS: [&str; 3] = [".", "?", "none"];
const SHADED: [&str; 5] = ["#", "█", "■", "●", "*"];
const TRUE: [&str; 5] = ["true", "t", "yes", "y", "1"];
const FALSE: [&str; 8] = ["false", "f", "no", "n", "0", ".", "·", "□"];

type Spelling = fn(&str) -> String;

/// The values, or else the grade of a text that gives none or one that a variable cannot take.
/// Letter case counts only where the text can be read with it, and `123` is three values only where
/// it cannot be one.
pub fn read(puzzle: &Puzzle, text: &str, cx: &Cx) -> Result<std::result::Result<Values, Grade>> {
    let mut outside = None;
    let (plain, lower): (Spelling, Spelling) = (str::to_owned, str::to_lowercase);
    let tidied = without_decimals(without_label(text));
    let last_try = (tidied != text).then_some((lower, tidied.as_str()));
    for (spelt, text) in [(plain, text), (lower, text)].into_iter().chain(last_try) {
        let (all, mut reader) = (tokens(&spelt(text)), Reader::new(puzzle, spelt, text, cx)?);
        for (splits_words, read) in [false, true].into_iter().flat_map(|it| {
            [(it, Reader::named as fn(&mut _, &[String]) -> _), (it, Reader::in_order)]
        }) {
            cx.budget.check()?;
            reader.values.fill(None);
            (reader.splits_words, reader.outside) = (splits_words, None);
            match (read(&mut reader, &all), reader.outside.take()) {
                (Some(()), None) if reader.values.iter().any(Option::is_some) => {
                    return Ok(Ok(reader.values));
                }
                (Some(()), fault) => outside = outside.or(fault),
                (None, _) => {}
            }
        }
    }
    let wrong = |(x, word): (VarId, String)| {
        format!(
            "It gives {} the value {}, which it cannot take.",
            puzzle.name_of(x),
            clip(&word, 40)
        )
    };
    Ok(Err(outside
        .map_or_else(|| unreadable(puzzle, text, cx), |it| Verdict::Wrong.because(wrong(it)))))
}

/// `3.0`, as a program prints it, is 3.
fn without_decimals(text: &str) -> String {
    let words = text.split_inclusive(|it: char| !it.is_alphanumeric() && it != '.');
    let whole = |word: &str| {
        let (number, rest) = word.split_once(".0")?;
        (number.parse::<u64>().is_ok()
            && !rest.contains(|it: char| it.is_alphanumeric() || it == '.'))
        .then(|| [number, rest].concat())
    };
    words.map(|word| whole(word).unwrap_or_else(|| word.to_owned())).collect()
}

fn unreadable(puzzle: &Puzzle, text: &str, cx: &Cx) -> Grade {
    let all = visible(puzzle);
    let mut form: Vec<_> = all.iter().take(2).map(|&x| puzzle.name_of(x) + " = …").collect();
    form.extend((all.len() > 2).then(|| "and so on".to_owned()));
    form.extend((all.len() > 1).then(|| format!("or the {} values in order", all.len())));
    let text = cx.brief(&text.into());
    Verdict::Unreadable.because(format!("Cannot read {text}. Write {}.", form.join(", ")))
}

fn visible(puzzle: &Puzzle) -> Vec<VarId> {
    puzzle.variables.visible().flat_map(Array::variables).collect()
}

struct Reader<'a> {
    puzzle: &'a Puzzle,
    /// The variables that `x`, `x[1]`, `x[1, 2]`, `x12` or a key such as `WA` stands for.
    names: Lexicon<Vec<VarId>>,
    /// For each array, the number of each of its listed values.
    domains: Vec<Lexicon<i64>>,
    splits_words: bool,
    values: Values,
    /// The first variable to be given a value outside its domain.
    outside: Option<(VarId, String)>,
}

impl<'a> Reader<'a> {
    fn new(puzzle: &'a Puzzle, spelt: Spelling, text: &str, cx: &Cx) -> Result<Self> {
        let (mut own, mut aliases) = (IndexMap::<_, Vec<VarId>>::new(), Vec::new());
        for array in puzzle.variables.visible() {
            let stem = tokens(&array.name).len();
            for x in array.variables() {
                cx.budget.check()?;
                let name = tokens(&spelt(&puzzle.name_of(x)));
                for length in stem..=name.len() {
                    own.entry((array.ids.start, name[..length].to_vec())).or_default().push(x);
                }
                aliases.push((vec![name.concat()], vec![x]));
                let key =
                    name.get(stem..).filter(|key| key.concat().starts_with(char::is_alphabetic));
                aliases.extend(key.map(|key| (key.to_vec(), vec![x])));
            }
        }
        let names = own.into_iter().map(|((_, name), variables)| (name, variables));
        // Beside shaded cells, a cross marks an empty one.
        let cross = !SHADED.iter().any(|mark| text.contains(mark));
        let domain = |array: &Array| {
            let spellings = |&number: &i64| {
                let words: Vec<String> = match array.domain.decode(number) {
                    Value::Bool(truth) => {
                        let words = if truth { [TRUE, SHADED].concat() } else { FALSE.to_vec() };
                        words
                            .into_iter()
                            .chain((truth == cross).then_some("x"))
                            .map(spelt)
                            .collect()
                    }
                    value => vec![spelt(&cx.display(&value))],
                };
                words.into_iter().map(move |word| (tokens(&word), number))
            };
            Lexicon::new(array.listed.iter().flatten().flat_map(spellings))
        };
        let (names, values) =
            (Lexicon::new(names.chain(aliases)), puzzle.variables.all().map(|_| None));
        let domains = puzzle.variables.arrays.iter().map(domain).collect();
        Ok(Self {
            puzzle,
            names,
            domains,
            splits_words: false,
            values: values.collect(),
            outside: None,
        })
    }

    /// `a = 1, x: [2, 3]`, `WA red` or `{hue: {WA: red}}`.
    fn named(&mut self, mut rest: &[String]) -> Option<()> {
        let mut array: &[String] = &[];
        while let Some(first) = rest.first() {
            let Some((length, variables)) = self.key_of(array, rest).or_else(|| self.name(rest))
            else {
                rest = FILLERS.contains(&first.as_str()).then_some(&rest[1..])?;
                continue;
            };
            let (name, after) = rest.split_at(length);
            let is_bound = after.first().is_some_and(|it| it == IS || it == "is");
            rest = &after[usize::from(is_bound)..];
            if self.key_of(name, rest).is_some() {
                array = name;
            } else {
                rest = self.assign(&variables, rest, is_bound && variables.len() == 1)?;
            }
        }
        Some(())
    }

    fn name(&self, tokens: &[String]) -> Option<(usize, Vec<VarId>)> {
        self.names.find(tokens).map(|(length, variables)| (length, variables.clone()))
    }

    /// A key of an array that was named before, if a value is bound to it.
    fn key_of(&self, array: &[String], rest: &[String]) -> Option<(usize, Vec<VarId>)> {
        const LONGEST_KEY: usize = 8;
        let key = rest.iter().take(LONGEST_KEY).position(|it| it == IS).filter(|&it| it > 0)?;
        let (length, variables) = self.name(&[array, &rest[..key]].concat())?;
        (!array.is_empty() && length == array.len() + key).then_some((key, variables))
    }

    fn in_order(&mut self, all: &[String]) -> Option<()> {
        let is_filler = |token: &String| FILLERS.contains(&token.as_str());
        let label = all.iter().rposition(|it| it == IS).map_or(0, |at| at + 1);
        let rest = self.assign(&visible(self.puzzle), &all[label..], false)?;
        all[..label].iter().chain(rest).all(is_filler).then_some(())
    }

    /// Takes a value for each variable, and returns the tokens that are left.
    fn assign<'t>(
        &mut self,
        mut variables: &[VarId],
        mut rest: &'t [String],
        is_named: bool,
    ) -> Option<&'t [String]> {
        while let Some((&x, others)) = variables.split_first() {
            let word = rest.first()?;
            if self.splits_words && word.chars().count() > 1 && !word.starts_with('-') {
                let letters: Vec<String> = word.chars().map(String::from).collect();
                let (these, others) = variables.split_at_checked(letters.len())?;
                these
                    .iter()
                    .zip(letters)
                    .try_for_each(|(&x, it)| self.take(x, &[it], false).map(drop))?;
                (variables, rest) = (others, &rest[1..]);
            } else if let Some(length) = self.take(x, rest, is_named) {
                (variables, rest) = (others, &rest[length..]);
            } else {
                // A black square of the grid has no variable.
                rest = (word == "#" || word == "and").then_some(&rest[1..])?;
            }
        }
        Some(rest)
    }

    /// Gives `x` the value that the tokens start with, and returns how many tokens that has.
    fn take(&mut self, x: VarId, rest: &[String], is_named: bool) -> Option<usize> {
        let (arrays, word) = (&self.puzzle.variables.arrays, rest.first()?);
        let at = arrays.partition_point(|array| array.ids.end <= x.0);
        let typed = word.parse().ok().and_then(|it| arrays[at].domain.encode(&Value::Int(it)));
        let listed = self.domains[at].find(rest).map(|(length, &number)| (length, number));
        let Some((length, number)) = listed.or(typed.map(|number| (1, number))) else {
            let is_number = word.trim_start_matches('-').chars().all(|it| it.is_ascii_digit());
            let first = arrays[at].listed.iter().flatten().next();
            let takes_words =
                first.is_some_and(|&it| arrays[at].domain.decode(it).as_str().is_some());
            let is_word = is_named && takes_words && word.starts_with(char::is_alphabetic);
            if !BLANKS.contains(&word.as_str()) {
                (is_word || (is_number && !takes_words)).then_some(())?;
                self.outside.get_or_insert((x, word.clone()));
            }
            return Some(1);
        };
        let earlier = self.values[x.index()].replace(number);
        earlier.is_none_or(|earlier| earlier == number).then_some(length)
    }
}
