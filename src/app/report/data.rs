//! Builds the CSV files of a report. They hold every model, also those that the page leaves out.

use super::survey::{
    Survey,
    growth::Growth,
    pattern::{Wedge, least_terms},
    study::Study,
};
use crate::app::render::results::{count_row, count_table, value_cells};
use crate::check::words::sums::{nearest_distance, side, written};
use crate::csv::COLUMNS;
use crate::exact::sieve::ostrowski::Numeration;
use crate::text::digits::scientific;
use crate::text::table::{Cell, Table, cells};
use crate::{Count, Range, Rational};

type Row = Vec<Cell>;

fn table(header: &str, rows: impl IntoIterator<Item = Row>) -> Table {
    Table::new(header.split(','), rows)
}

/// A table whose rows each start with the name of their model.
fn by_model(survey: &Survey, header: &str, rows: impl Fn(&Study) -> Vec<Row>) -> Table {
    let mut all = Vec::new();
    for study in &survey.studies {
        let named = |row: Row| [cells![study.model.name()], row].concat();
        all.extend(rows(study).into_iter().map(named));
    }
    table(&format!("model,{header}"), all)
}

/// The cells `side` and `distance`.
fn place(distance: &Rational) -> Row {
    cells![side(distance), scientific(&distance.clone().abs())]
}

/// Gives the report's tables, each with the name of its file.
pub fn tables(survey: &Survey) -> Vec<(&'static str, Table)> {
    let mut counts = Vec::new();
    for study in &survey.studies {
        // A decade that lies within the safe interval took no method to count.
        let decades = study
            .decades
            .iter()
            .filter(|(_, count)| *count != Count::default());
        counts.extend(decades.map(|(range, count)| count_row(study.model, range, count)));
    }
    let mut tables = vec![
        ("summary.csv", summary(survey)),
        ("decades.csv", count_table(counts)),
        ("bounds.csv", bounds(survey)),
        ("first-failures.csv", first_failures(survey)),
    ];
    for (name, table) in [
        ("growth.csv", growth(survey)),
        ("precision.csv", precisions(survey)),
        ("problems.csv", problems(survey)),
    ] {
        if !table.rows.is_empty() {
            tables.push((name, table));
        }
    }
    if *survey.range.to() > 0 {
        tables.push(("distance.csv", distances(survey)));
        tables.push(("errors.csv", errors(survey)));
    }
    if let Some(wedge) = &survey.wedge {
        tables.push(("sums.csv", sums(survey, &wedge.numeration)));
        tables.push(("least-terms.csv", least(survey, &wedge.numeration)));
        tables.push(("wedge.csv", points(wedge)));
    }
    tables
}

fn summary(survey: &Survey) -> Table {
    let header = "formula,safe_to_k,safe_to_pile,first_k,failures,counted_to,safe_from_k";
    by_model(survey, header, |study| {
        vec![cells![
            study.model.source().map(|source| source.text.as_str()),
            study.safe.as_ref().map(Range::to),
            study.safe_pile.as_ref(),
            study.first().map(|first| &first.k),
            study.counted().map(|_| study.total().failures()),
            study.counted().map(|counted| counted.to),
            study.safe.as_ref().map(Range::from)
        ]]
    })
}

/// Gives the proved bound on a model's error in a decade, enlarged so that it still holds when rounded to three digits.
pub fn bound(study: &Study, decade: &Range) -> Option<Rational> {
    let whole = decade.within(&study.range).filter(|part| part == decade)?;
    let error = study.model.bound(&whole)?.magnitude();
    Some(error * Rational::from((1005, 1000)))
}

fn bounds(survey: &Survey) -> Table {
    by_model(survey, "from,to,error_bound", |study| {
        let row = |part: &Range| {
            let bound = scientific(&bound(study, part)?);
            Some(cells![part.from(), part.to(), bound])
        };
        survey.decades.iter().filter_map(row).collect()
    })
}

fn first_failures(survey: &Survey) -> Table {
    let rows = survey.studies.iter().flat_map(|study| {
        let failures = study.failures.iter();
        failures
            .map(|failure| [cells![&failure.k, study.model.name()], value_cells(failure)].concat())
    });
    Table::new(COLUMNS, rows)
}

fn growth(survey: &Survey) -> Table {
    let header = "least_c,median_c,greatest_c,period_factor";
    by_model(survey, header, |study| {
        let law = Growth::of(study.model).filter(|_| study.total().failures() > 0);
        Vec::from_iter(law.map(|law| {
            let [least, median, most] = law.coefficients().each_ref().map(scientific);
            cells![least, median, most, law.period().to_string()]
        }))
    })
}

fn distances(survey: &Survey) -> Table {
    let distances = survey.distances.iter();
    let rows = distances.map(|(k, distance)| [cells![k], place(distance)].concat());
    table("k,side,distance", rows)
}

fn errors(survey: &Survey) -> Table {
    by_model(survey, "k,error_bound", |study| {
        let row = |(k, bound): &_| cells![k, scientific(bound)];
        study.bounds.iter().map(row).collect()
    })
}

fn sums(survey: &Survey, numeration: &Numeration) -> Table {
    by_model(survey, "k,sum,side,distance", |study| {
        let ks = study.failures.iter().map(|failure| &failure.k);
        let row = |k| {
            let terms = numeration.sum(k);
            let sum = cells![k, written(&terms, numeration.is_fibonacci())];
            [sum, place(&nearest_distance(numeration, &terms))].concat()
        };
        ks.filter(|k| **k > 0).map(row).collect()
    })
}

fn least(survey: &Survey, numeration: &Numeration) -> Table {
    by_model(survey, "to,least_term_below,least_term_above", |study| {
        let rows = least_terms(study, numeration).map(|(to, sides)| {
            let [below, above] = sides.map(|term| term.map(|term| term.denominator));
            cells![to, below, above]
        });
        rows.collect()
    })
}

fn points(wedge: &Wedge) -> Table {
    let rows = wedge.points.iter().map(|point| {
        let start = cells![wedge.model.name(), &point.k];
        let fails = cells![point.fails.to_string()];
        [start, place(&point.distance), fails].concat()
    });
    table("model,k,side,distance,fails", rows)
}

fn precisions(survey: &Survey) -> Table {
    let firsts = survey.precisions.iter();
    let rows = firsts.map(|(format, k)| cells![format.to_string(), format.precision, k.as_ref()]);
    table("model,bits,first_k", rows)
}

fn problems(survey: &Survey) -> Table {
    let mut rows = Vec::new();
    for problem in &survey.problems {
        for (study, spoiled) in survey.studies.iter().zip(&problem.spoiled) {
            let case = spoiled.cases.first();
            // A problem with slack has many slopes, so being right on this one does not make it safe.
            let status = match case {
                Some(_) => "breaks",
                None if spoiled.is_settled && !problem.has_slack => "safe",
                None => "not known",
            };
            rows.push(cells![
                problem.name.clone(),
                &problem.max_pile,
                problem.assumed.join(" "),
                study.model.name(),
                status,
                case.map(|case| &case.a),
                case.map(|case| &case.b)
            ]);
        }
    }
    table("problem,max_pile,assumed,model,status,a,b", rows)
}
