//! Turns texts into lines and back, and keeps each string once.

use std::sync::Arc;

use foldhash::HashMap;

use super::{Ending, Grade, Line, Sketch, Word};
use crate::clue::{Fidelity, Sighting, UNREADABLE};

const BOM: char = '\u{feff}';

pub struct Lexicon {
    strings: Vec<Arc<str>>,
    words: HashMap<Arc<str>, Word>,
    /// Something suggests CRLF. While nothing does, a normalised text is taken as it stands.
    pub suspects_crlf: bool,
    /// The same for a byte order mark.
    pub suspects_bom: bool,
    /// Some text that hides nothing has a bare line feed.
    has_seen_lf: bool,
}

impl Default for Lexicon {
    fn default() -> Self {
        let words = HashMap::from_iter([("".into(), Word::EMPTY)]);
        Self {
            strings: vec!["".into(); 2],
            words,
            suspects_crlf: false,
            suspects_bom: false,
            has_seen_lf: false,
        }
    }
}

impl Lexicon {
    pub fn word(&mut self, string: &str) -> Word {
        if let Some(word) = self.words.get(string) {
            return *word;
        }
        let (word, string) = (Word(self.strings.len() as u32), Arc::<str>::from(string));
        self.strings.push(Arc::clone(&string));
        self.words.insert(string, word);
        word
    }

    /// `UNKNOWN` for a string that no line has.
    pub fn find(&self, string: &str) -> Word {
        self.words.get(string).copied().unwrap_or_default()
    }

    pub fn string(&self, word: Word) -> &str {
        &self.strings[word.0 as usize]
    }

    pub fn lines(&mut self, text: &str, fidelity: Fidelity) -> Vec<Line> {
        text.split_inclusive('\n').map(|line| self.line(line, fidelity)).collect()
    }

    pub fn whole(&mut self, text: &str, fidelity: Fidelity) -> Sketch {
        let (text, has_bom) = self.without_bom(text, fidelity);
        Sketch { has_bom, ..Sketch::of(0, &self.lines(text, fidelity), true) }
    }

    pub fn sighted(&mut self, sighting: &Sighting) -> Sketch {
        let &Sighting { skipped, reaches_end, is_padded, fidelity, .. } = sighting;
        let (text, has_bom) = match skipped {
            0 if !sighting.text.is_empty() || reaches_end => {
                self.without_bom(&sighting.text, fidelity)
            }
            _ => (&*sighting.text, None),
        };
        let mut lines = self.lines(text, fidelity);
        if let Some(last) = lines.last_mut().filter(|_| is_padded) {
            last.ending = Ending::Unknown;
        }
        if text.contains(UNREADABLE) {
            let is_unreadable = |line: &&mut Line| self.string(line.body).contains(UNREADABLE);
            lines.iter_mut().filter(is_unreadable).for_each(|line| *line = Line::default());
        }
        Sketch { has_bom, ..Sketch::of(skipped as usize, &lines, reaches_end) }
    }

    /// Notes what a text that is not taken in says of the file's form.
    pub fn notice(&mut self, text: &str) {
        self.suspects_crlf |= text.contains("\r\n");
        self.suspects_bom |= text.starts_with(BOM);
    }

    pub fn suspects_mixed_endings(&self) -> bool {
        self.suspects_crlf && self.has_seen_lf
    }

    /// Whether it settles every byte.
    pub fn is_exact(&self, sketch: &Sketch) -> bool {
        let enough = if self.suspects_crlf { Grade::Exact } else { Grade::Spelled };
        sketch.grade() >= enough && (sketch.has_bom.is_some() || !self.suspects_bom)
    }

    pub fn exact_text(&self, sketch: &Sketch) -> Option<String> {
        self.is_exact(sketch).then(|| self.text(sketch))
    }

    /// With the likeliest form wherever that is in doubt.
    pub fn text(&self, sketch: &Sketch) -> String {
        let has_bom = sketch.has_bom.unwrap_or(self.suspects_bom);
        let mut text = String::from_iter(has_bom.then_some(BOM));
        sketch.lines.iter_from(0).for_each(|line| self.write(line, &mut text));
        text
    }

    pub fn write(&self, line: Line, text: &mut String) {
        let ending = match line.ending {
            Ending::Missing => "",
            Ending::CrLf => "\r\n",
            Ending::Unknown | Ending::Break if self.suspects_crlf => "\r\n",
            Ending::Unknown | Ending::Break | Ending::Lf => "\n",
        };
        text.extend([self.string(line.indent), self.string(line.body), ending]);
    }

    /// As the tools that normalise a file see these lines.
    pub fn normalised(&self, lines: &[Line]) -> String {
        let parts = lines.iter().flat_map(|line| {
            let ending = if line.ending.is_break() { "\n" } else { "" };
            [self.string(line.indent), self.string(line.body), ending]
        });
        parts.collect()
    }

    /// The bodies of a text's lines, as far as any line here has them.
    pub fn bodies_in(&self, text: &str) -> Vec<Word> {
        let lines = text.trim_start_matches(BOM).lines();
        lines.map(|line| self.find(line.trim_start_matches([' ', '\t']))).collect()
    }

    fn line(&mut self, text: &str, fidelity: Fidelity) -> Line {
        let (text, ending) = match text.strip_suffix('\n') {
            None => (text, Ending::Missing),
            Some(text) => {
                text.strip_suffix('\r').map_or((text, Ending::Lf), |text| (text, Ending::CrLf))
            }
        };
        self.suspects_crlf |= ending == Ending::CrLf;
        self.has_seen_lf |= ending == Ending::Lf && fidelity == Fidelity::Exact;
        let body = text.trim_start_matches([' ', '\t']);
        let is_blurred = fidelity == Fidelity::Normalised && ending.is_break();
        Line {
            indent: self.word(&text[..text.len() - body.len()]),
            is_indent_sure: true,
            body: self.word(body),
            ending: if is_blurred { Ending::Break } else { ending },
        }
    }

    fn without_bom<'a>(&mut self, text: &'a str, fidelity: Fidelity) -> (&'a str, Option<bool>) {
        let rest = text.strip_prefix(BOM);
        self.suspects_bom |= rest.is_some();
        let is_shown = rest.is_some() || fidelity == Fidelity::Exact;
        (rest.unwrap_or(text), is_shown.then_some(rest.is_some()))
    }
}
