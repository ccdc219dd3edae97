//! Questions worth asking about this session.

use crate::repo_path::file_name;
use crate::review::Review;

pub fn of(review: &Review) -> Vec<String> {
    if review.steps.is_empty() {
        return vec![
            "How is this repository laid out?".into(),
            "Where should I start reading?".into(),
        ];
    }
    let failure = review.failing().last().or(review.failures.last());
    let failed = failure.and_then(|failure| failure.steps.last()).map(|at| review.steps[*at].id);
    let churned = review
        .files
        .iter()
        .filter(|file| file.edits.len() >= 3)
        .max_by_key(|file| file.edits.len());
    let has_edits = review.files.iter().any(|file| !file.edits.is_empty());
    let all = [
        Some("Explain this session".to_owned()),
        failed.map(|step| format!("Why did the check at {step} fail?")),
        churned.map(|file| {
            format!("Why was {} edited {} times?", file_name(file.path), file.edits.len())
        }),
        has_edits.then(|| "Which change should I review first?".to_owned()),
        Some("What is missing?".to_owned()),
    ];
    all.into_iter().flatten().collect()
}
