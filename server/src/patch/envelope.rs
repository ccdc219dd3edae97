//! The `*** Begin Patch` notation of `apply_patch`, which has no line numbers.

use super::{FilePatch, Operation};

pub fn parse(text: &str) -> Vec<FilePatch> {
    let mut patches: Vec<FilePatch> = Vec::new();
    let lines = text.lines().skip_while(|line| !line.trim_end().ends_with("*** Begin Patch"));
    for line in lines.skip(1).take_while(|line| line.trim_end() != "*** End Patch") {
        // A header may be indented, but for where it would pass for a line of context.
        let has_context =
            |last: &FilePatch| !matches!(last.operation, Operation::Add | Operation::Delete);
        let line = if patches.last().is_some_and(has_context) { line } else { line.trim_start() };
        let header = line.strip_prefix("*** ").and_then(|header| header.split_once(": "));
        match (header.map(|(verb, path)| (verb, path.trim())), patches.last_mut()) {
            (Some(("Add File", path)), _) => patches.push(FilePatch::new(path, Operation::Add)),
            (Some(("Delete File", path)), _) => {
                patches.push(FilePatch::new(path, Operation::Delete))
            }
            (Some(("Update File", path)), _) => {
                patches.push(FilePatch::new(path, Operation::Update))
            }
            (Some(("Move to", path)), Some(patch)) => {
                patch.operation = Operation::MoveTo(path.into())
            }
            (None, Some(patch)) if !line.starts_with("*** ") => {
                let opens_hunk = line.starts_with("@@");
                if opens_hunk || patch.hunks.is_empty() {
                    patch.push_line("@@");
                }
                if !opens_hunk {
                    patch.push_line(line);
                }
            }
            _ => {}
        }
    }
    patches
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_indented_header_counts_unless_it_is_context() {
        let patches = parse(
            "*** Begin Patch\n  *** Update File: a\n-old\n *** Delete File: kept\n*** End Patch",
        );
        let found: Vec<_> = patches.iter().map(|patch| (&*patch.path, &*patch.hunks)).collect();
        assert_eq!(found, [("a", "@@\n-old\n *** Delete File: kept\n")]);
    }

    #[test]
    fn each_header_starts_a_file_and_text_in_a_hunk_does_not() {
        let patches = parse(
            "*** Begin Patch\n*** Add File: new one.md\n+*** Delete File: kept\n\
             *** Update File: a.go\n*** Move to: b.go\n@@ func main\n-old\n+new\n*** End of File\n\
             *** Delete File: c.go\n*** End Patch\n*** Delete File: after",
        );
        let found: Vec<_> = patches.iter().map(|p| (&*p.path, &p.operation, &*p.hunks)).collect();
        assert_eq!(
            found,
            [
                ("new one.md", &Operation::Add, "@@\n+*** Delete File: kept\n"),
                ("a.go", &Operation::MoveTo("b.go".into()), "@@\n-old\n+new\n"),
                ("c.go", &Operation::Delete, ""),
            ]
        );
    }
}
