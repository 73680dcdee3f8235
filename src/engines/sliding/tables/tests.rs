//! Tables in a store that cannot be trusted.

use super::*;

#[derive(Default)]
struct Memory {
    files: Mutex<FxHashMap<TableName, Vec<u8>>>,
    saves: Mutex<usize>,
}

impl TableStore for Memory {
    fn length(&self, name: TableName) -> Option<u64> {
        lock(&self.files).get(&name).map(|bytes| bytes.len() as u64)
    }

    fn read(&self, name: TableName, offset: u64, into: &mut [u8]) -> bool {
        into.copy_from_slice(&lock(&self.files)[&name][offset as usize..][..into.len()]);
        true
    }

    fn save(&self, name: TableName, bytes: &[u8]) {
        lock(&self.files).insert(name, bytes.to_vec());
        *lock(&self.saves) += 1;
    }
}

#[test]
fn only_a_damaged_table_is_built_again() {
    let (grid, store) = (Grid { rows: 2, cols: 5 }, Arc::new(Memory::default()));
    let saves_in_a_run = || {
        let tables = Tables::with_store(store.clone());
        tables.prepare(grid, 0, Tier::Small, &Budget::unlimited(1), &|_| ()).unwrap();
        std::mem::take(&mut *lock(&store.saves))
    };
    assert_eq!((saves_in_a_run(), saves_in_a_run()), (2, 0));
    let sound = lock(&store.files).clone();
    let [name, other] = names(grid, 0, Tier::Small)[..] else { panic!("two tables were saved") };
    let flipped = |place: usize| {
        let mut bytes = sound[&name].clone();
        bytes[place] ^= 1;
        bytes
    };
    let cut = sound[&name][..40].to_vec();
    for damaged in
        [flipped(0), flipped(8), flipped(25), flipped(99), cut, Vec::new(), sound[&other].clone()]
    {
        lock(&store.files).insert(name, damaged);
        assert_eq!(saves_in_a_run(), 1);
        assert!(*lock(&store.files) == sound);
    }
}

#[test]
fn every_plan_parts_the_tiles() {
    let sizes = (2..=12).flat_map(|rows| (2..=12).map(move |cols| Grid { rows, cols }));
    for grid in sizes.filter(|&grid| has_tables(grid)) {
        for (blank, tier) in (0..grid.cells()).flat_map(|blank| Tier::ALL.map(|tier| (blank, tier)))
        {
            let views = plan::views(grid, blank, tier);
            assert!([1, 2].contains(&views.len()) || (views.is_empty() && tier != Tier::Small));
            for (view, home) in
                views.iter().flat_map(|view| (0..grid.cells()).map(move |home| (view, home)))
            {
                let holders =
                    view.iter().filter(|part| part.pattern.homes >> part.frame[home] & 1 == 1);
                assert_eq!(holders.count(), usize::from(home != blank), "{grid:?} {tier:?}");
            }
            assert!(views.iter().all(|view| view.len() <= MAX_PARTS));
            for name in names(grid, blank, tier) {
                assert!(name.tiles() <= 8);
                assert_eq!(TableName::parse(&name.to_string()), Some(name));
            }
        }
    }
}
