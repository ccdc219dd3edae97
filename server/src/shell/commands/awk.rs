//! `awk` programs that print a range of lines, or the lines that match. Others only compute.

use super::options::Options;
use super::{Call, readers, search, sed};
use crate::clue::Reach;
use crate::shell::arg::Arg;
use crate::shell::lines::{END, Lines};
use crate::shell::stream::{Content, Copying, Loss, Search};
use crate::trace::LineRange;

/// A longer program is no mere reader.
const MAX_PROGRAM_BYTES: usize = 512;

pub fn awk(call: &mut Call) {
    let mut options = Options::parse(call.args, "F v f i");
    let program = if options.has("f") { None } else { options.shift() };
    options.operands.retain(|operand| !operand.text.contains('='));
    if options.value("i") == Some("inplace") {
        return options.operands.iter().for_each(|file| sed::edit_in_place(call, file, "", None));
    }
    call.passes(&options.operands);
    let variables: Vec<_> =
        options.values("v").filter_map(|variable| variable.split_once('=')).collect();
    let program = program.map_or("", |program: &Arg| &program.text);
    let compact: String = program.split_whitespace().collect();
    if redirects(&compact) || compact.contains("system(") || options.has("f") {
        call.stage.reach |= Reach::ANY_FILE;
    }
    let Some(rules) = rules(&compact).filter(|_| program.len() <= MAX_PROGRAM_BYTES) else {
        return compute(call);
    };

    let (mut printed, mut end) = (Some(Vec::new()), END);
    for &(condition, action) in &rules {
        let lines = ranges(condition, &variables);
        let prints = action.contains("$0") && action.contains("print")
            || action.split(';').any(|statement| statement == "print");
        if prints && rules.len() == 1 && is_match(condition) {
            return search::sift(call, &Search::default());
        }
        if action.ends_with("exit")
            && let Some([LineRange(first, _), ..]) = lines.as_deref()
        {
            end = end.min(first - u32::from(!prints));
        }
        if prints {
            let is_sure =
                !action.contains("if(") && rules.iter().all(|rule| !rule.1.contains("next"));
            printed =
                printed.zip(lines.filter(|_| is_sure)).map(|(all, more)| [all, more].concat());
        }
    }
    let window = match printed {
        Some(ranges) if ranges.is_empty() => return compute(call),
        Some(ranges) => Lines::between(1, end).through(&Lines::of(ranges)),
        None => Lines::Unknown,
    };
    if matches!(rules[..], [(_, "print")]) && options.has_only("") {
        call.copying = Copying::Padded;
    }
    if compact.contains("FNR") {
        call.picks_from_each(&window)
    } else {
        call.picks(&window)
    }
    if compact.contains("$0") {
        readers::rewrite(call);
    }
}

/// Whether a `print` sends its text to a file or a command.
fn redirects(program: &str) -> bool {
    let outside_strings: String = program.split('"').step_by(2).collect();
    let mut prints = outside_strings.split([';', '}']).filter_map(|part| part.split_once("print"));
    prints.any(|(_, rest)| rest.contains(['>', '|']))
}

/// The program shows no file's lines, but may still pass on the names in a search's output.
fn compute(call: &mut Call) {
    for piece in &mut call.output {
        if !matches!(piece.content, Content::Matches(_)) {
            piece.content = Content::Opaque;
        }
        piece.lose(Loss::Shape);
    }
}

/// Conditions with their actions, where no action nests another.
fn rules(program: &str) -> Option<Vec<(&str, &str)>> {
    let guarded =
        program.strip_prefix("{if(").and_then(|rest| rest.strip_suffix('}')?.rsplit_once(")print"));
    if let Some((condition, what)) = guarded.filter(|(_, what)| !what.contains("else")) {
        return Some(vec![(
            condition,
            if what.contains("$0") {
                "print$0"
            } else if what.is_empty() {
                "print"
            } else {
                ""
            },
        )]);
    }
    let mut rules = Vec::new();
    let mut rest = program;
    while !rest.is_empty() {
        let (condition, action, after) = match rest.split_once('{') {
            Some((condition, body)) => {
                let (action, after) =
                    body.split_once('}').filter(|(action, _)| !action.contains('{'))?;
                (condition, action.trim_end_matches(';'), after)
            }
            None => (rest, "print", ""),
        };
        let mut conditions = condition.rsplit(';');
        rules.push((conditions.next()?, action));
        rules.extend(conditions.filter(|bare| !bare.is_empty()).map(|bare| (bare, "print")));
        rest = after;
    }
    let prints_figures = |(condition, action): &(&str, &str)| {
        action.contains('>') || *condition == "END" && action.contains("print")
    };
    (!rules.iter().any(prints_figures)).then_some(rules)
}

fn is_match(condition: &str) -> bool {
    let is_range =
        condition.contains(',') && (condition.contains("/,") || condition.contains(",/"));
    !is_range && (condition.starts_with(['/', '$']) || condition.starts_with("length"))
}

/// The lines that a condition on `NR` picks.
fn ranges(condition: &str, variables: &[(&str, &str)]) -> Option<Vec<LineRange>> {
    let condition = condition.replace(['(', ')'], "").replace("FNR", "NR");
    if matches!(&*condition, "" | "1") {
        return Some(vec![LineRange(1, END)]);
    }
    let bounds = |comparison: &str| {
        let (operator, value) = match comparison.strip_prefix("NR") {
            Some(rest) => {
                rest.split_at(rest.len() - rest.trim_start_matches(['<', '>', '=']).len())
            }
            None => (">=", comparison.strip_suffix("<=NR")?),
        };
        let value =
            variables.iter().find(|(name, _)| *name == value).map_or(value, |(_, value)| value);
        let line = value.parse().ok().filter(|line| (1..END - 1).contains(line))?;
        match operator {
            "==" => Some(LineRange(line, line)),
            ">=" => Some(LineRange(line, END)),
            ">" => Some(LineRange(line + 1, END)),
            "<=" => Some(LineRange(1, line)),
            "<" => Some(LineRange(1, line - 1)),
            _ => None,
        }
    };
    if let Some((first, last)) = condition.split_once(',') {
        return Some(vec![LineRange(
            bounds(first)?.0,
            if last == "0" { END } else { bounds(last)?.1 },
        )]);
    }
    let both = |all: LineRange, comparison| {
        bounds(comparison).map(|one| LineRange(all.0.max(one.0), all.1.min(one.1)))
    };
    condition
        .split("||")
        .map(|clause| clause.split("&&").try_fold(LineRange(1, END), both))
        .collect()
}
