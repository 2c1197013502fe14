//! Reads a line of a real programming language, and makes it a model that can be searched.
//!
//! The rules of its language (`languages`) steer the parser (`syntax`) and the lowering (`lower`), which
//! give a flat `program` of typed operations. That is run one k at a time by MPFR, or many at a time
//! (`eval`). `proof` bounds it on a whole range of k, and `meaning` reads it over the reals.

mod choice;
mod eval;
pub mod languages;
mod lower;
pub mod meaning;
pub mod program;
mod proof;
pub mod syntax;
pub mod types;

use crate::error::Result;
use crate::exact::{
    interval::Interval, range::Range, slope::Slope, staircase::Staircase, target::Target,
};
use crate::language::Language;
use crate::model::{
    Arithmetic, Band, Kernel, Model, Origin, Pace,
    dialect::{Condition, Dialect, Source},
    linear::{Behaviour, Linear},
    platform::Platform,
    trace::Trace,
};
use crate::text::caret::Parsed;
use eval::{blame, columns, narrate, vector::Vectorised};
use languages::rules::Rules;
pub use lower::{
    request::{Request, Variant},
    variable::is_like_a_length,
};
use meaning::exactly;
use program::{Program, Variable};
use proof::{analysis, linear_form};
use rug::{Integer, Rational};
use std::{collections::HashMap, sync::Arc};

/// A line of C, C++, Java, Python, JavaScript, TypeScript or Rust that computes an integer from one variable:
/// optional declarations, then an expression.
///
/// ```
/// use phloor::{Formula, Platform, Range, Search, Slope};
/// let formula = Formula::parse("k/((sqrt(5)-1)/2)", Platform::X86_64)?;
/// let count = Search::new(Range::new(1, 10_u64.pow(9))?).count(&formula.model("mine", &Slope::phi()))?;
/// assert_eq!((count.too_high, count.too_low), (4.into(), 11.into()));
/// # Ok::<(), phloor::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Formula {
    program: Arc<Program>,
    source: Arc<Source>,
    rules: &'static Rules,
    request: Request,
    /// The same text in each other language that accepts it.
    rivals: Vec<Formula>,
}

/// Two formulas are equal if they are the same text, read in the same way.
impl PartialEq for Formula {
    fn eq(&self, other: &Formula) -> bool {
        self.source == other.source && self.request == other.request
    }
}

impl Eq for Formula {}

impl Formula {
    /// Reads a formula with the types of `platform`, in the language that its text suggests.
    ///
    /// # Errors
    /// As [`Formula::parse_as`].
    pub fn parse(text: &str, platform: Platform) -> Result<Formula> {
        Formula::parse_as(text, Dialect::default().platform(platform))
    }

    /// Reads a formula. Unless the dialect names a language, a line that only one accepts is read
    /// in that one, and any other as C++ if it can be. [`Dialect`] has an example.
    ///
    /// # Errors
    /// On a syntax error, a type error, an unknown name, more than 10,000 characters or more than
    /// 100 levels of nesting. The message marks the place.
    pub fn parse_as(text: &str, dialect: Dialect) -> Result<Formula> {
        choice::of(text, &Request::new(dialect), false)
    }

    /// Reads a line that was taken out of a program.
    pub(crate) fn parse_pasted(text: &str, request: &Request) -> Result<Formula> {
        choice::of(text, request, true)
    }

    /// Reads a line by the rules of one language.
    fn read(text: &str, rules: &'static Rules, request: &Request) -> Parsed<Formula> {
        let (program, conditions) = lower::read(text, rules, request)?;
        let source = Source {
            text: program.text.clone(),
            dialect: request.dialect,
            language: program.language,
            depends_on_platform: rules.semantics.depends_on_platform,
            variable: rules.with_article(program.variable.ty),
            conditions,
        };
        Ok(Formula {
            program: Arc::new(program),
            source: Arc::new(source),
            rules,
            request: request.clone(),
            rivals: Vec::new(),
        })
    }

    /// Reads another text in the same language, with a changed request.
    pub(crate) fn read_also(&self, text: &str, change: impl Fn(&mut Request)) -> Result<Formula> {
        let mut request = self.request.clone();
        change(&mut request);
        Formula::read(text, self.rules, &request).map_err(|marked| marked.in_text(text))
    }

    /// Reads this line again with a changed request, and does so in its other languages too.
    pub(crate) fn reread(&self, change: impl Fn(&mut Request)) -> Result<Formula> {
        let again = |formula: &Formula| formula.read_also(&formula.source.text, &change);
        let mut line = again(self)?;
        line.rivals = self.rivals.iter().flat_map(again).collect();
        Ok(line)
    }

    /// The language that the formula was read in.
    pub fn language(&self) -> Language {
        self.source.language
    }

    /// What the formula's results depend on, beyond the language and the platform.
    ///
    /// ```
    /// use phloor::{Condition, Formula, Platform};
    /// assert_eq!(Formula::parse("k*sqrtq(2)", Platform::X86_64)?.conditions(), [Condition::RoundedQuadRoot]);
    /// # Ok::<(), phloor::Error>(())
    /// ```
    pub fn conditions(&self) -> &[Condition] {
        &self.source.conditions
    }

    /// The formula as a model of ⌊kα⌋. Output shows it as `name`.
    pub fn model(&self, name: &str, slope: &Slope) -> Model {
        self.model_for(name, &slope.clone().into())
    }

