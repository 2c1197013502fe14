//! Builds the plots of a report from its survey.

use super::{
    Axis, INK, Marker, Plot, Series, colour,
    distance::{self, Curve},
    words::{self, PlotWords},
};
use crate::app::report::survey::{Survey, pattern::Wedge};
use crate::model::{format::Format, grid::Radix};
use crate::search::failure::Count;
use crate::text::digits::{length, log10, superscript};
use rug::{Integer, Rational};
use std::collections::BTreeMap;

/// Gives each plot that has something to show, with its file name, and the models that the distance plot lacks.
pub fn all<'a>(survey: &'a Survey) -> (Vec<(&'static str, Plot)>, Vec<&'a str>) {
    let mut words = words::of("en");
    if survey.target.rounding().is_to_nearest() {
        words.below = "just below a half".into();
        words.above = "just above a half".into();
    }
    let curves = Vec::from_iter(survey.shown().into_iter().map(|study| Curve {
        name: study.model.name(),
        bounds: &study.bounds,
        first: study.first_positive(),
    }));
    let (distance, undrawn) = distance::plot(&survey.distances, &curves, survey.range.to(), &words);
    let precision = precision(&survey.precisions, |format| format.to_string(), &words);
    let mut plots = vec![
        ("decades.svg", decades(survey)),
        ("distance.svg", distance),
        ("precision.svg", precision),
    ];
    plots.extend(survey.wedge.iter().map(|found| ("wedge.svg", wedge(found))));
    // Lone dots show no trend, and look like an empty grid.
    plots.retain(|(_, plot)| plot.series.iter().any(|series| series.points.len() > 1));
    (plots, undrawn)
}

pub fn exponent(n: &Integer) -> f64 {
    log10(&n.clone().max(1.into()).into())
}

pub fn k_axis(to: &Integer) -> Axis {
    Axis::logarithmic("k", 0.0..exponent(to).max(1.0) * 1.02)
}

fn highest(series: &[Series]) -> f64 {
    series
        .iter()
        .flat_map(|series| &series.points)
        .map(|point| point.1)
        .fold(1.0, f64::max)
}

/// Plots the failures in each decade. Negative and positive k of the same size are added up.
fn decades(survey: &Survey) -> Plot {
    type Kind = fn(&Count) -> &Integer;
    let kinds: [(&str, Marker, Kind); 3] = [
        ("too high", Marker::Dotted, |count| &count.too_high),
        ("too low", Marker::Dashed, |count| &count.too_low),
        ("undefined", Marker::HollowDots, |count| &count.undefined),
    ];
    let mut series = Vec::new();
    for (index, study) in survey.shown().into_iter().enumerate() {
        for (name, marker, kind) in kinds {
            // The end of each decade and its failures, by the number of digits in its k.
            let mut totals = BTreeMap::<usize, (Integer, Integer)>::new();
            for (range, count) in study.decades.iter().filter(|(_, count)| *kind(count) > 0) {
                let (end, total) = totals.entry(length(&(range.magnitude() - 1))).or_default();
                *end = range.magnitude().max(end.clone());
                *total += kind(count);
            }
            let point = |(end, total): &_| (exponent(end), exponent(total));
            let points = Vec::from_iter(totals.values().map(point));
            if !points.is_empty() {
                let label = format!("{} {name}", study.model.name());
                series.push(Series::new(label, colour(index), marker, points));
            }
        }
    }
    let k = if *survey.range.from() < 0 { "|k|" } else { "k" };
    Plot {
        description: "Failures in each decade of k, on logarithmic axes".into(),
        x: Axis {
            label: format!("{k} at the end of the decade"),
            ..k_axis(&survey.range.magnitude())
        },
        y: Axis::logarithmic("failures in the decade", 0.0..highest(&series) * 1.05),
        series,
    }
}

/// Plots the first failure against the precision. `name` gives what a standard type is called.
pub fn precision(
    precisions: &[(Format, Option<Integer>)],
    name: impl Fn(Format) -> String,
    words: &PlotWords,
) -> Plot {
    let mut line = Vec::new();
    let mut types = Vec::new();
    for (format, first) in precisions {
        let point = first
            .as_ref()
            .map(|k| (f64::from(format.precision), exponent(k)));
        match point {
            // The legend names these, since the line may run through any place beside them.
            Some(point) if format.c_name().is_some() => {
                let (name, colour) = (name(*format), colour(types.len() + 1));
                types.push(Series::new(name, colour, Marker::Rings, vec![point]));
            }
            _ => line.extend(point),
        }
    }
    let any = Series::new(&words.any_precision, colour(0), Marker::Line, line);
    let mut series = vec![any];
    series.extend(types);
    let bits = precisions.iter().map(|(format, _)| format.precision);
    let widest = f64::from(bits.max().unwrap_or(1));
    Plot {
        description: words.precision_description.clone(),
        x: Axis::linear(&words.bits_axis, 0.0..widest * 1.02),
        y: Axis::logarithmic(&words.first_axis, 0.0..highest(&series) * 1.05),
        series,
    }
}

/// Chooses the power of ten in whose units `largest` is from 10 to 100, and writes it out.
fn unit(largest: &Rational) -> (Rational, String) {
    let exponent = log10(largest).floor() as i32 - 1;
    let words = format!("10{}", superscript(exponent.into()));
    (Radix::Ten.power(exponent), words)
}

fn wedge(wedge: &Wedge) -> Plot {
    let last = Rational::from(&wedge.last);
    let (across, across_words) = unit(&last);
    let (up, up_words) = unit(&wedge.height);
    let in_units = |x: &Rational, unit: &Rational| Rational::from(x / unit).to_f64();
    let point =
        |k: &Integer, distance: &Rational| (in_units(&k.into(), &across), in_units(distance, &up));
    let ks = |fails: bool| {
        let alike = wedge.points.iter().filter(|near| near.fails == fails);
        alike.map(|near| point(&near.k, &near.distance)).collect()
    };
    let lower = wedge.edges.iter().rev().map(|(k, edge)| point(k, &edge.lo));
    let upper = wedge.edges.iter().map(|(k, edge)| point(k, &edge.hi));
    let edges = lower.chain(upper).collect();
    let failing = format!("{} fails", wedge.model.name());
    let height = in_units(&wedge.height, &up);
    Plot {
        description:
            "The failing k lie in a thin wedge beside the integers, which widens as k grows".into(),
        x: Axis::linear(
            format!("k, in units of {across_words}"),
            0.0..in_units(&last, &across) * 1.02,
        ),
        y: Axis::linear(format!("above an integer, in {up_words}"), -height..height),
        series: vec![
            Series::new("correct", INK, Marker::HollowDots, ks(false)),
            Series::new(failing, colour(4), Marker::Dots, ks(true)),
            Series::new("bound on its error", colour(0), Marker::Line, edges),
        ],
    }
}
