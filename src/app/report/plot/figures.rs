//! The plots of a report. They show positive k.

use super::{Axis, INK, Marker, Plot, Point, Series, colour};
use crate::app::report::survey::{Survey, pattern::Wedge};
use crate::model::{format::Format, grid::Radix};
use crate::search::failure::Count;
use crate::text::digits::{log10, superscript};
use rug::{Integer, Rational};

fn exponent(n: &Integer) -> f64 {
    log10(&n.into())
}

fn k_axis(to: &Integer) -> Axis {
    Axis {
        label: "k".into(),
        range: 0.0..exponent(to).max(1.0) * 1.02,
        powers: true,
    }
}

fn highest(series: &[Series]) -> f64 {
    series
        .iter()
        .flat_map(|series| &series.points)
        .map(|point| point.1)
        .fold(1.0, f64::max)
}

pub fn decades(survey: &Survey) -> Plot {
    type Kind = fn(&Count) -> &Integer;
    let kinds: [(&str, Marker, Kind); 3] = [
        ("too high", Marker::Dotted, |count| &count.too_high),
        ("too low", Marker::Dashed, |count| &count.too_low),
        ("undefined", Marker::HollowDots, |count| &count.undefined),
    ];
    let mut series = Vec::new();
    for (index, study) in survey.shown().into_iter().enumerate() {
        for (name, marker, kind) in kinds {
            let shown = study
                .decades
                .iter()
                .filter(|(range, count)| range.to > 0 && *kind(count) > 0);
            let points: Vec<Point> = shown
                .map(|(range, count)| (exponent(range.to()), exponent(kind(count))))
                .collect();
            if !points.is_empty() {
                series.push(Series {
                    label: format!("{} {name}", study.model.name()),
                    colour: colour(index),
                    marker,
                    points,
                });
            }
        }
    }
    Plot {
        description: "Failures in each decade of k, on logarithmic axes",
        x: Axis {
            label: "k at the end of the decade".into(),
            ..k_axis(survey.range.to())
        },
        y: Axis {
            label: "failures in the decade".into(),
            range: 0.0..highest(&series) * 1.05,
            powers: true,
        },
        series,
        notes: Vec::new(),
    }
}

pub fn distance(survey: &Survey) -> Plot {
    let point = |(k, size): &(Integer, Rational)| (*size != 0).then(|| (exponent(k), log10(size)));
    let side = |below: bool| {
        survey
            .distances
            .iter()
            .filter(|(_, distance)| (*distance < 0) == below)
            .filter_map(point)
            .collect()
    };
    let edge = if survey.target.rounding().is_to_nearest() {
        "a half"
    } else {
        "an integer"
    };
    let mut series = vec![
        Series {
            label: format!("just below {edge}"),
            colour: INK,
            marker: Marker::Dots,
            points: side(true),
        },
        Series {
            label: format!("just above {edge}"),
            colour: INK,
            marker: Marker::HollowDots,
            points: side(false),
        },
    ];
    let mut lowest = survey
        .distances
        .iter()
        .filter_map(point)
        .map(|point| point.1)
        .fold(-1.0, f64::min)
        * 1.25;
    if survey.target.slope().as_rational().is_some() {
        // The distances stop falling, so the errors must set the scale.
        lowest = lowest.min(-exponent(survey.range.to()));
    }
    let mut rings = Vec::new();
    for (index, study) in survey.shown().into_iter().enumerate() {
        let label = format!("{} error", study.model.name());
        let colour = colour(index);
        let points: Vec<Point> = study.bounds.iter().filter_map(point).collect();
        if points.iter().any(|point| point.1 >= lowest) {
            series.push(Series {
                label,
                colour,
                marker: Marker::Line,
                points,
            });
        }
        let first = survey
            .distances
            .iter()
            .find(|(k, _)| study.first_positive() == Some(k));
        rings.extend(first.and_then(point).map(|point| Series {
            label: String::new(),
            colour,
            marker: Marker::Rings,
            points: vec![point],
        }));
    }
    if !rings.is_empty() {
        rings.push(Series {
            label: "first failure".into(),
            colour: INK,
            marker: Marker::Rings,
            points: Vec::new(),
        });
    }
    series.extend(rings);
    Plot {
        description: "The distance of the true product from an integer falls as k grows, and each model's error rises to meet it",
        x: k_axis(survey.range.to()),
        y: Axis {
            label: "distance, and error".into(),
            range: lowest..0.0,
            powers: true,
        },
        series,
        notes: Vec::new(),
    }
}

