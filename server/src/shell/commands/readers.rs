//! Programs that show a file, or a part of what is piped to them.

use super::Call;
use super::options::{COUNT, Options};
use crate::effect::{Deed, Extent, Subject};
use crate::shell::arg::{Arg, is_known};
use crate::shell::lines::{END, Lines};
use crate::shell::stream::{Content, Copying, Excerpt, Loss, Piece};

pub fn cat(call: &mut Call) {
    let options = Options::parse(call.args, "");
    call.passes(&options.operands);
    if options.has_only("n number") {
        call.copying = Copying::Verbatim;
    }
    if options.has("n number") {
        number(call);
    } else if options.has("s squeeze-blank") {
        call.loses(Loss::Lines);
    }
}

pub fn nl(call: &mut Call) {
    let options = Options::parse(call.args, "b n s v w i l d h f body-numbering");
    call.passes(&options.operands);
    if options.value("b body-numbering") == Some("a") && !options.has("s v i") {
        if options.has_only("b body-numbering") {
            call.copying = Copying::Padded;
        }
        number(call);
    }
}

/// The numbers are the file's own only if nothing came before its first line.
pub fn number(call: &mut Call) {
    let is_alone = call.output.len() == 1;
    for piece in &mut call.output {
        match &mut piece.content {
            Content::Excerpt(excerpt) => {
                let is_again = excerpt.numbered;
                excerpt.numbered = is_alone && excerpt.lines.is_all();
                if is_again || !excerpt.numbered {
                    piece.copying = Copying::Altered;
                }
            }
            _ => piece.lose(Loss::Shape),
        }
    }
}

pub fn pager(call: &mut Call) {
    let options = Options::parse(call.args, "");
    let files: Vec<_> =
        options.operands.into_iter().filter(|arg| !arg.text.starts_with('+')).collect();
    call.passes(&files);
}

pub fn bat(call: &mut Call) {
    let options = Options::parse(call.args, "r line-range l language style theme H color paging");
    call.passes(&options.operands);
    if let Some(range) = options.value("r line-range") {
        let bound =
            |text: &str, default| if text.is_empty() { Some(default) } else { text.parse().ok() };
        let (first, last) = range.split_once(':').unwrap_or((range, range));
        let lines = bound(first, 1).zip(bound(last, END)).filter(|_| !last.starts_with('+'));
        call.picks_from_each(
            &lines.map_or(Lines::Unknown, |(first, last)| Lines::between(first, last)),
        );
    }
}

pub fn head_or_tail(call: &mut Call) {
    let options = Options::parse(call.args, "n c lines bytes s pid");
    let count = options.value("n lines").or(options.value(COUNT)).unwrap_or("10");
    let is_head = call.name.ends_with("head");
    let window = match (count.as_bytes().first(), count.trim_start_matches(['+', '-']).parse()) {
        _ if options.has("c bytes r") => Lines::Unknown,
        (Some(b'-'), _) if is_head => Lines::Unknown,
        (_, Ok(count)) if is_head => Lines::between(1, count),
        (Some(b'+'), Ok(first)) => Lines::between(first, END),
        (_, Ok(count)) => Lines::Last(count),
        (_, Err(_)) => Lines::Unknown,
    };
    call.passes(&options.operands);
    let is_headed = |piece: &Piece| matches!(&piece.content, Content::Excerpt(excerpt) if excerpt.headed.is_some());
    if options.has_only("n lines #") && !call.output.iter().any(is_headed) {
        call.copying = Copying::Verbatim;
    }
    let is_many = match options.operands[..] {
        [] => return call.picks(&window),
        [only] if !is_known(&only.text) => {
            // Only the headings can say which files these were.
            call.output.clear();
            let unnamed = Excerpt::of(&Arg::glob("*"), call.cwd());
            let unnamed =
                unnamed.map(|any| Excerpt { subject: Subject::FirstOf(Vec::new()), ..any });
            call.show(unnamed.map_or(Content::Opaque, Content::Excerpt));
            true
        }
        [only] => only.is_glob,
        _ => true,
    };
    call.picks_from_each(&window);
    if (is_many && !options.has("q quiet")) || options.has("v verbose") {
        let cwd = call.cwd().cloned();
        call.excerpts().for_each(|excerpt| excerpt.headed.clone_from(&cwd));
    }
}