    /// The formula as a model of any target.
    ///
    /// ```
    /// use phloor::{Formula, Platform, Range, Search};
    /// let ryu = Formula::parse("(k*78913)>>18", Platform::X86_64)?.model_for("ryu", &"floor(k*log10(2))".parse()?);
    /// assert_eq!(Search::new(Range::new(0, 10_000)?).first(&ryu)?.unwrap().k, 1651);
    /// # Ok::<(), phloor::Error>(())
    /// ```
    pub fn model_for(&self, name: &str, target: &Target) -> Model {
        let evaluator = Evaluator {
            vectorised: Vectorised::new(&self.program),
            takes_remainders: exactly::applies(&self.program),
            in_columns: columns::handles(&self.program),
            kernel: eval::kernel::of(&self.program, target),
            program: self.program.clone(),
        };
        let origin = Origin::Formula(self.source.clone());
        Model::wrap(name.into(), origin, target, evaluator)
    }

    pub(crate) fn source(&self) -> &Arc<Source> {
        &self.source
    }

    pub(crate) fn rules(&self) -> &'static Rules {
        self.rules
    }

    pub(crate) fn program(&self) -> &Program {
        &self.program
    }

    pub(crate) fn request(&self) -> &Request {
        &self.request
    }

    pub(crate) fn rivals(&self) -> &[Formula] {
        &self.rivals
    }

    pub(crate) fn variable(&self) -> &Variable {
        &self.program.variable
    }

    pub(crate) fn domain(&self) -> &Range {
        &self.program.domain
    }

    pub(crate) fn result_type(&self) -> types::Type {
        self.program.nodes[self.program.output].ty
    }

    /// The type of the line's own value, before any conversion that phloor adds.
    pub(crate) fn value_type(&self) -> types::Type {
        self.program.nodes[self.program.value].ty
    }

    /// The line's own names for a type, from its declarations to its outermost cast. `long` and
    /// `long long` compute alike, and so do `usize` and `u64`, but a compiler tells them apart.
    pub(crate) fn names_of(&self, ty: types::Type) -> Vec<String> {
        let spelled = self.program.spelled_types.iter();
        let own = spelled.filter(|(named, _)| *named == ty && self.rules.is_statically_typed());
        let names: Vec<String> = own.map(|(_, name)| name.clone()).collect();
        if names.is_empty() {
            vec![(self.rules.types.name)(ty)]
        } else {
            names
        }
    }

    /// The type in which a program keeps the result.
    pub(crate) fn kept_type(&self) -> types::Type {
        if self.rules.semantics.keeps_results_floating {
            self.value_type()
        } else {
            self.result_type()
        }
    }

    pub(crate) fn meaning(&self, from: &Integer) -> Option<meaning::Meaning> {
        let step = self.request.step.as_ref().unwrap_or(Rational::ONE);
        meaning::of(&self.program, step, from)
    }

    /// Whether the two do the same operations, so that only an overflow can tell them apart.
    pub(crate) fn has_steps_of(&self, other: &Formula) -> bool {
        let mut known = HashMap::new();
        let mut identity = |program: &Program| program.identities(&mut known)[program.output];
        identity(&self.program) == identity(&other.program)
    }
}

impl Program {
    /// The steps of the computation at k, with the one that keeps it from giving `exact`.
    pub fn trace(&self, k: &Integer, exact: &Integer) -> Trace {
        Trace {
            culprit: blame::culprit(self, k, exact),
            ..narrate::trace(self, k)
        }
    }
}

struct Evaluator {
    program: Arc<Program>,
    vectorised: Option<Vectorised>,
    in_columns: bool,
    takes_remainders: bool,
    kernel: Option<Kernel>,
}

impl Evaluator {
    fn staircase(&self, range: &Range) -> Option<Staircase> {
        self.takes_remainders
            .then(|| exactly::staircase(&self.program, range))?
    }
}

impl Arithmetic for Evaluator {
    fn compute(&self, k: &Integer) -> Option<Integer> {
        self.program.result(k)
    }

    fn band(&self, range: &Range) -> Option<Band> {
        match self.staircase(range) {
            Some(line) => Some(Band {
                slope: line.slope(),
                offsets: Interval::point(line.offset()),
            }),
            None => analysis::band(&self.program, range),
        }
    }

    fn behaviour(&self, range: &Range) -> Behaviour {
        match self.staircase(range) {
            Some(line) => Behaviour::Linear(Box::new(Linear::of(&line))),
            None => linear_form::behaviour(&self.program, range),
        }
    }

    fn compute_narrow(&self, ks: &[i64], out: &mut [i64]) {
        let vectorised = self.vectorised.as_ref();
        if !vectorised.is_some_and(|vectorised| vectorised.evaluate(ks, out)) {
            columns::evaluate(&self.program, ks, out);
        }
    }

    fn compute_wide(&self, ks: &[i128], out: &mut [i128]) {
        columns::evaluate(&self.program, ks, out);
    }

    fn kernel(&self) -> Option<Kernel> {
        self.kernel
    }

    fn pace(&self) -> Pace {
        match (&self.vectorised, self.in_columns) {
            (Some(_), _) => Pace::Vector,
            (None, true) => Pace::Words,
            (None, false) => Pace::Slow,
        }
    }

    fn domain(&self) -> Range {
        self.program.domain.clone()
    }

    fn trace(&self, k: &Integer, target: &Target) -> Trace {
        self.program.trace(k, &target.at(k))
    }
}
