//! Every custom method, declared once. `schema/` is generated from this table.

mod files;
mod map;
mod replay;
mod sessions;
mod steps;

pub use files::*;
pub use map::*;
pub use replay::*;
pub use sessions::*;
pub use steps::*;

use schemars::JsonSchema;
use serde::{Serialize, de::DeserializeOwned};
use ts_rs::TS;

use super::answers::Answer;
use crate::trace::{Prompt, StepDetail};

pub trait Method: 'static {
    /// Names under `nightwalk/ui/` are private to parts that ship together.
    const NAME: &'static str;
    type Params: DeserializeOwned + JsonSchema + TS + Send + 'static;
    type Reply: Serialize + JsonSchema + TS + Send + 'static;
}

pub trait MethodVisitor {
    fn visit<M: Answer>(&mut self);
}

macro_rules! methods {
    ($($method:ident = $name:literal ($params:ty) -> $reply:ty;)*) => {
        $(
            pub enum $method {}

            impl Method for $method {
                const NAME: &'static str = $name;
                type Params = $params;
                type Reply = $reply;
            }
        )*

        pub fn visit_methods(visitor: &mut impl MethodVisitor) {
            $(visitor.visit::<$method>();)*
        }
    };
}

methods! {
    ListSessions = "nightwalk/sessions" (SessionsParams) -> SessionsPage;
    OpenReplay = "nightwalk/ui/open" (ReplaySource) -> ReplayHeader;
    CloseReplay = "nightwalk/ui/close" (ReplayParams) -> ();
    ListDirs = "nightwalk/ui/dirs" (PageParams) -> DirsPage;
    ListLots = "nightwalk/ui/lots" (PageParams) -> LotsPage;
    ListSteps = "nightwalk/ui/steps" (PageParams) -> StepsPage;
    ReadStep = "nightwalk/ui/step" (StepParams) -> StepDetail;
    ReadPrompt = "nightwalk/ui/prompt" (PromptParams) -> Prompt;
    ResolveFile = "nightwalk/ui/resolveFile" (FileParams) -> ResolvedFile;
    ReadFile = "nightwalk/ui/readFile" (FileParams) -> FileText;
}