/// Shows every line, in another shape.
pub fn reshape(call: &mut Call) {
    let valued = match call.name {
        "cut" => "d f c b delimiter fields",
        "column" => "s c o N",
        "paste" => "d",
        "iconv" => "f t",
        _ => "w t",
    };
    let options = Options::parse(call.args, valued);
    call.passes(if call.name == "tr" { &[] } else { &options.operands });
    match call.name {
        "tr" if call.output.iter().all(|piece| matches!(piece.content, Content::Names(_))) => {}
        "tr" | "fold" | "fmt" | "paste" => call.loses(Loss::Shape),
        _ => rewrite(call),
    }
}

/// Shows the lines in another order, or without their repeats.
pub fn reorder(call: &mut Call) {
    let options = Options::parse(
        call.args,
        if call.name == "sort" { "k t o S T key output" } else { "f s w n" },
    );
    call.passes(&options.operands);
    if let Some(file) = options.value("o output") {
        call.output.clear();
        return call.edits(&Arg::literal(file), Deed::Write, Extent::Whole);
    }
    if call.name == "uniq" && options.has("c count") {
        if call.excerpts().next().is_some() {
            return call.digests();
        }
        return call.loses(Loss::Shape);
    }
    let is_names = |content: &Content| matches!(content, Content::Names(_)) && call.name != "shuf";
    call.output
        .iter_mut()
        .filter(|piece| !is_names(&piece.content))
        .for_each(|piece| piece.lose(Loss::Lines));
}

/// Shows what a query or a dump takes from a file, which is no range of its lines.
pub fn query(call: &mut Call) {
    // `--arg` and its kin take a name and a value.
    let mut args = call.args.to_vec();
    while let Some(at) = args
        .iter()
        .take(64)
        .position(|arg| matches!(&*arg.text, "--arg" | "--argjson" | "--slurpfile" | "--rawfile"))
    {
        args.drain(at..args.len().min(at + 3));
    }
    let is_dump = !matches!(call.name, "jq" | "yq");
    let mut options =
        Options::parse(&args, if is_dump { "l s n N j t A g" } else { "indent o p f" });
    options.operands.retain(|arg| is_dump || !matches!(&*arg.text, "e" | "eval"));
    let filter = if is_dump || options.has("f") { None } else { options.shift() };
    if call.name == "yq" && options.has("i inplace") {
        return options
            .operands
            .iter()
            .for_each(|file| call.edits(file, Deed::Modify(Vec::new()), Extent::Unknown));
    }
    call.passes(&options.operands);
    call.loses(Loss::Shape);
    if filter.is_none_or(|filter| filter.text != ".") {
        call.picks_from_each(&Lines::Unknown);
    }
    if filter.is_some_and(|filter| filter.text == "empty" || filter.text.ends_with("length")) {
        call.digests();
    }
}

pub fn wc(call: &mut Call) {
    let options = Options::parse(call.args, "");
    let fed = match &call.input[..] {
        [piece]
            if let Content::Excerpt(excerpt) = &piece.content
                && let Subject::File(file) = &excerpt.subject =>
        {
            (excerpt.lines.is_all() && !excerpt.past && piece.loss == Loss::None)
                .then(|| file.clone())
        }
        _ => None,
    };
    call.stage.operands.extend(options.operands.iter().map(|file| file.text.clone()));
    if options.has("l lines")
        && !options.has("c w m L")
        && (fed.is_some() || !options.operands.is_empty())
    {
        call.input.clear();
        call.show(Content::Lengths { cwd: call.cwd().cloned(), fed });
    } else {
        call.digests();
    }
}

/// Each line of the output is rewritten. Those of a file keep their places, so a later `head` still
/// picks known ones.
pub fn rewrite(call: &mut Call) {
    for piece in &mut call.output {
        match &mut piece.content {
            Content::Excerpt(excerpt) => excerpt.numbered = false,
            _ => piece.lose(Loss::Shape),
        }
    }
}
