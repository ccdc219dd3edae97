//! What goes wrong with a request: whether to try again, and else what the user can do.

use std::time::Duration;

use regex::Regex;
use serde_json::Value;

use crate::pattern::pattern;
use crate::recording::one_line;
use crate::rpc::protocol::Ending;
use crate::secrets::mask;

/// The rest of a context is left for the answer.
const PROMPT_SHARE: f64 = 0.75;

pub enum Trouble {
    Refused(Refusal),
    /// Nothing, or the wrong thing, is at the address.
    Misdirected(String),
    Stalled(Duration),
    CutShort,
    /// The stream says that the endpoint could not finish.
    Abandoned,
    TooLong,
    Other(String),
}

#[derive(Default)]
pub struct Refusal {
    /// Absent for a model of the editor, and for an error in mid-stream that gives none.
    pub status: Option<u16>,
    /// Its own words.
    pub message: String,
    /// All of it in lower case, codes included, to tell the cause by.
    pub clues: String,
    pub retry_after: Option<Duration>,
    pub had_key: bool,
}

impl From<Refusal> for Trouble {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl Trouble {
    /// How long to wait before the same request again, if that may help.
    pub fn pause(&self, waits_so_far: u32) -> Option<Duration> {
        let backoff = Duration::from_secs(1 << waits_so_far);
        match self {
            Self::Refused(refusal) if refusal.is_passing() => {
                Some(refusal.retry_after.unwrap_or(backoff))
            }
            Self::Abandoned => Some(backoff),
            Self::CutShort if waits_so_far == 0 => Some(backoff),
            _ => None,
        }
    }

    pub fn cause(&self) -> &'static str {
        match self {
            Self::Refused(Refusal { status: Some(429), .. }) => {
                "The endpoint limits how often it may be asked."
            }
            Self::Refused(_) | Self::Abandoned => "The endpoint is busy or failing.",
            _ => "The connection broke.",
        }
    }

    pub fn advice(&self) -> String {
        self.verdict().0
    }

    pub fn ending(&self) -> Ending {
        let (message, settings) = self.verdict();
        Ending::Failed { message, settings }
    }

    /// What to tell the user, and whether the cure lies in the settings.
    fn verdict(&self) -> (String, bool) {
        match self {
            Self::Refused(refusal) => refusal.verdict(),
            Self::Misdirected(sentence) => (sentence.clone(), true),
            Self::Stalled(silence) => {
                let seconds = silence.as_secs();
                (
                    format!(
                        "The model sent nothing for {seconds} s. Try again, or raise the timeout."
                    ),
                    false,
                )
            }
            Self::CutShort => {
                ("The connection ended before the answer did. Try again.".into(), false)
            }
            Self::Abandoned => {
                ("The endpoint gave up before the answer ended. Try again.".into(), false)
            }
            Self::TooLong => ("The answer went on past 1 MB, so it was ended.".into(), false),
            Self::Other(sentence) => (sentence.clone(), false),
        }
    }
}

impl Refusal {
    /// Most give `{error: {message}}`. Gemini wraps that in a list, and LM Studio gives `{error}`.
    pub fn read(status: Option<u16>, body: &str) -> Self {
        let json: Value = serde_json::from_str(body).unwrap_or_default();
        let json = json.get(0).unwrap_or(&json);
        let error = &json["error"];
        let message = [&error["message"], error, &json["message"], &json["detail"]]
            .into_iter()
            .find_map(Value::as_str);
        let is_page = body.trim_start().starts_with('<');
        Self {
            status: status.or_else(|| status_of(error)),
            retry_after: delay_of(error),
            message: one_line(&mask(message.unwrap_or(if is_page { "" } else { body }))),
            clues: if is_page { String::new() } else { body.to_lowercase() },
            ..Self::default()
        }
    }

