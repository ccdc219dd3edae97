//! PowerShell's cmdlets and their aliases. Most are put as the POSIX program that does the same.

use super::options::is_among;
use super::{Call, Family, files, readers, search, text};
use crate::effect::{Deed, Extent};
use crate::shell::arg::Arg;
use crate::shell::lines::{END, Lines};
use crate::shell::stage::Temper;
use crate::shell::stream::{Content, Loss, Search};
use crate::shell::syntax::powershell::{COMMA, PLAIN_BLOCK};
use crate::trace::{Action, LineRange};

/// Parameters that take no value.
const SWITCHES: &str = "raw force recurse append nonewline simplematch casesensitive list quiet \
    notmatch allmatches whatif passthru wait unique file directory verbose noclobber r f rf";

/// The name under which the cmdlet complains, and its family.
pub fn cmdlet(name: &str) -> Option<(&'static str, Family)> {
    Some(match name {
        "get-content" | "gc" | "cat" | "type" => ("get-content", get_content),
        "select-object" | "select" => ("select-object", select_object),
        "select-string" | "sls" => ("select-string", select_string),
        "set-content" | "sc" => ("set-content", |call| write(call, false)),
        "out-file" | "tee-object" => ("out-file", |call| write(call, false)),
        "add-content" | "ac" => ("add-content", |call| write(call, true)),
        "new-item" | "ni" => ("new-item", new_item),
        "remove-item" | "ri" | "rm" | "del" | "erase" => ("remove-item", remove_item),
        "copy-item" | "cpi" | "cp" | "copy" => ("copy-item", |call| transfer(call, files::copy)),
        "move-item" | "mi" | "mv" | "move" => ("move-item", |call| transfer(call, files::mv)),
        "rename-item" | "rni" | "ren" => ("rename-item", |call| transfer(call, files::mv)),
        "get-childitem" | "gci" | "ls" | "dir" => ("get-childitem", get_child_item),
        "test-path" => ("test-path", test_path),
        "write-output" | "write-host" | "echo" => ("write-output", write_output),
        "out-string" | "out-host" => ("out-string", |call| call.passes(&[])),
        "foreach-object" | "%" => ("foreach-object", for_each_object),
        "out-null" => ("out-null", |call| call.input.clear()),
        "where-object" | "where" | "?" | "sort-object" => ("where-object", where_object),
        "measure-object" | "measure" | "format-table" | "format-list" | "convertfrom-json"
        | "get-location" | "get-item" | "get-command" | "resolve-path" | "start-sleep" => {
            ("measure-object", |call| call.digests())
        }
        _ => return None,
    })
}

struct Parameters<'a> {
    named: Vec<(String, Vec<&'a Arg>)>,
    positional: Vec<Vec<&'a Arg>>,
}

impl<'a> Parameters<'a> {
    fn of(call: &Call<'a>) -> Self {
        let (mut named, mut positional) = (Vec::new(), Vec::new());
        let mut args = call.args.iter().peekable();
        while let Some(arg) = args.peek() {
            let name = arg
                .text
                .strip_prefix('-')
                .filter(|name| name.starts_with(char::is_alphabetic))
                .map(str::to_lowercase);
            args.next_if(|_| name.is_some());
            let mut values = Vec::new();
            if name.as_ref().is_none_or(|name| !is_among(name, SWITCHES) && !name.contains(':')) {
                values.extend(args.next());
                while args.next_if(|next| next.text == COMMA).is_some() {
                    values.extend(args.next());
                }
            }
            match name {
                Some(name) => named.push((name, values)),
                None => positional.push(values),
            }
        }
        Self { named, positional }
    }

    fn get(&self, names: &str) -> Option<&[&'a Arg]> {
        self.named.iter().find(|(name, _)| is_among(name, names)).map(|(_, values)| &values[..])
    }

    /// By its name, or else the next by position.
    fn take(&mut self, names: &str) -> Vec<&'a Arg> {
        match self.get(names) {
            Some(values) => values.to_vec(),
            None if self.positional.is_empty() => Vec::new(),
            None => self.positional.remove(0),
        }
    }

    fn paths(&mut self) -> Vec<&'a Arg> {
        self.take("path literalpath filepath")
    }

    /// The lines that its counting parameters leave.
    fn window(&self) -> Lines {
        let pick = |names, lines: fn(u32) -> Lines| match self.get(names) {
            None => Lines::all(),
            Some(values) => values
                .first()
                .and_then(|count| count.text.parse().ok())
                .map_or(Lines::Unknown, lines),
        };
        let index = |index: &str| {
            let (first, last) = index.split_once("..").unwrap_or((index, index));
            let line = |index: &str| index.trim().parse::<u32>().ok()?.checked_add(1);
            Some(LineRange(line(first)?, line(last)?))
        };
        let indexed = self.get("index").map_or(Lines::all(), |values| {
            let ranges: Option<_> =
                values.iter().flat_map(|value| value.text.split(',')).take(64).map(index).collect();
            ranges.map_or(Lines::Unknown, Lines::of)
        });
        indexed
            .through(&pick("skip", |count| Lines::between(count.saturating_add(1), END)))
            .through(&pick("first head totalcount", |count| Lines::between(1, count)))
            .through(&pick("last tail", Lines::Last))
    }
}

