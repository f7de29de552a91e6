//! Tracks the servers recently noted as active, so that few interactions cost a write.

use std::collections::HashSet;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use super::mutex::lock;

/// One note stands for all of a server's interactions within this time.
pub const NOTE_COVERS: Duration = Duration::from_hours(1);

/// The start of the current period, and the servers noted during it.
pub struct Attendance(Mutex<(Instant, HashSet<u64>)>);

impl Attendance {
    pub fn new() -> Self {
        Self(Mutex::new((Instant::now(), HashSet::new())))
    }

    fn state(&self) -> MutexGuard<'_, (Instant, HashSet<u64>)> {
        lock(&self.0)
    }

    pub fn needs_a_note(&self, server: u64) -> bool {
        let mut state = self.state();
        if state.0.elapsed() >= NOTE_COVERS {
            *state = (Instant::now(), HashSet::new());
        }
        state.1.insert(server)
    }

    /// Call after a departure. Notes are stored on the departure record, so earlier notes are lost.
    pub fn start_over(&self) {
        self.state().1.clear();
    }
}
