//! The claims of the pitfall page, some of which are about Java, and its calculator in Chromium.

use crate::common::{transcripts::run_transcripts, *};

#[test]
fn its_transcripts_hold() {
    if available("a JDK", "javac -version") {
        assert!(run_transcripts(&root().join("reports/pitfall.md")) > 15);
    }
}

const TYPES: [&str; 4] = ["f32", "f64", "f80", "f128"];

/// Opens a page in Chromium, runs `script` after the page's own, and gives what it `say`s.
fn in_chromium(page: &str, script: &str) -> Vec<String> {
    let dir = tempfile::tempdir().unwrap();
    let driver = format!(
        "<script>const said = [];\nconst say = (text) => said.push(text);\n\
         const field = document.getElementById('numbers');\n\
         const enter = (text) => {{ field.value = text; field.dispatchEvent(new Event('input')); }};\n\
         const texts = (selector) => [...document.querySelectorAll(selector)].map((node) => node.textContent).join(';');\n\
         {script}\ndocument.body.textContent = said.map((text) => `@@${{text}}@@\\n`).join('');</script></body>"
    );
    let html = read(root().join("reports").join(page)).replace("</body>", &driver);
    std::fs::write(dir.path().join("page.html"), html).unwrap();
    let line = "HOME=$PWD chromium --headless --no-sandbox --disable-background-networking --dump-dom \"file://$PWD/page.html\"";
    let dom = shell(dir.path(), line).expect(0);
    dom.split("@@")
        .skip(1)
        .step_by(2)
        .map(String::from)
        .collect()
}

#[test]
fn the_calculator_agrees_with_explain() {
    if !available("Chromium", "chromium --version") {
        return;
    }
    let mut rng = fastrand::Rng::with_seed(8);
    let random = (0..40).map(|_| rng.u128(..) >> rng.u32(9..128));
    let ks: Vec<String> = [
        0,
        1,
        2584,
        102_334_155,
        141_422_324,
        4_807_526_976,
        (1 << 53) + 1,
        61_305_790_721_611_591,
    ]
    .into_iter()
    .chain(random)
    .map(|k| k.to_string())
    .collect();
    let shown = in_chromium(
        "pitfall.html",
        &format!("for (const k of {ks:?}) {{ enter(k); say(texts('#message, #types p')); }}"),
    );
    assert_eq!(shown.len(), ks.len());
    for (k, shown) in ks.iter().zip(shown) {
        let text = run(&format!(
            "explain {k} --model {} --format json",
            TYPES.join(",")
        ))
        .expect(0);
        let json: serde_json::Value = serde_json::from_str(&text).unwrap();
        let mut expected = format!("⌊kφ⌋ = {}. ", json["exact"].as_str().unwrap());
        for model in json["models"].as_array().unwrap() {
            let verdict = if model["right"] == true {
                "right"
            } else {
                "wrong"
            };
            expected += &format!(";{}, {verdict}", model["computed"].as_str().unwrap());
        }
        assert!(shown.ends_with(&expected), "{shown}\n{expected}");
    }
}

#[test]
fn its_buttons_step_through_the_failures_that_scan_lists() {
    if !available("Chromium", "chromium --version") {
        return;
    }
    for (page, after) in [
        ("pitfall.html", "0"),
        ("pitfall.zh.html", "100000000000000000000"),
    ] {
        let script = format!(
            "for (const place of [0, 1, 2, 3]) {{ enter('{after}');\n\
             for (let i = 0; i < 25; i++) {{ document.querySelectorAll('button')[place].click(); say(field.value); }} }}"
        );
        let listed = TYPES.into_iter().flat_map(|model| {
            let line = format!("scan --model {model} --from {after}+1 --to 1e21 --limit 25");
            records(&run(&line).expect(0))
                .into_iter()
                .map(|row| row["k"].clone())
        });
        assert_eq!(in_chromium(page, &script), listed.collect::<Vec<_>>());
    }
}

#[test]
fn it_takes_two_piles_and_says_what_is_wrong_with_other_input() {
    if !available("Chromium", "chromium --version") {
        return;
    }
    let script = "for (const text of ['267914295 165580140', '<img src=x>', '-5', '1.5', '', '1 2 3', '9'.repeat(37)]) {\n\
                  enter(text); say(texts('#message, #types p, img')); }";
    let shown = in_chromium("pitfall.html", script);
    assert_holds(
        &shown[0],
        &[
            "165580140. The mover loses.",
            "165580141, wrong · The mover wins.",
        ],
    );
    assert!(
        shown.len() == 7
            && shown[1..]
                .iter()
                .all(|text| text.starts_with("Type one k") && !text.contains(';')),
        "{shown:?}"
    );
}