    /// If the request was too long: about how much of it to send instead.
    pub fn share_that_fits(&self) -> Option<f64> {
        let too_long = pattern!(
            "context[ _-](?:length|size|window)|n_ctx|prompt is too long|too many tokens|token limit\
             |maximum number of tokens|reduce the length|request too large|input is too long"
        );
        // A limit on tokens a minute is worded alike, but says when to come back.
        let is_rate = self.status == Some(429) && self.retry_after.is_some();
        if is_rate || (self.status != Some(413) && !too_long.is_match(&self.clues)) {
            return None;
        }
        // Each names the limit and the request's size in its own way, but the limit is the less.
        let message = self.message.replace(',', "");
        let numbers = pattern!(r"(?:^|[ (])([0-9]{4,8})").captures_iter(&message);
        let numbers: Vec<f64> = numbers.filter_map(|found| found[1].parse().ok()).take(2).collect();
        Some(match numbers[..] {
            [one, other] => (one.min(other) / one.max(other).max(1.0)) * PROMPT_SHARE,
            _ => 0.5,
        })
    }

    pub fn blames_images(&self, model: &str) -> bool {
        self.blames(pattern!(r"image|\bvision|multi-?modal|content must be a string"), model)
    }

    pub fn blames_tools(&self, model: &str) -> bool {
        self.status != Some(429) && self.blames(pattern!("tool|function.?call"), model)
    }

    /// It may quote the model's name, such as `llama3.2-vision`, which is no clue.
    fn blames(&self, cause: &Regex, model: &str) -> bool {
        let model = model.to_lowercase();
        match cause.is_match(&model) {
            true => cause.is_match(&self.clues.replace(&model, "")),
            false => cause.is_match(&self.clues),
        }
    }

    fn is_out_of_credit(&self) -> bool {
        self.status == Some(402)
            || pattern!("insufficient_quota|credit balance is too low").is_match(&self.clues)
    }

    fn is_passing(&self) -> bool {
        let is_lasting = self.is_out_of_credit() || self.share_that_fits().is_some();
        matches!(self.status, Some(408 | 429 | 500 | 502..=504 | 529)) && !is_lasting
    }

    fn verdict(&self) -> (String, bool) {
        // Gemini refuses a key with 400.
        let blames_key = pattern!("api[ _]key").is_match(&self.clues);
        let (advice, settings) = match self.status {
            _ if self.share_that_fits().is_some() => {
                ("The question does not fit the model's context. Give it a larger one.".into(), true)
            }
            _ if self.is_out_of_credit() => ("The account is out of credit. Top it up, or choose another model.".into(), true),
            Some(401 | 403) if !self.had_key => ("The endpoint wants an API key. Set one.".into(), true),
            Some(401) => ("The endpoint refused the API key. Set the right one.".into(), true),
            Some(400 | 403) if blames_key => ("The endpoint refused the API key. Set the right one.".into(), true),
            Some(403) => ("The endpoint refused access. Check that the key may use this model.".into(), true),
            Some(404 | 405) => ("The endpoint knows no such model or route. Check the model's name, and the address: most end in /v1.".into(), true),
            Some(407) => ("The proxy wants a sign-in. Put it in the proxy's address.".into(), true),
            Some(429) => {
                let when = self.retry_after.map_or("a minute".into(), |wait| format!("{} s", wait.as_secs()));
                (format!("The endpoint's rate limit was reached. Try again in {when}."), false)
            }
            Some(status @ 500..) => (format!("The endpoint failed with HTTP {status}. Try again later."), false),
            _ => ("The model refused the request. Try again, or choose another model.".to_owned(), true),
        };
        match self.message.trim_end_matches('.') {
            "" => (advice, settings),
            said => (format!("{advice} It said: {said}."), settings),
        }
    }
}

/// An error in mid-stream has a number, or else the name that goes with one.
fn status_of(error: &Value) -> Option<u16> {
    let by_name = |name: &Value| match name.as_str()? {
        "rate_limit_error" | "rate_limit_exceeded" => Some(429),
        "api_error" | "server_error" => Some(500),
        "overloaded_error" => Some(529),
        _ => None,
    };
    let number = error["code"].as_u64().and_then(|code| code.try_into().ok());
    number.or_else(|| by_name(&error["code"])).or_else(|| by_name(&error["type"]))
}

/// Gemini says when to come back in the body, as `17s`.
fn delay_of(error: &Value) -> Option<Duration> {
    let delay =
        error["details"].as_array()?.iter().find_map(|detail| detail["retryDelay"].as_str())?;
    Duration::try_from_secs_f64(delay.strip_suffix('s')?.parse::<f64>().ok()?.ceil()).ok()
}
