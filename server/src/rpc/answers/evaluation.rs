//! What the evaluation's methods do.

use std::sync::Arc;

use anyhow::{Context, Result};
use tokio::runtime::Handle;

use super::Answer;
use crate::assistant::Job;
use crate::assistant::evaluation::{self, Record, Stage};
use crate::assistant::model::Model;
use crate::replay::Replay;
use crate::rpc::connection::Connection;
use crate::rpc::protocol::*;

impl Answer for ReadEvaluation {
    fn answer(client: &Connection, params: ReplayParams) -> Result<EvaluationState> {
        Ok(stored_state(client, &*client.replay(params.replay)?))
    }
}

impl Answer for PreviewEvaluation {
    fn answer(client: &Connection, params: ReplayParams) -> Result<Outgoing> {
        evaluation::preview(&client.topic(params.replay)?, &*model(client)?)
    }
}

impl Answer for Evaluate {
    fn answer(client: &Connection, ReplayParams { replay }: ReplayParams) -> Result<Evaluated> {
        let (topic, model) = (client.topic(replay)?, model(client)?);
        evaluation::check(&topic.sight())?;
        let running = client.desk.begin(Job::Evaluation(replay), replay)?;
        let tell = |Stage { name, written, waiting }: &Stage| {
            let (stage, written, waiting) = ((*name).to_owned(), *written, waiting.clone());
            client.outbox.post(EvaluationProgress { replay, stage, written, waiting });
        };
        let ended = Handle::current().block_on(async {
            let ended = evaluation::run(&topic, &model, &running.stop, tell).await;
            client.outbox.delivered().await;
            ended
        });
        let replay = &topic.sight().replay;
        Ok(match ended {
            Ok(record) => {
                let unsaved = record.store(replay).err();
                let problem =
                    unsaved.map(|problem| format!("This evaluation is not saved. {problem}"));
                Evaluated {
                    state: state(client, replay, Some(record), problem),
                    ending: Ending::Complete,
                }
            }
            Err(ending) => Evaluated { state: stored_state(client, replay), ending },
        })
    }
}

impl Answer for StopEvaluation {
    fn answer(client: &Connection, params: ReplayParams) -> Result<()> {
        client.desk.stop(&Job::Evaluation(params.replay));
        Ok(())
    }
}

fn model(client: &Connection) -> Result<Arc<Model>> {
    client.desk.model().context("An evaluation needs a model. Choose one first.")
}

fn stored_state(client: &Connection, replay: &Replay) -> EvaluationState {
    match evaluation::stored(replay) {
        Ok(record) => state(client, replay, record, None),
        Err(problem) => state(client, replay, None, Some(problem.to_string())),
    }
}

fn state(
    client: &Connection,
    replay: &Replay,
    record: Option<Record>,
    problem: Option<String>,
) -> EvaluationState {
    EvaluationState {
        model: client.desk.model().map(|model| model.label()),
        stale: record.as_ref().is_some_and(|record| record.is_stale(replay)),
        evaluation: record.map(|record| record.evaluation),
        problem,
    }
}
