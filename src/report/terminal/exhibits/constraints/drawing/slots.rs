//! From the marks of a drawing to slots.

use rustc_hash::FxHashSet;

use super::slot::Slot;
use crate::outcome::drawing::{
    Colour, Drawing, Figure, Mark, Pattern, Point, SIDES, Size, Symbol, ends_of_edge, is_cell,
    is_corner,
};
use crate::report::terminal::Tone;

const LIGHT: u8 = 1;
const HEAVY: u8 = 2;
const HEADS: [[&str; 3]; 3] = [["↖", "↑", "↗"], ["←", "·", "→"], ["↙", "↓", "↘"]];

pub struct Slots {
    pub rows: Vec<Vec<Slot>>,
    origin: Point,
}

impl Slots {
    pub fn new(Drawing { extent: [origin, last], marks, .. }: &Drawing) -> Self {
        let slot = |row, col| Slot { is_cell: is_cell((row, col)), ..Slot::default() };
        let row = |row| (origin.1..=last.1).map(|col| slot(row, col)).collect();
        let mut slots = Self { rows: (origin.0..=last.0).map(row).collect(), origin: *origin };
        for mark in marks {
            slots.add(mark);
        }
        // With no grid, all that lies between the outermost cells counts as one.
        if marks.iter().all(|mark| mark.figure != Figure::Grid) {
            for (row, col) in (origin.0 + 1..last.0)
                .flat_map(|row| (origin.1 + 1..last.1).map(move |col| (row, col)))
            {
                slots.at((row, col)).is_in_grid = true;
            }
        }
        for slot in slots.rows.iter_mut().flatten() {
            slot.texts.sort_by_key(|text| text.0);
        }
        slots
    }

    fn at(&mut self, (row, col): Point) -> &mut Slot {
        &mut self.rows[(row - self.origin.0) as usize][(col - self.origin.1) as usize]
    }

    fn add(&mut self, mark: &Mark) {
        let (point, style) = (mark.middle(), mark.style);
        let is_dark = matches!(style.colour, None | Some(Colour::Black));
        match &mark.figure {
            Figure::Grid => self.grid(mark),
            Figure::Cage => self.outline(&mark.points, LIGHT, |slot| slot.is_in_cage = true),
            Figure::Shade if style.colour == Some(Colour::White) => {}
            Figure::Shade => self.at(point).shade = Some(if is_dark { "█" } else { "░" }),
            Figure::Symbol(symbol) => {
                let (dark, light, sides) = match symbol {
                    Symbol::Circle => ("●", "○", ["(", ")"]),
                    Symbol::Square if style.colour == Some(Colour::White) => ("■", "□", [""; 2]),
                    Symbol::Square => ("■", "□", ["⟦", "⟧"]),
                    Symbol::Triangle => ("▲", "△", ["/", "\\"]),
                    Symbol::Star => ("★", "☆", ["*"; 2]),
                };
                self.at(point).symbol = Some((if is_dark { dark } else { light }, sides));
            }
            Figure::Text(parts) => {
                let tone = if mark.is_solved { Tone::Plain } else { Tone::Strong };
                let is_short = parts.iter().all(|part| part.chars().count() == 1);
                let text = tone.of(parts.join(if is_short { "" } else { "," }));
                if style.shift == (-1, -1) && is_cell(point) {
                    self.at((point.0 - 1, point.1)).label = Some(text);
                } else {
                    // A text that is only moved up or down is still not the cell's own.
                    let side = if style.shift.1 == 0 { style.shift.0 } else { style.shift.1 };
                    self.at(point).texts.push((side, text));
                }
            }
            Figure::Pencil(values) => {
                self.at(point).texts.push((0, Tone::Faint.of(format!("{{{}}}", values.join(",")))));
            }
            Figure::Line(count) => {
                self.line(mark, *count);
                // A hollow line as wide as a circle is a row of them.
                if (style.size, style.colour) == (Size::Huge, Some(Colour::White)) {
                    mark.points.iter().for_each(|&it| self.at(it).symbol = Some(("○", ["(", ")"])));
                }
            }
            Figure::Arrow => {
                self.line(mark, 1);
                if let [.., from, tip] = mark.points[..] {
                    let (down, across) = ((tip.0 - from.0).signum(), (tip.1 - from.1).signum());
                    let head = HEADS[(down + 1) as usize][(across + 1) as usize];
                    let back = i32::from(!style.is_half);
                    self.at((tip.0 - back * down, tip.1 - back * across)).stroke = Some(head);
                }
            }
            Figure::Empty => self.at(point).symbol = Some(("×", [""; 2])),
            Figure::Highlight(highlight) => {
                let slot = self.at(point);
                slot.highlight = slot.highlight.max(Some(*highlight));
            }
        }
    }

