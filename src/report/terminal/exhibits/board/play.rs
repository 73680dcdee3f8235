//! A problem's solution, as a problemist writes it out.

use crate::outcome::board::{Attack, Defence, Helpmate, Lines, Solution, Verdict};
use crate::outcome::grouped;
use crate::report::terminal::{Page, Text, Tone};

pub fn solution(page: &mut Page, solution: &Solution) {
    verdict(page, &solution.verdict);
    let (explained, others): (Vec<_>, Vec<_>) =
        solution.keys.iter().partition(|key| key.defences.is_some());
    for key in explained {
        page.wrapped(Tone::Strong.of(format!("1. {}!", key.ply.san)) + purpose(key, 1));
        page.indented(|page| variations(page, key, 1));
    }
    if !others.is_empty() && others.len() < solution.keys.len() {
        let others: Vec<_> = others.iter().map(|key| format!("{}!", key.ply.san)).collect();
        page.hanging("Also 1. ", others.join(", "));
    }
    if !solution.tries.is_empty() {
        page.line(if solution.tries.len() == 1 { "Try" } else { "Tries" });
    }
    page.indented(|page| {
        for attempt in &solution.tries {
            let first = Text::from(format!("1. {}?", attempt.attack.ply.san));
            let refutation = format!("  but 1... {}!", attempt.refutation.san);
            page.wrapped(first + purpose(&attempt.attack, 1) + refutation);
        }
    });
    if !solution.set_play.is_empty() {
        page.line("Set play");
        page.indented(|page| defences(page, &solution.set_play, 1, false));
    }
}

pub fn helpmate(page: &mut Page, helpmate: &Helpmate) {
    verdict(page, &helpmate.verdict);
    lines(page, &helpmate.solutions);
    for (title, others) in [("Shorter", &helpmate.shorter), ("Set play", &helpmate.set_play)] {
        if !others.shown.is_empty() {
            page.line(title);
            page.indented(|page| lines(page, others));
        }
    }
}

fn lines(page: &mut Page, lines: &Lines) {
    for line in &lines.shown {
        let gap = |number: &str| if number.is_empty() { " " } else { "  " };
        let parts = line.iter().flat_map(|(number, ply)| [gap(number), number, &ply.san]);
        page.wrapped(parts.skip(1).collect::<String>());
    }
    if lines.left_out > 0 {
        page.line(Tone::Faint.of(format!("and {} more", grouped(lines.left_out as u64))));
    }
}

fn verdict(page: &mut Page, verdict: &Verdict) {
    let tone = if verdict.is_sound { Tone::Plain } else { Tone::Warning };
    verdict.sentences.iter().for_each(|sentence| page.wrapped(tone.of(sentence)));
}

fn purpose(attack: &Attack, number: usize) -> Text {
    match &attack.threats[..] {
        [] if attack.is_waiting => Tone::Faint.of(" (zugzwang)"),
        [] => Text::default(),
        threats => Tone::Faint.of(format!(" (threat: {}. {})", number + 1, threats.join(", "))),
    }
}

fn continuations(defence: &Defence) -> Vec<&str> {
    let shown = if defence.allows_threat { 1 } else { usize::MAX };
    defence.continuations.iter().take(shown).map(|next| next.ply.san.as_str()).collect()
}

/// The moves of all the play after an attack, to tell whether two variations read the same.
fn outline(attack: &Attack) -> Vec<&str> {
    let mut moves = vec![attack.ply.san.as_str()];
    for defence in attack.defences.iter().flatten() {
        moves.push(&defence.ply.san);
        moves.extend(defence.continuations.iter().flat_map(outline));
    }
    moves
}

fn variations(page: &mut Page, attack: &Attack, number: usize) {
    // Deeper down, a threat of mate has been said in full already.
    let is_said = number > 1 && attack.threats.iter().all(|threat| threat.ends_with('#'));
    defences(page, attack.defences.as_deref().unwrap_or_default(), number, is_said);
}

/// Defences that lead to the same play share a line. Those that allow the threat come last.
fn defences(page: &mut Page, defences: &[Defence], number: usize, is_said: bool) {
    let mut groups: Vec<(_, Vec<&Defence>)> = Vec::new();
    for defence in defences {
        let play = defence.continuations.first().filter(|_| !defence.allows_threat).map(outline);
        let sameness = (defence.allows_threat, continuations(defence), play);
        match groups.iter_mut().find(|(known, _)| *known == sameness) {
            Some((_, group)) => group.push(defence),
            None => groups.push((sameness, vec![defence])),
        }
    }
    groups.sort_by_key(|((allows_threat, ..), _)| *allows_threat);
    for (_, group) in groups.iter().filter(|(_, group)| !(is_said && group[0].allows_threat)) {
        variation(page, group, number);
    }
}

fn variation(page: &mut Page, group: &[&Defence], number: usize) {
    const MOST_NAMED: usize = 4;
    let first = group[0];
    let names: Vec<_> = group.iter().map(|defence| defence.ply.san.as_str()).collect();
    let is_summed_up = first.allows_threat && names.len() > MOST_NAMED;
    let summary = || format!("{} and {} other moves", names[0], names.len() - 1);
    let mut line = Text::from(if is_summed_up { summary() } else { names.join(", ") });
    let lead = format!("{number}... ");
    let Some(next) = first.continuations.first() else { return page.hanging(lead, line) };
    let moves = continuations(first);
    line += format!("  {}. {}", number + 1, moves.join(" or "));
    if first.allows_threat {
        line += Tone::Faint.of(", as threatened");
    }
    if moves.len() > 1 {
        line += Tone::Warning.of("  [dual]");
    }
    line += if next.defences.is_some() { purpose(next, number + 1) } else { Text::from(" …") };
    page.hanging(lead, line);
    page.indented(|page| variations(page, next, number + 1));
}
