//! Finds where a line rounds to an integer, and what that shows about its variable.

use super::settings::Stride;
use crate::error::Result;
use crate::formula::{
    Formula, Request, is_like_a_length, meaning,
    program::{Node, Op, Value},
    types::Type,
};
use rug::{Integer, Rational};

/// Whether a node divides a value that varies, and drops the fraction.
fn divides(node: &Node) -> bool {
    let of_integers = node.ty.is_integer() && matches!(node.op, Op::Div | Op::Shr);
    node.constant.is_none() && (of_integers || node.op == Op::FloorDiv)
}

impl Formula {
    /// The nodes that cut a value that varies. A division of integers is a cut too.
    pub(crate) fn all_cuts(&self) -> impl Iterator<Item = &Node> {
        let divisions = self.program().nodes.iter().filter(|it| divides(it));
        self.program().cuts().chain(divisions)
    }

    /// Whether the line cuts any value that varies.
    pub(crate) fn rounds(&self) -> bool {
        self.all_cuts().next().is_some()
    }

    /// The cuts in the statement that gives the line's value.
    pub(crate) fn last_cuts(&self) -> impl Iterator<Item = &Node> {
        let start = self.program().last_statement;
        self.all_cuts().filter(move |cut| cut.span.end > start)
    }

    /// Whether a cut is of the variable itself.
    pub(crate) fn is_bare(&self, cut: &Node) -> bool {
        let operand = &self.program().nodes[cut.args[0]];
        let is_variable =
            operand.span.is_empty() || (operand.op == Op::Convert && self.is_bare(operand));
        is_variable && cut.args.len() == 1
    }

    /// Whether a node's values are whole by its form, whatever its type.
    fn is_whole(&self, index: usize) -> bool {
        let mut whole: Vec<bool> = Vec::new();
        for node in &self.program().nodes[..=index] {
            let constant = node.constant.as_ref().and_then(Value::exact);
            whole.push(match (&node.op, &constant) {
                (_, Some(number)) | (Op::Literal(number), _) => number.is_integer(),
                (Op::Cut(_) | Op::ParseInt | Op::FloorDiv | Op::ExactInteger, _) => true,
                (Op::Div | Op::Sqrt, _) => node.ty.is_integer(),
                _ => node.ty.is_integer() || node.args.iter().all(|&arg| whole[arg]),
            });
        }
        whole[index]
    }

    /// Whether the line's own value is whole by its form, whatever its type.
    pub(crate) fn has_whole_value(&self) -> bool {
        self.is_whole(self.program().value)
    }

    /// Whether the line multiplies, divides or rounds anything, as a name or a path does not.
    pub(crate) fn multiplies_or_rounds(&self) -> bool {
        let multiplies = |node: &Node| {
            let only_adds = matches!(node.op, Op::Convert | Op::Neg | Op::Abs | Op::Add | Op::Sub);
            !(only_adds || node.args.is_empty())
        };
        self.program().nodes.iter().any(multiplies)
            || self.with_floating_variable().is_ok_and(|it| it.rounds())
    }

    /// The first division of two integer constants that drops a fraction, as C's `9/5` does.
    pub(crate) fn truncated_constant(&self) -> Option<&Node> {
        let nodes = &self.program().nodes;
        nodes.iter().find(|node| {
            let arg = |place: usize| nodes[node.args[place]].constant.as_ref()?.exact();
            let divides = node.op == Op::Div && node.ty.is_integer() && node.constant.is_some();
            let quotient = || Some(arg(0)? / arg(1)?);
            divides && quotient().is_some_and(|quotient| !quotient.is_integer())
        })
    }

    /// The text of an integer division that comes too soon: one of constants, or one whose result is
    /// rounded again, as in C's `ceil(n/4)`. The line over the reals keeps it, but its author hardly meant to.
    pub(crate) fn early_division(&self) -> Option<String> {
        let program = self.program();
        let mut quotients: Vec<Option<&Node>> = Vec::new();
        let mut rounded = program.rounded.clone();
        for node in &program.nodes {
            let earlier = node.args.iter().find_map(|&arg| quotients[arg]);
            let converts = node.op == Op::Convert && node.ty.is_integer() && earlier.is_some();
            if converts && !self.is_whole(node.args[0]) {
                rounded.push(node.args[0]);
            }
            quotients.push(earlier.or((divides(node) && node.ty.is_integer()).then_some(node)));
        }
        let rounded_again = rounded.iter().find_map(|&node| quotients[node]);
        let division = self.truncated_constant().or(rounded_again)?;
        Some(program.text_of(division).into())
    }

