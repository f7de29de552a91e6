//! When a request may begin to act, so that nothing changes unless its reply can be delivered.

use tokio::sync::watch;
use tokio::time::{Instant, sleep_until};

use super::throttle::Ban;

/// Permission to act. It is short at first, is extended once Discord has accepted a deferral, and
/// is suspended while the host's address is banned.
#[derive(Clone)]
pub struct Lease {
    end: watch::Receiver<Instant>,
    ban: Ban,
}

/// Extends its lease. Dropping it means that the lease will never be extended.
pub struct Grantor(watch::Sender<Instant>);

impl Lease {
    pub fn until(end: Instant, ban: Ban) -> (Grantor, Self) {
        let (sender, end) = watch::channel(end);
        (Grantor(sender), Self { end, ban })
    }

    pub fn holds(&self) -> bool {
        Instant::now() < *self.end.borrow() && self.ban.remaining().is_none()
    }

    /// Waits until the lease is valid. Returns `None` if it never will be.
    pub async fn held(&mut self) -> Option<()> {
        loop {
            let end = *self.end.wait_for(|end| Instant::now() < *end).await.ok()?;
            let Some(ban) = self.ban.remaining() else { return Some(()) };
            sleep_until(end.min(Instant::now() + ban)).await;
        }
    }
}

impl Grantor {
    pub fn extend(self, end: Instant) {
        self.0.send_replace(end);
    }
}
