//! What the methods for opening and reading a replay do.

use anyhow::Result;

use super::Answer;
use crate::replay::{Past, Replay};
use crate::rpc::connection::Connection;
use crate::rpc::protocol::*;
use crate::trace::{Prompt, StepDetail};

impl Answer for OpenReplay {
    fn answer(client: &Connection, source: ReplaySource) -> Result<ReplayHeader> {
        let replay = Replay::open(&source, &client.trust())?;
        replay.past(&client.trust()).iter().for_each(Past::prepare);
        let id = client.keep(replay);
        Ok(client.replay(id)?.header(id))
    }

    fn retract(client: &Connection, header: ReplayHeader) {
        client.close(header.replay);
    }
}

impl Answer for CloseReplay {
    fn answer(client: &Connection, params: ReplayParams) -> Result<()> {
        client.close(params.replay);
        Ok(())
    }
}

impl Answer for ListDirs {
    fn answer(client: &Connection, page: PageParams) -> Result<DirsPage> {
        Ok(client.replay(page.replay)?.dirs(page.offset))
    }
}

impl Answer for ListLots {
    fn answer(client: &Connection, page: PageParams) -> Result<LotsPage> {
        Ok(client.replay(page.replay)?.lots(page.offset))
    }
}

impl Answer for ListSteps {
    fn answer(client: &Connection, page: PageParams) -> Result<StepsPage> {
        Ok(client.replay(page.replay)?.steps(page.offset))
    }
}

impl Answer for ReadStep {
    fn answer(client: &Connection, step: StepParams) -> Result<StepDetail> {
        client.replay(step.replay)?.step(step.agent, step.seq)
    }
}

impl Answer for ReadPrompt {
    fn answer(client: &Connection, mark: PromptParams) -> Result<Prompt> {
        client.replay(mark.replay)?.prompt(mark.agent, mark.index)
    }
}

impl Answer for ResolveFile {
    fn answer(client: &Connection, file: FileParams) -> Result<ResolvedFile> {
        let path = client.replay(file.replay)?.resolve_file(&file.path, &client.trust())?;
        Ok(ResolvedFile { path: path.to_string_lossy().into_owned() })
    }
}

impl Answer for ReadFile {
    fn answer(client: &Connection, file: FileParams) -> Result<FileText> {
        client.replay(file.replay)?.read_file(&file.path, &client.trust())
    }
}
