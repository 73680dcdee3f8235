//! The commands of one problem.

use super::keywords::{COMMANDS, Command};
use super::reader::Reader;
use crate::formats::exchange::chess::problem::{solution_count, stipulation};

impl Reader<'_> {
    /// Reads one problem, and tells whether it ends the input.
    pub(super) fn commands(&mut self) -> bool {
        while let Some(word) = self.words.next() {
            // After a fault, a short word is more likely part of what could not be read.
            let is_doubtful = self.problem.fault.is_some() && word.len() < 3;
            let command = self.words.look_up(word, COMMANDS).filter(|_| !is_doubtful);
            let is_set_up = matches!(
                command,
                Some(Command::Pieces | Command::Forsyth | Command::GameArray | Command::Option)
            );
            let result = match command {
                _ if is_set_up && self.has_twins() => {
                    Err((word, "a twin cannot have this command".to_owned()))
                }
                Some(Command::End) => return true,
                Some(Command::Next) => return false,
                Some(Command::Twin) => self.twin(false),
                Some(Command::Zeroposition) => self.twin(true),
                Some(Command::Pieces) => self.pieces(),
                Some(Command::Forsyth) => self.forsyth(),
                Some(Command::GameArray) => {
                    self.game_array();
                    Ok(())
                }
                Some(Command::Option) => self.options(),
                Some(Command::Stipulation) => {
                    stipulation(self.words.stipulation()).map(|it| self.stipulation = Some(it))
                }
                Some(Command::Structured) => {
                    Err((word, "puz has no structured stipulations".to_owned()))
                }
                Some(Command::Condition) => Err(self.condition()),
                Some(other) => {
                    self.take_line(other);
                    Ok(())
                }
                None => Err((word, format!("`{word}` is not a command of Popeye's"))),
            };
            result.unwrap_or_else(|fault| self.problem.refuse(fault));
        }
        true
    }

    fn take_line(&mut self, command: Command) {
        let (line, problem) = (self.words.line(), &mut self.problem);
        // A bare number may be a date, or the number of the problem.
        let is_branching = line.contains('.') && line.split('.').all(|number| number.len() < 2);
        let counts =
            line.contains(char::is_alphabetic) || is_branching && command == Command::Remark;
        problem.intended = problem.intended.or(solution_count(line).filter(|_| counts));
        let texts = match command {
            Command::Author => &mut problem.authors,
            Command::Origin => &mut problem.source,
            Command::Title => &mut problem.title,
            Command::Remark => &mut problem.notes,
            Command::Latex => {
                while self.words.next_as(|code| (code.len() < 3).then_some(())).is_some() {
                    self.words.line();
                }
                return;
            }
            _ => return,
        };
        texts.extend((!line.is_empty()).then(|| line.to_owned()));
    }
}
