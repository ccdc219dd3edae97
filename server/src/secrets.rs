//! Keeps secrets out of what leaves this computer. It errs on the side of masking.

use std::borrow::Cow;

use regex::Captures;

use crate::pattern::pattern;
use crate::repo_path::{extension, file_name};
use crate::trace::{Event, Outcome, Touch};

pub const MASK: &str = "[secret]";
pub const WITHHELD: &str = "withheld: it may hold a secret file's text";

/// Each pattern's only group is the secret. The least lengths are short, since a summary or an
/// output may have been cut in the middle of one.
const BY_SHAPE: [&str; 12] = [
    r"(-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?s:.*?)(?:-----END [A-Z ]*KEY[A-Z ]*-----|\z))",
    r"<start>((?:gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|xapp-|[sr]k_(?:live|test)_|whsec_|GOCSPX-|ya29\.|pypi-Ag|dckr_pat_|gsk_|shpat_)[A-Za-z0-9_.-]{6,})",
    r"<start>((?:sk|xai)-[A-Za-z0-9_-]{16,}|sk-(?:ant|proj|or)-[A-Za-z0-9_-]+)",
    r"<start>((?:hf|npm)_[A-Za-z0-9]{20,}|AIza[A-Za-z0-9_-]{12,}|A[KS]IA[A-Z0-9]{12,})",
    r"<start>(eyJ[A-Za-z0-9_-]{8,}\.[A-Za-z0-9_.-]{8,}|SG\.[A-Za-z0-9_-]{16,}\.[A-Za-z0-9_-]+)",
    r"(?:hooks\.slack\.com/services|discord\.com/api/webhooks)/([A-Za-z0-9_/-]+)",
    r#"://[^\s/:@"']*:([^\s/"']+)@"#,
    r#"://[^\s/:@"']*:([0-9]*[^\s/"'0-9][^\s/"']*)…"#,
    r#"(?i-u:authorization\\?["']?\s*[:=]\s*\\?["']?(?:bearer|basic|token)|\bbearer) +([A-Za-z0-9_.~+/=-]{8,})"#,
    r#"(?:--(?:password|passwd|token|api-key|secret) +["']?|(?:curl|wget) [^\n]{0,200}?(?:-u|--user) +["']?[A-Za-z0-9_.@-]*:|(?:mysql|sshpass)[^\n]{0,80}? -p ?)([^\s"'$-][^\s"']*)"#,
    r"(?i-u:<(?:password|secret|token|api-?key)>)([^\s<$]{4,})<",
    r#"(?:(?:configure|config) set \S*(?:secret_access_key|_authToken|password)|(?-u:\b)ENV [A-Z_]*(?:SECRET|TOKEN|PASSWORD|_KEY)|login \S+ password|(?i-u:cookie): [A-Za-z_.-]+=) *["']?([^\s"'\\$=;][^\s"'\\;]{3,})"#,
];

/// Where a word starts: also after an escape of JSON, an address or a terminal, which end in letters.
const START: &str = r"(?-u:\b|_|\\[nrt]|\\u[0-9a-fA-F]{4}|%[0-9a-fA-F]{2}|\[[0-9;]*[mK])";

