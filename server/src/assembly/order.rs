//! One order for the steps of all agents.

use super::strand::Strand;

/// Agent and `seq` of each step, by time. An agent's own order holds whatever its clock says, and
/// a subagent's steps follow its launch: directly, when the log has no times.
pub fn by_time(strands: &[Strand]) -> Vec<(usize, usize)> {
    if let [only] = strands {
        return (0..only.steps.len()).map(|seq| (0, seq)).collect();
    }
    let mut children: Vec<Vec<(usize, usize)>> = vec![Vec::new(); strands.len()];
    for (child, strand) in strands.iter().enumerate().skip(1) {
        children[strand.parent].push((strand.launch.map_or(0, |seq| seq + 1), child));
    }
    // Reversed, so that the next to start is the last.
    children.iter_mut().for_each(|waiting| waiting.sort_unstable_by(|a, b| b.cmp(a)));

    let mut steps = Vec::with_capacity(strands.iter().map(|strand| strand.steps.len()).sum());
    let mut stack = vec![(0, 0, None)];
    while let Some((agent, seq, time)) = stack.pop() {
        if let Some((_, child)) = children[agent].pop_if(|(start, _)| *start <= seq) {
            stack.extend([(agent, seq, time), (child, 0, time)]);
        } else if let Some(step) = strands[agent].steps.get(seq) {
            let time = step.call.time.max(time);
            steps.push((time, agent, seq));
            stack.push((agent, seq + 1, time));
        }
    }
    steps.sort_by_key(|(time, _, _)| *time);
    steps.into_iter().map(|(_, agent, seq)| (agent, seq)).collect()
}
