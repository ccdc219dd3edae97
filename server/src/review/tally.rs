//! The tests in a text, or in pieces of one, with how much each of them checks.

use std::collections::BTreeMap;

use super::hunks::GAP;
use crate::pattern::pattern;

/// By name. What stands in no test, or in one whose head is not shown, has the empty name.
#[derive(Default)]
pub struct Tally(pub BTreeMap<String, Test>);

#[derive(Clone, Default)]
pub struct Test {
    pub assertions: u32,
    pub skips: u32,
    /// Of its head, from 1.
    pub line: u32,
    /// Its other lines that hold a word.
    pub body: Vec<String>,
}

impl Test {
    /// Whether it is `other`, moved and perhaps adapted.
    pub fn carries_on(&self, other: &Self) -> bool {
        let own: foldhash::HashSet<_> = self.body.iter().collect();
        let kept = other.body.iter().filter(|line| own.contains(line)).count();
        kept > 0 && 3 * kept >= 2 * other.body.len() && self.assertions >= other.assertions
    }
}

const FUNCTION: &str = r"(?x-u) ^(?:(?:pub(?:\([a-z]+\))?|async|export|public|private|static|override)\s+)*
    (?: def | fn | func (?:\s\((?u:[^)])*\))? | fun | function | void | Task ) \s+ (?<name>\w+)";
const CALLED_TEST: &str = r#"(?x) ^(?<off>x)?(?: it | test | specify | scenario | Deno\.test | describe | context )
    (?<mode>(?:\.[A-Za-z]+)*) [(\x20]\s* (?: "(?<a>[^"]+)" | '(?<b>[^']+)' | `(?<c>[^`]+)` )"#;
