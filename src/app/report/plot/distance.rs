//! Builds the plot in which each model's error rises to meet the exact product's distance from an integer.

use super::{
    Axis, INK, Marker, Plot, Point, Series, colour,
    figures::{exponent, k_axis},
    words::PlotWords,
};
use crate::text::digits::log10;
use crate::{Integer, Rational};

/// An error that does no harm is left out if it is so many powers of ten below the nearest k.
const FURTHEST_BELOW: f64 = 40.0;

/// A model's proved error at some k, and its first failure.
pub struct Curve<'a> {
    pub name: &'a str,
    pub bounds: &'a [(Integer, Rational)],
    pub first: Option<&'a Integer>,
}

fn point((k, size): &(Integer, Rational)) -> Option<Point> {
    (*size != 0).then(|| (exponent(k), log10(size)))
}

impl Curve<'_> {
    /// Gives the point of the curve that must be in view: the one at the first failure, or else the last.
    fn anchor(&self) -> Option<Point> {
        let reaches = |(k, _): &&(Integer, Rational)| self.first.is_some_and(|first| k >= first);
        point(self.bounds.iter().find(reaches).or(self.bounds.last())?)
    }

    /// Places the ring of the first failure. One that lies on an integer has no distance, so it goes on the curve.
    fn ring(&self, distances: &[(Integer, Rational)]) -> Option<Point> {
        let first = self.first?;
        let on_dot = distances.iter().find(|(k, _)| k == first).and_then(point);
        on_dot.or_else(|| Some((exponent(first), self.anchor()?.1)))
    }
}

/// Gives the plot for k up to `to`, and the names of the curves that lie outside it.
pub fn plot<'a>(
    distances: &[(Integer, Rational)],
    curves: &[Curve<'a>],
    to: &Integer,
    words: &PlotWords,
) -> (Plot, Vec<&'a str>) {
    let side = |is_below: bool| {
        let on_side = distances
            .iter()
            .filter(|(_, distance)| (*distance < 0) == is_below);
        on_side.filter_map(point).collect()
    };
    let mut series = vec![
        Series::new(&words.below, INK, Marker::Dots, side(true)),
        Series::new(&words.above, INK, Marker::HollowDots, side(false)),
    ];
    let heights = distances.iter().filter_map(point).map(|point| point.1);
    let nearest = heights.fold(-1.0, f64::min);
    let needed = |curve: &Curve| {
        let (_, height) = curve.anchor()?;
        (curve.first.is_some() || height > nearest - FURTHEST_BELOW).then_some(height - 2.0)
    };
    let scale = curves
        .iter()
        .filter_map(needed)
        .fold(nearest * 1.25, f64::min)..0.0;
    let mut left_out = Vec::new();
    let mut rings = Vec::new();
    for (index, curve) in curves.iter().enumerate() {
        let points: Vec<Point> = curve.bounds.iter().filter_map(point).collect();
        if points.iter().any(|point| scale.contains(&point.1)) {
            let label = format!("{} {}", curve.name, words.error);
            series.push(Series::new(label, colour(index), Marker::Line, points));
        } else {
            left_out.push(curve.name);
        }
        let ring = curve.ring(distances);
        rings.extend(ring.map(|ring| Series::new("", colour(index), Marker::Rings, vec![ring])));
    }
    if !rings.is_empty() {
        let key = Series::new(&words.first_failure, INK, Marker::Rings, Vec::new());
        rings.push(key);
    }
    series.extend(rings);
    let plot = Plot {
        description: words.distance_description.clone(),
        x: k_axis(to),
        y: Axis::logarithmic(&words.distance_axis, scale),
        series,
    };
    (plot, left_out)
}
