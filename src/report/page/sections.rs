//! What a report says, section by section.

use super::{
    document::Document,
    figures::{self, EVERY_PRECISION_TO},
    plot::Plot,
    study::{BUDGET, Study},
};
use crate::error::Result;
use crate::exact::{
    digits::{brief, counted, pretty},
    number::largest,
    slope::Slope,
};
use crate::judge::{breakers, problem::Problem};
use crate::model::{Model, Shape, format::Format, platform::Platform};
use crate::report::{
    results::{count_table, integer_formula, value_cells},
    rows::COLUMNS,
    shell::command_line,
    table::{Cell, Table, cells},
};
use rug::Integer;

struct Writer<'a> {
    doc: Document,
    studies: &'a [Study<'a>],
    slope: &'a Slope,
    /// The slope's letter.
    letter: char,
    platform: Platform,
    to: &'a Integer,
}

pub fn write(studies: &[Study], platform: Platform, to: &Integer) -> Result<Document> {
    let slope = studies[0].model.slope();
    let letter = if *slope == Slope::phi() { 'φ' } else { 'α' };
    let doc = Document::new(format!("Where shortcuts for ⌊k{letter}⌋ go wrong"));
    let mut writer = Writer { doc, studies, slope, letter, platform, to };
    writer.answer();
    writer.decades()?;
    writer.distance()?;
    writer.precision()?;
    if letter == 'φ' {
        writer.problems()?;
    }
    writer.first_failures();
    Ok(writer.doc)
}

fn description(model: &Model) -> String {
    match model.shortcut.shape() {
        Shape::Binary(binary) => {
            binary.format.c_name().map_or_else(|| format!("{} bits", binary.format.precision), String::from)
        }
        Shape::Decimal(_) => "a decimal constant".into(),
        Shape::Formula(_) => "shown below".into(),
    }
}

