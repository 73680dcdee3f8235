//! Seeded random models, and the brute force that every answer about them is held against.

mod brute;
mod random;

pub use brute::{Brute, assignments, holds};
pub use random::RandomModel;

/// The models of one property test: `default` of them, or `PUZ_MODELS`, with seeds that count up
/// from 0, or from `PUZ_FIRST_SEED`.
pub fn random_models(default: u64) -> impl Iterator<Item = RandomModel> {
    let setting = |name| std::env::var(name).ok().map(|text| text.parse().expect("a number"));
    let first = setting("PUZ_FIRST_SEED").unwrap_or(0);
    (first..first + setting("PUZ_MODELS").unwrap_or(default)).map(RandomModel::new)
}
