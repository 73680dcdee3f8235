//! Choices that a seed decides.

use super::Builtin;
use crate::eval::value::{Argument, Cx, Result, Value};
use crate::model::Random;
use crate::outcome::{Locate, ValueError};

pub const FUNCTIONS: &[Builtin] = &[
    Builtin::on_constants(
        "pick(items, seed)",
        "One of the items, at random. A seed, which is an integer or a string, always gives the same one.",
        "expect pick(1..6, \"s1001\") in 1..6",
        |call, cx| {
            let picked = sample(&call[0], |total| Ok(total.min(1)), &call[1], cx)?.pop();
            picked.ok_or_else(|| ValueError::NothingToPick.at(call[0].span))
        },
    ),
    Builtin::on_constants(
        "sample(items, count, seed)",
        "A list of so many of the items, none taken twice, in a random order. A seed always gives the same list.",
        "expect sorted(sample(1..4, 4, \"s1001\")) == [1, 2, 3, 4]",
        |call, cx| {
            let count = |total: u64| {
                let most = i64::try_from(total).unwrap_or(i64::MAX);
                Ok(call[1].int_within(0, most, "the size of the sample", cx)? as u64)
            };
            Ok(Value::list(sample(&call[0], count, &call[2], cx)?))
        },
    ),
];

pub fn seeded(seed: &Argument, cx: &Cx) -> Result<Random> {
    match seed.constant()? {
        Value::Str(text) => Ok(Random::from_text(&text.text)),
        other if let Some(number) = other.as_int() => Ok(Random::from_number(number)),
        _ => Err(seed.mismatch("an integer or a string as the seed", cx)),
    }
}

/// `count` is told how many items there are.
fn sample(
    items: &Argument,
    count: impl FnOnce(u64) -> Result<u64>,
    seed: &Argument,
    cx: &Cx,
) -> Result<Vec<Value>> {
    let mut random = seeded(seed, cx)?;
    // A range may be far too long to list.
    let ints = if let Value::Set(set) = &items.value { set.as_ints() } else { None };
    let listed = if ints.is_some() { Vec::new() } else { items.items(cx)? };
    let (mut starts, mut total) = (Vec::new(), listed.len() as u64);
    for &(low, high) in ints.iter().flat_map(|ints| ints.ranges()) {
        starts.push((total, low));
        total = total.saturating_add(high.abs_diff(low)).saturating_add(1);
    }
    let count = count(total)?;
    cx.make_room(count)?;
    let item = |at: u64| match starts[..starts.partition_point(|it| it.0 <= at)].last() {
        Some(&(start, low)) => Value::Int(low.wrapping_add_unsigned(at - start)),
        None => listed[at as usize].clone(),
    };
    Ok(random.order(total).take(count as usize).map(item).collect())
}
