//! Frees a runner that spins on a closed socket.
//!
//! After some close frames, serenity reads the closed socket in a loop that never yields, until its
//! next heartbeat is due. Nothing on the runtime can interrupt that, so a thread watches. It asks a
//! stuck runner to send a ping, which is harmless on a live socket and ends the run on a closed one.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;
use std::{io, thread};

use serenity::all::ShardMessenger;
use tokio_tungstenite::tungstenite::Message;

const TICK: Duration = Duration::from_millis(100);

/// Dropping the watchdog ends its thread.
pub struct Watchdog {
    /// Rises on entering a poll and on leaving it, so it is odd during one.
    steps: Arc<AtomicU64>,
}

impl Watchdog {
    pub fn start(messenger: ShardMessenger) -> io::Result<Self> {
        let steps = Arc::new(AtomicU64::new(0));
        let watched = Arc::downgrade(&steps);
        thread::Builder::new().name("watchdog".into()).spawn(move || {
            let mut before = 0;
            while let Some(now) = watched.upgrade().map(|steps| steps.load(Ordering::Relaxed)) {
                if now % 2 == 1 && now == before {
                    messenger.websocket_message(Message::Ping(Vec::new()));
                }
                before = now;
                thread::sleep(TICK);
            }
        })?;
        Ok(Self { steps })
    }

    pub fn watch<T>(&self, poll: impl FnOnce() -> T) -> T {
        self.steps.fetch_add(1, Ordering::Relaxed);
        let polled = poll();
        self.steps.fetch_add(1, Ordering::Relaxed);
        polled
    }
}
