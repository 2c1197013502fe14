//! Makes a model from its name, such as `f64`, `mpfr:100:down` or `dec:9`.

use super::{Model, binary::LITERAL, format::Format, grid::Direction, platform::Platform};
use crate::error::{Error, Result, quoted};
use crate::exact::{number::parse_whole, slope::Slope, target::Target};

/// A name without its suffixes, and the roundings that they ask for: of the arithmetic, and of the constant.
fn without_direction(name: &str) -> (&str, Direction, Direction) {
    let literal = name.strip_suffix(LITERAL);
    let directed = |(direction, suffix): (Direction, &str)| {
        let stem = literal.unwrap_or(name).strip_suffix(suffix)?;
        Some((
            stem,
            direction,
            literal.map_or(direction, |_| Direction::Nearest),
        ))
    };
    let found = Direction::SUFFIXES.into_iter().find_map(directed);
    found.unwrap_or((name, Direction::Nearest, Direction::Nearest))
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
                    "unknown model {}: choose f16, bf16, f32, f64, f80, f128, long-double or mpfr:P, \
                     each perhaps with :up, :down or :zero and then :literal; or digits:D, or dec:D",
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
