//! Builds the operations for masks and shifts.

use super::builder::{Builder, Built, Expr, MOST_BITS, too_large};
use crate::formula::{
    languages::rules::ShiftCount,
    program::{Op, Overflow},
    types::{Int, Repr, Type},
};
use rug::Integer;

impl Builder {
    /// An operation on integers. JavaScript gets them from its numbers, and gives a number back.
    pub fn on_bits(
        &mut self,
        symbol: &str,
        args: &[Expr],
        operation: impl Fn(&mut Builder, &[Expr]) -> Built,
    ) -> Built {
        if args.iter().all(|arg| arg.ty.is_integer()) {
            return operation(self, args);
        }
        if !self.rules.semantics.bits_of_reals {
            return Err(format!(
                "`{symbol}` needs integers: convert to an integer type first"
            ));
        }
        self.common_type(args)?;
        let args: Vec<Expr> = args
            .iter()
            .map(|arg| self.stored_as(arg.clone(), Type::I32))
            .collect();
        let result = operation(self, &args)?;
        Ok(self.stored_as(result, Type::DOUBLE))
    }

    /// `x | 0`, and `x & mask` for a mask of low bits.
    pub fn masked(&mut self, symbol: &str, args: &[Expr]) -> Built {
        let ty = self.common_type(args)?;
        let mask_first = self.varies(&args[1]);
        let (value, mask) = if mask_first {
            (&args[1], &args[0])
        } else {
            (&args[0], &args[1])
        };
        let value = self.stored_as(value.clone(), ty);
        let mask = self.stored_as(mask.clone(), ty);
        match self.constant(&mask).map(|mask| mask.into_numer_denom().0 + 1_u32) {
            Some(above) if symbol == "|" && above == 1 => Ok(value),
            Some(above) if symbol == "&" && above.is_power_of_two() => {
                let wide = self.stored_as(value, Type::Big);
                let modulus = self.helper(above, Type::Big);
                let low_bits = self.operation(Op::Mod, &[wide, modulus], Type::Big, Repr::Big)?;
                Ok(self.stored_as(low_bits, ty))
            }
            _ => Err("of the bit operators, only `x | 0` and `x & mask` with a mask such as 255 are modelled".into()),
        }
    }

    pub fn shifted(&mut self, symbol: &str, args: &[Expr]) -> Built {
        let ty = self.promoted(args[0].ty);
        let mut count = args[1].clone();
        let Type::Int(int) = ty else {
            return self.shifted_without_limit(symbol, args);
        };
        if self.rules.semantics.shift_count == ShiftCount::Masked {
            let args = [
                self.stored_as(count, Type::I64),
                self.helper(int.bits, Type::I64),
            ];
            count = self.arithmetic(Op::Mod, &args)?;
        }
        let shifted = if symbol == ">>>" {
            Int::unsigned(int.bits)
        } else {
            int
        };
        let promoted = self.stored_as(args[0].clone(), ty);
        let value = self.stored_as(promoted, Type::Int(shifted));
        let overflow = if int.unsigned {
            Overflow::Wraps
        } else {
            self.rules.semantics.shift_overflow
        };
        let op = if symbol == "<<" { Op::Shl } else { Op::Shr };
        if op == Op::Shl && overflow == Overflow::Undefined {
            // A negative number may not be shifted left, so it must fit the unsigned type.
            let unsigned = Int::unsigned(int.bits);
            let guard = self.push(
                Op::Convert,
                std::slice::from_ref(&value),
                Type::Int(unsigned),
                Repr::Int(unsigned),
                overflow,
            );
            self.nodes[guard.node].implicit = true;
        }
        let result = self.push(
            op,
            &[value, count],
            Type::Int(shifted),
            Repr::Int(shifted),
            overflow,
        );
        // JavaScript keeps the result of `>>>` unsigned.
        Ok(if self.rules.semantics.bits_of_reals {
            result
        } else {
            self.stored_as(result, ty)
        })
    }

    fn shifted_without_limit(&mut self, symbol: &str, args: &[Expr]) -> Built {
        let count = self
            .constant(&args[1])
            .filter(|count| *count >= 0 && symbol != ">>>");
        let count = count
            .ok_or("an unbounded integer is shifted only by a constant from 0 up, with << or >>")?;
        let count = count
            .numer()
            .to_u32()
            .filter(|count| u64::from(*count) < MOST_BITS)
            .ok_or_else(too_large)?;
        if symbol == ">>" {
            return self.operation(Op::Shr, args, Type::Big, Repr::Big);
        }
        let factor = self.helper(Integer::from(1) << count, Type::Big);
        self.operation(Op::Mul, &[args[0].clone(), factor], Type::Big, Repr::Big)
    }
}
