//! Cuts a Python script down to the lines that can bear on which files it touches. Most of a script
//! that edits is about the text that it replaces, and parsing costs more than all else in a trace.

use std::iter::repeat_n;
use std::mem::take;

use foldhash::HashSet;

use super::is_telling;

/// What these are given is text, not a path.
const WRITES: [&str; 2] = [".write", ".write_text"];
const LOADS: [&str; 2] = [".read()", ".read_text()"];

/// Each statement stays on its line, which a traceback may name.
pub fn python(code: &str) -> String {
    let Some(plain) = one_statement_a_line(code) else { return code.to_owned() };
    let lines: Vec<_> = plain.lines().map(str::trim_end).collect();
    let (mut slice, mut needs_body) = (String::with_capacity(plain.len()), false);
    for (line, is_needed) in lines.iter().zip(needed(&lines)) {
        if is_needed {
            slice.push_str(line);
        } else if needs_body && !line.is_empty() {
            slice.extend([&line[..line.len() - line.trim_start().len()], "pass"]);
        }
        slice.push('\n');
        needs_body = line.ends_with(':') || (needs_body && line.is_empty());
    }
    slice
}

/// The lines that touch a file or steer others, and then those that set a name which they use.
fn needed(lines: &[&str]) -> Vec<bool> {
    let defines = lines.iter().any(|line| line.contains("def ") || line.contains("lambda"));
    let stands_alone = |line: &str| {
        let prints_a_name = line.starts_with("print(") && names(line).count() == 2;
        let is_compound = line.ends_with(':') || line.contains(';') || line.contains(": ");
        let only_loads = line.contains(" = ") && LOADS.iter().any(|end| line.ends_with(end));
        let touches = || called(line).any(|callee| is_telling(callee) || callee.ends_with("chdir"));
        defines || is_compound || prints_a_name || (!only_loads && touches())
    };
    let mut kept: Vec<_> = lines.iter().map(|line| stands_alone(line.trim())).collect();
    let mut used: HashSet<&str> = HashSet::default();
    // Backwards, since a name is set before it is used.
    for (line, kept) in lines.iter().zip(&mut kept).rev() {
        let subject = line.split_once('=').map_or("", |(target, _)| target);
        *kept |= names(subject).any(|name| used.contains(name));
        if *kept {
            used.extend(names(line));
        }
    }
    kept
}

/// What stands before each bracket, such as `os.remove`.
fn called(line: &str) -> impl Iterator<Item = &str> {
    let heads = line.split_inclusive('(').filter_map(|part| part.strip_suffix('('));
    heads.filter_map(|head| head.rsplit([' ', '=', ',', '"', '\'']).next())
}

fn names(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|name| !name.is_empty())
}

/// Without comments, the text that is written, and strings with an escape or a line break, which
/// name no file. `None` if a string or a bracket does not end.
fn one_statement_a_line(code: &str) -> Option<String> {
    let (mut plain, mut rest) = (String::with_capacity(code.len()), code);
    let mut open_brackets: Vec<Option<usize>> = Vec::new();
    let mut breaks = 0;
    while let Some(at) = rest.bytes().position(|byte| b"#'\"()[]{}\\\n".contains(&byte)) {
        plain.push_str(&rest[..at]);
        rest = &rest[at..];
        let length = match rest.as_bytes()[0] {
            b'#' => rest.find('\n').unwrap_or(rest.len()),
            b'\'' | b'"' => string_length(rest.as_bytes())?,
            b'\\' => 2,
            _ => 1,
        };
        let token;
        (token, rest) = rest.split_at_checked(length)?;
        breaks += memchr::memchr_iter(b'\n', token.as_bytes()).count();
        match token {
            "(" | "[" | "{" => {
                let takes_text = WRITES.iter().any(|method| plain.ends_with(method));
                plain.push_str(token);
                open_brackets.push(takes_text.then_some(plain.len()));
            }
            ")" | "]" | "}" => {
                plain.truncate(open_brackets.pop()?.unwrap_or(usize::MAX));
                plain.push_str(token);
            }
            "\n" if open_brackets.is_empty() => plain.extend(repeat_n('\n', take(&mut breaks))),
            _ if !token.starts_with(['\'', '"']) => plain.push(' '),
            _ if token.contains(['\\', '\n']) => plain.push_str(r"'\n'"),
            _ => plain.push_str(token),
        }
    }
    open_brackets.is_empty().then(|| plain + rest)
}

fn string_length(text: &[u8]) -> Option<usize> {
    let quote = &text[..if text.starts_with(&[text[0]; 3]) { 3 } else { 1 }];
    let mut at = quote.len();
    loop {
        at += memchr::memchr2(b'\\', quote[0], text.get(at..)?)?;
        if text[at..].starts_with(quote) {
            return Some(at + quote.len());
        }
        at += if text[at] == b'\\' { 2 } else { 1 };
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_what_leads_to_a_path_is_kept() {
        let script = r#"import re
folder, count = "src", 1  # it's "here
for name in ["a",
             "b"]:
    assert name, "removed"
    text = open(name).read()
    path = f"{folder}/{name}"
    text = re.sub("x\n", """y
z""", "w")
    open(path, "w").write(text[:count] + f(")"))
    print("done", path)
"#;
        let slice = r#"
folder, count = "src", 1
for name in ["a",              "b"]:

    pass

    path = f"{folder}/{name}"


    open(path, "w").write()

"#;
        assert_eq!(super::python(script), slice);
    }
}
