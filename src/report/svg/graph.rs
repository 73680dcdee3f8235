//! The constraint graph: variables with their domains, edges, and a square for each wide constraint.

use super::layout::{self, Spot};
use super::node::{Motion, Node};
use super::paint::{self, Paint};
use super::picture::{Picture, Point, text_width, towards};
use super::script::Script;
use crate::outcome::{clip, constraints::Graph, count, grouped};

const MAX_VARIABLES: usize = 144;
const MAX_WIDE: usize = 60;
/// More lines than this are a blot.
const MAX_LINKS: usize = 400;
const MAX_LABELS: usize = 16;
const LONGEST_LABEL: usize = 32;
const LABEL_SIZE: i32 = 12;
const WIDE_SIZE: Point = (36, 26);

const ARC: Paint = r##"class="arc" fill="none" stroke="#c64600" stroke-width="3.5""##;
const BROKEN: Paint = r##"class="bad-line" fill="none" stroke="#c01c28" stroke-width="4""##;
const ARC_HEAD: Paint = r##"class="arc-head" fill="#c64600""##;
const WIDE: Paint = r##"class="node" fill="#fff" stroke="#3d4650" stroke-width="1.5""##;

pub fn draw(graph: &Graph, script: &Script, motion: Motion) -> Picture {
    let variables = graph.variables.iter().zip(&script.domains).take(MAX_VARIABLES);
    let nodes: Vec<Node> = variables.map(|(it, domain)| Node::new(it, domain)).collect();
    let plan = Plan::new(graph, &nodes);
    let mut picture = Picture::default();
    let links = if plan.links.len() > MAX_LINKS { &[][..] } else { &plan.links };
    let lines: Vec<Line> = links.iter().map(|&ends| plan.line(ends)).collect();
    let paint = if lines.len() > 40 { paint::HAIRLINE } else { paint::LINE };
    picture.path(&lines.iter().map(Line::outline).collect::<String>(), paint);
    for (ends, when) in script.broken.iter().filter(|it| motion == Motion::Played || it.1.lasts()) {
        if let [Some(from), Some(to)] = ends.map(|node| plan.place_of(graph, node)) {
            picture.open(if motion == Motion::Played {
                format!("class=\"timed\"{when}")
            } else {
                String::new()
            });
            picture.path(&plan.line([from, to]).outline(), BROKEN);
            picture.close();
        }
    }
    if motion == Motion::Played {
        for (ends, when) in &script.arcs {
            if let [Some(from), Some(to)] = ends.map(|node| plan.place_of(graph, node)) {
                picture.open(format_args!("class=\"timed\"{when}"));
                plan.arrow(&mut picture, from, to);
                picture.close();
            }
        }
    }
    let mut boxes: Vec<_> = plan.centres.iter().copied().zip(plan.sizes.clone()).collect();
    for (line, label) in lines.iter().zip(&plan.labels) {
        let size = (text_width(label, LABEL_SIZE) + 6, 16);
        let spots = [50, 40, 60, 32, 68].map(|percent| line.at(percent));
        let is_free = |&spot: &Point| boxes.iter().all(|other| !overlap((spot, size), *other));
        let centre = spots.into_iter().find(is_free).unwrap_or(spots[0]);
        picture.rect_around(centre, size, 4, paint::PAPER);
        picture.text(centre, LABEL_SIZE, paint::FAINT, label);
        boxes.push((centre, size));
    }
    for ((node, &centre), when) in nodes.iter().zip(&plan.centres).zip(&script.nodes) {
        node.draw(&mut picture, centre, when, motion);
    }
    for (&at, &centre) in plan.wide.iter().zip(&plan.centres[nodes.len()..]) {
        let when = motion.attributes(&script.nodes[graph.variables.len() + at]);
        picture.open(format_args!("class=\"variable\"{when}"));
        picture.tooltip(&graph.wide[at].name);
        picture.rect_around(centre, WIDE_SIZE, 0, WIDE);
        picture.text(centre, LABEL_SIZE, paint::STRONG, &format!("W{}", at + 1));
        picture.close();
    }
    boxes.extend(lines.iter().map(|line| (line.at(50), (4, 4))));
    let mut framed = framed(&picture, &boxes, if motion == Motion::Played { 14 } else { 2 });
    let (variables, edges) =
        (count(graph.variables.len(), "variable"), count(graph.edges.len(), "edge"));
    framed.title = format!("A constraint graph of {variables} and {edges}");
    framed.noted(plan.notes(graph))
}

