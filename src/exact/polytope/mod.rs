//! Counts the lattice points of a three-dimensional polytope, in time polynomial in the digits of its planes.
//!
//! The method is Barvinok's. A polytope here is the set of whole x with lowᵢ < yᵢ ≤ highᵢ, where yᵢ = aᵢ·x for four
//! whole vectors aᵢ, the *normals*.
//!
//! 1. Four vectors in space have a relation Σ cᵢaᵢ = 0. So in terms of y the polytope is a four-dimensional box, cut
//!    by the hyperplane Σ cᵢyᵢ = 0, and its vertices lie where an edge of the box crosses that hyperplane.
//! 2. Adding a tiny εᵢ > 0 to both bounds of yᵢ changes no whole point. With ε₀ ≫ ε₁ ≫ ε₂ ≫ ε₃, no corner of the box
//!    lies on the hyperplane, so exactly three planes meet at each vertex.
//! 3. By Brion's theorem, the sum of e^(λ·x) over the points is the sum of the same series over the cones that those
//!    three planes bound at each vertex. A set that holds a whole line adds nothing, so turning yᵢ > b into yᵢ ≤ b only
//!    changes the sign. All vertices that share three normals are therefore copies of one cone, which [`cones`] sums.
//! 4. The count is the value at λ = 0. It is found modulo a few primes, and put together by the Chinese remainder theorem.

mod cones;
mod prime;

pub use cones::MOST_BITS;
use cones::Vertex;
use prime::Prime;
use rug::{Integer, ops::DivRounding};
use std::array::from_fn;

pub type Vector = [Integer; 3];

/// The whole y with `low` < y ≤ `high`.
#[derive(Clone)]
pub struct Slab {
    pub low: Integer,
    pub high: Integer,
}

/// Of the points that lie in the first three slabs of a polytope, counts those below its fourth slab and those above.
///
/// The counts are summed over the polytopes, and must be below 2^`bits`. The first three normals are independent.
pub fn count_outside(normals: &[Vector; 4], polytopes: &[[Slab; 4]], bits: u32) -> [Integer; 2] {
    let divisors = normals.each_ref().map(divisor);
    let normals: [Vector; 4] = from_fn(|i| normals[i].clone().map(|a| a / &divisors[i]));
    let triples: [[Vector; 3]; 4] = from_fn(|left_out| without(&normals, left_out));
    let relation = from_fn(|i| cones::determinant(&triples[i]) * [1, -1][i % 2]);
    let mut vertices: [Vec<Vertex>; 4] = Default::default();
    for slabs in polytopes {
        let mut bounds: [[Integer; 2]; 4] =
            from_fn(|i| [&slabs[i].low, &slabs[i].high].map(|y| y.clone().div_floor(&divisors[i])));
        // By the relation, no point of the first three slabs has a y₃ this far from zero.
        let sizes = bounds.iter().zip(&relation);
        let size = |([low, high], c): (&[Integer; 2], &Integer)| {
            (low.clone().abs() + &*high.as_abs() + 1) * &*c.as_abs()
        };
        let far: Integer = sizes.map(size).sum();
        let [low, high] = bounds[3].clone();
        for (side, outside) in [[-far.clone(), low], [high, far]].into_iter().enumerate() {
            bounds[3] = outside;
            add_vertices(&relation, &bounds, side, &mut vertices);
        }
    }
    // A denominator is a multiple of its prime about once in 2^60 times, and then the next primes are taken.
    let mut all_primes = Prime::all();
    loop {
        let needed = bits.div_ceil(prime::BITS) as usize;
        let primes: Vec<Prime> = all_primes.by_ref().take(needed).collect();
        if let Some(counts) = cones::count(&triples, &vertices, &primes) {
            return counts;
        }
    }
}

