//! A seeded generator of formulas in C.

use fastrand::Rng;

pub const PLATFORMS: [&str; 4] = ["x86-64", "msvc", "aarch64", "i386"];

pub struct Generator {
    pub rng: Rng,
    pub platform: &'static str,
}

impl Generator {
    pub fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.rng.usize(..choices.len())]
    }

    fn real_type(&mut self) -> &'static str {
        self.pick(&[
            "float",
            "double",
            "double",
            "long double",
            "long double",
            "__float128",
        ])
    }

    fn integer_type(&mut self) -> &'static str {
        match self.pick(&[
            "int",
            "unsigned",
            "long",
            "unsigned long",
            "long long",
            "long long",
            "unsigned long long",
            "__int128",
            "unsigned __int128",
        ]) {
            // gcc's stand-in for MSVC keeps a 64-bit `long`.
            "long" | "unsigned long" if self.platform == "msvc" => "int",
            wide if wide.ends_with("128") && self.platform == "i386" => "long long",
            other => other,
        }
    }

    fn integer(&mut self, depth: u32) -> String {
        match if depth == 0 {
            self.rng.u32(0..2)
        } else {
            self.rng.u32(0..8)
        } {
            0 => "k".into(),
            1 => self
                .pick(&[
                    "1",
                    "2",
                    "3",
                    "5",
                    "7u",
                    "010",
                    "0x80000000",
                    "3000000000",
                    "5LL",
                    "9ull",
                ])
                .into(),
            2 => format!("({})({})", self.integer_type(), self.any(depth - 1)),
            3 => format!("({}>>{})", self.integer(depth - 1), self.rng.u32(0..31)),
            4 => format!("(-{})", self.integer(depth - 1)),
            _ => format!(
                "({} {} {})",
                self.integer(depth - 1),
                self.pick(&["+", "-", "*", "/"]),
                self.integer(depth - 1)
            ),
        }
    }

    fn real(&mut self, depth: u32) -> String {
        let suffix = self.pick(&["", "", "", "f", "l", "l", "q"]);
        match if depth == 0 { 0 } else { self.rng.u32(0..10) } {
            0 => {
                self.pick(&[
                    "0.1",
                    ".5",
                    "2.",
                    "1.6180339887498948482",
                    "1e-9",
                    "3.7e4",
                    "0x1.9e3779b97f4a7c15p0",
                    "1e-42",
                ])
                .to_owned()
                    + suffix
            }
            1 => format!("({})({})", self.real_type(), self.any(depth - 1)),
            2 | 3 => format!(
                "{}{suffix}({})",
                self.pick(&["sqrt", "sqrt", "sqrt", "floor", "ceil", "trunc", "round"]),
                self.any(depth - 1)
            ),
            4 => format!(
                "fma{suffix}({},{},{})",
                self.any(depth - 1),
                self.any(depth / 2),
                self.any(depth / 2)
            ),
            5 => format!("(-{})", self.real(depth - 1)),
            6 | 7 => format!(
                "({} {} {})",
                self.any(depth - 1),
                self.pick(&["+", "-", "*", "/"]),
                self.real(depth - 1)
            ),
            _ => format!(
                "({} {} {})",
                self.real(depth - 1),
                self.pick(&["+", "-", "*", "/"]),
                self.any(depth - 1)
            ),
        }
    }

    fn any(&mut self, depth: u32) -> String {
        if self.rng.u32(0..5) < 2 {
            self.integer(depth)
        } else {
            self.real(depth)
        }
    }

    /// Declarations and an expression. Scaling brings the last bits of a value into the result.
    pub fn formula(&mut self) -> (String, String) {
        let declarations = format!(
            "{} x={}; {} n={};",
            self.real_type(),
            self.real(3),
            self.integer_type(),
            self.integer(1)
        );
        let scale = self.pick(&["1", "0x1p20", "0x1p40", "0x1p58"]);
        let expression = match self.rng.u32(0..5) {
            0 => self.integer(4),
            1 => format!("(x-floor(x))*{scale}+n"),
            2 => format!("x*k/{}", self.real(1)),
            3 => format!("(k {} x)*{scale}", self.pick(&["+", "-", "/"])),
            _ => format!("{}*{scale}", self.real(3)),
        };
        (declarations, expression)
    }
}
