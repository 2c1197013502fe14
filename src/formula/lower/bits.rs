//! Builds the operations for masks and shifts.

use super::builder::{Builder, Built, Expr, MOST_BITS, too_large};
use crate::exact::pow2;
use crate::formula::{
    program::{Op, Overflow},
    types::{Int, Repr, Type},
};

impl Builder {
    /// An operation on integers. JavaScript gets them from its numbers, and gives a number back.
    pub fn on_bits(&mut self, symbol: &str, args: &[Expr]) -> Built {
        if args.iter().all(|arg| arg.ty.is_integer()) {
            return match (symbol, self.rules.semantics.promoted(args[0].ty)) {
                ("~", ty) => self.complement(args[0].clone(), ty),
                ("&" | "|", _) => self.masked(symbol, args),
                (_, Type::Int(int)) => self.shifted(symbol, args, int),
                _ => self.shifted_without_limit(symbol, args),
            };
        }
        if !self.rules.semantics.bits_of_reals {
            return Err(format!(
                "`{symbol}` needs integers: convert to an integer type first"
            ));
        }
        self.common_type(args)?;
        let args = self.all_stored_as(args, Type::I32);
        let result = self.on_bits(symbol, &args)?;
        Ok(self.stored_as(result, Type::DOUBLE))
    }

    /// ~x = −1 − x, which never overflows.
    fn complement(&mut self, x: Expr, ty: Type) -> Built {
        let all_ones = match ty {
            Type::Int(int) => self.number(int.wrap((-1).into()), ty),
            _ => self.number(-1, ty),
        };
        self.arithmetic(Op::Sub, &[all_ones, x])
    }

    /// `x | 0`, and `x & mask` for a mask of low bits.
    fn masked(&mut self, symbol: &str, args: &[Expr]) -> Built {
        let ty = self.common_type(args)?;
        let place = usize::from(self.varies(&args[1]));
        let value = self.stored_as(args[place].clone(), ty);
        let mask = self.stored_as(args[1 - place].clone(), ty);
        match self.constant(&mask).map(|mask| mask.into_numer_denom().0 + 1_u32) {
            Some(above) if symbol == "|" && above == 1 => Ok(value),
            Some(above) if symbol == "&" && above.is_power_of_two() => {
                let wide = self.stored_as(value, Type::Big);
                let modulus = self.number(above, Type::Big);
                let low_bits = self.operation(Op::Mod, &[wide, modulus], Type::Big, Repr::Big)?;
                Ok(self.stored_as(low_bits, ty))
            }
            _ => Err("of the bit operators, only `x | 0` and `x & mask` with a mask such as 255 are modelled".into()),
        }
    }

    /// A shift of an integer that is computed in this type.
    fn shifted(&mut self, symbol: &str, args: &[Expr], int: Int) -> Built {
        let semantics = &self.rules.semantics;
        let (own, unsigned) = (Type::Int(int), Type::Int(Int::unsigned(int.bits)));
        let mut count = args[1].clone();
        if semantics.masks_shift_counts {
            count = self.stored_as(count, Type::I64);
            let bits = self.number(int.bits, Type::I64);
            count = self.arithmetic(Op::Mod, &[count, bits])?;
        }
        let ty = if symbol == ">>>" { unsigned } else { own };
        let promoted = self.stored_as(args[0].clone(), own);
        let args = [self.stored_as(promoted, ty), count];
        let overflow = if int.unsigned {
            Overflow::Wraps
        } else {
            semantics.shift_overflow
        };
        let op = if symbol == "<<" { Op::Shl } else { Op::Shr };
        if op == Op::Shl && overflow == Overflow::Undefined {
            // A negative number may not be shifted left, so it must fit the unsigned type.
            let guard = self.push(Op::Convert, &args[..1], unsigned, overflow);
            self.nodes[guard.node].implicit = true;
        }
        let result = self.push(op, &args, ty, overflow);
        // JavaScript keeps the result of `>>>` unsigned.
        Ok(self.stored_as(result, if semantics.bits_of_reals { ty } else { own }))
    }

    fn shifted_without_limit(&mut self, symbol: &str, args: &[Expr]) -> Built {
        let count = self
            .constant(&args[1])
            .filter(|count| *count >= 0 && symbol != ">>>")
            .ok_or("an unbounded integer is shifted only by a constant from 0 up, with << or >>")?;
        if count >= MOST_BITS {
            return Err(too_large());
        }
        if symbol == ">>" {
            return self.operation(Op::Shr, args, Type::Big, Repr::Big);
        }
        let factor = self.number(pow2(count.numer().to_u32_wrapping()), Type::Big);
        self.arithmetic(Op::Mul, &[args[0].clone(), factor])
    }
}
