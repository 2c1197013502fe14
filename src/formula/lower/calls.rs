//! Builds the operations for calls of library functions, and for powers.

use super::{
    builder::{Builder, Built, Expr, too_large},
    request::Variant,
};
use crate::error::quoted;
use crate::exact::{pow10, rounding::Cut};
use crate::formula::{
    languages::library::{Action, Operands, Signature},
    program::{Function, LibraryConstant, Node, Op, Value},
    types::{Real, Repr, Type},
};
use crate::model::{dialect::Condition, format::Format};
use crate::text::units::counted;
use std::cmp::Ordering;

/// A whole exponent is multiplied out, up to this.
const LARGEST_EXPONENT: u32 = 20_000;

impl Builder {
    pub fn call(&mut self, name: &str, signature: &Signature, args: &[Expr]) -> Built {
        if !signature.arity().contains(&args.len()) {
            return Err(format!(
                "phloor models {} only with {}",
                quoted(name),
                counted(signature.arity().start(), "argument")
            ));
        }
        if signature.action == Action::RoundToDecimals {
            let to_integer = Signature {
                action: Action::Op(Op::Cut(Cut::HalfEven)),
                ..signature.clone()
            };
            return match args {
                [x, decimals] => self.rounded_to_decimals(x.clone(), decimals),
                _ => self.call(name, &to_integer, args),
            };
        }
        let ty = self.working_type(name, signature.operands, args)?;
        if let Action::Op(Op::Cut(_)) = signature.action {
            self.rounded.push(args[0].node);
        }
        let result = match &signature.action {
            Action::Convert => self.cast(args[0].clone(), ty),
            Action::RoundToDecimals => unreachable!("it was built above"),
            Action::Power => self.power(args, ty)?,
            Action::WholePower => {
                let known = self.conditions.len();
                let power = self.power(args, ty)?;
                self.conditions[known..].fill(Condition::RoundedWholePower);
                power
            }
            Action::Logarithm if args.iter().any(|arg| self.varies(arg)) => {
                return Err(of_constants_only(name));
            }
            Action::Logarithm => self.logarithm(args, ty)?,
            Action::Op(Op::ParseInt) => {
                if args
                    .get(1)
                    .is_some_and(|radix| self.constant(radix) != Some(10.into()))
                {
                    return Err(format!("{} is modelled with radix 10 only", quoted(name)));
                }
                self.applied(Op::ParseInt, &args[..1], ty)?
            }
            // An integer stays as it is.
            Action::Op(Op::Cut(_) | Op::ExactInteger) if ty.is_integer() => {
                return Ok(self.cast(args[0].clone(), ty));
            }
            Action::Op(Op::Function(_)) if self.varies(&args[0]) => {
                return Err(of_constants_only(name));
            }
            Action::Op(op) => self.applied(op.clone(), args, ty)?,
        };
        Ok(signature
            .gives
            .map_or(result.clone(), |ty| self.stored_as(result, ty)))
    }

    /// Python rounds the exact value of a float to decimals, and gives the float nearest to that.
    /// Binary128 holds a float times 10^25 exactly, and since 5^25 < 2^59, it never rounds the quotient
    /// onto a midpoint between two floats.
    fn rounded_to_decimals(&mut self, x: Expr, decimals: &Expr) -> Built {
        let decimals = self.constant(decimals).filter(|_| decimals.ty.is_integer());
        let decimals = decimals.and_then(|decimals| decimals.numer().to_u32());
        let scale =
            pow10(decimals.filter(|decimals| *decimals <= 25).ok_or(
                "phloor models `round` only with a constant number of decimals from 0 to 25",
            )?);
        if x.ty.is_integer() {
            return Ok(x);
        }
        let wide = Type::Real(Real::Quad);
        let factor = self.helper(scale, wide);
        let scaled = self.arithmetic(Op::Mul, &[x, factor.clone()])?;
        self.nodes[scaled.node].implicit = true;
        let rounded = self.applied(Op::Cut(Cut::HalfEven), &[scaled], wide)?;
        let quotient = self.arithmetic(Op::Div, &[rounded, factor])?;
        Ok(self.stored_as(quotient, Type::DOUBLE))
    }

    fn working_type(&self, name: &str, operands: Operands, args: &[Expr]) -> Built<Type> {
        let widest = |integer_as: Type| {
            args.iter()
                .map(|arg| {
                    if arg.ty.is_integer() {
                        integer_as
                    } else {
                        arg.ty
                    }
                })
                .fold(Type::FLOAT, Type::max)
        };
        match operands {
            Operands::In(ty) => Ok(ty),
            Operands::FirstInteger => self.working_type(name, Operands::SameInteger, &args[..1]),
            Operands::FirstReal => self.working_type(name, Operands::SameReal, &args[..1]),
            Operands::Overloaded => Ok(widest(Type::DOUBLE)),
            Operands::FloatFirst => Ok(widest(Type::FLOAT)),
            Operands::Same | Operands::SameReal | Operands::SameInteger => {
                match (operands, self.common_type(args)?) {
                    (Operands::SameReal, ty) if ty.is_integer() => {
                        Err(format!("{} does not take {}", quoted(name), self.name(ty)))
                    }
                    (Operands::SameInteger, ty @ Type::Real(_)) => {
                        Err(format!("{} does not take {}", quoted(name), self.name(ty)))
                    }
                    (_, ty) => Ok(ty),
                }
            }
        }
    }

    /// A function's arguments and its result are held as variables are.
    fn applied(&mut self, op: Op, args: &[Expr], ty: Type) -> Built {
        let args: Vec<Expr> = args
            .iter()
            .map(|arg| self.stored_as(arg.clone(), ty))
            .collect();
        let repr = self.held(&args[0], ty);
        let result = self.operation(op, &args, ty, repr)?;
        let node = &self.nodes[result.node];
        let condition = match node.op {
            Op::Function(function) => Condition::RoundedFunction(function.name().into()),
            Op::Pow => Condition::RoundedFunction("pow".into()),
            Op::Sqrt if ty == Type::Real(Real::Quad) => Condition::RoundedQuadRoot,
            _ => return Ok(result),
        };
        // Every library is exact where the true result is a number of the type.
        let values: Option<Vec<&Value>> = node
            .args
            .iter()
            .map(|&arg| self.nodes[arg].constant.as_ref())
            .collect();
        let finer = Node {
            repr: Repr::Real(Format {
                precision: 512,
                ..Format::F128
            }),
            ..node.clone()
        };
        let finely = values.and_then(|values| finer.apply(&rug::Integer::ZERO, &values)?.exact());
        if finely != self.constant(&result) {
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
            let exponent = exponent
                .numer()
                .to_u32()
                .filter(|n| *n <= LARGEST_EXPONENT)
                .ok_or_else(too_large)?;
            return self.multiplied_out(&args[0], exponent);
        }
        if ty.is_integer() && !self.rules.semantics.converts_operands {
            return Err(format!(
                "a power of {} needs an exponent from 0 up",
                self.name(ty)
            ));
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
            return Ok(self.helper(1, base.ty));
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
