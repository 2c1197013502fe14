//! The keys of a problem file that say what it asks.

use super::{File, Keys};
use crate::app::judge::{
    problem::Layout,
    question::{
        Question,
        multiples::{Alpha, LARGEST_R, Multiples, SERIES, series::Series},
        wythoff::Wythoff,
    },
};
use crate::error::{Result, quoted};
use crate::exact::{range::Range, slope::Slope};
use toml::{Spanned, Value};

type Key = Option<Spanned<Value>>;

impl File<'_> {
    pub(super) fn question(&self, keys: &Keys) -> Result<Question> {
        let Some(name) = keys
            .question
            .as_ref()
            .filter(|name| !name.get_ref().trim().eq_ignore_ascii_case("wythoff"))
        else {
            return self.wythoff(keys);
        };
        match SERIES
            .into_iter()
            .find(|series| name.get_ref().trim().eq_ignore_ascii_case(series.name))
        {
            Some(series) => self.multiples(keys, series),
            None => {
                let names = SERIES.map(|series| series.name).join(", ");
                Err(self.fault(
                    name,
                    &format!(
                        "unknown question {}: choose from wythoff, {names}",
                        quoted(name.get_ref())
                    ),
                ))
            }
        }
    }

    fn required<'k>(&self, name: &str, key: &'k Key) -> Result<&'k Spanned<Value>> {
        key.as_ref().ok_or_else(|| {
            self.fault_at(
                0,
                &format!("missing field `{name}`, which this question needs"),
            )
        })
    }

    /// Refuses the first of these keys that is given.
    fn forbid(&self, keys: &[(&str, &Key)], why: &str) -> Result<()> {
        match keys
            .iter()
            .find_map(|(name, key)| Some((name, key.as_ref()?)))
        {
            Some((name, key)) => Err(self.fault(key, &format!("`{name}` {why}"))),
            None => Ok(()),
        }
    }

    /// From `min_NAME`, which is `least` unless given, to `max_NAME`.
    fn limits(&self, name: &str, min: &Key, max: &Key, least: u32) -> Result<Range> {
        let max = self.required(&format!("max_{name}"), max)?;
        let range = Range::between(
            self.optional(min)?.unwrap_or(least.into()),
            self.number(max)?,
        );
        range.ok_or_else(|| self.fault(max, &format!("max_{name} is below min_{name}")))
    }

    fn wythoff(&self, keys: &Keys) -> Result<Question> {
        let foreign = [
            ("slope", &keys.slope),
            ("min_n", &keys.min_n),
            ("max_n", &keys.max_n),
            ("min_r", &keys.min_r),
            ("max_r", &keys.max_r),
            ("modulus", &keys.modulus),
        ];
        self.forbid(
            &foreign,
            "belongs to another question than wythoff: set `question`, or leave it out",
        )?;
        let piles = self.limits("pile", &keys.min_pile, &keys.max_pile, 0)?;
        let last = self.required("lose", &keys.lose)?;
        let [win, lose] =
            [self.required("win", &keys.win)?, last].map(|word| self.words(word).join(" "));
        if win == lose || win.is_empty() || lose.is_empty() {
            return Err(self.fault(
                last,
                "win and lose must be two different answers, neither empty",
            ));
        }
        let slacks = match keys.max_slack {
            Some(_) => Some(self.limits("slack", &keys.min_slack, &keys.max_slack, 0)?),
            None => {
                self.forbid(&[("min_slack", &keys.min_slack)], "needs `max_slack`")?;
                None
            }
        };
        let is_ordered = match &keys.ordered {
            Some(key) => key
                .get_ref()
                .as_bool()
                .ok_or_else(|| self.fault(key, "`ordered` is true or false, without quotes"))?,
            None => false,
        };
        Ok(Question::Wythoff(Wythoff {
            piles,
            is_ordered,
            has_slack: slacks.is_some(),
            slacks: slacks.unwrap_or(Range::single(&rug::Integer::ZERO)),
            words: [win, lose],
        }))
    }

    fn multiples(&self, keys: &Keys, series: &'static Series) -> Result<Question> {
        let foreign = [
            ("min_pile", &keys.min_pile),
            ("max_pile", &keys.max_pile),
            ("min_slack", &keys.min_slack),
            ("max_slack", &keys.max_slack),
            ("ordered", &keys.ordered),
            ("win", &keys.win),
            ("lose", &keys.lose),
        ];
        self.forbid(
            &foreign,
            &format!(
                "belongs to the question wythoff; {} has `slope`, `min_n` and `max_n`",
                series.name
            ),
        )?;
        if self.layout(&keys.input)? == Layout::Board {
            return Err(self.fault(
                &keys.input,
                "`input` can be board only for the question wythoff",
            ));
        }
        let slope = self.required("slope", &keys.slope)?;
        let alpha = if self.words(slope).concat().eq_ignore_ascii_case("sqrt(r)") {
            let rs = self.limits("r", &keys.min_r, &keys.max_r, 1)?;
            if rs.from < 1 || rs.to > LARGEST_R {
                return Err(self.fault(slope, "`min_r` and `max_r` must be from 1 to 10^18"));
            }
            Alpha::Root(rs)
        } else {
            self.forbid(
                &[("min_r", &keys.min_r), ("max_r", &keys.max_r)],
                "needs slope = \"sqrt(r)\"",
            )?;
            let refused = |error: crate::Error| {
                self.fault(
                    slope,
                    &format!(
                        "`slope`: {}",
                        error.to_string().lines().next().unwrap_or_default()
                    ),
                )
            };
            Alpha::Fixed(self.typed(slope).parse::<Slope>().map_err(refused)?)
        };
        let ns = self.limits("n", &keys.min_n, &keys.max_n, 1)?;
        let modulus = self.optional(&keys.modulus)?;
        if let Some((key, modulus)) = keys.modulus.as_ref().zip(modulus.as_ref())
            && !(2..=i64::MAX).contains(modulus)
        {
            return Err(self.fault(key, "`modulus` must be from 2 to 2^63 - 1"));
        }
        Ok(Question::Multiples(Multiples {
            modulus,
            ..Multiples::new(series, alpha, ns)
        }))
    }
}
