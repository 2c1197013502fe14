//! Draws plots as SVG, which follow the reader's light or dark scheme and stay legible on a phone.
//!
//! A logarithmic axis is a linear axis of exponents, since plotters mislabels wide log axes.

pub mod distance;
pub mod figures;
pub mod words;

use crate::text::digits::superscript;
use plotters::{
    element::DashedPathElement,
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};
use std::{io, ops::Range};

const WIDTH: u32 = 520;
const HEIGHT: u32 = 370;
const LEGEND_ROW: u32 = 24;
/// Room around the titles of the axes, since Chinese characters are taller than the size of their font.
const TITLE_MARGIN: u32 = 10;
const FONT: (&str, u32) = ("sans-serif", 20);
/// Stands for the colour of the text, and is replaced by it in the SVG.
pub const INK: RGBColor = RGBColor(1, 1, 1);
const STYLE: &str = "<style>.plot{color:#1f2328;background:#fff}@media (prefers-color-scheme:dark){.plot{color:#e2e8ee;background:#0d1117}}</style>";

/// Gives the colour of a series. Each shows on both white and black.
pub fn colour(index: usize) -> RGBColor {
    let colours = [
        (47, 129, 247),
        (232, 113, 10),
        (26, 158, 110),
        (192, 86, 201),
        (229, 72, 77),
        (176, 148, 0),
        (0, 163, 184),
    ];
    let (r, g, b) = colours[index % colours.len()];
    RGBColor(r, g, b)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Marker {
    Line,
    /// A line with a dot at each point.
    Dotted,
    /// A dashed line with a hollow dot at each point.
    Dashed,
    Dots,
    HollowDots,
    Rings,
}

pub type Point = (f64, f64);

pub struct Series {
    /// A series with an empty label stays out of the legend.
    pub label: String,
    pub colour: RGBColor,
    pub marker: Marker,
    pub points: Vec<Point>,
}

pub struct Axis {
    pub label: String,
    pub range: Range<f64>,
    /// Whether its values are exponents of ten.
    powers: bool,
}

pub struct Plot {
    pub description: String,
    pub x: Axis,
    pub y: Axis,
    pub series: Vec<Series>,
}

type Area<'a> = DrawingArea<SVGBackend<'a>, plotters::coord::Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<io::Error>>;

impl Axis {
    pub fn linear(label: impl Into<String>, range: Range<f64>) -> Axis {
        Axis {
            label: label.into(),
            range,
            powers: false,
        }
    }

    pub fn logarithmic(label: &str, exponents: Range<f64>) -> Axis {
        Axis {
            powers: true,
            ..Axis::linear(label, exponents)
        }
    }

    fn tick(&self, value: f64) -> String {
        match (value.round() as i64, self.powers) {
            (whole, _) if (value - whole as f64).abs() > 1e-6 => String::new(),
            (0, true) => "1".into(),
            (whole, true) => format!("10{}", superscript(whole)),
            (whole, false) => whole.to_string(),
        }
    }
}

impl Series {
    pub fn new(
        label: impl Into<String>,
        colour: RGBColor,
        marker: Marker,
        points: Vec<Point>,
    ) -> Series {
        Series {
            label: label.into(),
            colour,
            marker,
            points,
        }
    }

    fn draw(&self, area: &Area, points: Vec<(i32, i32)>) -> Drawn {
        let stroke = self.colour.stroke_width(2);
        match self.marker {
            Marker::Line | Marker::Dotted => {
                area.draw(&PathElement::new(points.clone(), stroke))?
            }
            Marker::Dashed => area.draw(&DashedPathElement::new(points.clone(), 6, 4, stroke))?,
            _ => {}
        }
        let (radius, style) = match self.marker {
            Marker::Line => return Ok(()),
            Marker::Dotted | Marker::Dots => (3, self.colour.filled()),
            Marker::Dashed | Marker::HollowDots => (3, self.colour.stroke_width(1)),
            Marker::Rings => (8, stroke),
        };
        points
            .into_iter()
            .try_for_each(|point| area.draw(&Circle::new(point, radius, style)))
    }
}

impl Plot {
    pub fn svg(&self) -> String {
        let mut svg = String::new();
        self.draw(&mut svg)
            .expect("drawing into a string cannot fail");
        let label = &self.description;
        let opening = format!("<svg class=\"plot\" role=\"img\" aria-label=\"{label}\" ");
        svg.replacen("<svg ", &opening, 1)
            .replacen('>', &format!(">{STYLE}"), 1)
            .replace("#010101", "currentColor")
    }

    fn draw(&self, svg: &mut String) -> Drawn {
        let legend = Vec::from_iter(self.series.iter().filter(|it| !it.label.is_empty()));
        let top = 12 + legend.len().div_ceil(2) as u32 * LEGEND_ROW;
        let area = &SVGBackend::with_string(svg, (WIDTH, HEIGHT + top)).into_drawing_area();
        let font = FONT.into_font().color(&INK);
        let mut chart = ChartBuilder::on(area)
            .margin_top(top + 6)
            .margin_right(24)
            .margin_left(TITLE_MARGIN)
            .margin_bottom(TITLE_MARGIN)
            .x_label_area_size(54)
            .y_label_area_size(80)
            .build_cartesian_2d(self.x.range.clone(), self.y.range.clone())?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(INK.mix(0.12))
            .axis_style(INK.mix(0.6))
            .label_style(font.clone())
            .x_labels(9)
            .y_labels(9)
            .x_desc(&self.x.label)
            .y_desc(&self.y.label)
            .x_label_formatter(&|value| self.x.tick(*value))
            .y_label_formatter(&|value| self.y.tick(*value))
            .draw()?;
        let within = |value: f64, axis: &Axis| (axis.range.start..=axis.range.end).contains(&value);
        let is_visible = |(x, y): &&Point| within(*x, &self.x) && within(*y, &self.y);
        for series in &self.series {
            let visible = series.points.iter().filter(is_visible);
            series.draw(area, visible.map(|it| chart.backend_coord(it)).collect())?;
        }
        let text = font.pos(Pos::new(HPos::Left, VPos::Center));
        for (index, series) in legend.iter().enumerate() {
            let x = 16 + (index % 2) as i32 * WIDTH as i32 / 2;
            let y = 16 + (index / 2) as i32 * LEGEND_ROW as i32;
            let sample = match series.marker {
                Marker::Line | Marker::Dotted | Marker::Dashed => vec![(x, y), (x + 24, y)],
                Marker::Dots | Marker::HollowDots | Marker::Rings => vec![(x + 12, y)],
            };
            series.draw(area, sample)?;
            area.draw(&Text::new(series.label.clone(), (x + 34, y), text.clone()))?;
        }
        area.present()
    }
}
