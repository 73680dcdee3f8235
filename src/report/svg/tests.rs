use super::layout::{arrange, spread};

#[test]
fn no_two_boxes_of_a_graph_overlap() {
    let mut random = fastrand::Rng::with_seed(7);
    for case in 0..60 {
        let nodes = random.usize(1..25);
        let links = (0..random.usize(..3 * nodes)).map(|_| [(); 2].map(|()| random.usize(..nodes)));
        let links: Vec<[usize; 2]> = links.filter(|[a, b]| a != b).collect();
        let spots =
            spread(&arrange(nodes, &links), &vec![(80.0, 50.0); nodes], (130.0, 100.0), 34.0);
        assert_eq!(spots.len(), nodes);
        for (at, a) in spots.iter().enumerate() {
            for b in &spots[..at] {
                let are_apart = (a.0 - b.0).abs() > 80.0 || (a.1 - b.1).abs() > 50.0;
                assert!(are_apart, "case {case}: {a:?}, {b:?}");
            }
        }
    }
}
