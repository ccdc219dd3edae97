//! The model that the flags and the environment name.

use anyhow::{Result, bail};

use super::args::ModelArgs;
use crate::assistant::model::Model;
use crate::rpc::protocol::Endpoint;

impl ModelArgs {
    pub fn key() -> Option<String> {
        given(std::env::var("NIGHTWALK_API_KEY").ok())
    }

    pub fn chosen(self) -> Result<Option<Model>> {
        let (base_url, name) = match (given(self.base_url), given(self.model)) {
            (Some(base_url), Some(name)) => (base_url, name),
            (None, None) => return Ok(None),
            (Some(_), None) => bail!("Name the model too, with --model or NIGHTWALK_MODEL."),
            (None, Some(_)) => {
                bail!("Name the model's endpoint too, with --base-url or NIGHTWALK_BASE_URL.")
            }
        };
        let key = Self::key();
        let endpoint =
            Endpoint { base_url, key, proxy: None, no_proxy: None, timeout: self.timeout };
        Model::at(&endpoint, &name, self.budget).map(Some)
    }
}

/// An empty variable counts as unset.
fn given(value: Option<String>) -> Option<String> {
    value.filter(|value| !value.trim().is_empty())
}
