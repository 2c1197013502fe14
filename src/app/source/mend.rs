//! What to write in the place of a cut.

use super::{
    Lifted, Source,
    cuts::{Cut, Reception},
};
use crate::{Checker, Dialect, Error, Integer, Result, Target};

impl Source<'_> {
    /// The cuts of the whole source, with nothing said about its names.
    pub fn all_cuts(&self, dialect: Dialect) -> Vec<Cut> {
        let receive = |lifted: &Lifted| match Checker::line(&lifted.text, dialect).cuts_as_a_whole()
        {
            Ok(true) => Reception::Accepted,
            Ok(false) => Reception::NoCut,
            Err(error) => Reception::Refused(error.to_string()),
        };
        self.cuts(1..=usize::MAX, &[], &receive)
    }

    /// The text for the cut's span, if one is proved for every whole input up to `limit`. Without a
    /// `target`, the cut is taken to mean itself over the reals, and is mended only if it is wrong.
    pub fn mend(
        &self,
        cut: &Cut,
        dialect: Dialect,
        target: Option<&Target>,
        limit: &Integer,
    ) -> Result<Option<String>> {
        if cut.refusal.is_some() || cut.is_statement {
            return Ok(None);
        }
        let mut checker = Checker::line(&cut.lifted[0].text, dialect).to(limit);
        if let Some(target) = target {
            checker = checker.target(target.clone());
        }
        if self.lacks_imports() {
            checker = checker.without_imports();
        }
        match checker.mend() {
            Ok(found) => Ok(found
                .filter(|found| found.exact_to == *limit)
                .map(|found| format!("({})", found.expression()))),
            // The line's variable does not hold the limit, or the line has no meaning of its own.
            Err(Error::Input(_) | Error::Refused(_)) => Ok(None),
            Err(error) => Err(error),
        }
    }
}