/// Moves a drawing so that all these boxes, each a centre and a size, lie inside it.
fn framed(picture: &Picture, boxes: &[(Point, Point)], margin: i32) -> Picture {
    let corners = |sign: i32| {
        boxes.iter().map(move |(at, size)| (at.0 + sign * size.0 / 2, at.1 + sign * size.1 / 2))
    };
    let low = corners(-1).reduce(|a, b| (a.0.min(b.0), a.1.min(b.1))).unwrap_or_default();
    let high = corners(1).reduce(|a, b| (a.0.max(b.0), a.1.max(b.1))).unwrap_or_default();
    let mut framed = Picture::default();
    framed.place((margin - low.0, margin - low.1), picture);
    (framed.width, framed.height) = (high.0 - low.0 + 2 * margin, high.1 - low.1 + 2 * margin);
    framed
}

fn overlap((a, a_size): (Point, Point), (b, b_size): (Point, Point)) -> bool {
    2 * (a.0 - b.0).abs() < a_size.0 + b_size.0 && 2 * (a.1 - b.1).abs() < a_size.1 + b_size.1
}

/// A parabola from its first point to its last, drawn towards the one between.
struct Line([Point; 3]);

impl Line {
    fn at(&self, percent: i32) -> Point {
        let [a, b, c] = self.0;
        let (gone, left) = (i64::from(percent), i64::from(100 - percent));
        let mix = |a, b, c| (left * left * a + 2 * left * gone * b + gone * gone * c) / 10_000;
        let along = |a: i32, b: i32, c: i32| mix(i64::from(a), i64::from(b), i64::from(c)) as i32;
        (along(a.0, b.0, c.0), along(a.1, b.1, c.1))
    }

    fn outline(&self) -> String {
        let [a, b, c] = self.0;
        format!("M{} {}Q{} {} {} {}", a.0, a.1, b.0, b.1, c.0, c.1)
    }
}

/// Where everything goes. Places count the variables that are drawn, and then the wide constraints.
struct Plan {
    variables: usize,
    /// The wide constraints that are drawn.
    wide: Vec<usize>,
    links: Vec<[usize; 2]>,
    /// One for each edge, or none at all.
    labels: Vec<String>,
    centres: Vec<Point>,
    sizes: Vec<Point>,
}

impl Plan {
    fn new(graph: &Graph, nodes: &[Node]) -> Self {
        let variables = nodes.len();
        let is_drawn = |scope: &[usize]| scope.iter().all(|&variable| variable < variables);
        let wide = (0..graph.wide.len()).filter(|&at| is_drawn(&graph.wide[at].scope));
        let wide: Vec<usize> = wide.take(MAX_WIDE).collect();
        let mut links: Vec<[usize; 2]> =
            graph.edges.iter().map(|it| it.ends).filter(|it| is_drawn(it)).collect();
        let labels = labels(graph).filter(|labels| labels.len() == links.len()).unwrap_or_default();
        for (place, &at) in (variables..).zip(&wide) {
            links.extend(graph.wide[at].scope.iter().map(|&variable| [variable, place]));
        }
        let sizes: Vec<Point> =
            nodes.iter().map(|node| node.size).chain(wide.iter().map(|_| WIDE_SIZE)).collect();
        let largest = sizes.iter().fold((0, 0), |most, it| (most.0.max(it.0), most.1.max(it.1)));
        let widest_label = labels.iter().map(|it| text_width(it, LABEL_SIZE)).max();
        let gap = if links.len() > MAX_LINKS || sizes.len() > 40 { 12 } else { 34 };
        let reach = match widest_label {
            Some(label) => (largest.0 + label + 50, largest.1 + 76),
            None if sizes.len() <= 8 => (largest.0 + 70, largest.1 + 76),
            None => (largest.0 + gap * 3 / 2, largest.1 + gap * 3 / 2),
        };
        let exact = |(x, y): Point| (f64::from(x), f64::from(y));
        let spots = match in_rows(graph, variables, wide.len()) {
            Some(spots) => spots,
            None if links.len() > MAX_LINKS => in_a_block(sizes.len()),
            None => layout::arrange(sizes.len(), &links),
        };
        let boxes: Vec<Spot> = sizes.iter().copied().map(exact).collect();
        let spots = layout::spread(&spots, &boxes, exact(reach), f64::from(gap));
        let centres = spots.iter().map(|it| (it.0.round() as i32, it.1.round() as i32)).collect();
        Self { variables, wide, links, labels, centres, sizes }
    }

    fn place_of(&self, graph: &Graph, node: usize) -> Option<usize> {
        match node.checked_sub(graph.variables.len()) {
            None => (node < self.variables).then_some(node),
            Some(wide) => self.wide.binary_search(&wide).ok().map(|at| self.variables + at),
        }
    }

    fn is_inside(&self, point: Point, place: usize, margin: i32) -> bool {
        overlap((point, (2 * margin, 2 * margin)), (self.centres[place], self.sizes[place]))
    }

