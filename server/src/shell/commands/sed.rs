//! `sed`, in its GNU and BSD forms: a reader of ranges, a searcher, a filter or an editor.

use std::sync::Arc;

use super::options::Options;
use super::{Call, search};
use crate::clue::{Fact, Reach};
use crate::effect::{Deed, Extent};
use crate::shell::arg::{Arg, is_known, looks_like_file};
use crate::shell::lines::{END, Lines};
use crate::shell::stream::{Copying, Loss, Search};
use crate::stream_edit::{Script, Sed, parse_sed};
use crate::trace::LineRange;

/// The most commands of one script that are followed.
const MAX_COMMANDS: usize = 64;

pub fn sed(call: &mut Call) {
    let (args, backup) = without_in_place(call.args);
    let mut options = Options::parse(&args, "e f l expression file");
    let script = match options.has("e expression f file") {
        true => options.values("e expression").collect::<Vec<_>>().join("\n"),
        false => options.shift().map(|script| script.text.clone()).unwrap_or_default(),
    };
    call.stage.program = "sed".to_owned();
    if writes_by_itself(&script) {
        call.stage.reach |= Reach::ANY_FILE;
    }
    // GNU's sed took BSD's `-i ''` for an empty script, and the script for a file.
    if backup == Some("") && call.heard().contains(&format!("sed: can't read {script}:")) {
        call.stage.operands.push(script);
        return;
    }
    if let Some(suffix) = backup {
        let is_plain =
            call.run.clues.is_some() && options.has_only("e E r s expression regexp-extended");
        let script = is_plain.then(|| in_place_script(call, &script)).flatten().map(Arc::new);
        return options
            .operands
            .iter()
            .for_each(|file| edit_in_place(call, file, suffix, script.as_ref()));
    }
    if options.has_only("n e quiet") && options.has("n quiet") && prints_ranges(&script) {
        call.copying = Copying::Verbatim;
    }
    call.passes(&options.operands);
    match understand(&script, options.has("n quiet silent")).filter(|_| !options.has("f file")) {
        Some(Output::Lines(window)) if options.has("s separate") => call.picks_from_each(&window),
        Some(Output::Lines(window)) => call.picks(&window),
        Some(Output::Rewritten(window)) => {
            call.picks(&window);
            super::readers::rewrite(call);
        }
        Some(Output::Matches) => search::sift(call, &Search::default()),
        None => {
            call.picks_from_each(&Lines::Unknown);
            call.loses(Loss::Shape);
        }
    }
}

/// `script` is given where its meaning is certain.
pub fn edit_in_place(
    call: &mut Call,
    file: &Arg,
    backup_suffix: &str,
    script: Option<&Arc<Script>>,
) {
    call.explained(
        |call| call.edits(file, Deed::Modify(Vec::new()), Extent::Unknown),
        |_| script.cloned().map(Fact::Streamed),
    );
    let backup = Arg::literal(format!("{}{backup_suffix}", file.text)).subject(call.cwd());
    if let Some(backup) = backup.filter(|_| !backup_suffix.is_empty() && !file.is_glob) {
        call.explained(
            |call| call.plans(backup, Deed::Create, Extent::Whole, &[file]),
            |call| file.path(call.cwd()).map(Fact::copy_of),
        );
    }
}

