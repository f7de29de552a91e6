//! Freeing a shard that spins on a dead socket.
//!
//! After some close frames serenity 0.12 reads the closed socket in a loop that never yields, until
//! its next heartbeat is due. Nothing on the runtime can interrupt that, so a thread watches. It
//! asks a stuck runner to restate its presence: harmless on a live socket, and on a dead one it
//! fails and ends the run.

use std::{
    future::poll_fn,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    thread,
    time::Duration,
};

use serenity::all::{OnlineStatus, ShardMessenger, ShardRunner};

const TICK: Duration = Duration::from_millis(200);

pub async fn run_watched(mut runner: ShardRunner) -> serenity::Result<()> {
    // It rises on entering and on leaving a poll, so it is odd within one.
    let steps = Arc::new(AtomicU64::new(0));
    let (watched, messenger) = (Arc::downgrade(&steps), ShardMessenger::new(&runner));
    thread::Builder::new().name("watchdog".into()).spawn(move || {
        let (mut before, mut nudged) = (0, 0);
        while let Some(now) = watched.upgrade().map(|steps| steps.load(Ordering::Relaxed)) {
            if now % 2 == 1 && now == before && now != nudged {
                messenger.set_status(OnlineStatus::Online);
                nudged = now;
            }
            before = now;
            thread::sleep(TICK);
        }
    })?;
    let mut run = std::pin::pin!(runner.run());
    poll_fn(|context| {
        steps.fetch_add(1, Ordering::Relaxed);
        let polled = run.as_mut().poll(context);
        steps.fetch_add(1, Ordering::Relaxed);
        polled
    })
    .await
}
