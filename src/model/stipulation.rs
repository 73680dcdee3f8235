//! What a chess problem asks for, in the problemists' notation: `#2`, `h#2.5`, `ser-s=9`.

use std::fmt;

/// The longest problem that may be asked for.
pub const MAX_MOVES: u8 = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Mate,
    Stalemate,
}

/// Who reaches the goal, and whether the other side resists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Play {
    Direct,
    /// The attacker forces the defender to reach the goal.
    Compelled,
    /// The same, and either side that can reach the goal in one move must.
    Reflex,
    /// Only the defender must.
    SemiReflex,
    Help,
    /// Both sides help until the last move, which is forced.
    HelpSelf,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duplex {
    No,
    /// Also with the colours' roles exchanged.
    Full,
    /// Only so.
    Half,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stipulation {
    pub play: Play,
    pub goal: Goal,
    pub is_series: bool,
    pub moves: u8,
    /// The other side makes one more move, before the first.
    pub has_half: bool,
    pub duplex: Duplex,
}

/// Why a text is no stipulation that puz can test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StipulationFault {
    Unknown,
    Length,
    HalfMove,
    /// A word beside the stipulation, such as `Circe`.
    Condition,
}

/// The prefix of each kind of play, as it is written first. Then come the magazines' short forms.
const PREFIXES: [(&str, Play, bool); 16] = [
    ("", Play::Direct, false),
    ("s", Play::Compelled, false),
    ("r", Play::Reflex, false),
    ("semi-r", Play::SemiReflex, false),
    ("h", Play::Help, false),
    ("hs", Play::HelpSelf, false),
    ("ser-", Play::Direct, true),
    ("ser-s", Play::Compelled, true),
    ("ser-r", Play::Reflex, true),
    ("ser-h", Play::Help, true),
    ("ser-hs", Play::HelpSelf, true),
    ("ser", Play::Direct, true),
    ("sd", Play::Direct, true),
    ("ss", Play::Compelled, true),
    ("sr", Play::Reflex, true),
    ("sh", Play::Help, true),
];
const SIGNS: [char; 4] = ['#', '‡', '≠', '='];

impl Stipulation {
    pub const fn mate(play: Play, moves: u8) -> Self {
        let (goal, duplex) = (Goal::Mate, Duplex::No);
        Self { play, goal, is_series: false, moves, has_half: false, duplex }
    }

    /// An error comes with the part of the text that is at fault.
    pub fn read(text: &str) -> Result<Self, (&str, StipulationFault)> {
        let sign = text.find(SIGNS).ok_or((text.trim(), StipulationFault::Unknown))?;
        let start = text[..sign].trim_end_matches(|it: char| !it.is_whitespace()).len();
        let length = text[sign..].trim_start_matches(SIGNS).trim_start();
        let rest = length.trim_start_matches(|it: char| !it.is_whitespace());
        let word = text[start..text.len() - rest.len()].trim_end_matches([',', ';']);
        let mut stipulation = Self::read_word(word).map_err(|fault| (word, fault))?;
        for other in [&text[..start], rest].into_iter().flat_map(str::split_whitespace) {
            let other = other.trim_matches(['(', ')', ',', ';']);
            stipulation.duplex = match &*other.to_lowercase().replace('-', "") {
                "duplex" => Duplex::Full,
                "halfduplex" => Duplex::Half,
                "" | "*" => continue,
                _ => return Err((other, StipulationFault::Condition)),
            };
        }
        Ok(stipulation)
    }

    fn read_word(word: &str) -> Result<Self, StipulationFault> {
        let plain = word.to_lowercase().replace(['–', '‑', '−'], "-").replace("ser.", "ser-");
        let (prefix, length) = plain.split_once(SIGNS).ok_or(StipulationFault::Unknown)?;
        let known = PREFIXES.iter().find(|(known, ..)| *known == prefix.replace("--", "-"));
        let &(_, play, is_series) = known.ok_or(StipulationFault::Unknown)?;
        // A star says that there is set play, and a `v` that there are tries.
        let length = length.trim_start().trim_end_matches(['*', 'v']);
        let halved = [".5", ",5", "½"].into_iter().find_map(|half| length.strip_suffix(half));
        let digits = halved.unwrap_or(length);
        if !digits.bytes().all(|digit| digit.is_ascii_digit()) {
            return Err(StipulationFault::Unknown);
        }
        let has_half = halved.is_some();
        if has_half && (is_series || !matches!(play, Play::Help | Play::HelpSelf)) {
            return Err(StipulationFault::HalfMove);
        }
        let least = u8::from(!(has_half && play == Play::Help));
        let moves = digits.parse().ok().filter(|moves| (least..=MAX_MOVES).contains(moves));
        let moves = moves.ok_or(StipulationFault::Length)?;
        let goal =
            if plain[prefix.len()..].starts_with('=') { Goal::Stalemate } else { Goal::Mate };
        Ok(Self { play, goal, is_series, moves, has_half, duplex: Duplex::No })
    }

    /// Whether one side resists, so that a solution is a key with its variations, and not a line.
    pub fn is_battle(self) -> bool {
        !self.is_series && !self.is_help()
    }

    pub fn is_help(self) -> bool {
        matches!(self.play, Play::Help | Play::HelpSelf)
    }

    /// In the usual colours, before any duplex.
    pub fn black_starts(self) -> bool {
        match self.play {
            Play::Help => !self.has_half,
            Play::HelpSelf => self.has_half || self.is_series,
            _ => false,
        }
    }

    /// Whether the side that starts is the one that makes the last move.
    pub fn starter_finishes(self) -> bool {
        match self.play {
            Play::Direct => true,
            Play::Help => self.has_half,
            Play::HelpSelf => self.has_half || self.is_series,
            _ => false,
        }
    }

    /// The moves in a whole line of help play or series play.
    pub fn plies(self) -> usize {
        let moves = usize::from(self.moves);
        match self.play {
            _ if !self.is_series => 2 * moves + usize::from(self.has_half),
            Play::Direct => moves,
            Play::HelpSelf => moves + 2,
            _ => moves + 1,
        }
    }

    /// "helpmate", "series selfstalemate".
    pub fn name(self) -> String {
        let play = ["", "self", "reflex", "semi-reflex", "help", "helpself"][self.play as usize];
        let series = if self.is_series { "series " } else { "" };
        format!("{series}{play}{}", self.goal.name())
    }

    /// "2", "2.5".
    pub fn length(self) -> String {
        format!("{}{}", self.moves, if self.has_half { ".5" } else { "" })
    }
}

impl Goal {
    pub fn name(self) -> &'static str {
        if self == Self::Mate { "mate" } else { "stalemate" }
    }
}

impl fmt::Display for Stipulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let own = PREFIXES.iter().find(|it| (it.1, it.2) == (self.play, self.is_series));
        let sign = if self.goal == Goal::Mate { '#' } else { '=' };
        let duplex = ["", " duplex", " half-duplex"][self.duplex as usize];
        write!(f, "{}{sign}{}{duplex}", own.map_or("", |it| it.0), self.length())
    }
}
