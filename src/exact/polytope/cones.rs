//! Sums a generating function over copies of the cone yᵢ ≤ bᵢ, where yᵢ = aᵢ·x for three whole vectors aᵢ and whole x.
//!
//! The *index* D is the size of the determinant of the aᵢ.
//!
//! 1. If D = 1, then y takes every whole value. Write λ·x = Σ βᵢyᵢ. The series is a product of three geometric series,
//!    and its constant term is (s³ − s·Σ βᵢ²) / (48·β₁β₂β₃), where s = Σ βᵢ(2bᵢ + 1).
//! 2. Otherwise there is a form z = Σ nᵢyᵢ/D that is whole for each whole x, with every |nᵢ| ≤ D/2. These n make up a
//!    lattice, and a reduced basis of it holds one with |nᵢ| near D^(2/3).
//! 3. Unless no nᵢ is positive, the cone is, apart from sets that hold a line, the sum over i of sign(nᵢ) times the cone
//!    in which z ≤ ⌊Σ nᵢbᵢ/D⌋ replaces yᵢ ≤ bᵢ. That cone has the index |nᵢ|, so the splitting ends after about
//!    log log D rounds.
//!
//! Each form, be it λ or a member of the basis, is kept as its coefficients on the current y. The numbers then shrink
//! with the index, and nearly all of the work is done in machine words.

use super::{Vector, prime::Prime};
use rug::{Integer, ops::DivRounding};
use std::{
    array::from_fn,
    ops::{Add, Mul, Neg, Sub},
};

/// A cone goes on in machine words once its numbers have at most so many bits. A split at least halves the index and
/// less than doubles the other numbers, so no product of the index and one of them grows.
const WORD_BITS: u32 = 58;

/// The basis is compared in floating point, which holds products of two normals of so many bits together.
pub const MOST_BITS: u32 = 990;

/// One copy of the cone. It adds to one of two counts.
pub struct Vertex {
    pub bounds: Vector,
    pub is_negative: bool,
    pub side: usize,
}

trait Whole:
    Clone
    + Ord
    + From<i32>
    + Neg<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + for<'a> Mul<&'a Self, Output = Self>
{
    /// Its value in some fixed unit, in which squares neither overflow nor vanish.
    fn roughly(&self) -> f64;
    fn nearest(x: f64) -> Self;
    fn floor_over(self, divisor: &Self) -> Self;
    fn residue(&self, prime: Prime) -> i64;
}

impl Whole for Integer {
    fn roughly(&self) -> f64 {
        self.to_f64() * 0.5_f64.powi(500)
    }

    fn nearest(x: f64) -> Integer {
        Integer::from_f64(x.round()).unwrap_or_default()
    }

    fn floor_over(self, divisor: &Integer) -> Integer {
        self.div_floor(divisor)
    }

    fn residue(&self, prime: Prime) -> i64 {
        Integer::from(self % prime.value).to_i64_wrapping()
    }
}

impl Whole for i128 {
    fn roughly(&self) -> f64 {
        // Converting all 128 bits at once takes a slow library call.
        let low = *self as i64;
        ((self - i128::from(low)) >> 64) as i64 as f64 * 2_f64.powi(64) + low as f64
    }

    fn nearest(x: f64) -> i128 {
        ((x + 0.5_f64.copysign(x)) as i64).into()
    }

    #[inline]
    fn floor_over(self, divisor: &i128) -> i128 {
        i64::try_from(self).map_or_else(
            |_| self.div_euclid(*divisor),
            |small| small.div_euclid(*divisor as i64).into(),
        )
    }

    fn residue(&self, prime: Prime) -> i64 {
        if self.unsigned_abs() >> super::prime::BITS == 0 {
            *self as i64
        } else {
            (self % i128::from(prime.value)) as i64
        }
    }
}

/// The β modulo one prime. All four numbers have one common factor, which is `scale`.
#[derive(Clone, Copy)]
struct Form {
    prime: Prime,
    beta: [i64; 3],
    scale: i64,
}

struct Cone<'a, T> {
    index: T,
    /// A basis of the lattice of the n. A cone of index 1 is not split, so its basis is not worked out.
    basis: [[T; 3]; 3],
    is_negative: bool,
    /// For each yᵢ, its bound at every vertex.
    bounds: [&'a [T]; 3],
    forms: &'a [Form],
}

/// Modulo one prime: both counts as fractions with one denominator, and λ·x for the x by which each vertex was moved.
struct Sum {
    numerators: [i64; 2],
    denominator: i64,
    moves: Vec<i64>,
}

fn cross([a, b]: [&Vector; 2]) -> Vector {
    from_fn(|i| a[(i + 1) % 3].clone() * &b[(i + 2) % 3] - &a[(i + 2) % 3] * &b[(i + 1) % 3])
}

pub fn determinant([a, b, c]: &[Vector; 3]) -> Integer {
    Integer::dot(a.iter().zip(&cross([b, c]))).into()
}

