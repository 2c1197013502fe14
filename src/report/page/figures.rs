//! The three plots of a report, each with the tables behind it.

use super::{
    plot::{Axis, INK, Mark, Plot, Point, Series, colour},
    study::Study,
};
use crate::error::Result;
use crate::exact::{
    convergents::records,
    digits::{log10, scientific},
    floor,
    number::largest,
    range::Range,
    slope::Slope,
};
use crate::model::{Model, Shape, format::Format};
use crate::report::table::{Table, cells};
use crate::search::Search;
use rug::{Float, Integer, Rational};

/// How many points a model's error is drawn through, and about how many records are drawn.
const SAMPLES: u32 = 160;
const RECORDS: usize = 150;
/// Every precision up to this is plotted, and about as many more up to the widest model's.
pub const EVERY_PRECISION_TO: u32 = 128;

fn exponent(n: &Integer) -> f64 {
    log10(&n.into())
}

fn k_axis(to: &Integer) -> Axis {
    Axis { label: "k", range: 0.0..exponent(to).max(1.0) * 1.02, powers: true }
}

fn highest(series: &[Series]) -> f64 {
    series.iter().flat_map(|series| &series.points).map(|point| point.1).fold(1.0, f64::max)
}

pub fn decades(studies: &[Study], to: &Integer) -> Plot {
    let mut series = Vec::new();
    for (index, study) in studies.iter().enumerate() {
        for (kind, (name, mark)) in
            [("too high", Mark::Dotted), ("too low", Mark::Dashed), ("undefined", Mark::HollowDots)]
                .into_iter()
                .enumerate()
        {
            let counts = study
                .decades
                .iter()
                .map(|(range, count)| (range, [&count.too_high, &count.too_low, &count.undefined][kind]));
            let points: Vec<Point> = counts
                .filter(|(_, count)| **count > 0)
                .map(|(range, count)| (exponent(range.to()), exponent(count)))
                .collect();
            series.extend((!points.is_empty()).then(|| Series {
                label: format!("{} {name}", study.model.name()),
                colour: colour(index),
                mark,
                points,
            }));
        }
    }
    Plot {
        description: "Failures in each decade of k, on logarithmic axes",
        x: Axis { label: "k at the end of the decade", ..k_axis(to) },
        y: Axis { label: "failures in the decade", range: 0.0..highest(&series) * 1.05, powers: true },
        series,
        notes: Vec::new(),
    }
}

/// The plot, the distances and the error bounds.
pub fn distance(studies: &[Study], slope: &Slope, to: &Integer) -> (Plot, Table, Table) {
    let offset = |k: &Integer| slope.floor_and_offset(k, 32).1;
    let all = records(slope, to);
    // An odd stride keeps both sides, which take turns.
    let mut shown: Vec<&Integer> = all.iter().step_by((all.len() / RECORDS) | 1).collect();
    let firsts = || studies.iter().enumerate().filter_map(|(index, study)| Some((index, &study.failures.first()?.k)));
    shown.extend(firsts().map(|(_, k)| k));
    shown.sort();
    shown.dedup();
    let offsets: Vec<(&Integer, Rational)> = shown.into_iter().map(|k| (k, offset(k))).collect();
    let point = |k: &Integer, size: &Rational| (exponent(k), log10(size));
    let side = |below: bool| {
        offsets.iter().filter(|(_, offset)| (*offset < 0) == below).map(|(k, offset)| point(k, offset)).collect()
    };
    let mut series = vec![
        Series { label: "just below an integer".into(), colour: INK, mark: Mark::Dots, points: side(true) },
        Series { label: "just above an integer".into(), colour: INK, mark: Mark::HollowDots, points: side(false) },
    ];
    let lowest = offsets.iter().map(|(_, offset)| log10(offset)).fold(-1.0, f64::min) * 1.25;
    let sample = |i: u32| {
        floor(&(Float::with_val(64, to).log2() * i / SAMPLES).exp2().to_rational().unwrap_or_default()).min(to.clone())
    };
    let mut ks: Vec<Integer> = (0..=SAMPLES).map(sample).collect();
    ks.dedup();
    let mut bounds = Vec::new();
    for (index, Study { model, .. }) in studies.iter().enumerate() {
        let bound = |k: &Integer| Some(model.bound(&Range { from: k.clone(), to: k.clone() })?.magnitude());
        let errors: Vec<(&Integer, Rational)> =
            ks.iter().filter(|k| **k <= model.largest_k()).filter_map(|k| Some((k, bound(k)?))).collect();
        bounds.extend(errors.iter().map(|(k, error)| cells![model.name(), *k, scientific(error)]));
        let points = errors.iter().map(|(k, error)| point(k, error)).collect();
        series.push(Series {
            label: format!("{} error", model.name()),
            colour: colour(index),
            mark: Mark::Line,
            points,
        });
    }
    series.extend(firsts().map(|(index, k)| Series {
        label: String::new(),
        colour: colour(index),
        mark: Mark::Rings,
        points: vec![point(k, &offset(k))],
    }));
    series.push(Series { label: "first failure".into(), colour: INK, mark: Mark::Rings, points: Vec::new() });
    let plot = Plot {
        description: "The distance of the true product from an integer falls as k grows, and each model's error rises to meet it",
        x: k_axis(to),
        y: Axis { label: "distance, and error", range: lowest..0.0, powers: true },
        series,
        notes: Vec::new(),
    };
    let rows = offsets
        .into_iter()
        .map(|(k, offset)| cells![k, if offset < 0 { "below" } else { "above" }, scientific(&offset.abs())]);
    (plot, Table::new(["k", "side", "distance"], rows), Table::new(["model", "k", "error_bound"], bounds))
}

/// The plot, and the first failure of each precision.
pub fn precision(studies: &[Study], slope: &Slope) -> Result<(Plot, Table)> {
    let bits = |study: &Study| {
        if let Shape::Binary(binary) = study.model.shortcut.shape() { binary.format.precision } else { 0 }
    };
    let widest = studies.iter().map(bits).fold(EVERY_PRECISION_TO, u32::max);
    let wider = (EVERY_PRECISION_TO + 1..widest + 1).rev().step_by((widest / EVERY_PRECISION_TO) as usize).rev();
    let formats = (2..=EVERY_PRECISION_TO).chain(wider).map(Format::unbounded).chain(Format::STANDARD);
    let search = Search::new(Range::new(1, largest())?);
    let (mut line, mut notes, mut rows) = (Vec::new(), Vec::new(), Vec::new());
    for format in formats {
        let first = search.first(&Model::binary(format, slope))?.map(|failure| failure.k);
        match first.as_ref().map(|k| (f64::from(format.precision), exponent(k))) {
            Some(point) if format.max_exponent.is_some() => notes.push((point, format.to_string())),
            point => line.extend(point),
        }
        rows.push(cells![format.to_string(), format.precision, first]);
    }
    let series = vec![
        Series { label: "any precision".into(), colour: colour(0), mark: Mark::Line, points: line },
        Series {
            label: "standard types".into(),
            colour: INK,
            mark: Mark::Rings,
            points: notes.iter().map(|(point, _)| *point).collect(),
        },
    ];
    let plot = Plot {
        description: "The first failing k against the precision in bits",
        x: Axis { label: "precision in bits", range: 0.0..f64::from(widest) * 1.02, powers: false },
        y: Axis { label: "first failing k", range: 0.0..highest(&series) * 1.05, powers: true },
        series,
        notes,
    };
    Ok((plot, Table::new(["model", "bits", "first_k"], rows)))
}
