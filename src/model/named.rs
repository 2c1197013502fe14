//! Makes a model from its name, such as `f64`, `mpfr:100:down` or `dec:9`.

use super::{Model, binary::LITERAL, format::Format, grid::Direction, platform::Platform};
use crate::error::{Error, Result, quoted};
use crate::exact::{number::parse_whole, slope::Slope, target::Target};

/// A name without its suffixes, and the roundings that they ask for: of the arithmetic, and of the constant.
fn without_direction(name: &str) -> (&str, Direction, Direction) {
    let literal = name.strip_suffix(LITERAL);
    for direction in [Direction::Up, Direction::Down, Direction::Zero] {
        if let Some(stem) = literal.unwrap_or(name).strip_suffix(direction.suffix()) {
            let of_slope = literal.map_or(direction, |_| Direction::Nearest);
            return (stem, direction, of_slope);
        }
    }
    (name, Direction::Nearest, Direction::Nearest)
}

impl Model {
    /// The model of ⌊kα⌋ with this name: `f16`, `bf16`, `f32`, `f64`, `f80`, `f128`, `long-double` (as
    /// on x86-64) or `mpfr:P`, each perhaps with `:up`, `:down` or `:zero`, and then with `:literal` for a
    /// constant that is rounded to nearest all the same; `digits:D`; or `dec:D`.
    /// Letter case is ignored, and the usual other names work, such as `double`, `binary64` and `fp16`.
    ///
    /// # Errors
    /// If the name is unknown, P is outside 2 to 10,000, or D is above 4,000.
    pub fn new(name: &str, slope: &Slope) -> Result<Model> {
        Model::on_platform(name, slope, Platform::default())
    }

    /// Makes a named model as [`Model::new`] does, with the platform that decides what `long-double` is.
    ///
    /// # Errors
    /// As [`Model::new`].
    ///
    /// ```
    /// use phloor::{Model, Platform, Slope};
    /// assert_eq!(Model::on_platform("long-double", &Slope::phi(), Platform::Msvc)?.name(), "f64");
    /// # Ok::<(), phloor::Error>(())
    /// ```
    pub fn on_platform(name: &str, slope: &Slope, platform: Platform) -> Result<Model> {
        Model::for_target(name, &slope.clone().into(), platform)
    }

