//! Puts a formula's warnings and conditions into words.

use crate::check::warnings::Warning;
use crate::model::dialect::Condition;
use rug::Integer;
use std::fmt;

impl Condition {
    /// What must be so, to follow "if".
    pub(crate) fn premise(&self) -> String {
        match self {
            Condition::RoundedFunction(name) => {
                return format!("the library's {name} is correctly rounded");
            }
            Condition::RoundedWholePower => "powi is correctly rounded",
            Condition::RoundedQuadRoot => "sqrtq is correctly rounded",
            Condition::WideLiterals => "literals have 80 bits",
            Condition::RoundedFloatRoot => "sqrtf rounds to float",
            Condition::RoundedStores => "casts, assignments and arguments round",
            Condition::FusedAsGcc => "the compiler fuses as gcc does",
            Condition::HasInt128 => "the compiler has __int128",
        }
        .into()
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let otherwise = match self {
            Condition::RoundedFunction(_) => "libraries may be one ulp off",
            Condition::RoundedWholePower => {
                "it can be several ulps off, and differs between rustc and rustc -O"
            }
            Condition::RoundedQuadRoot => {
                "libquadmath's can be one ulp off, as for sqrtq(2) in gcc 12"
            }
            Condition::WideLiterals => {
                "on i386 they do in gcc -std=c11, but g++ 12 keeps them in their own type"
            }
            Condition::RoundedFloatRoot => "on i386, glibc's can return all 80 bits",
            Condition::RoundedStores => {
                "on i386 they do in gcc -std=c11, but other modes may keep 80 bits"
            }
            Condition::FusedAsGcc => {
                "there is more than one way to fuse this line, and clang may choose another"
            }
            Condition::HasInt128 => "MSVC itself has none, though clang-cl does",
        };
        write!(f, "the results hold if {}; {otherwise}", self.premise())
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown =
            |value: &Option<Integer>| value.as_ref().map_or("no value".into(), Integer::to_string);
        match self {
            Warning::ReadAs(language) => write!(f, "read as {}", language.title()),
            Warning::OtherLanguage {
                read_as,
                other,
                k,
                computed,
                other_computed,
            } => write!(
                f,
                "read as {}, but {} accepts it too, and at k = {k} gives {} in place of {}",
                read_as.title(),
                other.title(),
                shown(other_computed),
                shown(computed)
            ),
            Warning::OtherTarget {
                target,
                k,
                computed,
                exact,
                meant,
            } => {
                write!(f, "it does not compute {target}: ")?;
                write!(f, "at k = {k} it gives {computed}, not {exact}")?;
                meant
                    .iter()
                    .try_for_each(|meant| write!(f, "; it looks like {meant}"))
            }
            Warning::Depends(condition) => condition.fmt(f),
        }
    }
}