fn in_place_script(call: &Call, script: &str) -> Option<Script> {
    let mut bundles = call
        .args
        .iter()
        .filter_map(|arg| arg.text.strip_prefix('-'))
        .filter(|bundle| !bundle.starts_with('-'));
    let letters: String =
        bundles.clone().filter_map(|bundle| bundle.split(['i', 'e']).next()).collect();
    // BSD's `-i` takes the next argument for a suffix, whatever it is.
    let after_bare_i = call
        .args
        .iter()
        .skip_while(|arg| !(arg.text.starts_with('-') && arg.text.ends_with('i')))
        .nth(1);
    let cwd = call.run.cwd.as_str();
    let may_be_mac = !call.run.cwd.is_absolute()
        || ["/Users/", "/private/", "/var/folders/", "/Volumes/"]
            .iter()
            .any(|top| cwd.starts_with(top));
    let is_gnu = match after_bare_i.map(|next| &*next.text) {
        _ if call.name == "gsed" || call.mentions("--in-place") => true,
        Some(suffix) if suffix.is_empty() || suffix.starts_with('.') => false,
        Some("-E" | "-r") if may_be_mac => return None,
        Some(next) if !next.starts_with('-') => true,
        _ => !may_be_mac,
    };
    let is_extended = letters.contains(['E', 'r']) || call.mentions("--regexp-extended");
    let is_plain = is_known(script)
        && !letters.contains(['n', 'z'])
        && !bundles.any(|bundle| bundle.starts_with('I'))
        && !call.args.iter().any(|arg| arg.is_glob && script.contains(&arg.text));
    is_plain.then(|| parse_sed(script, Sed { is_gnu, is_extended }))?
}

/// Whether it may have a `w` command or flag: that letter after an address or a delimiter, and a name.
fn writes_by_itself(script: &str) -> bool {
    script.lines().any(|line| {
        line.rsplit_once("w ").is_some_and(|(before, name)| {
            let before = before.trim_end_matches(['g', 'p']).trim_end();
            let starts_command = |last: char| last.is_ascii_digit() || "/|#$;{".contains(last);
            (before.is_empty() || before.ends_with(starts_command))
                && (looks_like_file(name) || name.chars().all(char::is_alphanumeric))
        })
    })
}

/// Whether it is only `p` for ranges that ascend, so that no line comes out twice.
fn prints_ranges(script: &str) -> bool {
    let mut printed = 0;
    script.split([';', '\n']).map(str::trim).filter(|command| !command.is_empty()).all(|command| {
        match address(command) {
            Some((Address::Range(first, last), "p")) => {
                std::mem::replace(&mut printed, last.max(first)) < first
            }
            _ => false,
        }
    })
}

/// The other arguments, and the backup's suffix if there is `-i`. BSD takes it as the next argument.
fn without_in_place(args: &[Arg]) -> (Vec<Arg>, Option<&str>) {
    let (mut rest, mut backup) = (Vec::with_capacity(args.len()), None);
    let mut args = args.iter().peekable();
    while let Some(arg) = args.next() {
        let short = arg.text.strip_prefix('-').and_then(|letters| letters.split_once('i'));
        if let Some(suffix) = arg.text.strip_prefix("--in-place") {
            backup = Some(suffix.trim_start_matches('='));
        } else if let Some((_, suffix)) =
            short.filter(|(before, _)| before.chars().all(|letter| "nErsuz".contains(letter)))
        {
            let is_suffix = |next: &&Arg| {
                suffix.is_empty() && (next.text.is_empty() || next.text.starts_with('.'))
            };
            backup = Some(args.next_if(is_suffix).map_or(suffix, |next| &next.text));
        } else {
            rest.push(arg.clone());
        }
    }
    (rest, backup)
}

enum Output {
    Lines(Lines),
    Rewritten(Lines),
    /// The lines that match a pattern.
    Matches,
}

enum Address {
    Every,
    Range(u32, u32),
    LastLine,
    Pattern,
    /// From or to a pattern.
    Span,
}