    /// Straight, unless a bend keeps it clear of other nodes.
    fn line(&self, [from, to]: [usize; 2]) -> Line {
        let (a, c) = (self.centres[from.min(to)], self.centres[from.max(to)]);
        let middle = (a.0.midpoint(c.0), a.1.midpoint(c.1));
        let aside = (middle.0 + c.1 - a.1, middle.1 + a.0 - c.0);
        let bent =
            |bend: i32| Line([self.centres[from], towards(middle, aside, bend), self.centres[to]]);
        let is_clear = |line: &Line| {
            let mut others = (0..self.centres.len()).filter(|&place| place != from && place != to);
            let points: Vec<Point> = (1..20).map(|twentieth| line.at(5 * twentieth)).collect();
            !others.any(|place| points.iter().any(|&point| self.is_inside(point, place, 4)))
        };
        let bends = [0, 40, -40, 80, -80, 110, -110, 140, -140];
        bends.into_iter().map(bent).find(is_clear).unwrap_or_else(|| bent(0))
    }

    fn arrow(&self, picture: &mut Picture, from: usize, to: usize) {
        let line = self.line([from, to]);
        let outside =
            (1..100).rev().find(|&percent| !self.is_inside(line.at(percent), to, 0)).unwrap_or(50);
        picture.path(&line.outline(), ARC);
        picture.arrowhead(line.at(outside - 10), line.at(outside), 15, ARC_HEAD);
    }

    fn notes(&self, graph: &Graph) -> Vec<String> {
        let named = self.wide.iter().take(12);
        let mut notes: Vec<String> =
            named.map(|&at| format!("W{}: {}", at + 1, clip(&graph.wide[at].name, 160))).collect();
        let alone = graph.variables.iter().flat_map(|variable| &variable.constraints);
        let alone: Vec<String> = alone.take(7).map(|name| clip(name, 60)).collect();
        if (1..7).contains(&alone.len()) {
            notes.push(format!("On one variable: {}", alone.join("; ")));
        }
        let mut cut = |drawn: usize, all: usize, nouns: &str| {
            let note = format!("Cut here: {drawn} of {} {nouns} are drawn.", grouped(all as u64));
            notes.extend((drawn < all).then_some(note));
        };
        cut(self.variables, graph.variables.len(), "variables");
        cut(self.wide.len(), graph.wide.len(), "wider constraints");
        if self.links.len() > MAX_LINKS {
            let edges = grouped(self.links.len() as u64);
            notes.push(format!("The {edges} edges are too many to draw."));
        }
        notes
    }
}

/// What each edge stands for, where all of that fits.
fn labels(graph: &Graph) -> Option<Vec<String>> {
    let labels = graph.edges.iter().take(MAX_LABELS + 1).map(|edge| edge.constraints.join("; "));
    let labels: Vec<String> = labels.collect();
    let fits =
        labels.len() <= MAX_LABELS && labels.iter().all(|it| it.chars().count() <= LONGEST_LABEL);
    // One name on many edges, as of an `all_different`, says nothing about any of them.
    let is_one_name = labels.len() > 3 && labels.iter().all(|label| *label == labels[0]);
    (fits && !is_one_name).then_some(labels)
}

/// Where the variables are the cells of one grid, such as `x[1, 2]`, they are set out as that grid,
/// with the wide constraints in rows below.
fn in_rows(graph: &Graph, variables: usize, wide: usize) -> Option<Vec<Spot>> {
    let (array, _) = graph.variables.first()?.name.split_once('[')?;
    let spot = |name: &str| {
        let (row, col) =
            name.strip_prefix(array)?.strip_prefix('[')?.strip_suffix(']')?.split_once(", ")?;
        let index = |text: &str| text.parse::<u8>().ok().map(f64::from);
        index(col).zip(index(row))
    };
    let mut spots: Vec<Spot> =
        graph.variables[..variables].iter().map(|it| spot(&it.name)).collect::<Option<_>>()?;
    let (cols, rows) =
        spots.iter().fold((1.0_f64, 1.0_f64), |most, it| (most.0.max(it.0), most.1.max(it.1)));
    let below = |at: usize| (1.0 + at as f64 % cols, rows + 1.0 + (at as f64 / cols).floor() * 0.6);
    spots.extend((0..wide).map(below));
    (variables > 9 && cols * rows <= 2.0 * variables as f64).then_some(spots)
}

fn in_a_block(nodes: usize) -> Vec<Spot> {
    let cols = nodes.isqrt().max(1);
    (0..nodes).map(|at| ((at % cols) as f64, (at / cols) as f64)).collect()
}
