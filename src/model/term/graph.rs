//! An undirected graph, and what the edges that are drawn in it make.

/// Points and edges are numbered from 0. An edge joins two different points, and no two join the same.
#[derive(Debug, PartialEq, Eq)]
pub struct Graph {
    pub ends: Vec<[usize; 2]>,
    /// Each point's part of `links`, which holds an edge and the point that it leads to.
    starts: Vec<u32>,
    links: Vec<(u32, u32)>,
}

/// A cycle of four. Each edge leads from the point at its own position to the next.
#[derive(Clone, Copy)]
pub struct Square {
    pub points: [usize; 4],
    pub edges: [usize; 4],
}

/// What the drawn edges of a graph may have to form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EdgeShape {
    /// Exactly one closed loop.
    Loop,
    /// No closed loop.
    Forest,
    /// At most one piece.
    Connected,
}

impl Graph {
    pub fn new(points: usize, ends: Vec<[usize; 2]>) -> Self {
        let both_ways =
            |(edge, &[a, b]): (u32, &[usize; 2])| [(a, edge, b as u32), (b, edge, a as u32)];
        let mut links: Vec<_> = (0..).zip(&ends).flat_map(both_ways).collect();
        links.sort_unstable();
        let starts = (0..=points).map(|at| links.partition_point(|it| it.0 < at) as u32).collect();
        Self { ends, starts, links: links.into_iter().map(|it| (it.1, it.2)).collect() }
    }

    /// The cells of a grid, row by row, each joined to those beside it.
    pub fn lattice(cols: usize, cells: usize) -> Self {
        let onwards = |cell: usize| {
            let right = (cell % cols + 1 < cols).then_some(cell + 1);
            right.into_iter().chain([cell + cols]).map(move |other| [cell, other])
        };
        Self::new(cells, (0..cells).flat_map(onwards).filter(|it| it[1] < cells).collect())
    }

    /// The same graph with a new point in the middle of each edge. Those come after the others.
    pub fn subdivided(&self) -> Self {
        let halves =
            (self.points()..).zip(&self.ends).flat_map(|(at, ends)| ends.map(|it| [it, at]));
        Self::new(self.points() + self.ends.len(), halves.collect())
    }

    pub fn points(&self) -> usize {
        self.starts.len() - 1
    }

    /// Each edge at a point, with its other end.
    #[inline]
    pub fn links(&self, point: usize) -> impl ExactSizeIterator<Item = (usize, usize)> + Clone {
        let links = &self.links[self.starts[point] as usize..self.starts[point + 1] as usize];
        links.iter().map(|&(edge, other)| (edge as usize, other as usize))
    }

    /// The point that a point's `nth` edge leads to.
    #[inline]
    pub fn neighbor(&self, point: usize, nth: usize) -> Option<usize> {
        let at = self.starts[point] as usize + nth;
        (at < self.starts[point + 1] as usize).then(|| self.links[at].1 as usize)
    }

    /// Every cycle of four, if no point has more edges than in a lattice.
    pub fn squares(&self) -> Vec<Square> {
        let mut squares = Vec::new();
        let is_sparse = (0..self.points()).all(|point| self.links(point).len() <= 4);
        for corner in (0..self.points()).filter(|_| is_sparse) {
            let later = |point| self.links(point).filter(move |link| link.1 > corner);
            for (first, last) in later(corner).flat_map(|a| later(corner).map(move |b| (a, b))) {
                for (second, far) in later(first.1).filter(|_| first < last) {
                    squares.extend(later(last.1).find(|link| link.1 == far).map(|(third, _)| {
                        Square {
                            points: [corner, first.1, far, last.1],
                            edges: [first.0, second, third, last.0],
                        }
                    }));
                }
            }
        }
        squares
    }

    /// For each point, whether drawn edges lead to it from `start`.
    pub fn reached(&self, start: usize, is_drawn: impl Fn(usize) -> bool) -> Vec<bool> {
        let mut is_reached = vec![false; self.points()];
        self.spread(start, &is_drawn, &mut is_reached);
        is_reached
    }

    fn spread(&self, start: usize, is_drawn: &impl Fn(usize) -> bool, is_reached: &mut [bool]) {
        let mut stack = vec![start];
        is_reached[start] = true;
        while let Some(point) = stack.pop() {
            for (edge, other) in self.links(point) {
                if !is_reached[other] && is_drawn(edge) {
                    is_reached[other] = true;
                    stack.push(other);
                }
            }
        }
    }

    /// How many pieces the drawn edges make. A point with none is no piece.
    pub fn pieces(&self, is_drawn: impl Fn(usize) -> bool) -> usize {
        let (mut is_reached, mut pieces) = (vec![false; self.points()], 0);
        for (edge, ends) in self.ends.iter().enumerate() {
            if is_drawn(edge) && !is_reached[ends[0]] {
                self.spread(ends[0], &is_drawn, &mut is_reached);
                pieces += 1;
            }
        }
        pieces
    }

    pub fn forms(&self, shape: EdgeShape, is_drawn: impl Fn(usize) -> bool) -> bool {
        let degree = |point| self.links(point).filter(|link| is_drawn(link.0)).count();
        let mut degrees = (0..self.points()).map(degree).filter(|&degree| degree > 0);
        let pieces = self.pieces(&is_drawn);
        match shape {
            EdgeShape::Loop => pieces == 1 && degrees.all(|degree| degree == 2),
            // Each tree has one point more than it has edges.
            EdgeShape::Forest => degrees.clone().count() == degrees.sum::<usize>() / 2 + pieces,
            EdgeShape::Connected => pieces <= 1,
        }
    }
}