/// Both counts, from the vertices of each triple of normals, or `None` if a prime divides a denominator.
pub fn count(
    triples: &[[Vector; 3]; 4],
    vertices: &[Vec<Vertex>; 4],
    primes: &[Prime],
) -> Option<[Integer; 2]> {
    let empty = |_| Sum {
        numerators: [0; 2],
        denominator: 1,
        moves: Vec::new(),
    };
    let mut sums: Vec<Sum> = primes.iter().map(empty).collect();
    for (normals, vertices) in triples
        .iter()
        .zip(vertices)
        .filter(|(_, vertices)| !vertices.is_empty())
    {
        // The rows of the adjugate give the coordinates of x in terms of y.
        let columns: [Vector; 3] =
            from_fn(|i| cross([&normals[(i + 1) % 3], &normals[(i + 2) % 3]]));
        let form = |&prime: &Prime| {
            let mut random = fastrand::Rng::with_seed(prime.value as u64);
            let lambda: [i64; 3] = from_fn(|_| random.i64(0..prime.value));
            let beta = columns
                .each_ref()
                .map(|column| prime.dot(lambda, column.each_ref().map(|n| n.residue(prime))));
            Form {
                prime,
                beta,
                scale: 1,
            }
        };
        let bounds: [Vec<Integer>; 3] = from_fn(|i| {
            vertices
                .iter()
                .map(|vertex| vertex.bounds[i].clone())
                .collect()
        });
        let cone = Cone {
            index: determinant(normals).abs(),
            basis: from_fn(|row| from_fn(|i| columns[i][row].clone())),
            is_negative: false,
            bounds: bounds.each_ref().map(Vec::as_slice),
            forms: &primes.iter().map(form).collect::<Vec<Form>>(),
        };
        add_large(cone, vertices, &mut sums);
    }
    let mut counts = [Integer::new(), Integer::new()];
    let mut modulus = Integer::from(1);
    for (sum, prime) in sums.iter().zip(primes) {
        let prime = Integer::from(prime.value);
        let inverse = (Integer::from(sum.denominator) * 48_u32)
            .invert(&prime)
            .ok()?;
        let step = modulus.clone().invert(&prime).ok()?;
        for (count, numerator) in counts.iter_mut().zip(sum.numerators) {
            *count += ((inverse.clone() * numerator - &*count) * &step).modulo(&prime) * &modulus;
        }
        modulus *= prime;
    }
    Some(counts)
}

fn add_large(mut cone: Cone<Integer>, vertices: &[Vertex], sums: &mut [Sum]) {
    if cone.index > 1 {
        reduce(&mut cone.basis);
        let mut numbers = cone.basis.iter().flatten().chain([&cone.index]);
        if numbers.any(|n| n.significant_bits() > WORD_BITS) {
            return cone.split(|part| add_large(part, vertices, sums));
        }
    }
    // A y whose coordinates are multiples of the index comes from a whole x. Moving by it makes the bounds small.
    let small = |b: &Integer| Integer::from(b.modulo_ref(&cone.index)).to_i128_wrapping();
    let bounds = cone
        .bounds
        .map(|bounds| bounds.iter().map(small).collect::<Vec<i128>>());
    for (sum, Form { prime, beta, .. }) in sums.iter_mut().zip(cone.forms) {
        let moved = |v: usize| from_fn(|i| cone.bounds[i][v].residue(*prime) - bounds[i][v] as i64);
        sum.moves = (0..vertices.len())
            .map(|v| prime.dot(*beta, moved(v)))
            .collect();
    }
    let rescaled = |form: &Form| Form {
        scale: (1_i128 << 64).residue(form.prime),
        ..*form
    };
    let cone = Cone {
        index: cone.index.to_i128_wrapping(),
        basis: cone.basis.map(|row| row.map(|n| n.to_i128_wrapping())),
        is_negative: cone.is_negative,
        bounds: bounds.each_ref().map(Vec::as_slice),
        forms: &cone.forms.iter().map(rescaled).collect::<Vec<Form>>(),
    };
    add_small(cone, vertices, sums);
}

fn add_small(mut cone: Cone<i128>, vertices: &[Vertex], sums: &mut [Sum]) {
    if cone.index > 1 {
        reduce(&mut cone.basis);
        return cone.split(|part| add_small(part, vertices, sums));
    }
    for (sum, &Form { prime, beta, scale }) in sums.iter_mut().zip(cone.forms) {
        // Each reduction divides by 2^64. Numerator and denominator both go through six of them.
        let reduced = beta.map(|beta| prime.times(beta, 1));
        let squares = prime.dot(reduced, reduced);
        let middle: i64 = reduced.iter().sum();
        let mut terms = [0_i128; 2];
        for (v, (vertex, moved)) in vertices.iter().zip(&sum.moves).enumerate() {
            let [b1, b2, b3] = cone.bounds.map(|bounds| bounds[v].residue(prime));
            let s =
                2 * prime.dot([beta[0], beta[1], beta[2], scale], [b1, b2, b3, *moved]) + middle;
            let term = prime.times(s, prime.times(s, s) - squares);
            terms[vertex.side] += i128::from(if vertex.is_negative == cone.is_negative {
                term
            } else {
                -term
            });
        }
        let denominator = prime.times(
            prime.times(prime.times(reduced[0], reduced[1]), reduced[2]),
            1,
        );
        for (numerator, terms) in sum.numerators.iter_mut().zip(terms) {
            *numerator = prime.dot(
                [*numerator, prime.reduce(terms)],
                [denominator, sum.denominator],
            );
        }
        sum.denominator = prime.times(sum.denominator, denominator);
    }
}

