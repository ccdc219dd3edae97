use serde_json::{Value, json};

use crate::support::{Client, Listener, Scratch, items};

/// Holds a replay as a page does: read once, and then changed by what the sidecar tells.
pub struct Viewer {
    pub client: Listener,
    pub header: Value,
    pub state: Value,
    steps: Vec<Value>,
    marks: Vec<Value>,
}

impl Viewer {
    pub fn following(scratch: &Scratch, log: &str) -> Self {
        Self::open(Listener::start(scratch, &[]), source(scratch, log)).follow()
    }

    pub fn open(mut client: Listener, source: Value) -> Self {
        let header = client.ui("open", source).unwrap();
        let run = client.all("steps", &header);
        let [steps, marks] = ["steps", "marks"].map(|list| items(&run[list]).to_vec());
        Self { client, header, state: Value::Null, steps, marks }
    }

    pub fn follow(mut self) -> Self {
        let replay = json!({ "replay": self.header["replay"] });
        self.state = self.client.ui("follow", replay).unwrap()["state"].take();
        self
    }

    /// Takes in the next change, and gives it as it was told.
    pub fn grow(&mut self) -> Value {
        let growth = self.client.notice("grown");
        let from = growth["from"].as_u64().unwrap();
        self.steps.truncate(from as usize);
        self.marks.retain(|mark| mark["step"].as_u64().unwrap() < from);
        self.steps.extend_from_slice(items(&growth["page"]["steps"]));
        self.marks.extend_from_slice(items(&growth["page"]["marks"]));
        (self.header, self.state) = (growth["header"].clone(), growth["state"].clone());
        growth
    }

    pub fn until(&mut self, has_come: impl Fn(&mut Self) -> bool) {
        while !has_come(self) {
            self.grow();
        }
    }

    /// Until its steps are these, each as its summary and its outcome.
    pub fn shows(&mut self, expected: &[&str]) {
        self.until(|viewer| {
            let told = |step: &Value| format!("{} {}", step["summary"], step["outcome"]);
            let steps: Vec<_> = viewer.steps.iter().map(told).collect();
            eprintln!("{steps:?}");
            steps.iter().map(|step| step.replace('"', "")).eq(expected.iter().copied())
        });
    }

    /// All that does not depend on when it was opened: files by their paths, and no call or line
    /// in progress.
    pub fn story(&mut self) -> Value {
        let replay = json!({ "replay": self.header["replay"] });
        let (dirs, lots) = (self.client.all("dirs", &replay), self.client.all("lots", &replay));
        let path = |id: &Value| {
            let id = id.as_u64().unwrap() as usize;
            json!([dirs["path"][lots["dir"][id].as_u64().unwrap() as usize], lots["name"][id]])
        };
        let mut steps = self.steps.clone();
        for step in &mut steps {
            if step["outcome"] == "running" {
                step["outcome"] = "unknown".into();
            }
            for target in list_in(step, "targets") {
                target["file"] = path(&target["file"]);
            }
            list_in(step, "attempted").for_each(|file| *file = path(file));
        }
        let (session, mut agents) = (&self.header["session"], self.header["agents"].clone());
        for agent in agents.as_array_mut().unwrap() {
            agent["stats"]["observability"]["errors"].take();
        }
        let mut problems = items(&self.header["problems"]).to_vec();
        problems.retain(|problem| !problem.to_string().contains("half written"));
        json!({ "session": session, "agents": agents, "problems": problems, "steps": steps, "marks": self.marks })
    }
}

pub fn source(scratch: &Scratch, log: &str) -> Value {
    json!({ "kind": "log", "path": scratch.path(log) })
}

fn list_in<'a>(step: &'a mut Value, field: &str) -> impl Iterator<Item = &'a mut Value> {
    step.get_mut(field).and_then(Value::as_array_mut).into_iter().flatten()
}
