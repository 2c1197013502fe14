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

/// A formula near kφ, put together from the pieces that people use.
pub fn near_phi(g: &mut Generator, narrow: bool) -> String {
    let f = g.pick(if narrow {
        &["f", "f", "f", ""]
    } else {
        &["", "", "l"]
    });
    let constants = format!("auto s=sqrt{f}(5), c=(1+s)/2, g=(s-1)/2;");
    let whole = |g: &mut Generator, x: &str| match g.rng.u32(0..7) {
        0 => format!("floor({x})"),
        1 => format!("trunc({x})"),
        2 => format!("(ceil({x})-1)"),
        3 => format!("round({x}-0.5{f})"),
        4 => format!("(-(long long)(-({x})))"),
        5 => format!("(-1-floor(-({x})))"),
        _ => format!(
            "({})({x})",
            g.pick(&["int", "long long", "unsigned", "long long"])
        ),
    };
    let root = g
        .pick(&[
            "k*s",
            "sqrtF(5*k*k)",
            "sqrtF(5.0F*k*k)",
            "5*k/s",
            "sqrtF(5*k*k+1)",
            "sqrtF(5*(k+1)*(k+1))-s",
            "k*k*s/k",
        ])
        .replace('F', f);
    let small = g.pick(&["k*g", "k/c", "k*c-k"]);
    let negative = g.pick(&["k*(g-1)", "-k/(c*c)"]);
    let expression = match g.rng.u32(0..11) {
        0 => g
            .pick(&[
                "k*c",
                "k/g",
                "k*g+k",
                "fma(k,g,k)",
                "k*c*c-k",
                "(k+1)*c-c",
                "(k-1000)*c+1000*c",
                "k*(1+s)/2",
            ])
            .into(),
        1 => format!("(k+{root})/2"),
        2 => format!(
            "(k+{}){}",
            whole(g, &root),
            g.pick(&["/2", "/2.0", "*0.5f", "*3/6"])
        ),
        3 => format!("(long long)(k+{})>>1", whole(g, &root)),
        4 => format!("k+{}", whole(g, small)),
        5 => format!("2*k+{}", whole(g, negative)),
        6 => format!("2*k-1-{}", whole(g, "k*(1-g)")),
        7 => format!("{}/{}", whole(g, "3*k*c"), g.pick(&["3", "3.0f", "3.0"])),
        8 => format!("{}+{}", whole(g, "k*c-5000"), g.pick(&["5000", "5000.0f"])),
        9 => format!("({}-3*k)/-2+2*k", whole(g, "5*k-k*s-k")),
        _ => whole(
            g,
            &format!(
                "k*c+{}",
                ["1e-9", "1e-4f", "-1e-3f"][f.len() + usize::from(narrow)]
            ),
        ),
    };
    format!("{constants} {expression}")
}
