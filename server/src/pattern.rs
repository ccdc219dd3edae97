/// A regular expression that is part of the program, compiled when it is first used.
macro_rules! pattern {
    ($source:expr) => {{
        static COMPILED: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($source).expect("the pattern is valid"));
        &*COMPILED
    }};
}

pub(crate) use pattern;
