//! VSIDS: the atoms in a heap, by their activity in recent conflicts (Moskewicz and others, 2001).

const ABSENT: u32 = u32::MAX;

#[derive(Default)]
pub struct Vsids {
    scores: Vec<f64>,
    heap: Vec<u32>,
    places: Vec<u32>,
    increment: f64,
}

impl Vsids {
    pub fn new() -> Self {
        Self { increment: 1.0, ..Self::default() }
    }

    pub fn add_atom(&mut self, score: f64) {
        self.scores.push(score);
        self.places.push(ABSENT);
        self.insert(self.scores.len() - 1);
    }

    #[inline]
    pub fn insert(&mut self, atom: usize) {
        if self.places[atom] == ABSENT {
            self.heap.push(atom as u32);
            self.sift_up(self.heap.len() - 1);
        }
    }

    pub fn bump(&mut self, atom: usize) {
        self.scores[atom] += self.increment;
        if self.places[atom] != ABSENT {
            self.sift_up(self.places[atom] as usize);
        }
    }

    pub fn decay(&mut self, factor: f64) {
        self.increment /= factor;
        if self.increment > 1e100 {
            self.scores.iter_mut().for_each(|score| *score = (*score * 1e-100).max(1e-200));
            self.increment *= 1e-100;
        }
    }

    fn put(&mut self, place: usize, atom: u32) {
        self.heap[place] = atom;
        self.places[atom as usize] = place as u32;
    }

    fn score_at(&self, place: usize) -> f64 {
        self.scores[self.heap[place] as usize]
    }

    fn sift_up(&mut self, mut place: usize) {
        let (atom, score) = (self.heap[place], self.score_at(place));
        while place > 0 && self.score_at((place - 1) / 2) < score {
            self.put(place, self.heap[(place - 1) / 2]);
            place = (place - 1) / 2;
        }
        self.put(place, atom);
    }

    pub fn pop(&mut self) -> Option<usize> {
        let (best, last) = (*self.heap.first()?, self.heap.pop()?);
        if best != last {
            let (mut place, score) = (0, self.scores[last as usize]);
            while 2 * place + 1 < self.heap.len() {
                let (left, right) = (2 * place + 1, (2 * place + 2).min(self.heap.len() - 1));
                let child = if self.score_at(right) > self.score_at(left) { right } else { left };
                if self.score_at(child) <= score {
                    break;
                }
                self.put(place, self.heap[child]);
                place = child;
            }
            self.put(place, last);
        }
        self.places[best as usize] = ABSENT;
        Some(best as usize)
    }
}
