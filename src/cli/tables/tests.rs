//! The limit on default tables.

use super::*;

#[test]
fn default_tables_of_one_size_keep_to_their_limit() {
    let folder = tempfile::tempdir().unwrap();
    let name = |text| TableName::parse(&format!("{text}-0.v1.puztable")).unwrap();
    let [old, large, other_size] =
        ["4x4-default-0000002", "4x4-large-0000002", "5x5-default-0000002"].map(name);
    let [first, second] = ["4x4-default-0000004", "4x4-default-0000008"].map(name);
    let cache = Cache { folder: folder.path().to_owned(), ..Cache::default() };
    let fill = |name| File::create(cache.path(name)).unwrap().set_len(DEFAULT_BYTES - 5).unwrap();
    let names = || cache.list().iter().map(|table| table.name).collect::<Vec<_>>();
    [old, large, other_size].into_iter().for_each(fill);

    cache.save(first, &[0; 10]);
    assert_eq!(names(), [first, large, other_size], "an old table gives way");
    fill(first);
    cache.save(second, &[0; 10]);
    assert_eq!(names(), [first, large, other_size], "one in use does not");
}
