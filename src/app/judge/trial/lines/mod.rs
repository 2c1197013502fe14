//! The line of a source that is at fault.
//!
//! A line is blamed if it is wrong at the counterexample in the way that the program is. Where that
//! does not single one out, each candidate is mended and the program is built and run again.

mod mend;
mod reading;

use super::examiner::Examiner;
use crate::app::judge::{
    case::Answer,
    finding::{Blame, Cause, Finding},
    question::FaultKind,
};
use crate::app::source::{
    Lifted, Source,
    cuts::{Cut, Reception},
    with_plain_spacing,
};
use crate::error::Result;
use crate::{Checker, Dialect};
use mend::{Mender, edited};
use reading::{Match, Reader};

/// So many lines are mended one at a time at most.
const MOST_MENDED: usize = 4;

struct Locator<'a> {
    examiner: &'a Examiner<'a>,
    source: &'a Source<'a>,
    cuts: &'a [Cut],
    reader: Reader<'a>,
    mender: Mender<'a>,
}

fn may_have_a_line(finding: &Finding) -> bool {
    finding
        .fault_kind()
        .is_some_and(|kind| kind != FaultKind::Other)
        && !finding.cases.is_empty()
}

/// The macros that `-D` flags define.
fn defined(flags: &[String]) -> Vec<(String, String)> {
    let definitions = flags
        .iter()
        .filter_map(|flag| flag.strip_prefix("-D")?.split_once('='));
    definitions
        .map(|(name, value)| (name.into(), value.into()))
        .collect()
}

/// Adds the lines to the findings. A source that cannot be read gets none.
pub fn locate(examiner: &Examiner, answers: &[Answer], findings: &mut [Finding]) -> Result<()> {
    let Some(file) = examiner
        .program
        .source
        .as_ref()
        .filter(|_| findings.iter().any(may_have_a_line))
    else {
        return Ok(());
    };
    let text = with_plain_spacing(&file.text);
    let Ok(source) = Source::parse(&text, file.language, &defined(examiner.program.flags())) else {
        return Ok(());
    };
    let dialect: Dialect = examiner.program.dialect().language(source.language);
    let receive = |lifted: &Lifted| match Checker::line(&lifted.text, dialect).cuts_as_a_whole() {
        Ok(true) => Reception::Accepted,
        Ok(false) => Reception::NoCut,
        Err(_) => Reception::Refused(String::new()),
    };
    let cuts = source.cuts(1..=usize::MAX, &[], &receive);
    let problem = examiner.problem;
    let locator = Locator {
        examiner,
        source: &source,
        cuts: &cuts,
        reader: Reader {
            problem,
            dialect,
            answers,
        },
        mender: Mender {
            problem,
            dialect,
            source: &source,
        },
    };
    for place in 0..findings.len() {
        let (before, rest) = findings.split_at_mut(place);
        if let Some((finding, after)) = rest
            .split_first_mut()
            .filter(|(finding, _)| may_have_a_line(finding))
        {
            let others: Vec<&Finding> = before.iter().chain(after.iter()).collect();
            locator.explain(finding, &others)?;
        }
    }
    Ok(())
}

fn blame(cut: &Cut, mend: Option<String>) -> Blame {
    Blame {
        span: cut.span.clone(),
        line: *cut.lines.start(),
        is_suspect: false,
        mend,
    }
}

impl Locator<'_> {
    fn explain(&self, finding: &mut Finding, others: &[&Finding]) -> Result<()> {
        let kind = finding.fault_kind();
        let is_precision = kind == Some(FaultKind::Precision);
        let is_open = kind == Some(FaultKind::Unexplained);
        let matches: Vec<(&Cut, Match)> = self
            .cuts
            .iter()
            .filter_map(|cut| Some((cut, self.reader.compare(cut, finding, others)?)))
            .collect();
        let full: Vec<&(&Cut, Match)> = matches
            .iter()
            .filter(|(_, found)| found.predicts_all)
            .collect();
        if let [(cut, found)] = full[..] {
            finding.lines = vec![blame(
                cut,
                self.mender.replacement(cut, Some(&found.target))?,
            )];
            if found.overflows && (is_open || kind == Some(FaultKind::Logic)) {
                finding.cause = Cause::LineOverflows;
            } else if is_open {
                finding.cause = Cause::LineRounds;
            }
            return Ok(());
        }
        if !is_precision && !is_open {
            return Ok(());
        }
        let mut candidates = Vec::new();
        for cut in self.cuts {
            let target = matches
                .iter()
                .find(|(matched, _)| matched.span == cut.span)
                .map(|(_, found)| &found.target);
            if candidates.len() < MOST_MENDED {
                candidates.extend(
                    self.mender
                        .replacement(cut, target)?
                        .map(|mend| blame(cut, Some(mend))),
                );
            }
        }
        finding.lines = self.by_mending(finding, candidates)?;
        if !finding.lines.is_empty() && is_open {
            finding.cause = Cause::LineRounds;
        }
        if finding.lines.is_empty() && is_precision {
            // A line whose slope depends on the case has no one replacement to try.
            let unmendable = matches.iter().filter(|(cut, _)| cut.refusal.is_some());
            finding.lines = unmendable.map(|(cut, _)| blame(cut, None)).collect();
        }
        if finding.lines.is_empty() && is_precision {
            let from_loop = self.cuts.iter().filter(|cut| {
                cut.refusal.is_some() && cut.lifted.iter().any(|lifted| lifted.has_value_from_loop)
            });
            finding.lines = from_loop
                .map(|cut| Blame {
                    is_suspect: true,
                    ..blame(cut, None)
                })
                .collect();
        }
        Ok(())
    }

    /// The one of the candidates whose mending makes the counterexample right, or else all if they do.
    fn by_mending(&self, finding: &Finding, candidates: Vec<Blame>) -> Result<Vec<Blame>> {
        let Some(example) = &finding.counterexample else {
            return Ok(Vec::new());
        };
        let examiner = self.examiner;
        let singly = candidates.chunks(1);
        for mended in singly.chain((candidates.len() > 1).then_some(&candidates[..])) {
            if let Some(program) = examiner
                .program
                .edited(examiner.runner, edited(self.source.text, mended))?
                && !examiner
                    .with(examiner.problem, &program)
                    .ask(&example.cases)?
                    .fails(&example.cases)
            {
                return Ok(mended.to_vec());
            }
        }
        Ok(Vec::new())
    }
}