/// A name that ends in a telling word, and what is assigned to it.
const ASSIGNMENT: &str = r#"(?x)
    (?<name> (?i-u: secret | token | passw(?:or)?d | passphrase | credentials?
        | (?:api|access|secret|private|auth|account|signing|encryption|license)[_-]?key (?:_base)? )
        | _KEY | _PASS | _PWD )
    \\?["']?\]? (?<sign> [\x20\t]* (?: (?::\x20*&?[A-Za-z]+\x20)? :?= >? | : ) [\x20\t]* | \x20is\x20 )
    (?: \\?" (?<double> (?: [^"\\\n] | \\[^"n\n] ){4,} ) | ' (?<single> [^'\n]{4,} ) | (?<bare> [^\s"'`\\,;&)}=][^\s"'`\\,;)}]{3,} ) )"#;

pub fn mask(text: &str) -> Cow<'_, str> {
    let shaped = pattern!(&BY_SHAPE.join("|").replace("<start>", START))
        .replace_all(text, |found: &Captures| hiding(found, found.iter().skip(1).flatten().next()));
    let assigned = pattern!(ASSIGNMENT).replace_all(&shaped, |found: &Captures| {
        let quoted = found.name("double").or(found.name("single"));
        let value = quoted.filter(|value| !is_placeholder(value.as_str()));
        hiding(found, value.or(found.name("bare").filter(|_| is_bare_value(found))))
    });
    match assigned {
        Cow::Borrowed(_) => shaped,
        Cow::Owned(masked) => masked.into(),
    }
}

/// By its name, a file that holds little but secrets. None of its text is ever sent.
pub fn is_secret_file(path: &str) -> bool {
    let path = path.to_ascii_lowercase().replace('\\', "/");
    let name = file_name(&path);
    let is_sample = ["example", "sample", "template", "dist", "pub"].contains(&extension(name));
    let is_data = ["", "json", "yaml", "yml", "toml", "txt", "ini"].contains(&extension(name));
    let whole_names = [
        ".env",
        ".envrc",
        ".netrc",
        "_netrc",
        ".npmrc",
        ".pypirc",
        ".pgpass",
        ".htpasswd",
        ".git-credentials",
        ".dev.vars",
        "auth.json",
        "kubeconfig",
    ];
    let extensions =
        ["env", "pem", "key", "p12", "pfx", "jks", "keystore", "ppk", "kdbx", "tfvars", "tfstate"];
    let starts = [".env.", "id_rsa", "id_dsa", "id_ecdsa", "id_ed25519"];
    let data_starts = ["secret", "credentials", "client_secret", "service-account"];
    let is_named_so = data_starts.iter().any(|start| name.trim_matches('.').starts_with(start));
    let folder = path.rsplit('/').nth(1).unwrap_or_default();
    let is_filed_so = matches!(
        (folder, name),
        ("secrets" | ".secrets", _) | (".docker", "config.json") | ("gh", "hosts.yml")
    );
    !is_sample
        && (whole_names.contains(&name)
            || extensions.contains(&extension(name))
            || starts.iter().any(|start| name.starts_with(start))
            || (is_data && (is_named_so || is_filed_so))
            || path.split('/').any(|folder| [".ssh", ".aws", ".gnupg", ".kube"].contains(&folder)))
}

/// Its input, output or diffs may hold the text of such a file. A program that we do not know may
/// have printed one that its command names.
pub fn handles_secret_file(event: &Event) -> bool {
    let inside =
        event.targets.iter().flat_map(|target| [Some(&target.path), target.contact.from.as_ref()]);
    let outside = event.outside.iter().map(|file| &file.path);
    let words = event.summary.split(|c: char| c.is_whitespace() || "\"'=<>|;&()".contains(c));
    // `process.env` and `row.key` are code.
    let named = words.filter(|word| word.starts_with('.') || word.contains('/'));
    let touched = inside.flatten().chain(&event.attempted).chain(outside);
    touched.map(String::as_str).chain(named).any(is_secret_file)
}

/// The step's summary, unless it is a command that may spell out a secret file's text.
pub fn safe_summary(event: &Event) -> &str {
    let outside = event.outside.iter().filter(|file| file.touch == Touch::Edit);
    let written = event.edits().map(|target| &target.path).chain(outside.map(|file| &file.path));
    let is_written = written.map(String::as_str).any(is_secret_file);
    // A command that failed wrote nothing, and still holds the text.
    let was_tried = || {
        event.outcome != Outcome::Ok
            && event.summary.contains(['>', '|', '='])
            && handles_secret_file(event)
    };
    let is_name = !event.summary.contains([' ', '>']);
    if !is_name && (is_written || was_tried()) { WITHHELD } else { &event.summary }
}

/// A here-document or a patch is most often a file's new text, so the summary ends where it begins.
pub fn summary_without_text(event: &Event) -> String {
    let summary = safe_summary(event);
    let opening = pattern!(
        r#"<<-? ?(?:'[^']+'|"[^"]+"|\\?[A-Za-z_][\w.-]*)(?: ?>>? ?\S+)?|\*\*\* Begin Patch"#
    );
    match opening.find(summary).filter(|opening| opening.end() < summary.len()) {
        Some(opening) => format!("{} …", &summary[..opening.end()]),
        None => summary.to_owned(),
    }
}

/// With no quotes, a secret must be told from code such as `token = next_token()` or `password: str`.
fn is_bare_value(found: &Captures) -> bool {
    let (name, sign, value) = (&found["name"], &found["sign"], &found["bare"]);
    let is_expression = value.contains(['(', '[', '<']) || is_placeholder(value);
    let is_word = value.chars().all(|c| c.is_ascii_alphabetic() || "_.:!?*".contains(c));
    let is_shouted = name == name.to_ascii_uppercase();
    let is_type_or_keyword = ["string", "none", "null", "true", "false", "undefined", "bool"]
        .iter()
        .any(|word| value.trim_end_matches('.').eq_ignore_ascii_case(word));
    let is_setting = match sign.trim() {
        "is" => false,
        "=" if sign != "=" => false,
        _ => is_shouted || name.to_ascii_lowercase().starts_with("pass"),
    };
    let is_variable = value.to_ascii_lowercase().contains(&name.to_ascii_lowercase());
    !is_expression && !is_type_or_keyword && (!is_word || (is_setting && !is_variable))
}

fn is_placeholder(value: &str) -> bool {
    let is_variable = value.strip_prefix('$').is_some_and(|name| {
        name.starts_with(['{', '(']) || name.chars().all(|c| c.is_ascii_uppercase() || c == '_')
    });
    is_variable || value.starts_with(['{', '<']) || value.starts_with(MASK)
}

fn hiding(found: &Captures, secret: Option<regex::Match>) -> String {
    let whole = found.get_match();
    let mut text = whole.as_str().to_owned();
    if let Some(secret) = secret {
        text.replace_range(secret.start() - whole.start()..secret.end() - whole.start(), MASK);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn secrets_are_masked_and_their_surroundings_stay() {
        // Put together here, so that no scanner takes this file for a leak.
        let body = "a1B2c3D4e5F6g7H8i9J0k1L2";
        for (before, secret, after) in [
            ("use ", format!("ghp_{body}"), " please"),
            ("key ", format!("sk-ant-{body}"), ""),
            ("cut: ", "ghp_a1B2c3D4".to_owned(), "…"),
            (r#"{"content":"a\n"#, format!("ghp_{body}"), r#"\n"}"#),
            ("\u{1b}[1;31m", format!("sk-{body}"), "\u{1b}[0m"),
            ("/login?next=%2F%3Fk%3D", format!("AIza{body}"), ""),
            ("<password>", "letmein".to_owned(), "</password>"),
            ("aws configure set aws_secret_access_key ", body.to_owned(), "\n"),
            ("FROM node\nENV NPM_TOKEN ", body.to_owned(), "\n"),
            ("-H 'Cookie: session=", body.to_owned(), "' x"),
            ("id ", format!("AKIA{}", body.to_uppercase()), "\n"),
            ("psql postgres://app:", "p@ss".to_owned(), "@db/shop"),
            ("-H 'Authorization: Bearer ", body.to_owned(), "' x"),
            ("curl -s -u admin:", "letmein".to_owned(), " x"),
            ("export DB_PASSWORD=", "letmein".to_owned(), " && run"),
            ("AWS_SECRET_ACCESS_KEY=", format!("{body}/+"), ""),
            ("psql --password=", "letmein".to_owned(), " shop"),
            ("Server=db;Password=", "letmein".to_owned(), ";Pooling=true"),
            ("secret = \"", r"ab\$cd\\ef".to_owned(), "\"\n"),
            ("  password: ", "letmein".to_owned(), "\n"),
            ("my password is ", "hunter22".to_owned(), " ok"),
            ("const apiKey: string = '", "letmein".to_owned(), "';"),
            (r#"{\"api_key\": \""#, "let me in".to_owned(), r#"\"}"#),
            ("GET /x?access_token=", body.to_owned(), " HTTP"),
            ("mysql -u root -p", "letmein".to_owned(), " shop"),
            ("1\t", format!("-----BEGIN RSA PRIVATE {}-----\n2\t{body}", "KEY"), ""),
        ] {
            assert_eq!(mask(&format!("{before}{secret}{after}")), format!("{before}{MASK}{after}"));
        }
    }

    #[test]
    fn code_about_secrets_stays() {
        for code in [
            "token = next_token(stream)",
            "def login(password: str, token=None):",
            "password: string;",
            "connect(password=password, token=self.token)",
            "API_KEY = os.environ['API_KEY']",
            "TOKEN=$GITHUB_TOKEN max_tokens=4096",
            "if token == other_token:",
            "the task-list and the risk-assessment-document-for-release",
            "the token is expired",
        ] {
            assert_eq!(mask(code), code);
        }
    }

    #[test]
    fn secret_files_are_known_by_name() {
        for path in [".env", "api/.env.local", "certs/site.PEM", "~/.aws/config", "secrets.yml"] {
            assert!(is_secret_file(path), "{path}");
        }
        for path in ["/run/secrets/db", "~/.docker/config.json", "~/.config/gh/hosts.yml"] {
            assert!(is_secret_file(path), "{path}");
        }
        for path in [
            ".env.example",
            "src/secrets/mod.rs",
            "src/secrets.rs",
            "id_rsa.pub",
            "docs/credentials.md",
        ] {
            assert!(!is_secret_file(path), "{path}");
        }
    }
}
