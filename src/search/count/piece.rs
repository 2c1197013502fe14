//! A piece of a range, on which a linear form is one chain of snaps of one line.

use super::snap::{self, Edge, Snap};
use crate::exact::{line::Line, range::Range, rounding::Cut};
use crate::model::{grid::Grid, linear::Stage};
use rug::{Integer, Rational, ops::DivRounding};

/// A set of k on which a linear form is simple: for each t from 0 to `len` − 1, a *run* of k that share the value
/// snaps(x(t)).
///
/// The run holds the k with 0 ≤ divisor·k − (first + t·stride) < width. It is a single k unless the input is rounded.
#[derive(Clone)]
pub struct Piece {
    pub first: Integer,
    pub stride: Integer,
    /// It is 1, or has no factor in common with the stride.
    pub divisor: Integer,
    pub len: Integer,
    pub width: Integer,
    /// The form's variable n, as a line in t.
    pub n: Line<Integer>,
    pub x: Line<Rational>,
    pub snaps: Vec<Snap>,
}

pub type Pieces<'a> = Box<dyn Iterator<Item = Piece> + 'a>;

impl Piece {
    /// The part with t = start, start + step, start + 2·step and so on.
    pub fn part(&self, start: &Integer, step: &Integer) -> Piece {
        Piece {
            divisor: self.divisor.clone(),
            first: Integer::from(start * &self.stride) + &self.first,
            stride: Integer::from(step * &self.stride),
            len: Integer::from(&self.len - start).div_ceil(step),
            width: self.width.clone(),
            n: self.n.along(start, step),
            x: self.x.along(start, step),
            snaps: self.snaps.clone(),
        }
        .in_lowest_terms()
    }

    /// The same runs, without a factor that the divisor and the stride share.
    pub fn in_lowest_terms(mut self) -> Piece {
        let common = self.divisor.clone().gcd(&self.stride);
        let end = (self.width + &self.first).div_ceil(&common);
        self.first = self.first.div_ceil(&common);
        self.width = end - &self.first;
        self.stride /= &common;
        self.divisor /= common;
        self
    }

    /// Whether each run is one k, namely first + t·stride.
    pub fn is_single(&self) -> bool {
        self.width == 1 && self.divisor == 1
    }

    /// A range that holds all k of the piece, or `None` if it plainly has none.
    pub fn extent(&self) -> Option<Range> {
        let last: Integer =
            Integer::from(&self.len - 1) * &self.stride + &self.first + &self.width - 1;
        Range::between(
            self.first.clone().div_ceil(&self.divisor),
            last.div_floor(&self.divisor),
        )
        .filter(|_| self.len > 0 && self.width > 0)
    }

    /// The same k as pieces of single k, one for each place in a run.
    pub fn columns(&self) -> impl Iterator<Item = Piece> {
        let firsts = Range {
            from: self.first.clone(),
            to: self.first.clone() + &self.width - 1,
        };
        let inverse = self
            .stride
            .clone()
            .invert(&self.divisor)
            .unwrap_or_default();
        firsts.values().map(move |first| {
            // Only at some t is that place a multiple of the divisor.
            let start = (-first.clone() * &inverse).modulo(&self.divisor);
            Piece {
                first,
                width: 1.into(),
                ..self.clone()
            }
            .part(&start, &self.divisor)
        })
    }