impl<T: Whole> Cone<'_, T> {
    /// Gives `each` the cones of smaller index that this one is the signed sum of.
    fn split(&self, mut each: impl FnMut(Cone<T>)) {
        let zero = T::from(0);
        let n = self.short_form();
        let z_at =
            |v: usize| (0..3).fold(T::from(0), |sum, i| sum + n[i].clone() * &self.bounds[i][v]);
        let z_bounds: Vec<T> = (0..self.bounds[0].len())
            .map(|v| z_at(v).floor_over(&self.index))
            .collect();
        let mut forms = self.forms.to_vec();
        for i in (0..3).filter(|&i| n[i] != zero) {
            // Substituting yᵢ = (D·z − Σ nⱼyⱼ)/nᵢ turns the coefficients c into D·cᵢ and nᵢcⱼ − nⱼcᵢ, all over nᵢ.
            for (new, &Form { prime, beta, scale }) in forms.iter_mut().zip(self.forms) {
                let n = n.each_ref().map(|n| n.residue(prime));
                new.beta = from_fn(|j| prime.dot([n[i], -n[j]], [beta[j], beta[i]]));
                new.beta[i] = prime.times(self.index.residue(prime), beta[i]);
                new.scale = prime.times(scale, n[i]);
            }
            let index = n[i].clone().max(-n[i].clone());
            let substituted = |c: &[T; 3]| {
                from_fn(|j| match j == i || index == T::from(1) {
                    true => c[i].clone(),
                    false => (n[i].clone() * &c[j] - n[j].clone() * &c[i]).floor_over(&self.index),
                })
            };
            each(Cone {
                basis: self.basis.each_ref().map(substituted),
                index,
                is_negative: self.is_negative != (n[i] < zero),
                bounds: from_fn(|j| if j == i { &z_bounds } else { self.bounds[j] }),
                forms: &forms,
            });
        }
    }

    /// A short n that is not zero, with every |nᵢ| ≤ D/2 and some nᵢ > 0. Adding D to an nᵢ keeps z whole.
    fn short_form(&self) -> [T; 3] {
        let half = self.index.clone().floor_over(&T::from(2));
        let centred = |n: T| match -half.clone() <= n && n <= half {
            true => n,
            false => n.clone() - (n + half.clone()).floor_over(&self.index) * &self.index,
        };
        let size = |n: &[T; 3]| {
            n.iter()
                .fold(T::from(0), |sum, n| sum + n.clone().max(-n.clone()))
        };
        let n = (self.basis.iter().map(|n| n.clone().map(centred)))
            .filter(|n| n.iter().any(|n| *n != T::from(0)))
            .min_by_key(size)
            .expect("with an index above 1, some member of the basis is no multiple of it");
        if n.iter().any(|n| *n > T::from(0)) {
            n
        } else {
            n.map(Neg::neg)
        }
    }
}

/// Shortens a basis greedily. Floating point only chooses the steps, so it has no say in the count.
fn reduce<T: Whole>(basis: &mut [[T; 3]; 3]) {
    let dot = |a: [f64; 3], b: [f64; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    let less = |a: [f64; 3], q: f64, b: [f64; 3]| from_fn(|i| a[i] - q * b[i]);
    let mut rough = basis.each_ref().map(|row| row.each_ref().map(T::roughly));
    loop {
        let mut order = [0, 1, 2];
        let norms = rough.map(|row| dot(row, row));
        order.sort_unstable_by(|a, b| norms[*a].total_cmp(&norms[*b]));
        let [a, b, c] = order;
        // The second is shortened by the first or, once that gains nothing, the third by both.
        let ratio = dot(rough[b], rough[a]) / norms[a];
        let across = less(rough[b], ratio, rough[a]);
        let (target, by_second) = match ratio.abs() > 0.51 && dot(across, across) < 0.99 * norms[b]
        {
            true => (b, T::from(0)),
            false => (c, T::nearest(dot(rough[c], across) / dot(across, across))),
        };
        let row: [T; 3] = from_fn(|i| basis[target][i].clone() - by_second.clone() * &basis[b][i]);
        let by_first = T::nearest(dot(row.each_ref().map(T::roughly), rough[a]) / norms[a]);
        let row: [T; 3] = from_fn(|i| row[i].clone() - by_first.clone() * &basis[a][i]);
        let new = row.each_ref().map(T::roughly);
        if dot(new, new) >= 0.999 * norms[target] {
            return;
        }
        (basis[target], rough[target]) = (row, new);
    }
}
