//! Interval arithmetic over the declared domains, which is how possible overflow is found.

use super::{Bounds, MAX_MAGNITUDE, Node, TermId, Terms, power};

impl Terms {
    /// The bounds of a node whose children are here, or `None` if it could overflow.
    pub(super) fn bounds_of(&self, node: &Node) -> Option<Bounds> {
        let of = |term: &TermId| self.bounds(*term);
        let bounds = match node {
            Node::Const(value) => Bounds::spanning([*value]),
            Node::Var(id) => {
                let domain = &self.variables()[id.index()].domain;
                Bounds { low: domain.min()?, high: domain.max()? }
            }
            Node::Undefined => Bounds::spanning([0]),
            Node::Linear { parts, constant } => self.linear(parts, *constant)?,
            Node::Mul(a, b) => {
                let corners = of(a).ends().map(|a| of(b).ends().map(|b| a.checked_mul(b)));
                let [[first, second], [third, fourth]] = corners;
                Bounds::spanning([first?, second?, third?, fourth?])
            }
            Node::Div(a, b) => {
                let divisors =
                    [of(b).low, of(b).high, -1, 1].into_iter().filter(|&d| of(b).contains(d));
                let quotients = divisors.flat_map(|d| of(a).ends().map(|n| super::floor_div(n, d)));
                Bounds::spanning(quotients.flatten())
            }
            Node::Mod(_, b) => {
                Bounds { low: (of(b).low + 1).min(0), high: (of(b).high - 1).max(0) }
            }
            Node::Pow(base, exponent) => {
                let size = power(of(base).magnitude(), of(exponent).high.max(0))?.max(1);
                Bounds { low: if of(base).low < 0 { -size } else { 0 }, high: size }
            }
            Node::Abs(a) => {
                Bounds { low: of(a).low.max(-of(a).high).max(0), high: of(a).magnitude() }
            }
            Node::Gcd(a, b) => {
                let not_zero = [of(a), of(b)].into_iter().filter(|it| !it.contains(0));
                match not_zero.map(Bounds::magnitude).min() {
                    Some(high) => Bounds { low: 1, high },
                    None => Bounds { low: 0, high: of(a).magnitude().max(of(b).magnitude()) },
                }
            }
            Node::Min(items) => Bounds {
                low: items.iter().map(|item| of(item).low).min()?,
                high: items.iter().map(|item| of(item).high).min()?,
            },
            Node::Max(items) => Bounds {
                low: items.iter().map(|item| of(item).low).max()?,
                high: items.iter().map(|item| of(item).high).max()?,
            },
            Node::If(_, a, b) => {
                Bounds::spanning([a, b].into_iter().flat_map(|term| of(term).ends()))
            }
            Node::Element { index, entries } => {
                let reached = entries.iter().filter(|(key, _)| of(index).contains(*key));
                let defined = reached.filter(|(_, item)| *self.node(*item) != Node::Undefined);
                Bounds::spanning(defined.flat_map(|(_, item)| of(item).ends()))
            }
            Node::GroupSize { among: Some(among), .. } => {
                Bounds { low: 0, high: among.len() as i64 }
            }
            Node::GroupSize { groups, .. } => Bounds { low: 1, high: groups.graph.points() as i64 },
            _ => Bounds { low: 0, high: 1 },
        };
        (bounds.low >= -MAX_MAGNITUDE && bounds.high <= MAX_MAGNITUDE).then_some(bounds)
    }

    fn linear(&self, parts: &[(i64, TermId)], constant: i64) -> Option<Bounds> {
        let mut bounds = Bounds::spanning([constant]);
        // Bounding the sum of the sizes keeps every partial sum in range, in whatever order.
        let mut size = constant.checked_abs()?;
        for &(weight, term) in parts {
            let part = self.bounds(term);
            size = size.checked_add(weight.checked_abs()?.checked_mul(part.magnitude().max(1))?)?;
            let scaled = Bounds::spanning(part.ends().map(|end| end * weight));
            bounds = Bounds { low: bounds.low + scaled.low, high: bounds.high + scaled.high };
        }
        (size <= MAX_MAGNITUDE).then_some(bounds)
    }

    /// Whether the node can be undefined although its children are defined.
    pub(super) fn may_fail(&self, node: &Node) -> bool {
        match node {
            Node::Undefined => true,
            Node::Div(_, divisor) | Node::Mod(_, divisor) => self.bounds(*divisor).contains(0),
            Node::Pow(_, exponent) => self.bounds(*exponent).low < 0,
            Node::Element { index, entries } => {
                let bounds = self.bounds(*index);
                let keys = entries.iter().map(|entry| entry.0);
                if let Node::Var(id) = self.node(*index) {
                    let domain = &self.variables()[id.index()].domain;
                    (keys.filter(|&key| domain.contains(key)).count() as u64) < domain.len()
                } else {
                    (keys.filter(|&key| bounds.contains(key)).count() as u64)
                        <= bounds.high.abs_diff(bounds.low)
                }
            }
            _ => false,
        }
    }
}