pub fn precision(precisions: &[(Format, Option<Integer>)]) -> Plot {
    let mut line = Vec::new();
    let mut notes = Vec::new();
    for (format, first) in precisions {
        match first
            .as_ref()
            .map(|k| (f64::from(format.precision), exponent(k)))
        {
            Some(point) if format.c_name().is_some() => notes.push((point, format.to_string())),
            point => line.extend(point),
        }
    }
    let standard = notes.iter().map(|(point, _)| *point).collect();
    let series = vec![
        Series {
            label: "any precision".into(),
            colour: colour(0),
            marker: Marker::Line,
            points: line,
        },
        Series {
            label: "standard types".into(),
            colour: INK,
            marker: Marker::Rings,
            points: standard,
        },
    ];
    let widest = precisions
        .iter()
        .map(|(format, _)| format.precision)
        .max()
        .unwrap_or(1);
    Plot {
        description: "The first failing k against the precision in bits",
        x: Axis {
            label: "precision in bits".into(),
            range: 0.0..f64::from(widest) * 1.02,
            powers: false,
        },
        y: Axis {
            label: "first failing k".into(),
            range: 0.0..highest(&series) * 1.05,
            powers: true,
        },
        series,
        notes,
    }
}

/// The power of ten in which numbers up to this size are from 10 to 100, and the words for it.
fn unit(largest: &Rational) -> (Rational, String) {
    let exponent = log10(largest).floor() as i32 - 1;
    (
        Radix::Ten.power(exponent),
        format!("10{}", superscript(exponent.into())),
    )
}

pub fn wedge(wedge: &Wedge) -> Plot {
    let last = wedge
        .points
        .last()
        .map_or(1.into(), |near| Rational::from(&near.k));
    let (across, across_words) = unit(&last);
    let (up, up_words) = unit(&wedge.height);
    let in_units = |x: &Rational, unit: &Rational| Rational::from(x / unit).to_f64();
    let point =
        |k: &Integer, distance: &Rational| (in_units(&k.into(), &across), in_units(distance, &up));
    let ks = |fails: bool| {
        wedge
            .points
            .iter()
            .filter(|near| near.fails == fails)
            .map(|near| point(&near.k, &near.distance))
            .collect()
    };
    let lower = wedge.edges.iter().rev().map(|(k, edge)| point(k, &edge.lo));
    let upper = wedge.edges.iter().map(|(k, edge)| point(k, &edge.hi));
    let height = in_units(&wedge.height, &up);
    Plot {
        description: "The failing k lie in a thin wedge beside the integers, which widens as k grows",
        x: Axis {
            label: format!("k, in units of {across_words}"),
            range: 0.0..in_units(&last, &across) * 1.02,
            powers: false,
        },
        y: Axis {
            label: format!("above an integer, in {up_words}"),
            range: -height..height,
            powers: false,
        },
        series: vec![
            Series {
                label: "right".into(),
                colour: INK,
                marker: Marker::HollowDots,
                points: ks(false),
            },
            Series {
                label: format!("{} fails", wedge.model.name()),
                colour: colour(4),
                marker: Marker::Dots,
                points: ks(true),
            },
            Series {
                label: "proved error".into(),
                colour: colour(0),
                marker: Marker::Line,
                points: lower.chain(upper).collect(),
            },
        ],
        notes: Vec::new(),
    }
}
