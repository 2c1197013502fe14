//! Builds the operations for calls of library functions, and for powers.

use super::{
    builder::{Builder, Built, Expr, too_large},
    request::Variant,
};
use crate::error::quoted;
use crate::exact::{pow10, rounding::Cut};
use crate::formula::{
    languages::library::{Action, Operands, Signature},
    program::{Function, LibraryConstant, Op, Value},
    types::{Real, Type},
};
use crate::model::dialect::Condition;
use crate::text::units::counted;
use std::cmp::Ordering;

/// A whole exponent is multiplied out, up to this.
const LARGEST_EXPONENT: u32 = 20_000;

impl Builder {
    pub fn call(&mut self, name: &str, signature: &Signature, args: &[Expr]) -> Built {
        if !signature.arity().contains(&args.len()) {
            let least = counted(signature.arity().start(), "argument");
            return Err(format!("phloor models {} only with {least}", quoted(name)));
        }
        let ty = match (&signature.action, args) {
            (Action::Op(Op::Cut(_)), [x, decimals]) => {
                return self.rounded_to_decimals(x.clone(), decimals);
            }
            (Action::WholePower, _) => self.working_type(name, signature.operands, &args[..1])?,
            _ => self.working_type(name, signature.operands, args)?,
        };
        if let Action::Op(Op::Cut(_)) = signature.action {
            self.rounded.push(args[0].node);
        }
        let result = match &signature.action {
            Action::Convert => self.cast(args[0].clone(), ty),
            Action::Power => self.power(args, ty)?,
            Action::WholePower => {
                let known = self.conditions.len();
                let power = self.power(args, ty)?;
                self.conditions[known..].fill(Condition::RoundedWholePower);
                power
            }
            Action::Logarithm | Action::Op(Op::Function(_))
                if args.iter().any(|arg| self.varies(arg)) =>
            {
                return Err(of_constants_only(name));
            }
            Action::Logarithm => self.logarithm(args, ty)?,
            Action::Op(Op::ParseInt) => {
                if matches!(args, [_, radix] if self.constant(radix) != Some(10.into())) {
                    return Err(format!("{} is modelled with radix 10 only", quoted(name)));
                }
                self.applied(Op::ParseInt, &args[..1], ty)?
            }
            // An integer stays as it is.
            Action::Op(Op::Cut(_) | Op::ExactInteger) if ty.is_integer() => {
                return Ok(self.cast(args[0].clone(), ty));
            }
            Action::Op(op) => self.applied(op.clone(), args, ty)?,
        };
        Ok(match signature.gives {
            Some(ty) => self.stored_as(result, ty),
            None => result,
        })
    }

    /// Python rounds the exact value of a float to decimals, and gives the float nearest to that.
    /// Binary128 holds a float times 10^25 exactly, and since 5^25 < 2^59, it never rounds the quotient
    /// onto a midpoint between two floats.
    fn rounded_to_decimals(&mut self, x: Expr, decimals: &Expr) -> Built {
        let decimals = self.constant(decimals).filter(|_| decimals.ty.is_integer());
        let decimals = decimals
            .and_then(|decimals| decimals.numer().to_u32())
            .filter(|decimals| *decimals <= 25)
            .ok_or("phloor models `round` only with a constant number of decimals from 0 to 25")?;
        if x.ty.is_integer() {
            return Ok(x);
        }
        let wide = Type::Real(Real::Quad);
        let factor = self.number(pow10(decimals), wide);
        let scaled = self.arithmetic(Op::Mul, &[x, factor.clone()])?;
        self.nodes[scaled.node].implicit = true;
        let rounded = self.applied(Op::Cut(Cut::HalfEven), &[scaled], wide)?;
        let quotient = self.arithmetic(Op::Div, &[rounded, factor])?;
        Ok(self.stored_as(quotient, Type::DOUBLE))
    }

    fn working_type(&self, name: &str, operands: Operands, args: &[Expr]) -> Built<Type> {
        let reals = args.iter().map(|arg| arg.ty).filter(|ty| !ty.is_integer());
        let has_integer = args.iter().any(|arg| arg.ty.is_integer());
        let ty = match operands {
            Operands::In(ty) => ty,
            Operands::Overloaded if has_integer => reals.fold(Type::DOUBLE, Type::max),
            Operands::Overloaded | Operands::FloatFirst => reals.fold(Type::FLOAT, Type::max),
            Operands::Same | Operands::SameReal | Operands::SameInteger => {
                self.common_type(args)?
            }
        };
        match (operands, ty.is_integer()) {
            (Operands::SameReal, true) | (Operands::SameInteger, false) => {
                Err(format!("{} does not take {}", quoted(name), self.name(ty)))
            }
            _ => Ok(ty),
        }
    }