const TEST_MARK: &str = r"(?x-u) ^(?: \#\[(?:\w+::)?(?:test|rstest)\b | @(?:Parameterized)?Test\b | \[(?:Fact|Theory|Test|TestMethod)\b )";
/// It stands above the test that it switches off.
const SKIP_MARK: &str = r"(?x-u) ^(?: @(?:\w+\.)*(?:skip\w*|xfail|expectedFailure|Disabled|Ignore)\b | \#\[ignore\b | \[Ignore\b | \[\w+\(Skip\b )";
const SKIP: &str = r#"(?x-u) \b(?: pytest\.(?:skip|xfail)\( | skipTest\( | raise\x20(?:unittest\.)?SkipTest | [tb]\.Skip(?:f|Now)?\(
    | (?:this|t|test|ctx)\.(?:skip|fixme)\( | markTest(?:Skipped|Incomplete) | XCTSkip | skip:\x20true )
    | ^pytestmark\b(?u:.)*(?:skip|xfail) | ^(?:skip|pending)(?:$|\x20["'])"#;
const ASSERTION: &str = r"(?x-u) ^assert\b | \b(?:debug_|prop_)?assert\w*!?\s?\( | \b(?:assert|require|Assert)\.\w+\( | ^(?:assert|refute)_\w+
    | \bexpect(?:\.soft)?\s?[({] | \b[tb]\.(?:Error|Errorf|Fatal|Fatalf|Fail|FailNow)\( | \bpytest\.raises\( | \.should\b
    | \bXCTAssert\w*\( | \b(?:EXPECT|ASSERT)_\w+\( | \bt\.(?:is|true|false|deepEqual|equal|throws)\(";
/// It cannot fail, or is Rust's `expect` on an option.
const EMPTY_ASSERTION: &str = r"(?xi-u) ^(?:self\.)?assert(?:True|\.ok|!)?[\x20(]+(?:true|1)\)?;?\s*(?:$|\#|//) | \bexpect\(true\) | \bor\x20True\b | ^(?u:[^(])*(?:\((?u:.)*\))?\.expect\(";

impl Tally {
    pub fn of(text: &str) -> Self {
        let mut tally = Self::default();
        // The test at hand, and how far its head is indented.
        let (mut current, mut depth) = (String::new(), 0);
        let (mut is_marked, mut skip_marks, mut in_comment) = (false, 0, false);
        for (line, number) in text.lines().zip(1..) {
            let code = line.trim();
            let indent = line.len() - line.trim_start().len();
            let was_in_comment = in_comment || code.starts_with("/*");
            in_comment = was_in_comment && !code.contains("*/") && code != GAP;
            if code == GAP {
                tally.test("").skips += std::mem::take(&mut skip_marks);
                current.clear();
                continue;
            } else if was_in_comment || is_comment(code) {
                continue;
            }
            is_marked |= pattern!(TEST_MARK).is_match(code);
            if pattern!(SKIP_MARK).is_match(code) {
                skip_marks += 1;
                continue;
            }
            if let Some((name, is_off)) = head(code, is_marked) {
                (current, depth, is_marked) = (name.to_owned(), indent, false);
                let test = tally.test(name);
                test.line = number;
                test.skips += std::mem::take(&mut skip_marks) + u32::from(is_off);
            } else if (indent <= depth && pattern!(FUNCTION).is_match(code))
                || code.starts_with("class ")
            {
                current.clear();
                tally.test("").skips += std::mem::take(&mut skip_marks);
                continue;
            } else if pattern!(SKIP).is_match(code) {
                tally.test(&current).skips += 1;
            } else if !current.is_empty() && code.contains(char::is_alphanumeric) {
                tally.test(&current).body.push(code.to_owned());
            }
            if !pattern!(EMPTY_ASSERTION).is_match(code) {
                let assertions = pattern!(ASSERTION).find_iter(code).count() as u32;
                tally.test(&current).assertions += assertions;
            }
        }
        tally.test("").skips += skip_marks;
        tally
    }

    pub fn get(&self, name: &str) -> Test {
        self.0.get(name).cloned().unwrap_or_default()
    }

    pub fn assertions(&self) -> u32 {
        self.0.values().map(|test| test.assertions).sum()
    }

    /// The tests that it has, and `other` has not.
    pub fn beyond<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a str> {
        self.0
            .keys()
            .filter(|name| !name.is_empty() && !other.0.contains_key(*name))
            .map(|name| &**name)
    }

    fn test(&mut self, name: &str) -> &mut Test {
        self.0.entry(name.to_owned()).or_default()
    }
}

fn is_comment(code: &str) -> bool {
    code.is_empty() || code.starts_with("//") || (code.starts_with('#') && !code.starts_with("#["))
}

/// The name of the test that starts here, and whether it is switched off.
fn head(code: &str, is_marked: bool) -> Option<(&str, bool)> {
    if let Some(found) = pattern!(FUNCTION).captures(code) {
        let name = found.name("name")?.as_str();
        let is_test = is_marked || name.starts_with("test") || name.starts_with("Test");
        return is_test.then_some((name, false));
    }
    let found = pattern!(CALLED_TEST).captures(code)?;
    let name = ["a", "b", "c"].into_iter().find_map(|quote| found.name(quote))?.as_str();
    let is_off = found.name("off").is_some()
        || [".skip", ".todo", ".fixme", ".fail"].iter().any(|mode| found["mode"].contains(mode))
        || pattern!(r"(?-u)\b(?:skip|todo): true").is_match(code);
    Some((name, is_off))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tests_are_counted_in_each_language() {
        for (text, name, assertions, skips) in [
            (
                "def test_a():\n    assert f(1)\n    # assert f(2)\n    assert True\n",
                "test_a",
                1,
                0,
            ),
            (
                "  @unittest.skip('x')\n  def test_a(self):\n    self.assertEqual(a, b)\n",
                "test_a",
                1,
                1,
            ),
            ("def test_a():\n    assert a\ndef helper():\n    assert b\n", "test_a", 1, 0),
            ("func TestA(t *testing.T) {\n\tt.Skip()\n\tt.Fatalf(\"x\")\n}\n", "TestA", 1, 1),
            (
                "#[test]\n#[ignore]\nfn adds() {\n    f().expect(\"x\");\n    assert_eq!(a, b);\n}\n",
                "adds",
                1,
                1,
            ),
            (
                "it.skip('adds up', () => {\n  expect(a).toBe(1)\n  /*\n  expect(b).toBe(2)\n  */\n})\n",
                "adds up",
                1,
                1,
            ),
            ("xit \"adds\" do\n  expect(a).to eq 1\nend\n", "adds", 1, 1),
            ("@Disabled\n@Test\npublic void adds() {\n  assertEquals(1, a);\n}\n", "adds", 1, 1),
            ("def test_a():\n⋯\n    assert a\n", "", 1, 0),
        ] {
            let test = Tally::of(text).get(name);
            assert_eq!((test.assertions, test.skips), (assertions, skips), "{text}");
        }
    }
}
