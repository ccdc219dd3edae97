//! `nightwalk evaluate`. With no model, it prints the stored evaluation.

use std::fmt::Write;

use anyhow::{Context, Result, bail};
use jiff::Timestamp;
use serde::Serialize;
use serde_json::{Value, json};
use tokio_util::sync::CancellationToken;

use super::args::EvaluateArgs;
use super::{ask, block_on, output};
use crate::assistant::Topic;
use crate::assistant::evaluation::{self, Record, Stage};
use crate::assistant::model::Model;
use crate::rpc::protocol::{CitedStep, Claim, Ending, Evaluation};
use crate::trace::{Agent, StepId, StepRef};

pub fn run(args: EvaluateArgs) -> Result<()> {
    let model = args.model.chosen()?;
    let topic = ask::topic(&args.log, args.folders, model.is_some())?;
    if args.dry_run {
        let outgoing = model.map(|model| evaluation::preview(&topic, &model)).transpose()?;
        return ask::write_outgoing(outgoing.unwrap_or_default());
    }
    let record = match model {
        Some(model) => evaluate(&topic, &model)?,
        None => evaluation::stored(&topic.sight().replay)?.context(
            "This session has no evaluation yet. Name a model with --base-url and --model.",
        )?,
    };
    let replay = &topic.sight().replay;
    let is_stale = record.is_stale(replay);
    if args.json {
        let subagents = replay.trace().map_or(&[][..], |trace| &trace.agents);
        return output::write_json(&document(&record.evaluation, is_stale, subagents)?, None);
    }
    output::write_prose(&report(&record.evaluation, is_stale)?).map(drop)
}

fn evaluate(topic: &Topic, model: &Model) -> Result<Record> {
    evaluation::check(&topic.sight())?;
    let mut told = String::new();
    let tell = |stage: &Stage| {
        let line = stage.waiting.clone().unwrap_or_else(|| format!("{}…", stage.name));
        if line != told {
            output::tell(&line);
            told = line;
        }
    };
    let record = match block_on(evaluation::run(topic, model, &CancellationToken::new(), tell))? {
        Ok(record) => record,
        Err(Ending::Failed { message, .. }) => bail!("{message}"),
        Err(_) => bail!("The evaluation was stopped."),
    };
    if let Err(problem) = record.store(&topic.sight().replay) {
        output::complain(&format!("This evaluation is not saved. {problem}"));
    }
    Ok(record)
}

fn report(evaluation: &Evaluation, is_stale: bool) -> Result<String> {
    let Evaluation { model, step_count, dropped_claims, .. } = evaluation;
    let day = Timestamp::from_millisecond(evaluation.evaluated_at)?.strftime("%F");
    let mut text = format!("Evaluated by {model}, on {day}, of {step_count} steps.\n");
    if is_stale {
        text += "It is stale: the log has grown since.\n";
    }
    let claims = |claims: &[Claim]| -> String {
        let line = |Claim { text, steps }: &Claim| {
            let names =
                steps.iter().map(|&CitedStep { agent, seq }| StepId { agent, seq }.to_string());
            format!("  - {text} ({})\n", names.collect::<Vec<_>>().join(", "))
        };
        claims.iter().map(line).collect()
    };
    for judged in &evaluation.aspects {
        write!(text, "\n{:?}: {}\n{}", judged.aspect, word(judged.rating), claims(&judged.claims))?;
    }
    for (asked, number) in evaluation.requirements.iter().zip(1..) {
        writeln!(text, "\nRequirement {number}: {}\n  {}", word(asked.status), asked.text)?;
        write!(
            text,
            "  From prompt {}: “{}”\n{}",
            asked.prompt,
            asked.quote,
            claims(&asked.claims)
        )?;
    }
    let dropped = (*dropped_claims > 0)
        .then(|| format!("Claims dropped for citing no step: {dropped_claims}."));
    let remarks: Vec<_> = dropped.into_iter().chain(evaluation.remarks.iter().cloned()).collect();
    if !remarks.is_empty() {
        writeln!(text, "\n{}", remarks.join("\n"))?;
    }
    Ok(text)
}

fn word(grade: impl Serialize) -> String {
    json!(grade).as_str().unwrap_or_default().to_owned()
}

/// Steps and times are spelled as in a trace.
fn document(evaluation: &Evaluation, stale: bool, subagents: &[Agent]) -> Result<Value> {
    let claims = |claims: &[Claim]| -> Value {
        let step = |step: &CitedStep| {
            let subagent =
                step.agent.checked_sub(1).and_then(|index| subagents.get(index as usize));
            StepRef { seq: step.seq, agent: subagent.map(|agent| agent.id.clone()) }
        };
        let claim = |Claim { text, steps }: &Claim| json!({ "text": text, "steps": steps.iter().map(step).collect::<Vec<_>>() });
        claims.iter().map(claim).collect()
    };
    let mut document = serde_json::to_value(evaluation)?;
    document["evaluatedAt"] = json!(Timestamp::from_millisecond(evaluation.evaluated_at)?);
    document["stale"] = stale.into();
    for (index, judged) in evaluation.aspects.iter().enumerate() {
        document["aspects"][index]["claims"] = claims(&judged.claims);
    }
    for (index, asked) in evaluation.requirements.iter().enumerate() {
        document["requirements"][index]["claims"] = claims(&asked.claims);
    }
    Ok(document)
}
