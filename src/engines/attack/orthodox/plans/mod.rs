//! Help play and series play by planning the final position first, as Popeye's intelligent mode and
//! Gustav do. All the plans then guide one search, which drops each when it falls out of reach.

mod cast;
mod distances;
mod planner;
mod sketch;
mod tracker;

use super::Orthodox;
use super::bits::squares;
use crate::engines::attack::Kind;
use crate::engines::attack::search::{LineSearch, Lines, NodeCounter, Result, Schedule, Table};
use cast::{Cast, Plan};
use planner::Planner;
use sketch::LOSER;
use tracker::{Plans, Tracker};

/// More plans than this are searched for in several batches.
const PLANS_PER_BATCH: usize = 1 << 17;
/// With their copies by man and along a line.
const BYTES_PER_PLAN: usize = 4 * size_of::<Plan>();

/// Every line of the schedule. `None` for a position that cannot be planned.
pub fn planned_lines(
    root: &Orthodox,
    schedule: Schedule,
    nodes: &mut NodeCounter,
) -> Result<Option<Lines>> {
    let Some(cast) = Cast::new(root, schedule) else { return Ok(None) };
    let budget = nodes.budget;
    let batch = PLANS_PER_BATCH.min(budget.memory_left() / 256 / BYTES_PER_PLAN).max(1);
    let search = |plans: &mut Vec<Plan>, nodes: &NodeCounter| {
        plans.sort_unstable();
        plans.dedup();
        let _memory = budget.reserve(plans.len() * BYTES_PER_PLAN)?;
        let (plans, table) = (Plans::new(&cast, &std::mem::take(plans)), Table::new(root, budget));
        LineSearch::new(schedule, &table, nodes.fork(), Tracker::new(&cast, &plans)).run(root)
    };
    let plan = |nodes: &mut NodeCounter, king| {
        let (mut plans, mut lines, spare) = (Vec::new(), Lines::default(), nodes.fork());
        let mut emit = |plan: &Plan| {
            plans.push(*plan);
            if plans.len() >= batch {
                lines.append(search(&mut plans, &spare)?);
            }
            Ok(())
        };
        Planner::new(&cast, nodes, &mut emit).run(king)?;
        let memory = budget.reserve(plans.capacity() * size_of::<Plan>())?;
        Ok((plans, lines, memory))
    };
    let reach = cast.distances(cast.kings[LOSER]).within(cast.moves[LOSER]);
    let (mut all_plans, mut all_lines) = (Vec::new(), Lines::default());
    for (mut plans, lines, _memory) in nodes.each(squares(reach[Kind::KING.index()]), plan)? {
        all_lines.append(lines);
        all_plans.append(&mut plans);
        if all_plans.len() >= batch {
            all_lines.append(search(&mut all_plans, nodes)?);
        }
    }
    all_lines.append(search(&mut all_plans, nodes)?);
    Ok(Some(all_lines))
}
