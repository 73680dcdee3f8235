//! Tables in a store that cannot be trusted.

use super::testing::{GRID, after_a_run, damaged_table};
use super::*;

#[test]
fn only_a_damaged_table_is_built_again() {
    let (sound, saves) = after_a_run(FxHashMap::default());
    assert_eq!((saves, after_a_run(sound.clone()).1), (2, 0));
    let [name, other] = names(GRID, 0, Tier::Small)[..] else { panic!("two tables were saved") };
    let mut swapped = sound.clone();
    swapped.insert(name, sound[&other].clone());
    assert!(after_a_run(swapped) == (sound, 1));
    let flips = [0, 8, 25, 99].map(|place| [place, 0, 1]);
    for edit in flips.iter().chain(&[[40, 0, u8::MAX], [0, 0, u8::MAX]]) {
        damaged_table(edit);
    }
}

#[test]
fn every_partition_holds_each_tile_once() {
    let sizes = (2..=12).flat_map(|rows| (2..=12).map(move |cols| Grid { rows, cols }));
    for grid in sizes.filter(|&grid| has_tables(grid)) {
        let with_tiers = |blank| Tier::ALL.map(|tier| (blank, tier));
        for (blank, tier) in (0..grid.cells()).flat_map(with_tiers) {
            let views = partition::views(grid, blank, tier);
            assert!([1, 2].contains(&views.len()) || (views.is_empty() && tier != Tier::Small));
            for view in &views {
                for home in 0..grid.cells() {
                    let holders =
                        view.iter().filter(|it| it.pattern.homes >> it.frame[home] & 1 == 1);
                    assert_eq!(holders.count(), usize::from(home != blank), "{grid:?} {tier:?}");
                }
            }
            assert!(views.iter().all(|view| view.len() <= MAX_PARTS));
            for name in names(grid, blank, tier) {
                assert!(name.tiles() <= 8);
                assert_eq!(TableName::parse(&name.to_string()), Some(name));
            }
        }
    }
}
