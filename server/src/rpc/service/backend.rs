//! Hands each request to the code that answers it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;
use tokio::sync::oneshot;
use tower_lsp::jsonrpc::{Error, ErrorCode, Result};
use tower_lsp::lsp_types::{
    CodeLens, CodeLensParams, DidChangeConfigurationParams, DidChangeTextDocumentParams,
    DidChangeWorkspaceFoldersParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams,
    ExecuteCommandParams, Hover, HoverParams, InitializeParams, InitializeResult, MessageType,
    OneOf, ServerCapabilities, ServerInfo, WorkspaceFolder, WorkspaceFoldersServerCapabilities,
    WorkspaceServerCapabilities,
};
use tower_lsp::{Client, LanguageServer};

use crate::rpc::answers::Answer;
use crate::rpc::authors::LIST_SESSIONS;
use crate::rpc::connection::Connection;
use crate::rpc::documents::local_path;

/// LSP's code for a valid request that could not be met.
const REQUEST_FAILED: ErrorCode = ErrorCode::ServerError(-32803);

pub struct Backend {
    pub connection: Arc<Connection>,
    pub client: Client,
}

impl Backend {
    /// Handlers share one task, so the work runs apart. There it stalls no other request, and a
    /// panic only drops the sender.
    pub async fn answer<M: Answer>(&self, params: M::Params) -> Result<M::Reply> {
        let client = Arc::clone(&self.connection);
        let (sender, receiver) = oneshot::channel();
        tokio::task::spawn_blocking(move || {
            if let Err(Ok(unwanted)) = sender.send(M::answer(&client, params)) {
                M::retract(&client, unwanted);
            }
        });
        match receiver.await {
            Ok(answer) => answer.map_err(|error| failure(REQUEST_FAILED, error.to_string())),
            Err(_) => Err(bug(M::NAME)),
        }
    }

    /// The same for a standard method about a file.
    async fn about<T: Send + 'static>(
        &self,
        method: &str,
        file: Option<PathBuf>,
        work: impl FnOnce(&Connection, &Path) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        let client = Arc::clone(&self.connection);
        tokio::task::spawn_blocking(move || work(&client, &file?)).await.map_err(|_| bug(method))
    }
}

#[tower_lsp::async_trait]
impl LanguageServer for Backend {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let folders = match params.workspace_folders {
            Some(folders) => local_paths(folders),
            None => params.root_uri.iter().filter_map(local_path).collect(),
        };
        self.connection.change_workspace(folders, &[]);
        let workspace = WorkspaceServerCapabilities {
            workspace_folders: Some(WorkspaceFoldersServerCapabilities {
                supported: Some(true),
                change_notifications: Some(OneOf::Left(true)),
            }),
            file_operations: None,
        };
        let for_authors =
            self.connection.authors.meet(&params.capabilities, params.initialization_options);
        Ok(InitializeResult {
            capabilities: ServerCapabilities { workspace: Some(workspace), ..for_authors },
            server_info: Some(ServerInfo {
                name: env!("CARGO_PKG_NAME").to_owned(),
                version: Some(env!("CARGO_PKG_VERSION").to_owned()),
            }),
        })
    }

    async fn did_change_workspace_folders(&self, params: DidChangeWorkspaceFoldersParams) {
        self.connection
            .change_workspace(local_paths(params.event.added), &local_paths(params.event.removed));
    }

    async fn did_change_configuration(&self, params: DidChangeConfigurationParams) {
        if self.connection.authors.configure(params.settings["nightwalk"].clone()).refreshes_lenses
        {
            let client = self.client.clone();
            tokio::spawn(async move { client.code_lens_refresh().await });
        }
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        self.connection
            .authors
            .documents
            .open(&params.text_document.uri, params.text_document.text);
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        self.connection.authors.documents.change(&params.text_document.uri, params.content_changes);
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.connection.authors.documents.close(&params.text_document.uri);
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        let place = params.text_document_position_params;
        let file = local_path(&place.text_document.uri);
        self.about("a hover", file, move |client, file| client.hover(file, place.position.line))
            .await
    }

    async fn code_lens(&self, params: CodeLensParams) -> Result<Option<Vec<CodeLens>>> {
        let file = local_path(&params.text_document.uri);
        self.about("a code lens", file, |client, file| Some(Vec::from_iter(client.lens(file))))
            .await
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<Value>> {
        let file = params
            .arguments
            .first()
            .and_then(Value::as_str)
            .filter(|_| params.command == LIST_SESSIONS);
        let told = self.about(LIST_SESSIONS, file.map(PathBuf::from), |client, file| {
            Some(client.told_sessions(file))
        });
        let told = told.await?.ok_or_else(|| Error::invalid_params("There is no such command."))?;
        self.client.show_message(MessageType::INFO, told).await;
        Ok(None)
    }

    async fn shutdown(&self) -> Result<()> {
        self.connection.desk.stop_answers(None);
        Ok(())
    }
}

fn failure(code: ErrorCode, message: String) -> Error {
    Error { code, message: message.into(), data: None }
}

fn bug(method: &str) -> Error {
    failure(ErrorCode::InternalError, format!("Nightwalk hit a bug while it answered {method}."))
}

fn local_paths(folders: Vec<WorkspaceFolder>) -> Vec<PathBuf> {
    folders.iter().filter_map(|folder| local_path(&folder.uri)).collect()
}
