//! What `puz generate` is asked for, and what it makes.

use std::ops::RangeInclusive;

use crate::kinds::grading::Grade;
use crate::model::layout::{Size, Symmetry};

pub struct Request {
    pub genre: String,
    /// The rule file, as a spec at the place of the output imports it.
    pub import: String,
    /// `None` for the genre's usual size.
    pub size: Option<Size>,
    pub difficulty: Option<Difficulty>,
    pub symmetry: Symmetry,
    pub seed: String,
}

#[derive(Clone, Debug)]
pub enum Difficulty {
    Within(RangeInclusive<i64>),
    Easy,
    Medium,
    Hard,
}

impl Difficulty {
    pub const MOST: i64 = 1000;
    /// How far `hard` reaches. Past that, a puzzle is solved by trial and error.
    const HARD: i64 = 25;

    pub fn given(&self, medium: RangeInclusive<i64>) -> RangeInclusive<i64> {
        match self {
            Self::Within(range) => range.clone(),
            Self::Easy => 0..=medium.start() - 1,
            Self::Medium => medium,
            Self::Hard => medium.end() + 1..=medium.end() + Self::HARD,
        }
    }
}

/// A puzzle with exactly one solution.
#[derive(Clone)]
pub struct Candidate {
    /// The set-up, which has been run just as it stands here.
    pub statements: String,
    pub grade: Grade,
    /// How far its grade is from those asked for.
    pub distance: i64,
    pub is_symmetric: bool,
}

impl Candidate {
    pub fn is_as_asked(&self) -> bool {
        self.distance == 0 && self.is_symmetric
    }

    /// Less is nearer to what was asked for.
    pub fn rank(&self) -> (bool, i64) {
        (!self.is_symmetric, self.distance)
    }
}

impl std::fmt::Display for Difficulty {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Within(range) if *range.end() == Self::MOST => {
                write!(formatter, "{}..", range.start())
            }
            Self::Within(range) => write!(formatter, "{}..{}", range.start(), range.end()),
            Self::Easy => formatter.write_str("easy"),
            Self::Medium => formatter.write_str("medium"),
            Self::Hard => formatter.write_str("hard"),
        }
    }
}
