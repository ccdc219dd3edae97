//! Every custom method, declared once. `schema/` is generated from this table.

mod assistant;
mod authors;
mod compare;
mod creation;
mod evaluation;
mod export;
mod files;
mod history;
mod library;
mod live;
mod map;
mod models;
mod prose;
mod replay;
mod review;
mod sessions;
mod steps;

pub use assistant::*;
pub use authors::*;
pub use compare::*;
pub use creation::*;
pub use evaluation::*;
pub use export::*;
pub use files::*;
pub use history::*;
pub use library::*;
pub use live::*;
pub use map::*;
pub use models::*;
pub use prose::*;
pub use replay::*;
pub use review::*;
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

/// What the sidecar tells a client of its own accord.
pub trait Notice: Serialize + TS + Send + 'static {
    const NAME: &'static str;
}

#[cfg(test)]
pub trait NoticeVisitor {
    fn visit<N: Notice>(&mut self);
}

macro_rules! notices {
    ($($notice:ident = $name:literal;)*) => {
        $(impl Notice for $notice {
            const NAME: &'static str = $name;
        })*

        #[cfg(test)]
        pub fn visit_notices(visitor: &mut impl NoticeVisitor) {
            $(visitor.visit::<$notice>();)*
        }
    };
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
    WatchSessions = "nightwalk/ui/watchSessions" (NoParams) -> RunningSessions;
    RunIndex = "nightwalk/ui/index" (IndexParams) -> ();
    Search = "nightwalk/ui/search" (SearchParams) -> SearchResults;
    FindSession = "nightwalk/ui/findSession" (KeyParams) -> ListedSession;
    ResumeSession = "nightwalk/ui/resume" (KeyParams) -> Resumption;
    Follow = "nightwalk/ui/follow" (ReplayParams) -> Following;
    OpenReplay = "nightwalk/ui/open" (ReplaySource) -> ReplayHeader;
    CloseReplay = "nightwalk/ui/close" (ReplayParams) -> ();
    ListDirs = "nightwalk/ui/dirs" (PageParams) -> DirsPage;
    ListLots = "nightwalk/ui/lots" (PageParams) -> LotsPage;
    ListSteps = "nightwalk/ui/steps" (PageParams) -> StepsPage;
    ReadStep = "nightwalk/ui/step" (StepParams) -> StepDetail;
    ReadPrompt = "nightwalk/ui/prompt" (PromptParams) -> Prompt;
    ResolveFile = "nightwalk/ui/resolveFile" (FileParams) -> ResolvedFile;
    ReadFile = "nightwalk/ui/readFile" (FileParams) -> FileText;

    ReadPastText = "nightwalk/ui/text" (TextParams) -> PastText;
    ListChanges = "nightwalk/ui/changes" (ChangesParams) -> Changes;
    ReadDiff = "nightwalk/ui/diff" (DiffParams) -> TextDiff;
    FindFocus = "nightwalk/ui/focus" (PlayheadParams) -> Focus;
    ListTouches = "nightwalk/ui/touches" (PlayheadParams) -> Touches;
    ListMarks = "nightwalk/ui/marks" (MarksParams) -> LineMarks;
    PlaceLines = "nightwalk/ui/place" (LinesParams) -> Placed;
    ListFileSessions = "nightwalk/ui/fileSessions" (FileSessionsParams) -> FileSessions;

    Compare = "nightwalk/ui/compare" (CompareParams) -> OpenComparison;
    ListComparedFiles = "nightwalk/ui/comparedFiles" (ComparedFilesParams) -> ComparedFilesPage;
    ReadFinalDiff = "nightwalk/ui/finalDiff" (FinalDiffParams) -> crate::compare::FinalDiff;

    ReadReview = "nightwalk/ui/review" (ReplayParams) -> ReviewReport;
    TickFile = "nightwalk/ui/tick" (TickParams) -> ReviewReport;
    DismissFinding = "nightwalk/ui/dismiss" (DismissParams) -> ReviewReport;
    SetScope = "nightwalk/ui/setScope" (ScopeParams) -> ReviewReport;
    ReadScope = "nightwalk/ui/scope" (ReplayParams) -> ScopeMap;
    PlaceFindings = "nightwalk/ui/problems" (ReplayParams) -> PlacedFindings;

    ReadAssistant = "nightwalk/ui/assistant" (ReplayParams) -> AssistantState;
    SaveNotes = "nightwalk/ui/saveNotes" (NotesParams) -> String;
    ReadConversation = "nightwalk/ui/conversation" (ConversationParams) -> Conversation;
    ExportConversation = "nightwalk/ui/exportConversation" (ConversationParams) -> ExportedConversation;
    DeleteConversation = "nightwalk/ui/deleteConversation" (ConversationParams) -> ();
    PreviewQuestion = "nightwalk/ui/previewQuestion" (Question) -> Outgoing;
    Ask = "nightwalk/ui/ask" (Question) -> Exchange;
    StopAnswer = "nightwalk/ui/stop" (ConversationParams) -> ();

    ReadEvaluation = "nightwalk/ui/evaluation" (ReplayParams) -> EvaluationState;
    PreviewEvaluation = "nightwalk/ui/previewEvaluation" (ReplayParams) -> Outgoing;
    Evaluate = "nightwalk/ui/evaluate" (ReplayParams) -> Evaluated;
    StopEvaluation = "nightwalk/ui/stopEvaluation" (ReplayParams) -> ();

    PrepareExport = "nightwalk/ui/prepareExport" (ExportParams) -> PreparedExport;
    ReadExport = "nightwalk/ui/exportText" (ExportTextParams) -> ExportText;

    PlanCreation = "nightwalk/ui/planCreation" (CreationParams) -> CreationPlan;
    Create = "nightwalk/ui/create" (CreationParams) -> Creation;
    UndoCreation = "nightwalk/ui/undoCreation" (Creation) -> ();
    PlaceFiles = "nightwalk/ui/placeFiles" (PlaceFilesParams) -> PlacedFiles;

    ListPresets = "nightwalk/ui/presets" (NoParams) -> Presets;
    ListModels = "nightwalk/ui/models" (Endpoint) -> ModelList;
    TestModel = "nightwalk/ui/testModel" (ModelParams) -> ModelTest;
    UseModel = "nightwalk/ui/useModel" (ModelParams) -> ();
    HearEditorModel = "nightwalk/ui/editorSaid" (EditorSaid) -> ();
}

notices! {
    ReviewChanged = "nightwalk/ui/reviewChanged";
    SessionsChanged = "nightwalk/ui/sessionsChanged";
    IndexProgress = "nightwalk/ui/indexing";
    Growth = "nightwalk/ui/grown";
    AnswerProgress = "nightwalk/ui/answering";
    EvaluationProgress = "nightwalk/ui/evaluating";
    EditorChat = "nightwalk/ui/editorChat";
    EditorChatEnded = "nightwalk/ui/editorChatEnded";
}
