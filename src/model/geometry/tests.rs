use super::Movement;

fn offsets(betza: &str) -> Vec<(i64, i64)> {
    Movement::from_betza(betza).unwrap().threat_offsets(3, 3)
}

#[test]
fn directions_select_the_leaps_of_well_known_pieces() {
    assert_eq!(offsets("fN"), [(2, -1), (2, 1)]);
    assert_eq!(offsets("fsN"), [(1, -2), (1, 2)]);
    assert_eq!(offsets("rfN"), [(2, 1)]);
    assert_eq!(offsets("frN"), [(1, 2)]);
    assert_eq!(offsets("vN"), [(-2, -1), (-2, 1), (2, -1), (2, 1)]);
    assert_eq!(offsets("fsW"), [(0, -1), (0, 1), (1, 0)]);
    assert_eq!(offsets("blF"), [(-1, -1)]);
    assert_eq!(offsets("fK"), [(1, -1), (1, 0), (1, 1)]);
    assert_eq!(offsets("fR2"), [(1, 0), (2, 0)]);
    assert_eq!(offsets("mfFcfW"), [(1, 0)]);
    assert_eq!(offsets("mRcpRgB"), []);
}

#[test]
fn spellings_of_one_piece_are_equal() {
    for (one, other) in [("Q", "RB"), ("R", "WW"), ("R", "W0"), ("K", "WF"), ("R3", "W3")] {
        assert_eq!(Movement::from_betza(one), Movement::from_betza(other));
    }
}

#[test]
fn offsets_are_the_threatened_squares() {
    for betza in ["Q", "NN", "fR3bB2", "CZG", "nAnD", "HN2", "mWcF"] {
        let movement = Movement::from_betza(betza).unwrap();
        let square = (-7..=7).flat_map(|rows| (-9..=9).map(move |cols| (rows, cols)));
        let threatened: Vec<_> = square.filter(|at| movement.threatens(at.0, at.1)).collect();
        assert_eq!(movement.threat_offsets(7, 9), threatened, "{betza}");
    }
}

#[test]
fn the_farthest_squares_do_not_overflow() {
    let queen = Movement::orthodox("queen").unwrap();
    assert!(queen.threatens(i64::MIN, i64::MIN) && queen.threatens(0, i64::MAX));
    assert!(!queen.threatens(i64::MIN, i64::MAX) && !queen.threatens(0, 0));
}

#[test]
fn a_blockable_leap_goes_straight_first() {
    let passed = |betza| Movement::from_betza(betza).unwrap().lines()[0].squares_passed();
    assert_eq!(passed("nrfN"), [(1, 0)]);
    assert_eq!(passed("nfrZ"), [(0, 1), (1, 2)]);
    assert_eq!(passed("nblA"), [(-1, -1)]);
}

#[test]
fn what_is_not_understood_is_pointed_at() {
    let cases =
        [("QX", 1..2), ("ifW", 0..1), ("Rfm", 1..3), ("NpW", 1..3), ("fsK", 0..3), ("Ré", 1..3)];
    for (betza, at) in cases {
        assert_eq!(Movement::from_betza(betza).unwrap_err().0, at, "{betza}");
    }
}
