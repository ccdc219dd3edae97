//! Masks secrets and the names of home folders in every text of an export.

use std::collections::BTreeSet;

use anyhow::Result;
use rayon::prelude::*;
use regex::{Captures, Regex};
use serde_json::Value;

use crate::pattern::pattern;
use crate::secrets::mask;
use crate::trace::Trace;

pub const USER: &str = "[user]";

/// A home folder on any system, also as Claude Code names a project's folder. The group is its
/// name. What comes before it tells `/home/ada` from `src/home/page.tsx`.
const HOME: &str = r#"(?x)
    (?: ^ | [^\w./\\@~*)\]}-] | \\[nrt] | \[[0-9;]*[mK] | :// | \x20-[A-Z] )
    (?: / (?: (?:mnt/|cygdrive/)? [a-z] | var | usr | export ) | \\+wsl[^\\]*\\+[^\\]+ )?
    (?: / | \\+ ) (?: home | Users ) (?: / | \\+ ) ( [\w.@-]*\w )
  | (?: ^ | [/\\] ) (?: [A-Za-z]- )? -+ (?: home | Users ) - ( \w+ )"#;

/// These name nobody, and are common words in code.
const IMPERSONAL: &str = "admin administrator agent app build code codespace coder debian default \
    dev developer docker ec2-user git guest home jenkins linuxbrew node owner public root runner \
    sandbox shared test ubuntu user vagrant vscode work worker workspace";
const SHORTEST_NAME: usize = 3;

/// Their values are our own words, which the page must still know for a user called `read`.
const OUR_WORDS: [&str; 15] = [
    "action", "change", "check", "errors", "harness", "kind", "outcome", "reads", "reliance",
    "risk", "scope", "severity", "state", "tick", "touch",
];

pub struct Disguise {
    /// The names of the user's home folders, which are masked outside paths too.
    names: Option<Regex>,
}

impl Disguise {
    /// For this computer's user, and for the one that the session ran as.
    pub fn of(trace: &Trace, root: Option<&str>) -> Result<Self> {
        let (session, steps) = (&trace.session, trace.steps());
        let folders = [Some(&*session.path), session.cwd.as_deref(), trace.root.as_deref(), root];
        let outside = steps.iter().flat_map(|step| &step.event.outside).map(|file| &*file.path);
        let own = std::env::home_dir();
        let own = own.as_deref().and_then(|home| home.file_name()?.to_str());
        Self::hiding(folders.into_iter().flatten().chain(outside).filter_map(owner).chain(own))
    }

    fn hiding<'a>(names: impl Iterator<Item = &'a str>) -> Result<Self> {
        let is_telling = |name: &String| {
            name.len() >= SHORTEST_NAME
                && name.contains(char::is_alphabetic)
                && !IMPERSONAL.split_whitespace().any(|word| word == name)
        };
        let names: BTreeSet<_> = names.map(str::to_lowercase).filter(is_telling).collect();
        // `ada.king` is also spelled `ada-king` and `AdaKing`. It must be tried before `ada`.
        let spellings = names.iter().rev().map(|name| {
            let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
            words.map(regex::escape).collect::<Vec<_>>().join("(?:%20|[ ._@-])?")
        });
        let any = spellings.collect::<Vec<_>>().join("|");
        Ok(Self {
            names: (!any.is_empty()).then(|| Regex::new(&format!("(?i){any}"))).transpose()?,
        })
    }

    pub fn all(&self, value: &mut Value) {
        match value {
            Value::String(text) => *text = self.text(text),
            Value::Array(items) => items.par_iter_mut().for_each(|item| self.all(item)),
            Value::Object(fields) => (fields.iter_mut())
                .filter(|(name, field)| !(field.is_string() && OUR_WORDS.contains(&name.as_str())))
                .for_each(|(_, field)| self.all(field)),
            _ => {}
        }
    }

    pub fn text(&self, text: &str) -> String {
        let text = mask(text);
        let nameless = self.names.as_ref().map(|names| {
            names.replace_all(&text, |found: &Captures| {
                let name = found.get_match();
                let (before, after) = (&text[..name.start()], &text[name.end()..]);
                if is_word(before, name.as_str(), after) { USER } else { name.as_str() }.to_owned()
            })
        });
        let text = nameless.as_deref().unwrap_or(&text);
        // Most texts have neither word, and the search for groups is slow.
        if !text.contains("home") && !text.contains("Users") {
            return text.to_owned();
        }
        let masked = pattern!(HOME).replace_all(text, |found: &Captures| {
            let name = found.get(1).or(found.get(2)).map_or(0, |name| name.len());
            format!("{}{USER}", &found[0][..found[0].len() - name])
        });
        masked.into_owned()
    }
}

/// The name of the home folder that holds this absolute path.
fn owner(path: &str) -> Option<&str> {
    let home = pattern!(
        r"^(?:/?[A-Za-z]:|/mnt/[a-z]|/[a-z]|/var|/usr|/export)?[/\\](?:home|Users)[/\\]([^/\\]+)"
    );
    Some(home.captures(path)?.get(1)?.as_str())
}

/// `ada` is one in `ada_notes`, `forAda` and `\nada`, and none in `adapter` or `METADATA`.
fn is_word(before: &str, name: &str, after: &str) -> bool {
    let joins = |left: Option<char>, right: Option<char>| {
        left.zip(right).is_some_and(|(left, right)| {
            let is_hump = left.is_ascii_lowercase() && right.is_ascii_uppercase();
            left.is_ascii_alphabetic() && right.is_ascii_alphabetic() && !is_hump
        })
    };
    let near = &before[before.ceil_char_boundary(before.len().saturating_sub(16))..];
    let follows_escape = || pattern!(r"(?:\\[nrt]|%[0-9a-fA-F]{2}|\[[0-9;]*[mK])$").is_match(near);
    !joins(name.chars().last(), after.chars().next())
        && (!joins(before.chars().last(), name.chars().next()) || follows_escape())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_goes_in_every_spelling_and_other_words_stay() {
        let disguise = Disguise::hiding(["ada", "Ada King", "jo", "node"].into_iter()).unwrap();
        for marked in [
            "ls /Users/<ada>/x /home/<jo> /home/<node>/y '/home/<someone.else>'",
            r"C:\Users\<Ada King>\x C:\\Users\\<jo>\\x C:/Users/<jo> /mnt/c/Users/<jo>/x",
            r"file:///home/<jo>/x file:///C:/Users/<Ada%20King>/ \\wsl$\Ubuntu\home\<jo>\x",
            "projects/-Users-<jo>-shop/a projects/C--Users-<ada-king>-shop cc -I/home/<jo>/x",
            "PATH=/home/<jo>/bin:/home/<jo>/go \u{1b}[1m/home/<jo>",
            r"-rw-r--r-- 1 <ada> staff; <ADA>@laptop; <ada>/fix; for<Ada>; a\n<ada> %2F<ada>",
            "adapter METADATA Canada node jo",
            "src/home/page.tsx app/(shop)/home/a.ts ./home/b @/home/c http://x.test/home/d",
        ] {
            let masked = pattern!("<[^>]*>").replace_all(marked, USER);
            assert_eq!(disguise.text(&marked.replace(['<', '>'], "")), masked);
        }
    }
}
