//! Codes about expectations and limits.

codes! {
    EXPECT_FAILED: Failure = "expect-failed",
        "An `expect` came out false. Either the puzzle or the expectation is wrong; the values and evidence shown tell which.",
        "expect {1, 2, 3} & {2, 3, 4} == {2, 4}";
    NEVER_RAN: Failure = "never-ran",
        "An `expect` stands in a loop that is over nothing, or none of the file's ran because a condition is never true or a rule is never used. Nothing passes without running.",
        "for n in 9..1 { expect n > 0 }";
    ONE_OF_SEVERAL: Warning = "one-of-several",
        "An `expect` depends on which of several right answers was given, and a later release may give another. Expect something that holds for all of them.",
        "csp {\n  var a in 1..2\n  expect solution == {a: 1} or solution.a > 1\n}";
    OUT_OF_TIME: Undecided = "out-of-time",
        "The time ran out, so the answer is undecided: neither true nor false. Allow more with `--timeout`.",
        "";
    OUT_OF_MEMORY: Undecided = "out-of-memory",
        "The memory ran out, so the answer is undecided: neither true nor false. Allow more with `--memory`.",
        "";
    INTERRUPTED: Undecided = "interrupted",
        "The run was stopped before this answer was known.",
        "";
    TOO_LARGE = "too-large",
        "Something is past one of the fixed limits, which the manual lists. Split the job, or state it more compactly.",
        "ask list(1..10 ** 12)";
    INTERNAL = "internal-error",
        "This is a bug in puz, not a mistake in the spec. Please report it, with the spec.",
        "";
}
