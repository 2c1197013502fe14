//! Parses slopes and targets from their text.

use super::{
    line::Line,
    reader::{Subject, read, whole, wythoff},
    rounding::Rounding,
    slope::Slope,
    target::Target,
};
use crate::error::{Error, Result};
use crate::text::caret::{at, mark};
use std::str::FromStr;

impl FromStr for Slope {
    type Err = Error;

    fn from_str(text: &str) -> Result<Slope> {
        // Alone, `wythoff:` takes all that follows, as in `wythoff:1e19-1`, unless a bracket ends the slack.
        let plain = text.trim().to_lowercase();
        let slack = plain.strip_prefix("wythoff:").and_then(|it| whole(it).ok());
        read(text, Subject::Constant, |reader| {
            let constant = match slack {
                Some(slack) if slack >= 0 && !text.contains('(') => at(0, wythoff(&slack))?,
                _ => reader.constant()?,
            };
            at(0, Slope::from_constant(constant))
        })
    }
}

impl FromStr for Target {
    type Err = Error;

    /// The variable is `k`, or else the one unknown name, or else `e`.
    fn from_str(text: &str) -> Result<Target> {
        let mut words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
        let mut variable = words
            .any(|word| word.eq_ignore_ascii_case("k"))
            .then(|| "k".into());
        read_target(text, &mut variable).or_else(|error| match variable {
            None => read_target(text, &mut Some("e".into())),
            Some(_) => Err(error),
        })
    }
}

/// Reads a target. If `variable` is `None`, the first unknown name is taken as the variable and stored there.
fn read_target(text: &str, variable: &mut Option<String>) -> Result<Target> {
    read(text, Subject::Target, |reader| {
        reader.variable.clone_from(variable);
        let start = reader.place();
        let name = reader.name();
        let Some(rounding) = Rounding::named(&name) else {
            let roundings = "floor, ceil, trunc, round or roundeven";
            let message = format!("expected {roundings} around the whole, as in floor(k*pi)");
            return mark(start, message);
        };
        reader.expect('(')?;
        let inside = reader.place();
        let line = reader.sum();
        variable.clone_from(&reader.variable);
        let Line { slope, offset } = line?;
        reader.expect(')')?;
        if !reader.rest().is_empty() {
            let message = format!("expected the end: move what follows inside {rounding}(...)");
            return mark(reader.place(), message);
        }
        let slope = at(inside, Slope::from_constant(slope))?;
        at(inside, Target::with_offset(slope, offset, rounding))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quadratics_are_recognised_and_written_back() {
        for (text, a, d, b) in [
            ("PHI", 1, 5, 2),
            ("φ²", 3, 5, 2),
            ("phi^20", 15127, 228_826_125, 2),
            ("1/phi", -1, 5, 2),
            ("sqrt(phi^2)", 1, 5, 2),
            ("sqrt(3+2*sqrt(2))", 1, 2, 1),
            ("sqrt(8)/2", 0, 2, 1),
            ("2*sqrt(2)", 0, 8, 1),
            ("2^0.5*3^0.5", 0, 6, 1),
            ("exp(log(7)/2)", 0, 7, 1),
            ("( sqrt(5) - 1 ) / 2", -1, 5, 2),
            ("1+sqrt(5)/2", 2, 5, 2),
            ("(-3+sqrt(13))/7", -3, 13, 7),
            ("sqrt(1,000,001)", 0, 1_000_001, 1),
            ("wythoff:1", 0, 2, 1),
            ("wythoff:3-1", -1, 13, 2),
        ] {
            let slope: Slope = text.parse().unwrap();
            assert_eq!(slope, Slope::new(a, d, b).unwrap(), "{text}");
            assert_eq!(slope.to_string().parse::<Slope>().unwrap(), slope);
        }
        assert_eq!("(3-sqrt(5))/2".parse::<Slope>().unwrap().floor(1000), 381);
    }

    #[test]
    fn fractions_are_recognised() {
        for (text, fraction) in [
            ("0.7", "0.7"),
            ("44100/48000", "0.91875"),
            ("sqrt(9)", "3"),
            ("log(4)/log(8)", "2/3"),
            ("log10(2)+log10(5)", "1"),
            ("log2(1024)*cbrt(27)", "30"),
            ("10^log10(2)", "2"),
            ("phi-1/phi", "1"),
            ("(pi+1)/(2*pi+2)", "0.5"),
            ("log(phi^3)/log(phi)", "3"),
            ("log(e^2)", "2"),
            ("-2^2+(-2)^3+13", "1"),
            ("1/(sqrt(3)+sqrt(2))-sqrt(3)+sqrt(2)+2^-2", "0.25"),
        ] {
            assert_eq!(
                text.parse::<Slope>().unwrap().to_string(),
                fraction,
                "{text}"
            );
        }
    }

    #[test]
    fn a_target_takes_any_one_name_as_its_variable() {
        for (text, with_k) in [
            ("floor(frames*1001/30000)", "floor(k*1001/30000)"),
            ("round(x*e+x)", "round(k*e+k)"),
            ("floor(e*log10(2))", "floor(k*log10(2))"),
        ] {
            assert_eq!(text.parse::<Target>().unwrap(), with_k.parse().unwrap());
        }
        for (text, name) in [
            ("floor(x*k)", "`x`"),
            ("floor(n*rate)", "`rate`"),
            ("floor(sin(n))", "`sin`"),
        ] {
            let message = text.parse::<Target>().unwrap_err().to_string();
            assert!(
                message.contains(&format!("unknown name {name}")),
                "{message}"
            );
        }
    }

    #[test]
    fn targets_read_back_and_keep_their_ties() {
        for (text, k, value) in [
            ("floor((k-5)*pi)", 5, 0),
            ("ceil((k-5)*pi)", 5, 0),
            ("floor(k*log10(2)+log10(5))", 1, 1),
            ("ceil(k*log10(2)+log10(5))", 1, 1),
            ("round((k+3)/phi-1/2)", -3, -1),
            ("round((k+3)/phi+1/2)", -3, 1),
            ("trunc(k*0.7-pi)", 1, -2),
            ("floor(k*log10(2)-log10(4/3))", 0, -1),
            ("floor(k*(1-pi/4)-(e-3))", 10, 2),
        ] {
            let target: Target = text.parse().unwrap();
            assert_eq!(target.value(k).unwrap(), value, "{text}");
            assert_eq!(
                target.to_string().parse::<Target>().unwrap(),
                target,
                "{text}"
            );
        }
    }
}