    /// A function's arguments and its result are held as variables are.
    fn applied(&mut self, op: Op, args: &[Expr], ty: Type) -> Built {
        let args = self.all_stored_as(args, ty);
        let repr = self.held(&args[0], ty);
        let result = self.operation(op, &args, ty, repr)?;
        let node = &self.nodes[result.node];
        let condition = match node.op {
            Op::Function(function) => Condition::RoundedFunction(function.name()),
            Op::Pow => Condition::RoundedFunction("pow".into()),
            Op::Sqrt if ty == Type::Real(Real::Quad) => Condition::RoundedQuadRoot,
            _ => return Ok(result),
        };
        // Every library is exact where the true result is a number of the type.
        let finely = node.finer().folded(&self.nodes);
        if finely.and_then(|value| value.exact()) != node.number() {
            self.conditions.push(condition);
            self.off_by_library(result.node);
        }
        Ok(result)
    }

    /// Notes a constant that a library computes inexactly, and moves it as the variant says.
    fn off_by_library(&mut self, index: usize) {
        let node = &mut self.nodes[index];
        let Some(Value::Real(value)) = &mut node.constant else {
            return;
        };
        let place = self.library_constants.len();
        self.library_constants.push(LibraryConstant {
            span: node.span.clone(),
            value: value.clone(),
        });
        if let Variant::LibraryOff(sides) = &self.variant {
            match sides.get(place) {
                Some(Ordering::Less) => value.next_down(),
                Some(Ordering::Greater) => value.next_up(),
                _ => {}
            }
        }
    }

    fn logarithm(&mut self, args: &[Expr], ty: Type) -> Built {
        let natural = self.applied(Op::Function(Function::Log), &args[..1], ty)?;
        if args.len() == 1 {
            return Ok(natural);
        }
        let of_base = self.applied(Op::Function(Function::Log), &args[1..], ty)?;
        self.applied(Op::Div, &[natural, of_base], ty)
    }

    pub fn power(&mut self, args: &[Expr], ty: Type) -> Built {
        let Some(exponent) = self.constant(&args[1]) else {
            return Err(of_constants_only("pow"));
        };
        if ty.is_integer() && exponent >= 0 {
            let count = exponent.numer().to_u32().filter(|n| *n <= LARGEST_EXPONENT);
            return self.multiplied_out(&args[0], count.ok_or_else(too_large)?);
        }
        if ty.is_integer() && !self.rules.semantics.converts_operands {
            let ty = self.name(ty);
            return Err(format!("a power of {ty} needs an exponent from 0 up"));
        }
        let ty = if ty.is_integer() { Type::DOUBLE } else { ty };
        if !self.varies(&args[0]) {
            return self.applied(Op::Pow, args, ty);
        }
        self.conditions
            .push(Condition::RoundedFunction("pow".into()));
        match exponent {
            half if half == 0.5 => self.applied(Op::Sqrt, &args[..1], ty),
            two if two == 2 => {
                let square = self.applied(Op::Mul, &[args[0].clone(), args[0].clone()], ty)?;
                // Python's `**` throws where its `*` gives an infinity.
                self.nodes[square.node].overflow = self.rules.semantics.real_overflow;
                Ok(square)
            }
            _ => Err(of_constants_only("pow")),
        }
    }

    /// By squaring, from the top bit down, so that no step is larger than the result.
    fn multiplied_out(&mut self, base: &Expr, exponent: u32) -> Built {
        let Some(top) = exponent.checked_ilog2() else {
            return Ok(self.number(1, base.ty));
        };
        let mut power = base.clone();
        for bit in (0..top).rev() {
            power = self.arithmetic(Op::Mul, &[power.clone(), power])?;
            if exponent >> bit & 1 == 1 {
                power = self.arithmetic(Op::Mul, &[power, base.clone()])?;
            }
        }
        Ok(power)
    }
}

fn of_constants_only(name: &str) -> String {
    format!(
        "phloor models {} only for constants, since libraries round it in different ways; for a root write sqrt(x), and for a square x*x",
        quoted(name)
    )
}