    /// A piece for each residue of t.
    pub fn residues(self, modulus: Integer) -> Pieces<'static> {
        let starts = Range::between(Integer::new(), modulus.clone().min(self.len.clone()) - 1);
        let starts = starts.into_iter().flat_map(|starts| starts.values());
        Box::new(starts.map(move |start| self.part(&start, &modulus)))
    }

    /// The pieces that this one becomes in a stage of the linear form, each made only when it is asked for.
    pub fn through(mut self, stage: &Stage) -> Pieces<'_> {
        match stage {
            Stage::Scale(factor) => {
                self.x.slope *= factor;
                self.x.offset *= factor;
                for snap in &mut self.snaps {
                    snap.unit *= factor;
                    snap.after *= factor;
                }
                Box::new(std::iter::once(self))
            }
            Stage::Add(line) => self.plus(line),
            Stage::Round(grid) => self.split(|value| binade(*grid, value)),
        }
    }

    /// The pieces that this one becomes in the last rounding, to an integer.
    pub fn cut(self, cut: Cut) -> Pieces<'static> {
        self.split(move |value| {
            let is_negative = *value < 0;
            let zero = cut.looks_at_sign().then(|| Edge::from(Rational::new()));
            Stretch {
                start: zero.clone().filter(|_| !is_negative),
                end: zero.filter(|_| is_negative),
                snap: Some(Snap::new(1.into(), cut, is_negative)),
            }
        })
    }

    /// Adds a line to the value. Its slope passes through the snaps to x, on each residue where it is a multiple of their period.
    fn plus(self, line: &Line<Rational>) -> Pieces<'_> {
        let modulus = snap::steps_to_repeat(&self.snaps, &(line.slope.clone() * &self.n.slope));
        Box::new(self.residues(modulus).map(|mut piece| {
            piece.x.slope += line.slope.clone() * &piece.n.slope;
            let added = line.at(&piece.n.offset);
            match piece.snaps.last_mut() {
                Some(last) => last.after += added,
                None => piece.x.offset += added,
            }
            piece
        }))
    }

    /// Cuts the piece wherever its value leaves a stretch, and gives each part the snap of its stretch.
    fn split<'a>(self, stretch_of: impl Fn(&Rational) -> Stretch + 'a) -> Pieces<'a> {
        let mut rest = self;
        Box::new(std::iter::from_fn(move || {
            if rest.len <= 0 {
                return None;
            }
            let Stretch { start, end, snap } =
                stretch_of(&snap::value(&rest.snaps, &rest.x.offset));
            let Line { slope, offset } = &rest.x;
            let in_x = |edge: Edge| snap::inverse(&rest.snaps, edge);
            let leaves = match slope.cmp0() {
                std::cmp::Ordering::Greater => end.map(|end| in_x(end).first(offset, slope)),
                std::cmp::Ordering::Less => start.map(|start| {
                    in_x(start)
                        .mirrored()
                        .first(&-offset.clone(), &-slope.clone())
                }),
                std::cmp::Ordering::Equal => None,
            };
            let len = leaves.map_or(rest.len.clone(), |len| len.min(rest.len.clone()));
            let later = rest.part(&len, Integer::ONE);
            let mut piece = std::mem::replace(&mut rest, later);
            piece.len = len;
            piece.snaps.extend(snap);
            Some(piece)
        }))
    }

    /// Takes off the first snap, on each residue of t where x moves by whole periods of it and its error is constant.
    pub fn peeled(mut self) -> impl Iterator<Item = Piece> {
        let modulus = self.peeling_modulus();
        let snap = self.snaps.remove(0);
        self.residues(modulus).map(move |mut piece| {
            piece.x.offset = snap.of(&piece.x.offset);
            piece
        })
    }

    pub fn peeling_modulus(&self) -> Integer {
        snap::steps_to_repeat(&self.snaps[..1], &self.x.slope)
    }
}

/// The values past `start` and not past `end`, which one snap rounds. Zero needs none.
struct Stretch {
    start: Option<Edge>,
    end: Option<Edge>,
    snap: Option<Snap>,
}

fn binade(grid: Grid, value: &Rational) -> Stretch {
    let Some(e) = grid.radix.exponent(value) else {
        return Stretch {
            start: Some(Edge::from(Rational::new())),
            end: Some(Edge::above(Rational::new())),
            snap: None,
        };
    };
    let [low, high] = [e - 1, e].map(|e| Edge::from(grid.radix.power(e)));
    let [start, end] = if *value < 0 {
        [high.mirrored(), low.mirrored()]
    } else {
        [low, high]
    };
    let unit = grid.radix.power(e - grid.digits as i32);
    Stretch {
        start: Some(start),
        end: Some(end),
        snap: Some(Snap::new(unit, grid.direction.cut(), *value < 0)),
    }
}
