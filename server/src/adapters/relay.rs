//! Work on all cores, of which one step has to be done in order.

use std::sync::mpsc::{Receiver, Sender, channel};

use parking_lot::Mutex;

/// More would only queue for the step that is done in order.
const MOST_WORKERS: usize = 4;

/// Hands out pieces of `Source` with a turn at `State` for each, in the order of the pieces.
pub struct Relay<Source, State>(Mutex<(Source, Receiver<State>)>);

pub struct Turn<State> {
    from: Receiver<State>,
    to: Sender<State>,
}

impl<Source: Send, State: Send> Relay<Source, State> {
    /// Each worker keeps a piece from start to end, so that its memory stays in one core's cache.
    pub fn run<E: Send>(
        source: Source,
        state: State,
        in_parallel: bool,
        worker: impl Fn(&Self) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        let (start, first) = channel();
        _ = start.send(state);
        let relay = Self(Mutex::new((source, first)));
        let workers = if in_parallel { rayon::current_num_threads().min(MOST_WORKERS) } else { 1 };
        std::thread::scope(|scope| {
            let others: Vec<_> = (1..workers).map(|_| scope.spawn(|| worker(&relay))).collect();
            others.into_iter().fold(worker(&relay), |result, other| {
                result.and(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            })
        })
    }

    pub fn next<Piece>(&self, take: impl FnOnce(&mut Source) -> Piece) -> (Piece, Turn<State>) {
        let (source, last) = &mut *self.0.lock();
        let (to, following) = channel();
        (take(source), Turn { from: std::mem::replace(last, following), to })
    }
}

impl<State> Turn<State> {
    /// Waits for the turns before it. Gives nothing when one of them was dropped, which ends the relay.
    pub fn take<T>(self, step: impl FnOnce(&mut State) -> T) -> Option<T> {
        let mut state = self.from.recv().ok()?;
        let result = step(&mut state);
        _ = self.to.send(state);
        Some(result)
    }
}