fn get_content(call: &mut Call) {
    let mut parameters = Parameters::of(call);
    call.passes(&parameters.paths());
    call.picks_from_each(&parameters.window());
    call.stage.muted = parameters.get("erroraction ea").is_some();
}

fn select_object(call: &mut Call) {
    let parameters = Parameters::of(call);
    call.passes(&[]);
    call.picks(&parameters.window());
    if !parameters.positional.is_empty() || parameters.get("expandproperty property").is_some() {
        call.loses(Loss::Shape);
    }
}

fn select_string(call: &mut Call) {
    let mut parameters = Parameters::of(call);
    let patterns: Vec<_> =
        parameters.take("pattern").iter().map(|pattern| pattern.text.as_str()).collect();
    let is_verbatim = parameters.get("notmatch").is_none();
    let needles = search::needles(&patterns, false).filter(|_| is_verbatim).unwrap_or_default();
    let search =
        Search { needles, context: parameters.get("context").is_some(), ..Search::default() };
    let is_fed_names =
        matches!(call.input.first(), Some(piece) if matches!(piece.content, Content::Names(_)));
    if parameters.paths().is_empty() && !is_fed_names {
        call.passes(&[]);
        return search::sift(call, &search);
    }
    call.input.clear();
    call.stage.action = Action::Search;
    let search = Search { cwd: call.cwd().cloned(), named: Some(true), numbered: true, ..search };
    call.show(Content::Matches(Box::new(search)));
}

fn write(call: &mut Call, appends: bool) {
    let mut parameters = Parameters::of(call);
    let appends = appends || parameters.get("append").is_some();
    if call.name == "tee-object" {
        call.passes(&[])
    } else {
        call.input.clear()
    }
    for file in parameters.paths().iter().filter(|_| parameters.get("whatif").is_none()) {
        call.edits(file, Deed::Write, if appends { Extent::Unknown } else { Extent::Whole });
    }
}

fn new_item(call: &mut Call) {
    let mut parameters = Parameters::of(call);
    let is_file = parameters
        .get("itemtype type")
        .is_none_or(|kind| kind.iter().all(|kind| kind.text.eq_ignore_ascii_case("file")));
    let name = parameters.get("name").and_then(|name| name.first().copied());
    call.show(Content::Opaque);
    for path in parameters.paths() {
        let path = name.map_or_else(
            || path.clone(),
            |name| Arg::literal(format!("{}/{}", path.text, name.text)),
        );
        if is_file {
            call.edits(&path, Deed::Write, Extent::Whole);
        } else if let Some(folder) = path.path(call.cwd()) {
            call.made.add_folder(folder);
        }
    }
}

fn remove_item(call: &mut Call) {
    let mut parameters = Parameters::of(call);
    if parameters.get("whatif include exclude filter").is_none() {
        let passes_over_missing = parameters.get("erroraction ea").is_some();
        files::remove(
            call,
            &parameters.paths(),
            parameters.get("recurse r rf").is_some(),
            passes_over_missing,
        );
    }
}

fn transfer(call: &mut Call, family: fn(&mut Call, &[Arg])) {
    let mut parameters = Parameters::of(call);
    let mut args: Vec<_> = ["-r", "--"]
        .map(Arg::literal)
        .into_iter()
        .chain(parameters.paths().into_iter().cloned())
        .collect();
    let [target] = parameters.take("destination newname")[..] else { return };
    // A new name is one in the file's own folder.
    let folder = args
        .last()
        .filter(|_| call.stage.program == "rename-item")
        .and_then(|source| source.text.rsplit_once(['/', '\\']));
    args.push(folder.map_or_else(
        || target.clone(),
        |(folder, _)| Arg::literal(format!("{folder}/{}", target.text)),
    ));
    if parameters.get("whatif").is_none() {
        family(call, &args);
    }
}

fn get_child_item(call: &mut Call) {
    call.stage.action = Action::Search;
    call.show(Content::Names(vec![Arg::unknown()]));
}

fn test_path(call: &mut Call) {
    text::ask(call);
    call.stage.probes = Parameters::of(call).paths().first().and_then(|file| file.path(call.cwd()));
}

fn write_output(call: &mut Call) {
    match call.args {
        [only] => text::prints(call, format!("{}\n", only.text)),
        _ => {
            call.stage.temper = Temper::NeverFails;
            call.digests();
        }
    }
}

/// A block with no condition in it is taken to print a line for each line, as those that number do.
fn for_each_object(call: &mut Call) {
    call.passes(&[]);
    readers::rewrite(call);
    if call.args.iter().any(|block| block.text != PLAIN_BLOCK) {
        call.picks_from_each(&Lines::Unknown);
        call.loses(Loss::Lines);
    }
}

fn where_object(call: &mut Call) {
    call.passes(&[]);
    call.picks_from_each(&Lines::Unknown);
    call.loses(Loss::Lines);
}