/// About how long [`count_outside`] takes for so many polytopes. It is infinite if the normals are too long for it.
pub fn nanoseconds(normals: &[Vector; 4], polytopes: f64) -> f64 {
    let normals = normals
        .each_ref()
        .map(|normal| normal.clone().map(|a| a / divisor(normal)));
    let mut bits = normals.each_ref().map(|normal| {
        normal
            .iter()
            .map(Integer::significant_bits)
            .fold(0, u32::max)
    });
    bits.sort_unstable();
    if bits[2] + bits[3] > MOST_BITS {
        return f64::INFINITY;
    }
    // Measured: the time grows as the square of the digits of a cone's index.
    let index_bits =
        |left_out| f64::from(cones::determinant(&without(&normals, left_out)).significant_bits());
    let squares: f64 = (0..4).map(|left_out| index_bits(left_out).powi(2)).sum();
    (squares * 12.0 + 20e3) * (polytopes + 2.0)
}

fn divisor([a, b, c]: &Vector) -> Integer {
    a.clone().gcd(b).gcd(c).max(1.into())
}

fn without<T: Clone>(four: &[T; 4], left_out: usize) -> [T; 3] {
    from_fn(|i| four[i + usize::from(i >= left_out)].clone())
}

/// Adds each vertex of one polytope to the list of the normal that does not bound it.
fn add_vertices(
    relation: &[Integer; 4],
    bounds: &[[Integer; 2]; 4],
    side: usize,
    vertices: &mut [Vec<Vertex>; 4],
) {
    if bounds.iter().any(|[low, high]| low >= high) {
        return;
    }
    // Bit i of a corner's number says whether yᵢ is at its high bound.
    let corner = |number: usize| from_fn::<_, 4, _>(|i| &bounds[i][number >> i & 1]);
    let nudge = relation
        .iter()
        .find(|c| **c != 0)
        .expect("the normals span space");
    let is_above: [bool; 16] = from_fn(|number| {
        let sum = Integer::from(Integer::dot(relation.iter().zip(corner(number))));
        sum.cmp0().then(nudge.cmp0()).is_gt()
    });
    for (free, vertices) in vertices.iter_mut().enumerate() {
        for number in (0..16).filter(|number| is_above[*number] != is_above[number | 1 << free]) {
            vertices.push(Vertex {
                bounds: without(&corner(number), free).map(Integer::clone),
                is_negative: number.count_ones() % 2 == 0,
                side,
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_visiting_every_point() {
        let mut rng = fastrand::Rng::with_seed(33);
        let mut nonempty = 0;
        for _ in 0..1500 {
            // Each slab brings in one more coordinate, so the points are easy to visit. Some slabs are flat or empty.
            let size = 1_i128 << rng.u32(0..36);
            let mut normals = [[0; 3]; 4].map(|row| row.map(|_: i128| rng.i128(-size..=size)));
            normals[0] = [1, 0, 0];
            normals[1] = [normals[1][0], rng.i128(1..=size), 0];
            normals[2][2] = rng.i128(1..=size);
            let steps = [1, normals[1][1], normals[2][2], size];
            let slabs = steps.map(|step| (rng.i128(-5 * step..=0), rng.i128(0..=5 * step)));
            let slabs = slabs.map(|(low, width)| [low, low + width]);
            let y = |i: usize, x: [i128; 3]| (0..3).map(|j| normals[i][j] * x[j]).sum::<i128>();
            let along = |i: usize, x| {
                let [low, high] = slabs[i].map(|bound| (bound - y(i, x)).div_euclid(steps[i]));
                low + 1..=high
            };
            let mut visited = [0; 2];
            for t in along(0, [0; 3]) {
                for u in along(1, [t, 0, 0]) {
                    for v in along(2, [t, u, 0]) {
                        visited[0] += i32::from(y(3, [t, u, v]) <= slabs[3][0]);
                        visited[1] += i32::from(y(3, [t, u, v]) > slabs[3][1]);
                    }
                }
            }
            nonempty += i32::from(visited[0] > 0 && visited[1] > 0);
            // A shear keeps the lattice, and fills in the zeros of the normals.
            let shear = rng.i128(-3..=3);
            let sheared =
                normals.map(|[a, b, c]| [a, b + shear * a, c + shear * b].map(Integer::from));
            let polytope = slabs.map(|[low, high]| Slab {
                low: low.into(),
                high: high.into(),
            });
            let counted = count_outside(&sheared, &[polytope], rng.u32(8..130));
            assert_eq!(counted, visited, "{normals:?} {slabs:?}");
        }
        assert!(nonempty > 100);
    }
}
