//! One number for how hard a path is. The manual has the formula, and what it was fitted to.

use rustc_hash::FxHashSet;

use super::state::{Step, Technique};

/// The hardest step counts as if it came up once in so many variables.
const RARITY: f64 = 50.0;

/// How much a step asks of a person, where one glance at one constraint is 1.
pub fn effort(step: &Step) -> u64 {
    let (reasons, variables) = (step.because.len() as u64, step.involved.len().max(1) as u64);
    match step.technique {
        Technique::Elimination | Technique::HiddenSingle | Technique::Propagation => 1,
        Technique::Scan => 2 * variables,
        Technique::Cases => 4 * variables,
        Technique::Lookahead => 10 * reasons * variables,
        Technique::Search(dead_ends) => {
            20 * reasons * variables.min(4 * reasons + 8) * u64::from(1 + (dead_ends + 1).ilog2())
        }
    }
}

/// Ten more for each doubling of the effort that a variable takes.
pub fn difficulty(steps: &[Step]) -> i64 {
    let variables: FxHashSet<_> = steps.iter().flat_map(|it| &it.narrowed).map(|it| it.0).collect();
    let (total, hardest) = (steps.iter().map(effort).sum::<u64>(), steps.iter().map(effort).max());
    let load =
        1.0 + total as f64 / variables.len().max(1) as f64 + hardest.unwrap_or(0) as f64 / RARITY;
    // The exponent of the tenth power, since `log2` need not round alike on every machine.
    let power: f64 = [load; 10].iter().product();
    (power.to_bits() >> 52) as i64 - 1023
}
