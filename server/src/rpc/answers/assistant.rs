//! What the assistant's methods do.

use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use tokio::runtime::Handle;

use super::Answer;
use crate::assistant::create::{self, Applied, Draft};
use crate::assistant::model::{EndpointClient, Model, presets};
use crate::assistant::reply::Targets;
use crate::assistant::{Job, Slot, notes};
use crate::rpc::connection::Connection;
use crate::rpc::protocol::*;

impl Answer for ReadAssistant {
    fn answer(client: &Connection, params: ReplayParams) -> Result<AssistantState> {
        client.desk.state(&client.topic(params.replay)?)
    }
}

impl Answer for SaveNotes {
    fn answer(client: &Connection, params: NotesParams) -> Result<String> {
        notes::save(&client.replay(params.replay)?.root(), &params.notes, params.base.as_deref())
    }
}

impl Answer for ReadConversation {
    fn answer(client: &Connection, params: ConversationParams) -> Result<Conversation> {
        let entries = client.desk.shelf.read(&slot(client, &params)?)?.entries;
        let topic = client.topic(params.replay)?;
        let sight = topic.sight();
        let targets = Targets::new(&sight);
        Ok(Conversation {
            exchanges: entries.into_iter().map(|entry| entry.shown(&targets)).collect(),
        })
    }
}

impl Answer for ExportConversation {
    fn answer(client: &Connection, params: ConversationParams) -> Result<ExportedConversation> {
        Ok(client.desk.shelf.read(&slot(client, &params)?)?.exported())
    }
}

impl Answer for DeleteConversation {
    fn answer(client: &Connection, params: ConversationParams) -> Result<()> {
        client.desk.delete(&slot(client, &params)?)
    }
}

impl Answer for PreviewQuestion {
    fn answer(client: &Connection, question: Question) -> Result<Outgoing> {
        client.desk.preview(&client.topic(question.replay)?, &question)
    }
}

impl Answer for Ask {
    fn answer(client: &Connection, question: Question) -> Result<Exchange> {
        let topic = client.topic(question.replay)?;
        Handle::current().block_on(async {
            let exchange =
                client.desk.ask(&topic, &question, |news| client.outbox.post(news)).await;
            client.outbox.delivered().await;
            exchange
        })
    }
}

impl Answer for StopAnswer {
    fn answer(client: &Connection, params: ConversationParams) -> Result<()> {
        slot(client, &params).map(|slot| client.desk.stop(&Job::Answer(slot)))
    }
}

impl Answer for PlanCreation {
    fn answer(client: &Connection, params: CreationParams) -> Result<CreationPlan> {
        with_plan(client, &params, |plan, _| Ok(plan))
    }
}

impl Answer for Create {
    fn answer(client: &Connection, params: CreationParams) -> Result<Creation> {
        // Held throughout, so that two creations never wire into one file at once.
        let mut creations = client.creations.lock();
        creations.push(Some(with_plan(client, &params, |_, draft| Applied::write(draft))?));
        Ok(Creation { replay: params.replay, creation: creations.len() as u32 - 1 })
    }
}

impl Answer for UndoCreation {
    fn answer(client: &Connection, params: Creation) -> Result<()> {
        let mut creations = client.creations.lock();
        let creation =
            creations.get_mut(params.creation as usize).filter(|creation| creation.is_some());
        let creation = creation.context("There is nothing left to undo.")?;
        creation.iter().try_for_each(Applied::undo)?;
        *creation = None;
        Ok(())
    }
}

impl Answer for PlaceFiles {
    fn answer(client: &Connection, params: PlaceFilesParams) -> Result<PlacedFiles> {
        client.shared_replay(params.replay)?.write().place_files(&params.paths, &client.trust())
    }
}

impl Answer for ListPresets {
    fn answer(_: &Connection, _: NoParams) -> Result<Presets> {
        Ok(Presets { presets: presets() })
    }
}

impl Answer for ListModels {
    fn answer(_: &Connection, endpoint: Endpoint) -> Result<ModelList> {
        let names = Handle::current().block_on(EndpointClient::new(&endpoint)?.models());
        Ok(ModelList { names: names.map_err(|trouble| anyhow!(trouble.advice()))? })
    }
}

impl Answer for TestModel {
    fn answer(client: &Connection, params: ModelParams) -> Result<ModelTest> {
        let model =
            model(client, params)?.or_else(|| client.desk.model()).context("No model is set.")?;
        Ok(ModelTest { message: Handle::current().block_on(model.test())? })
    }
}

impl Answer for UseModel {
    /// Settings that do not work leave no model, rather than the one that the user meant to leave.
    fn answer(client: &Connection, params: ModelParams) -> Result<()> {
        let model = model(client, params);
        client.desk.use_model(model.as_ref().ok().cloned().flatten());
        model.map(drop)
    }
}

impl Answer for HearEditorModel {
    fn answer(client: &Connection, said: EditorSaid) -> Result<()> {
        client.editor_line.hear(said);
        Ok(())
    }
}

fn slot(client: &Connection, params: &ConversationParams) -> Result<Slot> {
    Slot::new(&*client.replay(params.replay)?, &params.conversation)
}

fn model(client: &Connection, params: ModelParams) -> Result<Option<Arc<Model>>> {
    let model = params.model.map(|settings| match settings {
        ModelSettings::Endpoint { endpoint, name, budget } => Model::at(&endpoint, &name, budget),
        ModelSettings::Editor { name, budget } => {
            Model::of_editor(Arc::clone(&client.editor_line), &name, budget)
        }
    });
    Ok(model.transpose()?.map(Arc::new))
}

fn with_plan<T>(
    client: &Connection,
    params: &CreationParams,
    then: impl FnOnce(CreationPlan, Draft) -> Result<T>,
) -> Result<T> {
    let topic = client.topic(params.replay)?;
    let sight = topic.sight();
    let conversation = client.desk.shelf.read(&Slot::new(&sight.replay, &params.conversation)?)?;
    let entry = conversation
        .entries
        .get(params.exchange as usize)
        .context("That answer is no longer there.")?;
    let (plan, draft) = create::plan(&sight, &entry.answer, &params.files)?;
    then(plan, draft)
}