impl Writer<'_> {
    /// A command line that starts with `words` and chooses these models.
    fn command<'m>(&self, words: &str, models: impl IntoIterator<Item = &'m Model>) -> String {
        let (formulas, named): (Vec<&Model>, Vec<&Model>) =
            models.into_iter().partition(|model| model.formula().is_some());
        let mut line: Vec<String> = ["phloor"].into_iter().chain(words.split(' ')).map(String::from).collect();
        let mut flag = |name: &str, value: String| line.extend([name.into(), value]);
        if !named.is_empty() {
            flag("--model", named.iter().map(|model| model.name()).collect::<Vec<_>>().join(","));
        }
        formulas.iter().filter_map(|model| model.formula()).for_each(|text| flag("--formula", text.into()));
        if !formulas.is_empty() && self.platform != Platform::default() {
            flag("--platform", self.platform.to_string());
        }
        if self.letter != 'φ' {
            flag("--slope", self.slope.to_string());
        }
        command_line(&line)
    }

    /// One command for each model, up to an end of its own.
    fn commands(&self, words: &str, end: impl Fn(&Study) -> Integer) -> Vec<String> {
        self.studies
            .iter()
            .map(|study| self.command(&format!("{words} --to {}", brief(&end(study))), [study.model]))
            .collect()
    }

    fn figure(&mut self, name: &str, plot: &Plot) -> Result<()> {
        plot.svg().map(|svg| self.doc.figure(name, plot.description, svg))
    }

    fn answer(&mut self) {
        let sentence = |study: &Study| {
            let piles = study.safe_pile().map_or(String::new(), |pile| format!(", and for piles up to **{pile}**"));
            let verdict = match study.failures.first() {
                Some(first) if first.k == 1 => "is wrong already at **k = 1**".into(),
                Some(_) => format!("is safe up to **k = {}**{piles}", study.safe_k()),
                None if study.searched_to == *self.to => {
                    format!("is safe on the whole range, up to **k = {}**{piles}", pretty(self.to))
                }
                None => {
                    format!("is safe as far as it was searched, up to **k = {}**{piles}", pretty(&study.searched_to))
                }
            };
            let zero = if study.model.fails(&Integer::ZERO) { " It is wrong at k = 0, though." } else { "" };
            format!("- **{}** ({}) {verdict}.{zero}", study.model.name(), description(study.model))
        };
        self.doc.text(self.studies.iter().map(sentence).collect::<Vec<_>>().join("\n"));
        for model in self.studies.iter().map(|study| study.model) {
            if let Some(text) = model.formula() {
                self.doc.text(format_args!("{}, with the types of {}:", model.name(), self.platform));
                self.doc.code("c", text);
            }
        }
        let slope = if self.letter == 'φ' { "φ = (1 + √5)/2".into() } else { format!("α = `{}`", self.slope) };
        let piles = if self.studies[0].safe_pile().is_some() { " Piles are those of Wythoff's game." } else { "" };
        self.doc.text(format_args!(
            "Here {slope}, and k runs from 1 to {}. A failure is a k where a model's result is not the exact floor, \
             `{}`. Every count is exact.{piles}",
            pretty(self.to),
            integer_formula(self.slope)
        ));
        let row = |study: &Study| {
            let first = study.failures.first().map(|first| &first.k);
            cells![
                study.model.name(),
                study.model.formula(),
                study.safe_k(),
                study.safe_pile(),
                first,
                study.total().failures(),
                &study.counted_to
            ]
        };
        let table = Table::new(
            ["model", "formula", "safe_to_k", "safe_to_pile", "first_k", "failures", "counted_to"],
            self.studies.iter().map(row),
        );
        let commands = self.commands("first", |study| {
            if study.failures.is_empty() {
                study.searched_to.clone()
            } else {
                self.to.clone().min(study.model.largest_k())
            }
        });
        self.doc.sources(&[("summary.csv", &table)], &commands);
    }

    fn decades(&mut self) -> Result<()> {
        self.doc.text("## Failures by decade");
        self.doc.text("Each row counts the k above the power of ten before it. Decades before a model's first failure are left out.");
        if self.studies.iter().any(|study| !study.decades.is_empty()) {
            self.figure("decades.svg", &figures::decades(self.studies, self.to))?;
        }
        for study in self.studies {
            let stops = match study.model.formula() {
                _ if study.counted_to == *self.to => String::new(),
                Some(_) => format!(" That is the last decade within {} evaluations.", pretty(&BUDGET.into())),
                None => " That is the last decade that its closed form reaches.".into(),
            };
            let total = study.total();
            self.doc.text(format_args!("### {}", study.model.name()));
            self.doc.text(format_args!(
                "{}, complete for 1 ≤ k ≤ {}.{stops}",
                counted(total.failures(), "failure"),
                pretty(&study.counted_to)
            ));
            if !study.decades.is_empty() {
                let columns = 3 + usize::from(total.undefined > 0);
                let rows = study.decades.iter().map(|(range, count)| {
                    cells![pretty(range.to()), &count.too_high, &count.too_low, &count.undefined][..columns].to_vec()
                });
                self.doc.table(&Table::new(&["k to", "too high", "too low", "undefined"][..columns], rows));
            }
        }
        let rows = self
            .studies
            .iter()
            .flat_map(|study| study.decades.iter().map(|(range, count)| (study.model, range, count)));
        let commands = self.commands("count", |study| study.counted_to.clone());
        self.doc.sources(&[("decades.csv", &count_table(rows))], &commands);
        Ok(())
    }

    fn distance(&mut self) -> Result<()> {
        let ((plot, distances, errors), x) = (figures::distance(self.studies, self.slope, self.to), self.letter);
        self.doc.text("## Why they fail");
        self.doc.text(format_args!(
            "A floor goes wrong only when the error carries k{x} across an integer. The nearest that k{x} has come to one \
             shrinks as k grows, while a model's error grows with k. The first failure comes soon after the two meet, \
             at a k that lies on the side toward which the model errs."
        ));
        self.figure("distance.svg", &plot)?;
        self.doc.text(format_args!(
            "The dots are k from 1 to {} that come nearer to an integer, from their side, than any before them; they are \
             thinned out where there are many. Each line is the proved bound on a model's error, at sample points.",
            pretty(self.to)
        ));
        let explain = |study: &Study| {
            self.command(
                &format!("explain {}", brief(study.failures.first().map_or(&study.searched_to, |first| &first.k))),
                [study.model],
            )
        };
        let commands: Vec<String> = self.studies.iter().map(explain).collect();
        self.doc.sources(&[("distance.csv", &distances), ("errors.csv", &errors)], &commands);
        Ok(())
    }

    fn precision(&mut self) -> Result<()> {
        let (plot, table) = figures::precision(self.studies, self.slope)?;
        self.doc.text("## First failure against precision");
        self.figure("precision.svg", &plot)?;
        self.doc.text(format_args!(
            "Each precision was searched completely from k = 1 to its first failure, or else to {}.",
            pretty(&largest())
        ));
        let standard = table.rows[table.rows.len() - Format::STANDARD.len()..].iter().zip(Format::STANDARD);
        let rows =
            standard.map(|(row, format)| cells![row[0].clone(), format.c_name(), row[1].clone(), row[2].clone()]);
        self.doc.table(&Table::new(["model", "type", "bits", "first failing k"], rows));
        let every = format!("{} $(seq -f --model=mpfr:%g 2 {EVERY_PRECISION_TO})", self.command("first", []));
        self.doc.sources(&[("precision.csv", &table)], &[self.command("first --model f32,f64,f80,f128", []), every]);
        Ok(())
    }

    fn problems(&mut self) -> Result<()> {
        let (mut shown, mut data, mut ends) = (Vec::new(), Vec::new(), Vec::new());
        for problem in Problem::built_in() {
            let marks = [(!problem.assumed.is_empty(), " †"), (problem.max_slack.is_some(), " ‡")];
            let name: String = [problem.name.as_str()]
                .into_iter()
                .chain(marks.into_iter().filter_map(|(shown, mark)| shown.then_some(mark)))
                .collect();
            let mut row = cells![name, pretty(&problem.max_pile)];
            for Study { model, .. } in self.studies {
                let found = breakers::of_model(&problem, model)?;
                let case = found.cases.first();
                let status = if case.is_some() {
                    "breaks"
                } else if found.proved_safe {
                    "safe"
                } else {
                    "not known"
                };
                row.push(case.map_or(Cell::from(status), |case| format!("`{}`", problem.line(case)).into()));
                data.push(cells![
                    problem.name.clone(),
                    &problem.max_pile,
                    problem.assumed.join(" "),
                    model.name(),
                    status,
                    case.map(|case| &case.a),
                    case.map(|case| &case.b)
                ]);
            }
            ends.push(problem.last_k());
            shown.push(row);
        }
        self.doc.text("## Judge problems");
        self.doc.text(
            "For each problem and model: safe for every legal input, or the smallest case that gets a wrong answer. The commands search up to the last k of each limit.",
        );
        let columns = ["problem", "piles to"].into_iter().chain(self.studies.iter().map(|study| study.model.name()));
        self.doc.table(&Table::new(columns, shown));
        self.doc.text("† Some limits are assumed; `phloor problems` says which. ‡ With slack 0 only. Each other slack has its own slope, and `phloor judge` searches those too.");
        ends.sort();
        ends.dedup();
        let reaching = |end: &Integer| {
            self.studies.iter().map(|study| study.model).filter(|model| *end <= model.largest_k()).collect::<Vec<_>>()
        };
        let commands = ends
            .iter()
            .filter(|end| !reaching(end).is_empty())
            .map(|end| self.command(&format!("first --to {}", brief(end)), reaching(end)));
        let commands: Vec<String> = commands.collect();
        self.doc.sources(
            &[("problems.csv", &Table::new(["problem", "max_pile", "assumed", "model", "status", "a", "b"], data))],
            &commands,
        );
        Ok(())
    }

    fn first_failures(&mut self) {
        self.doc.text("## The first failures");
        let mut data = Vec::new();
        for Study { model, failures, searched_to, .. } in self.studies {
            self.doc.text(format_args!("### {}", model.name()));
            self.doc.text(format_args!(
                "{} for 1 ≤ k ≤ {}.",
                if failures.is_empty() { "None" } else { "All the failures" },
                pretty(searched_to)
            ));
            if !failures.is_empty() {
                let rows = failures.iter().map(|failure| [cells![&failure.k], value_cells(failure)].concat());
                self.doc.table(&Table::new(["k", "exact", "computed", "error"], rows));
            }
            data.extend(
                failures.iter().map(|failure| [cells![&failure.k, model.name()], value_cells(failure)].concat()),
            );
        }
        let commands = self.commands("scan", |study| study.searched_to.clone());
        self.doc.sources(&[("first-failures.csv", &Table::new(COLUMNS, data))], &commands);
    }
}
