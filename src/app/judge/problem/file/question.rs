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
        key.as_ref()
            .ok_or_else(|| self.fault_at(0, &format!("missing field `{name}`")))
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
        let max_slack = self.optional(&keys.max_slack)?;
        Ok(Question::Wythoff(Wythoff {
            min_pile: piles.from,
            max_pile: piles.to,
            max_slack,
            words: [win, lose],
        }))
    }

    fn multiples(&self, keys: &Keys, series: &'static Series) -> Result<Question> {
        let foreign = [
            ("min_pile", &keys.min_pile),
            ("max_pile", &keys.max_pile),
            ("max_slack", &keys.max_slack),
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
        Ok(Question::Multiples(Multiples::new(
            series,
            alpha,
            self.limits("n", &keys.min_n, &keys.max_n, 1)?,
        )))
    }
}
