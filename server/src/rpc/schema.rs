//! Generates `schema/` from the Rust types, and fails when the committed files differ.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::{env, fs, path::Path};

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Value, json};
use similar::TextDiff;
use ts_rs::{Config, TS, TypeVisitor};

use super::protocol::{
    ClientOptions, ExportedReplay, Method, MethodVisitor, Notice, NoticeVisitor, visit_methods,
    visit_notices,
};
use crate::citymap::Citymap;
use crate::compare::Comparison;
use crate::trace::Trace;

#[test]
fn schema_folder_matches_the_rust_types() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../schema");
    for (name, generated) in [
        ("trace.schema.json", document_schema::<Trace>()),
        ("citymap.schema.json", document_schema::<Citymap>()),
        ("comparison.schema.json", document_schema::<Comparison>()),
        ("methods.schema.json", methods_schema()),
        ("protocol.ts", typescript()),
    ] {
        let file = folder.join(name);
        if env::var_os("UPDATE_SCHEMA").is_some() {
            fs::write(&file, &generated).unwrap();
        }
        let committed = fs::read_to_string(&file).unwrap_or_default();
        assert!(
            committed == generated,
            "schema/{name} has drifted from the Rust types: run `make schema`\n{}",
            TextDiff::from_lines(&committed, &generated).unified_diff()
        );
    }
}

fn generator() -> SchemaGenerator {
    SchemaSettings::draft2020_12().into_generator()
}

fn pretty(schema: &Value) -> String {
    format!("{schema:#}\n")
}

fn document_schema<T: JsonSchema>() -> String {
    pretty(generator().into_root_schema_for::<T>().as_value())
}

fn methods_schema() -> String {
    struct Public(SchemaGenerator, BTreeMap<&'static str, Value>);

    impl MethodVisitor for Public {
        fn visit<M: Method>(&mut self) {
            if !M::NAME.starts_with("nightwalk/ui/") {
                let params = self.0.subschema_for::<M::Params>();
                let result = self.0.subschema_for::<M::Reply>();
                let call = json!({ "properties": { "params": params, "result": result } });
                self.1.insert(M::NAME, call);
            }
        }
    }

    let mut public = Public(generator(), BTreeMap::new());
    visit_methods(&mut public);
    pretty(&json!({
        "$schema": public.0.settings().meta_schema,
        "title": "Methods",
        "properties": public.1,
        "$defs": public.0.definitions(),
    }))
}

#[derive(Default)]
struct TypeScript {
    config: Config,
    declarations: BTreeMap<String, String>,
    methods: String,
    notices: String,
}

impl TypeVisitor for TypeScript {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Only our own types have a path; `Vec`, `String` and the like need no declaration.
        if T::output_path().is_none() {
            return;
        }
        let docs = T::docs().unwrap_or_default();
        let declaration = format!("{docs}export {}\n", T::decl(&self.config));
        let name = T::ident(&self.config);
        if self.declarations.insert(name, declaration).is_none() {
            T::visit_dependencies(self);
        }
    }
}

impl MethodVisitor for TypeScript {
    fn visit<M: Method>(&mut self) {
        TypeVisitor::visit::<M::Params>(self);
        TypeVisitor::visit::<M::Reply>(self);
        let (params, reply) = (M::Params::name(&self.config), M::Reply::name(&self.config));
        let name = M::NAME;
        writeln!(self.methods, "  {name:?}: {{ params: {params}, reply: {reply} }},").unwrap();
    }
}

impl NoticeVisitor for TypeScript {
    fn visit<N: Notice>(&mut self) {
        TypeVisitor::visit::<N>(self);
        writeln!(self.notices, "  {:?}: {},", N::NAME, N::name(&self.config)).unwrap();
    }
}

fn typescript() -> String {
    let mut module = TypeScript::default();
    visit_methods(&mut module);
    visit_notices(&mut module);
    TypeVisitor::visit::<Trace>(&mut module);
    TypeVisitor::visit::<ClientOptions>(&mut module);
    TypeVisitor::visit::<ExportedReplay>(&mut module);
    let declarations: Vec<_> = module.declarations.into_values().collect();
    format!(
        "// Generated from the Rust types by `make schema`.\n\nexport type Methods = {{\n{}}};\n\n\
         export type Notices = {{\n{}}};\n\n{}",
        module.methods,
        module.notices,
        declarations.join("\n")
    )
}