    fn grid(&mut self, mark: &Mark) {
        let is_dotted = mark.style.pattern == Pattern::Dotted;
        for &(row, col) in &mark.points {
            for point in
                (row - 1..=row + 1).flat_map(|row| (col - 1..=col + 1).map(move |col| (row, col)))
            {
                let slot = self.at(point);
                slot.is_in_grid = true;
                slot.has_dot |= if is_dotted { is_corner(point) } else { is_cell(point) };
            }
        }
        if !is_dotted {
            self.outline(&mark.points, HEAVY, |_| {});
        }
    }

    /// `inside` gets each edge between two of the cells.
    fn outline(&mut self, cells: &[Point], weight: u8, inside: fn(&mut Slot)) {
        let all: FxHashSet<Point> = cells.iter().copied().collect();
        for (&(row, col), (down, across)) in
            cells.iter().flat_map(|it| SIDES.map(|step| (it, step)))
        {
            if all.contains(&(row + 2 * down, col + 2 * across)) {
                inside(self.at((row + down, col + across)));
            } else {
                let [from, to] = ends_of_edge((row + down, col + across));
                self.straight(from, to, weight, |_| {});
            }
        }
    }

    fn line(&mut self, mark: &Mark, count: u8) {
        let size = mark.style.size;
        let is_bold = mark.is_border() && !mark.is_solved && size == Size::Medium;
        let weight = if is_bold || size > Size::Medium { HEAVY } else { LIGHT };
        for step in mark.points.windows(2) {
            let (from, to) = (step[0], step[1]);
            let (down, across) = (to.0 - from.0, to.1 - from.1);
            if down == 0 || across == 0 {
                let double = (count > 1).then_some(if down == 0 { "═" } else { "║" });
                self.straight(from, to, weight, |slot| {
                    slot.is_solved_line |= mark.is_solved;
                    slot.stroke = double.or(slot.stroke);
                });
            } else if down.abs() == across.abs() {
                let sign = if down == across { "╲" } else { "╱" };
                let crossed = |old: Option<&str>| {
                    Some(if old.is_none_or(|it| it == sign) { sign } else { "╳" })
                };
                for by in (1..down.abs()).step_by(2) {
                    let slot =
                        self.at((from.0 + by * down.signum(), from.1 + by * across.signum()));
                    let own = if slot.is_cell { &mut slot.diagonal } else { &mut slot.stroke };
                    *own = crossed(*own);
                }
            }
        }
    }

    /// Joins the slots from one point to another in its row or column.
    fn straight(&mut self, from: Point, to: Point, weight: u8, also: impl Fn(&mut Slot)) {
        let (mut point, last) = (from.min(to), from.max(to));
        let (step, onwards, back) = if from.0 == to.0 { ((0, 1), 3, 2) } else { ((1, 0), 1, 0) };
        while point < last {
            let next = (point.0 + step.0, point.1 + step.1);
            for (end, arm) in [(point, onwards), (next, back)] {
                let slot = self.at(end);
                slot.arms[arm] = slot.arms[arm].max(weight);
                also(slot);
            }
            point = next;
        }
    }
}