    /// The text of a cut whose result is then multiplied, as in `pct/100*255` or `int(price)*100`. That may be meant,
    /// as in `n/8*8`.
    pub(crate) fn cut_before_product(&self) -> Option<&str> {
        let nodes = &self.program().nodes;
        let unconverted = |&arg: &usize| {
            let inner = |node: &&Node| (node.op == Op::Convert).then(|| &nodes[node.args[0]]);
            std::iter::successors(Some(&nodes[arg]), inner)
        };
        let products = nodes.iter().filter(|node| node.op == Op::Mul);
        let mut factors = products.flat_map(|node| &node.args).flat_map(unconverted);
        let cut = factors.find(|factor| self.all_cuts().any(|cut| std::ptr::eq(cut, *factor)))?;
        Some(self.program().text_of(cut))
    }

    /// Whether the line has a cut on which its result does not depend.
    pub(crate) fn has_idle_cut(&self) -> bool {
        let program = self.program();
        let mut is_used = vec![false; program.nodes.len()];
        is_used[program.output] = true;
        for (index, node) in program.nodes.iter().enumerate().rev() {
            if is_used[index] {
                node.args.iter().for_each(|&arg| is_used[arg] = true);
            }
        }
        self.all_cuts().any(|cut| !is_used[cut.args[0]])
    }

    /// Whether the language has several integer types, and nothing says which one the variable has.
    pub(crate) fn has_open_type(&self) -> bool {
        let variable = self.variable();
        !variable.is_declared && !variable.is_length && self.rules().is_statically_typed()
    }

    /// Whether a declaration or the language itself makes the variable an integer, as in `n >> 3`.
    pub(crate) fn takes_only_integers(&self) -> bool {
        let variable = self.variable();
        let Ok(floating) = self.with_floating_variable() else {
            return true;
        };
        // JavaScript's bit operators convert a number first, and `BigInt` throws on a fraction.
        let makes_whole = |node: &Node| {
            node.op == Op::ExactInteger
                || (node.op == Op::Convert && node.implicit && node.ty == Type::I32)
        };
        let nodes = &floating.program().nodes;
        let reads_variable = |node: &&Node| {
            !node.span.is_empty() && node.args.iter().any(|&arg| nodes[arg].span.is_empty())
        };
        let converts_first = self.rules().semantics.bits_of_reals
            && nodes.iter().filter(reads_variable).all(makes_whole);
        floating.variable().ty.is_integer() || (converts_first && !variable.is_difference)
    }

    /// The same text in the same language, with a changed request.
    pub(crate) fn read_again(&self, change: impl Fn(&mut Request)) -> Result<Formula> {
        self.read_also(&self.source().text, change)
    }

    /// The line with a floating variable, if it can have one.
    pub(crate) fn with_floating_variable(&self) -> Result<Formula> {
        if !self.variable().ty.is_integer() {
            return Ok(self.clone());
        }
        self.reread(|request| request.variable_type = Some(Type::DOUBLE))
    }

    /// The line whose variable is k times the stride, and is floating if that is not whole.
    pub(crate) fn in_steps(&self, stride: &Stride) -> Result<Formula> {
        let is_floating = !stride.size.is_integer() && self.variable().ty.is_integer();
        self.reread(|request| {
            request.step = Some(stride.size.clone());
            if is_floating {
                request.variable_type = Some(Type::DOUBLE);
            }
        })
    }

    /// The line with a floating variable, if its text shows that the variable is fractional.
    pub(crate) fn as_fractional(&self) -> Option<Formula> {
        let variable = self.variable();
        if variable.is_difference || (is_like_a_length(&variable.name) && !variable.is_declared) {
            return None;
        }
        // Where every number is floating, the type says nothing.
        if !variable.ty.is_integer() && variable.ty != self.rules().semantics.variable {
            return Some(self.clone());
        }
        let floating = self.with_floating_variable().ok()?;
        let program = floating.program();
        let stays_whole = meaning::whole_slopes(program);
        // A cut of whole multiples of a whole variable would be idle. A bare one may only change the type.
        let expects_fractions = |cut: &Node| match floating.is_bare(cut) {
            true => stays_whole[program.output],
            false => stays_whole[cut.args[0]],
        };
        let divides_evenly = |(node, stays_whole): (&Node, &bool)| {
            node.op == Op::FloorDiv && *stays_whole && node.constant.is_none()
        };
        let mut nodes = program.nodes.iter().zip(&stays_whole);
        if !program.cuts().any(expects_fractions) && !nodes.any(divides_evenly) {
            return None;
        }
        let tenth = Some(Rational::from((1, 10)));
        let in_tenths = floating.read_again(|request| request.step = tenth.clone());
        in_tenths.ok()?.meaning(&Integer::ZERO)?;
        Some(floating)
    }
}
