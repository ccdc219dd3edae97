//! Options in the style of getopt. Lists of names are written as one string: `"n lines"`.

use crate::shell::arg::Arg;

/// The name under which a bare count, as in `head -5`, is found.
pub const COUNT: &str = "#";

#[derive(Default)]
pub struct Options<'a> {
    found: Vec<(&'a str, Option<&'a str>)>,
    pub operands: Vec<&'a Arg>,
    /// How many operands stood before `--`.
    pub before_dashes: Option<usize>,
}

impl<'a> Options<'a> {
    /// `valued` names the options that take a value. Options and operands may mix.
    pub fn parse(mut args: &'a [Arg], valued: &str) -> Self {
        let mut options = Self::default();
        loop {
            args = options.take_options(args, valued);
            if options.before_dashes.is_some() {
                options.operands.extend(args);
                return options;
            }
            let Some((operand, rest)) = args.split_first() else { return options };
            options.operands.push(operand);
            args = rest;
        }
    }

    /// Only the options before the first operand, and all that follows them.
    pub fn leading(args: &'a [Arg], valued: &str) -> (Self, &'a [Arg]) {
        let mut options = Self::default();
        let rest = options.take_options(args, valued);
        (options, rest)
    }

    fn take_options(&mut self, args: &'a [Arg], valued: &str) -> &'a [Arg] {
        let mut args = args.iter();
        while let Some(option) = args.as_slice().first().and_then(|arg| arg.text.strip_prefix('-'))
        {
            if option.is_empty() {
                break;
            }
            args.next();
            let mut next_value = || args.next().map(|arg| arg.text.as_str());
            if option == "-" {
                self.before_dashes = Some(self.operands.len());
                break;
            } else if let Some(long) = option.strip_prefix('-') {
                self.found.push(match long.split_once('=') {
                    Some((name, value)) => (name, Some(value)),
                    None => (long, is_among(long, valued).then(next_value).flatten()),
                });
            } else if option.bytes().all(|byte| byte.is_ascii_digit()) {
                self.found.push((COUNT, Some(option)));
            } else {
                for (at, letter) in option.char_indices() {
                    let (name, rest) = option[at..].split_at(letter.len_utf8());
                    if is_among(name, valued) {
                        self.found
                            .push((name, if rest.is_empty() { next_value() } else { Some(rest) }));
                        break;
                    }
                    self.found.push((name, None));
                }
            }
        }
        args.as_slice()
    }

    pub fn has(&self, names: &str) -> bool {
        self.found.iter().any(|(name, _)| is_among(name, names))
    }

    pub fn has_only(&self, names: &str) -> bool {
        self.found.iter().all(|(name, _)| is_among(name, names))
    }

    pub fn values(&self, names: &str) -> impl Iterator<Item = &'a str> {
        self.found.iter().filter(move |(name, _)| is_among(name, names)).filter_map(|found| found.1)
    }

    /// The last one wins.
    pub fn value(&self, names: &str) -> Option<&'a str> {
        self.values(names).last()
    }

    /// Takes the first operand, such as a pattern or a script.
    pub fn shift(&mut self) -> Option<&'a Arg> {
        (!self.operands.is_empty()).then(|| self.operands.remove(0))
    }
}

pub fn is_among(name: &str, names: &str) -> bool {
    let (name, names) = (name.as_bytes(), names.as_bytes());
    let Some(&first) = name.first().filter(|_| !name.contains(&b' ')) else { return false };
    let is_at = |at: usize| {
        (at == 0 || names[at - 1] == b' ')
            && matches!(names[at..].strip_prefix(name), Some([] | [b' ', ..]))
    };
    memchr::memchr_iter(first, names).any(is_at)
}
