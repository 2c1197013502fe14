//! The one edit that mends a source, in Java and JavaScript.

use crate::common::{judging::*, *};

#[test]
fn java() {
    let source = "public class Main {\n static final double PHI = (1 + Math.sqrt(5)) / 2;\n public static void main(String[] x) {\n  \
                  java.util.Scanner in = new java.util.Scanner(System.in);\n  while (in.hasNextInt()) {\n   int a = in.nextInt(), b = in.nextInt();\n   \
                  int low = (int) (Math.abs(a - b) * PHI);\n   System.out.println(low == Math.min(a, b) ? 0 : 1);\n  }\n }\n}\n";
    if available("javac", "javac -version") {
        assert_one_edit_mends("poj1067 --time-limit 9", "Main.java", source, 7);
        let nested = judge_source(
            "p2252",
            "Main.java",
            "public class Main { static class Inner { public static void main(String[] x) {} } }",
        );
        assert_holds(nested["diagnosis"].as_str().unwrap(), &["every input"]);
    }
}

#[test]
fn javascript() {
    let source = "const phi = (1 + Math.sqrt(5)) / 2;\nfor (const line of require('fs').readFileSync(0, 'utf8').trim().split('\\n')) {\n \
                  const [a, b] = line.split(' ').map(Number);\n const k = Math.abs(a - b);\n console.log(Math.floor(k * phi) === Math.min(a, b) ? 0 : 1);\n}\n";
    if available("node", "node --version") {
        assert_one_edit_mends("poj1067", "a.js", source, 5);
    }
}
