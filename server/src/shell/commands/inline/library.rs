//! What the standard libraries of Python and Node do to paths and files.

use std::rc::Rc;

use super::walk::{Value, Walk};
use crate::effect::{Deed, Extent};
use crate::shell::arg::{Arg, is_known, looks_like_file};
use crate::shell::stream::{Content, Excerpt, Loss};

impl<'t> Walk<'t, '_, '_> {
    /// `owner` is the text before the dot, and `receiver` its value.
    pub(super) fn library_call(
        &mut self,
        owner: &str,
        receiver: &Value<'t>,
        name: &str,
        values: &[Value<'t>],
    ) -> Option<Value<'t>> {
        match (receiver, name, values) {
            (Value::Text(path), ..) => self.path_method(path, name, values),
            (Value::Contents(_), "read" | "toString", [] | [Value::Text(_)]) => {
                Some(receiver.clone())
            }
            (Value::Map(pairs), "items", []) | (_, "entries", [Value::Map(pairs)]) => {
                Some(Value::List(Rc::clone(pairs)))
            }
            (_, "print" | "log", [Value::Contents(file)]) if !self.is_conditional => {
                self.call.show(Content::Excerpt(Excerpt::of(file, self.call.cwd())?));
                self.call.loses(Loss::Lines);
                None
            }
            (_, "Path" | "PurePath", _) => Value::joined(values, "/"),
            (_, "join" | "resolve", _) if owner.contains("path") => Value::joined(values, "/"),
            (_, "str" | "sorted" | "list" | "abspath" | "expanduser", [value]) => {
                Some(value.clone())
            }
            (_, "cwd" | "getcwd", []) => Some(Value::text(".")),
            (_, "home" | "homedir", []) => Some(Value::text("~")),
            (_, "chdir", [folder]) => {
                self.call.enter(folder.arg().map_or(&Arg::unknown().text, |folder| &folder.text));
                None
            }
            (_, "write_text" | "write_bytes", _) => {
                self.edit(&Arg::unknown(), Deed::Write, Extent::Unknown)
            }
            (
                _,
                "open" | "writeFile" | "writeFileSync" | "appendFileSync" | "unlinkSync",
                [Value::Unknown, rest @ ..],
            ) => {
                self.file_function(owner, name, &Rc::new(Arg::unknown()), rest);
                None
            }
            (_, _, [Value::Text(path), rest @ ..]) => self.file_function(owner, name, path, rest),
            _ => None,
        }
    }

    /// The methods of `pathlib.Path`.
    fn path_method(
        &mut self,
        path: &Rc<Arg>,
        name: &str,
        values: &[Value<'t>],
    ) -> Option<Value<'t>> {
        let below = |pattern: &Arg, depth| {
            Some(Value::Text(Rc::new(Arg::glob(format!("{}/{depth}{}", path.text, pattern.text)))))
        };
        match (name, values) {
            ("resolve" | "absolute" | "expanduser", []) => Some(Value::Text(Rc::clone(path))),
            ("joinpath", _) => {
                Value::joined(&[&[Value::Text(Rc::clone(path))], values].concat(), "/")
            }
            ("glob", [Value::Text(pattern)]) => below(pattern, ""),
            ("rglob", [Value::Text(pattern)]) => below(pattern, "**/"),
            ("read_text", _) => Some(Value::Contents(Rc::clone(path))),
            ("write_text" | "write_bytes", _) => self.edit(path, Deed::Write, Extent::Unknown),
            ("touch", _) => self.edit(path, Deed::Ensure, Extent::Whole),
            // With two arguments, `replace` is a string's.
            ("open" | "unlink", _) | ("rename" | "replace", [_]) => {
                self.file_function("os", name, path, values)
            }
            _ => None,
        }
    }

    /// Functions whose first argument is a file.
    fn file_function(
        &mut self,
        owner: &str,
        name: &str,
        path: &Rc<Arg>,
        rest: &[Value<'t>],
    ) -> Option<Value<'t>> {
        let second = rest.first().and_then(Value::arg);
        let is_system = matches!(owner, "os" | "shutil" | "io" | "codecs" | "" | "fsp")
            || owner.contains("fs")
            || name.ends_with("Sync");
        match name.trim_end_matches("Sync") {
            "glob" => Some(Value::Text(Rc::new(Arg::glob(&path.text)))),
            "input" | "FileInput" if second?.text == "inplace" => {
                self.edit(path, Deed::Modify(Vec::new()), Extent::Unknown)
            }
            "writeFile" | "appendFile" | "createWriteStream" | "writeTextFile" => {
                self.edit(path, Deed::Write, Extent::Unknown)
            }
            _ if !is_system => None,
            "open"
                if second.is_some_and(|mode| {
                    mode.text.len() < 4 && mode.text.contains(['w', 'a', 'x', '+'])
                }) =>
            {
                self.edit(path, Deed::Write, Extent::Unknown)
            }
            "open" | "readFile" => Some(Value::Contents(Rc::clone(path))),
            "remove" | "unlink" | "rm" if name != "rmSync" || looks_like_file(&path.text) => {
                self.edit(path, Deed::Delete, Extent::Whole)
            }
            "copy" | "copy2" | "copyfile" | "copyFile" if looks_like_file(&second?.text) => {
                self.edit(second?, Deed::Write, Extent::Whole)
            }
            "rename" | "replace" | "move" if looks_like_file(&second?.text) => {
                let from = path.path(self.call.cwd())?;
                self.edit(path, Deed::Delete, Extent::Whole);
                self.edit(second?, Deed::Rename { from, splices: Vec::new() }, Extent::Unknown)
            }
            _ => None,
        }
    }

    /// Under a condition, the edit of a named file is a guess, and that of a glob is not even that.
    fn edit(&mut self, file: &Arg, deed: Deed, extent: Extent) -> Option<Value<'t>> {
        let planned = self.call.stage.deeds.len();
        if !is_known(&file.text) {
            self.call.writes_somewhere(file);
        } else if self.is_conditional && file.is_glob {
            self.call.stage.suspects.extend(file.subject(self.call.cwd.as_deref()));
        } else {
            self.call.edits(file, deed, extent);
        }
        self.call.stage.deeds.get_mut(planned)?.effect.weak = self.is_conditional;
        None
    }
}
