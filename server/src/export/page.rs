//! The HTML around an export's JSON: the whole web UI, under a policy that allows no request.

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use regex::Captures;
use sha2::{Digest, Sha256};

use crate::bundle;
use crate::pattern::pattern;

pub struct Shell {
    script: String,
    style: String,
    icon: String,
    licences: String,
}

impl Shell {
    pub fn of_bundle() -> Result<Self> {
        // An HTML parser drops carriage returns before a browser takes the hash.
        let text = |name| {
            let bytes = bundle::content(name).context(bundle::MISSING)?;
            anyhow::Ok(String::from_utf8_lossy(&bytes).replace('\r', ""))
        };
        let (script, style) = (text("app.js")?, text("app.css")?);
        // This escape means the same in a string, a pattern and a name.
        let script = pattern!("(?i)(</?)(s)(cript)").replace_all(&script, |tag: &Captures| {
            format!("{}\\u{:04x}{}", &tag[1], tag[2].as_bytes()[0], &tag[3])
        });
        let style = pattern!(r"url\(\./([\w.-]+)[^)]*\)")
            .replace_all(&style, |url: &Captures| format!("url({})", inlined(&url[1])));
        Ok(Self {
            script: script.into_owned(),
            style: style.into_owned(),
            icon: inlined("icon.svg"),
            licences: text("licences.md")?.replace('&', "&amp;").replace('<', "&lt;"),
        })
    }

    /// With no `<` in it, no text of the log can end its element.
    pub fn around(&self, json: &str) -> String {
        let Self { script, style, icon, licences } = self;
        let (script_hash, style_hash, json) =
            (hash(script), hash(style), json.replace('<', "\\u003c"));
        format!(
            r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src '{script_hash}'; style-src '{style_hash}'; font-src data:; img-src data:; base-uri 'none'; form-action 'none'">
<meta name="referrer" content="no-referrer">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="{icon}">
<title>Nightwalk</title>
</head>
<body>
<noscript>This replay needs JavaScript. Save the file and open it in a browser.</noscript>
<div id="root"></div>
<script type="application/json" id="exported-replay">{json}</script>
<style>{style}</style>
<script type="module">{script}</script>
<template id="licences">{licences}</template>
</body>
</html>
"#
        )
    }
}

fn inlined(name: &str) -> String {
    let kind = mime_guess::from_path(name).first_or_octet_stream();
    let bytes = bundle::content(name).unwrap_or_default();
    format!("data:{kind};base64,{}", BASE64_STANDARD.encode(bytes))
}

fn hash(text: &str) -> String {
    format!("sha256-{}", BASE64_STANDARD.encode(Sha256::digest(text)))
}
