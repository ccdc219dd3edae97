//! Two replays on one map.

use anyhow::{Result, ensure};

use super::{Replay, Trust, touched};
use crate::rpc::protocol::ReplaySource;

impl Replay {
    /// The map is that of the left one's repository, or else of the right one's. Every file that
    /// either touched has a lot on it.
    pub fn open_pair([left, right]: [&ReplaySource; 2], trust: &Trust) -> Result<[Self; 2]> {
        let is_map = |source| matches!(source, &ReplaySource::Map { .. });
        ensure!(!is_map(left) && !is_map(right), "Only sessions can be compared.");
        let (mut left, mut right) = (Self::open(left, trust)?, Self::open(right, trust)?);
        let (host, guest) = match left.ground.trusted() {
            Some(_) => (&mut left, &mut right),
            None => (&mut right, &mut left),
        };
        let guests = &guest.run()?.trace;
        match guest.ground.trusted().or(host.ground.trusted()) {
            Some(root) => touched::house(&mut host.city, guests, root),
            None => host.city = touched::alone(&[guests, &host.run()?.trace]),
        }
        (guest.city, guest.partial) = (host.city.clone(), host.partial);
        Ok([left, right])
    }
}
