//! Mends and entry functions in Java, JavaScript, Go and Pascal.

use crate::common::{judging::*, *};

#[test]
fn java() {
    let source = "public class Main {\n static final double PHI = (1 + Math.sqrt(5)) / 2;\n public static void main(String[] x) {\n  \
                  java.util.Scanner in = new java.util.Scanner(System.in);\n  while (in.hasNextInt()) {\n   int a = in.nextInt(), b = in.nextInt();\n   \
                  int low = (int) (Math.abs(a - b) * PHI);\n   System.out.println(low == Math.min(a, b) ? 0 : 1);\n  }\n }\n}\n";
    if available("javac", "javac -version") {
        assert_one_edit_mends("poj1067 --time-limit 9", "Main.java", source, &[7, 1, 2]);
        let wide = source
            .replace("int", "long")
            .replace("prlong", "print")
            .replace("Int", "Long");
        let fixed = assert_one_edit_mends(
            "poj1067 --max-pile 1e18 --time-limit 9",
            "Main.java",
            &wide,
            &[7, 1, 2],
        );
        assert_holds(&fixed, &["import java.math.BigInteger;", ".sqrt()"]);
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
        assert_one_edit_mends("poj1067", "a.js", source, &[5, 1]);
    }
}

#[test]
fn go() {
    let source = "package main\nimport (\"fmt\"; \"math\")\nfunc main() {\n var a, b int\n phi := (1 + math.Sqrt(5)) / 2\n fmt.Scan(&a, &b)\n \
    if a > b { a, b = b, a }\n if int(float64(b-a)*phi) == a { fmt.Println(0) } else { fmt.Println(1) }\n}\n";
    if available("go", "go version") {
        let fixed = assert_one_edit_mends("p2252", "a.go", source, &[8, 2, 5]);
        assert_holds(&fixed, &["// the fraction stands for phi"]);
        assert!(
            !fixed.contains("math") && !fixed.contains("phi :="),
            "{fixed}"
        );
        let fixed = assert_one_edit_mends("p2252 --max-pile 1e18", "a.go", source, &[8, 2, 5]);
        assert_holds(&fixed, &["import \"math/big\""]);
    }
}

#[test]
fn pascal() {
    let source = "var a, b, k: longint;\n p: real; { a real }\nbegin\n readln(a, b); k := abs(a - b); if a > b then a := b;\n p := (sqrt(5) + 1) / 2;\n \
    if trunc(k * p) = a then writeln(0) else writeln(1)\nend.\n";
    if available("fpc", "fpc -iV") {
        assert_one_edit_mends("p2252", "a.pas", source, &[6, 2, 5]);
        assert_one_edit_mends("p2252", "a.pas", &source.replace("k * p", "p * k"), &[2]);
    }
}

#[test]
fn a_java_function_with_a_short_constant() {
    let source = "package lasers;\nimport java.math.*;\npublic class Solution {\n static final BigDecimal C = new BigDecimal(\"0.41421356237309504880\");\n \
    static BigInteger half(BigInteger n) { return n.multiply(n).add(n).shiftRight(1); }\n static BigInteger total(BigInteger n) {\n  \
    BigInteger m = C.multiply(new BigDecimal(n)).toBigInteger();\n  return n.signum() == 0 ? n : n.multiply(m).add(half(n)).subtract(half(m)).subtract(total(m));\n }\n \
    public static String solution(String s) { return total(new BigInteger(s)).toString(); }\n \
    public static void main(String[] x) { System.out.println(solution(\"77\")); }\n}\n";
    if available("javac", "javac -version") {
        assert_one_edit_mends(
            "dodge-the-lasers --max-n 1e20 --time-limit 9",
            "Solution.java",
            source,
            &[4],
        );
    }
}

#[test]
fn a_javascript_function_with_a_short_constant() {
    let source = "const scaled = (n) => n * 41421356237309504880n / 10n ** 20n;\nconst half = (n) => n * (n + 1n) / 2n;\n\
    const total = (n, m = scaled(n)) => n && n * m + half(n) - half(m) - total(m);\nfunction solution(s) { return String(total(BigInt(s))); }\n";
    if available("node", "node --version") {
        assert_one_edit_mends("dodge-the-lasers --max-n 1e20", "a.js", source, &[1]);
    }
}
