//! Problems in Portable Game Notation: games with a `FEN` tag.

use super::movetext::read_move;
use super::pgn_game::Game;
use super::problem::{Fault, Part, Problem, mate_in, stipulation};
use super::spec;
use crate::formats::exchange::{Conversion, Input};
use crate::model::{Duplex, Play, Stipulation};

pub fn recognises(text: &str) -> bool {
    text.contains("[FEN \"") || text.trim_start().starts_with("[Event \"")
}

pub fn read(input: Input) -> Conversion {
    let mut rest = input.text;
    let games = std::iter::from_fn(|| {
        let game = Game::read(&mut rest);
        (!game.tags.is_empty() || game.has_moves() || game.fault.is_some()).then(|| game.problem())
    });
    spec::state(input, games)
}

impl<'t> Game<'t> {
    fn problem(mut self) -> Problem<'t> {
        let texts = |names: &[&str]| {
            let values = names.iter().filter_map(|name| self.tag(name));
            values
                .map(|it| {
                    it.trim_end_matches(['?', '.']).replace("\\\"", "\"").replace("\\\\", "\\")
                })
                .collect::<Vec<_>>()
        };
        let mut problem =
            Problem { text: self.text, title: texts(&["Event"]), ..Problem::default() };
        problem.authors = texts(&["Composer", "Author"]);
        if problem.authors.is_empty() {
            problem.authors = texts(&["White"]);
            problem
                .authors
                .retain(|name| mate_in(name).is_none() && Stipulation::read(name).is_err());
        }
        let source = texts(&["Source", "Site", "Date"]).join(", ");
        problem.source.extend(Some(source).filter(|it| !it.is_empty()));
        problem.notes = texts(&["Black"]);
        problem.notes.extend(self.preface.iter().map(|&comment| comment.to_owned()));
        problem.fault = self.fault.take();
        match self.tag("FEN") {
            Some(fen) => problem.set_fen(fen),
            None => problem.refuse(("", "it is a game with no `FEN` tag".to_owned())),
        }
        let is_chess = |name: &&str| {
            ["standard", "normal", "chess", "from position"].contains(&&*name.to_lowercase())
        };
        if let Some(name) = self.tag("Variant").filter(|it| !is_chess(it)).or(self.tag("Condition"))
        {
            problem.refuse((name, format!("puz has no variant or fairy condition `{name}`")));
        }
        match self.stipulation() {
            Ok(stipulation) => {
                let published = self.solutions(stipulation);
                problem.has_unread_solution = published.is_none() && self.has_moves();
                problem.parts.push(Part {
                    stipulation: Some(stipulation),
                    published,
                    ..Part::default()
                });
            }
            Err(fault) => problem.refuse(fault),
        }
        problem
    }

    fn stipulation(&self) -> Result<Stipulation, Fault<'t>> {
        let texts = || self.preface.iter().copied().chain(self.tags.iter().map(|tag| tag.1));
        let whole = || texts().filter_map(|text| Stipulation::read(text).ok());
        let mate = |moves: u8| Stipulation::read(&format!("#{moves}")).ok();
        let main = &self.lines[0];
        let mates = main.len() % 2 == 1 && main.last().is_some_and(|last| last.contains('#'));
        let played = u8::try_from(main.len().div_ceil(2)).ok().filter(|_| mates);
        // A tag such as `#12` may be a number, so the moves are believed first.
        let found = (self.tag("Stipulation").map(stipulation).transpose()?)
            .or_else(|| whole().find(|it| *it != Stipulation::mate(Play::Direct, it.moves)))
            .or_else(|| texts().find_map(mate_in).or(played).and_then(mate))
            .or_else(|| whole().next());
        let reason =
            "it has no `Stipulation` tag, and its moves do not end in mate by the side to move";
        let mut found = found.ok_or(("", reason.to_owned()))?;
        let black_starts =
            self.tag("FEN").and_then(|fen| fen.split_whitespace().nth(1)) == Some("b");
        let is_reversed =
            found.is_help() && self.has_moves() && black_starts != found.black_starts();
        if is_reversed && found.duplex == Duplex::No {
            found.duplex = Duplex::Half;
        }
        Ok(found)
    }

    /// The main line, and the variations that are keys by their `!`, or whole lines with no `?`.
    fn solutions(&self, stipulation: Stipulation) -> Option<Vec<Vec<String>>> {
        let mut solutions = Vec::new();
        for (index, line) in self.lines.iter().enumerate() {
            let moves = line.iter().filter(|word| !["--", "Z0"].contains(&word.as_str()));
            let length = if stipulation.is_battle() { 1 } else { stipulation.plies() };
            let moves = moves.take(length).map(|word| read_move(word, &[]));
            let moves: Vec<_> = moves.collect::<Option<_>>()?;
            let is_marked = |mark| moves.iter().any(|(_, marks)| marks.contains(mark));
            let counts = index == 0 || !stipulation.is_battle() || is_marked('!');
            if counts && !is_marked('?') && moves.len() == length {
                solutions.push(moves.into_iter().map(|(played, _)| played).collect());
            }
        }
        solutions.sort();
        solutions.dedup();
        Some(solutions).filter(|it| !it.is_empty() && stipulation.duplex != Duplex::Full)
    }
}
