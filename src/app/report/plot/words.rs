//! The words of the two plots that the pitfall page shows too.

pub struct PlotWords {
    pub distance_description: &'static str,
    pub distance_axis: &'static str,
    pub below: &'static str,
    pub above: &'static str,
    pub error: &'static str,
    pub first_failure: &'static str,
    pub precision_description: &'static str,
    pub bits_axis: &'static str,
    pub first_axis: &'static str,
    pub any_precision: &'static str,
    pub standard_types: &'static str,
}

pub const ENGLISH: PlotWords = PlotWords {
    distance_description: "The distance of the true product from an integer falls as k grows, and each error rises to meet it",
    distance_axis: "distance, and error",
    below: "just below an integer",
    above: "just above an integer",
    error: "error",
    first_failure: "first failure",
    precision_description: "The first failing k against the precision in bits",
    bits_axis: "precision in bits",
    first_axis: "first failing k",
    any_precision: "any precision",
    standard_types: "standard types",
};

/// For a truth that rounds to the nearest integer.
pub const ENGLISH_FOR_HALVES: PlotWords = PlotWords {
    below: "just below a half",
    above: "just above a half",
    ..ENGLISH
};

pub const CHINESE: PlotWords = PlotWords {
    distance_description: "k 越大，真实的乘积离整数越近，各类型的误差却越大，两者最终相遇",
    distance_axis: "距离与误差",
    below: "略小于整数",
    above: "略大于整数",
    error: "的误差",
    first_failure: "第一次出错",
    precision_description: "第一个出错的 k 与有效位数的关系",
    bits_axis: "有效位数（二进制）",
    first_axis: "第一个出错的 k",
    any_precision: "任意精度",
    standard_types: "标准类型",
};