    /// Makes a named model as [`Model::on_platform`] does, for a target with any rounding. The model rounds its own product
    /// in that way.
    ///
    /// # Errors
    /// As [`Model::new`], and if the target has an offset, which only a [`Formula`](crate::Formula) can add.
    ///
    /// ```
    /// use phloor::{Model, Platform};
    /// let double = Model::for_target("f64", &"ceil(k*1.1)".parse()?, Platform::default())?;
    /// assert_eq!(double.compute(50)?.unwrap(), 56);
    /// # Ok::<(), phloor::Error>(())
    /// ```
    pub fn for_target(name: &str, target: &Target, platform: Platform) -> Result<Model> {
        let plain = name.trim().to_lowercase();
        let size = |text: &str, least: u32, most: u32, what: &str| {
            let size = parse_whole(text).ok().and_then(|n| n.to_u32());
            size.filter(|n| (least..=most).contains(n)).ok_or_else(|| {
                Error::Input(format!(
                    "the model {} needs a whole number of {what} from {least} to {most}",
                    quoted(name)
                ))
            })
        };
        let (stem, direction, of_slope) = without_direction(&plain);
        let binary = |format: Format| Model::directed(format, direction, of_slope, target);
        let is_directed = direction != Direction::Nearest;
        let model = match stem.split_once(':').unwrap_or((stem, "")) {
            ("f16" | "fp16" | "float16" | "binary16" | "_float16" | "half", "") => {
                binary(Format::F16)
            }
            ("bf16" | "bfloat16" | "__bf16", "") => binary(Format::BF16),
            ("f32" | "fp32" | "float32" | "binary32" | "float" | "single", "") => {
                binary(Format::F32)
            }
            ("f64" | "fp64" | "float64" | "binary64" | "double", "") => binary(Format::F64),
            ("f80" | "fp80" | "float80" | "x87" | "extended", "") => binary(Format::F80),
            ("f128" | "fp128" | "float128" | "binary128" | "__float128" | "quad", "") => {
                binary(Format::F128)
            }
            ("long-double" | "long double" | "long_double" | "longdouble", "") => {
                binary(platform.abi().long_double)
            }
            ("mpfr", bits) if !bits.contains(':') => {
                binary(Format::unbounded(size(bits, 2, 10_000, "bits")?))
            }
            ("decimal32", "") if !is_directed => Model::digits(7, target),
            ("decimal64", "") if !is_directed => Model::digits(16, target),
            ("decimal128", "") if !is_directed => Model::digits(34, target),
            ("digits", digits) if !is_directed => {
                Model::digits(size(digits, 1, 4_000, "digits")?, target)
            }
            ("dec", decimals) if !is_directed => {
                Model::decimal(size(decimals, 0, 4_000, "decimals")?, target)
            }
            _ => {
                return Err(Error::Input(format!(
                    "unknown model {}: choose f16, bf16, f32, f64, f80, f128, long-double, mpfr:BITS, \
                     digits:DIGITS or dec:DECIMALS. A binary model may end in a rounding direction, \
                     as in f64:up, f64:down, f64:zero or f64:up:literal",
                    quoted(name)
                )));
            }
        };
        if target.has_offset() {
            let name = model.name();
            return Err(Error::Input(format!(
                "{name} only multiplies, so the offset of {target} needs a formula"
            )));
        }
        Ok(model)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::rounding::Rounding;
    use crate::model::word::Word;

    /// A k of either sign and up to so many bits. Long runs of zeros make ties.
    fn any_k(rng: &mut fastrand::Rng, bits: u32) -> i128 {
        let size =
            (rng.u128(..) >> rng.u32(129 - bits..128)) & (!0 << rng.u32(0..bits)).max(rng.u128(..));
        size as i128 * [1, -1][rng.usize(..2)]
    }

    /// Compares what `in_words` gives with the model's definition, at those k whose exact value fits the word.
    fn compare<W: Word>(model: &Model, ks: &[i128], in_words: impl Fn(&[W], &mut [W])) {
        let fits = |k: &&i128| W::of(Some(model.slope().floor(**k))) != W::TOO_WIDE;
        let ks = Vec::from_iter(ks.iter().filter(fits).map(|k| W::narrowing(*k)));
        let mut out = ks.clone();
        in_words(&ks, &mut out);
        for (k, got) in ks.into_iter().zip(out) {
            let k = k.into();
            assert!(
                got == W::of(model.arithmetic.compute(&k)),
                "{model:?} at {k}"
            );
        }
    }

    #[test]
    fn machine_words_agree_with_mpfr_and_fractions() {
        let mut rng = fastrand::Rng::with_seed(6);
        let slopes = "phi sqrt(2)/1000 sqrt(2)*1000 sqrt(1e12+7) (-1e19+sqrt(1e38+1))/1e22 wythoff:1e19 \
            pi*1e-9 0.125 0.75 1.15";
        let binary = "f16 bf16 f32 f64 f80 f128 mpfr:2 mpfr:11 mpfr:64 mpfr:128 mpfr:200";
        let decimal = [1, 2, 7, 16, 28, 34, 38].map(|digits| format!("digits:{digits}"));
        for (slope, rounding) in itertools::iproduct!(slopes.split(' '), Rounding::ALL) {
            let target = Target::new(slope.parse().unwrap(), rounding);
            let mut names = decimal.to_vec();
            for name in binary.split(' ') {
                let direction = [":up", ":down", ":zero"].get(rng.usize(..9));
                names.push(format!("{name}{}", direction.unwrap_or(&"")));
            }
            for name in names {
                let model = Model::for_target(&name, &target, Platform::default()).unwrap();
                let words = &model.arithmetic;
                let start = any_k(&mut rng, 60).abs();
                let random = Vec::from_iter((0..600).map(|_| any_k(&mut rng, 63)));
                for ks in [random, (start..start + 200).collect()] {
                    compare(&model, &ks, |ks, out| words.compute_narrow(ks, out));
                }
                let ks = Vec::from_iter((0..400).map(|_| any_k(&mut rng, 127)));
                compare(&model, &ks, |ks, out| words.compute_wide(ks, out));
            }
        }
    }
}
