//! One client's language server, on any pair of streams.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::sync::{Notify, oneshot};
use tower::ServiceExt;
use tower_lsp::jsonrpc::{Error, ErrorCode, Request, Result};
use tower_lsp::lsp_types::{
    CodeLens, CodeLensParams, DidChangeConfigurationParams, DidChangeTextDocumentParams,
    DidChangeWorkspaceFoldersParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams,
    ExecuteCommandParams, Hover, HoverParams, InitializeParams, InitializeResult, MessageType,
    OneOf, ServerCapabilities, ServerInfo, WorkspaceFolder, WorkspaceFoldersServerCapabilities,
    WorkspaceServerCapabilities,
};
use tower_lsp::{Client, LanguageServer, LspService, LspServiceBuilder, Server};

use super::answers::Answer;
use super::authors::LIST_SESSIONS;
use super::connection::{Connection, Setup};
use super::documents::local_path;
use super::outbox::Outbox;
use super::protocol::{MethodVisitor, visit_methods};

/// tower-lsp's default of four would make a cancellation wait behind four slow requests.
const CONCURRENT_REQUESTS: usize = 64;
/// LSP's code for a valid request that could not be met.
const REQUEST_FAILED: ErrorCode = ErrorCode::ServerError(-32803);

pub struct Service {
    /// Absent only while a method is being added.
    builder: Option<LspServiceBuilder<Backend>>,
}

impl Service {
    pub fn new(setup: Arc<Setup>) -> Self {
        let backend = |client: Client| {
            Backend(Arc::new(Connection::new(setup, Outbox::to(client.clone()))), client)
        };
        let mut service = Self { builder: Some(LspService::build(backend)) };
        visit_methods(&mut service);
        service
    }

    /// Returns when `input` has ended and every request is answered. tower-lsp reads on after the
    /// client's `exit`, so that is signalled, for the transport to end the input.
    pub async fn run(
        self,
        input: impl AsyncRead + Unpin,
        output: impl AsyncWrite,
        exit: Arc<Notify>,
    ) {
        let Some((service, socket)) = self.builder.map(LspServiceBuilder::finish) else { return };
        let service = service.map_request(move |request: Request| {
            if request.method() == "exit" {
                exit.notify_one();
            }
            without_null_params(request)
        });
        Server::new(input, output, socket)
            .concurrency_level(CONCURRENT_REQUESTS)
            .serve(service)
            .await;
    }
}

impl MethodVisitor for Service {
    fn visit<M: Answer>(&mut self) {
        let builder = self.builder.take();
        self.builder = builder.map(|builder| builder.custom_method(M::NAME, Backend::answer::<M>));
    }
}

/// Some clients send `"params": null` with `shutdown`, which tower-lsp would refuse.
fn without_null_params(request: Request) -> Request {
    if !request.params().is_some_and(|params| params.is_null()) {
        return request;
    }
    match request.into_parts() {
        (method, Some(id), _) => Request::build(method).id(id).finish(),
        (method, None, _) => Request::build(method).finish(),
    }
}

struct Backend(Arc<Connection>, Client);

/// The client has gone.
impl Drop for Backend {
    fn drop(&mut self) {
        self.0.desk.stop_answers(None);
    }
}

impl Backend {
    /// Handlers share one task, so the work runs apart. There it stalls no other request, and a
    /// panic only drops the sender.
    async fn answer<M: Answer>(&self, params: M::Params) -> Result<M::Reply> {
        let client = Arc::clone(&self.0);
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
        let client = Arc::clone(&self.0);
        tokio::task::spawn_blocking(move || work(&client, &file?)).await.map_err(|_| bug(method))
    }
}

#[tower_lsp::async_trait]
impl LanguageServer for Backend {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let folders = match params.workspace_folders {
            Some(folders) => local_paths(folders),
            None => params.root_uri.and_then(|uri| uri.to_file_path().ok()).into_iter().collect(),
        };
        self.0.change_workspace(folders, &[]);
        let workspace = WorkspaceServerCapabilities {
            workspace_folders: Some(WorkspaceFoldersServerCapabilities {
                supported: Some(true),
                change_notifications: Some(OneOf::Left(true)),
            }),
            file_operations: None,
        };
        let for_authors = self.0.authors.meet(&params.capabilities, params.initialization_options);
        Ok(InitializeResult {
            capabilities: ServerCapabilities { workspace: Some(workspace), ..for_authors },
            server_info: Some(ServerInfo {
                name: env!("CARGO_PKG_NAME").to_owned(),
                version: Some(env!("CARGO_PKG_VERSION").to_owned()),
            }),
        })
    }

    async fn did_change_workspace_folders(&self, params: DidChangeWorkspaceFoldersParams) {
        self.0
            .change_workspace(local_paths(params.event.added), &local_paths(params.event.removed));
    }

    async fn did_change_configuration(&self, params: DidChangeConfigurationParams) {
        if self.0.authors.configure(params.settings["nightwalk"].clone()).refreshes_lenses {
            let client = self.1.clone();
            tokio::spawn(async move { client.code_lens_refresh().await });
        }
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        self.0.authors.documents.open(&params.text_document.uri, params.text_document.text);
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        self.0.authors.documents.change(&params.text_document.uri, params.content_changes);
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.0.authors.documents.close(&params.text_document.uri);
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
        self.1.show_message(MessageType::INFO, told).await;
        Ok(None)
    }

    async fn shutdown(&self) -> Result<()> {
        self.0.desk.stop_answers(None);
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

#[cfg(test)]
mod tests;