/// `None` when some lines come out, and the script does not say which.
fn understand(script: &str, is_quiet: bool) -> Option<Output> {
    let (mut printed, mut deleted) = (Vec::new(), Vec::new());
    let (mut end, mut rewrites) = (END, false);
    let mut rest = script;
    let mut block = None;
    for _ in 0..MAX_COMMANDS {
        rest = rest.trim_start_matches([';', '\n', ' ']);
        if rest.is_empty() {
            let lines = if is_quiet { Lines::of(printed) } else { Lines::of(deleted).inverted() };
            let lines = Lines::between(1, end).through(&lines);
            return Some(if rewrites { Output::Rewritten(lines) } else { Output::Lines(lines) });
        }
        let (address, after) = address(rest)?;
        let after = after.trim_start();
        let (is_negated, after) =
            after.strip_prefix('!').map_or((false, after), |after| (true, after));
        let mut chars = after.chars();
        let command = chars.next()?;
        rest = chars.as_str();
        let (first, last) = match (address, block) {
            (Address::Every, block) => block.unwrap_or((1, END)),
            (Address::Range(first, last), None) => (first, last.max(first)),
            (Address::LastLine, None)
                if is_quiet && command == 'p' && printed.is_empty() && rest.is_empty() =>
            {
                return Some(Output::Lines(Lines::Last(1)));
            }
            (Address::LastLine, None) if command == '=' => {
                return Some(Output::Lines(Lines::of(Vec::new())));
            }
            (Address::Pattern, None) if is_quiet && is_known(script) => {
                return Some(Output::Matches);
            }
            (Address::Pattern | Address::Span, None) if command == 's' => (1, END),
            _ => return None,
        };
        match (command, is_negated) {
            ('p' | 'l', false) if is_quiet => printed.push(LineRange(first, last)),
            ('d', false) => deleted.push(LineRange(first, last)),
            ('d', true) => deleted.extend(
                [LineRange(1, first.saturating_sub(1)), LineRange(last.saturating_add(1), END)]
                    .into_iter()
                    .filter(|range| range.0 != END),
            ),
            ('q', false) => end = end.min(first),
            ('{', false) => block = Some((first, last)),
            ('}', false) => block = None,
            ('=', false) => {
                return Some(Output::Rewritten(Lines::between(first, last)))
                    .filter(|_| block.is_some());
            }
            ('s', false) if is_quiet => return Some(Output::Matches),
            ('s' | 'y', false) => {
                let delimiter = rest.chars().next()?;
                rest = after_delimiter(
                    after_delimiter(&rest[delimiter.len_utf8()..], delimiter)?,
                    delimiter,
                )?;
                rest = rest.trim_start_matches(|flag: char| flag.is_ascii_alphanumeric());
                rewrites = true;
            }
            _ => return None,
        }
    }
    None
}

fn address(text: &str) -> Option<(Address, &str)> {
    let (from, rest) = place(text)?;
    let Some(rest) = rest.strip_prefix(',') else { return Some((from, rest)) };
    let (is_offset, rest) = rest.strip_prefix('+').map_or((false, rest), |rest| (true, rest));
    let (to, rest) = place(rest.trim_start())?;
    let address = match (from, to) {
        (Address::Range(first, _), Address::Range(more, _)) if is_offset => {
            Address::Range(first, first.saturating_add(more))
        }
        (Address::Range(first, _), Address::Range(last, _)) => Address::Range(first, last),
        (Address::Range(first, _), Address::LastLine) => Address::Range(first, END),
        _ => Address::Span,
    };
    Some((address, rest))
}

fn place(text: &str) -> Option<(Address, &str)> {
    if let Some(rest) = text.strip_prefix('$') {
        return Some((Address::LastLine, rest));
    } else if let Some(pattern) = text.strip_prefix('/') {
        return Some((Address::Pattern, after_delimiter(pattern, '/')?));
    }
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    if digits.is_empty() {
        return Some((Address::Every, rest));
    }
    let line = digits.parse().ok().filter(|line| (1..END).contains(line))?;
    Some((Address::Range(line, line), rest))
}

fn after_delimiter(text: &str, delimiter: char) -> Option<&str> {
    let mut chars = text.chars();
    loop {
        match chars.next()? {
            '\\' => drop(chars.next()),
            found if found == delimiter => return Some(chars.as_str()),
            _ => {}
        }
    }
}
