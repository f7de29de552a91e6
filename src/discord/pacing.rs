//! When a shard may open a socket, and when it may identify.

use std::time::Duration;

use tokio::time::{Instant, sleep_until};

/// Discord's minimum gap between identifies.
const GAP: Duration = Duration::from_secs(5);
const LONGEST_GAP: Duration = Duration::from_mins(5);
/// In the long run there is one identify in this time: 360 a day.
const ALLOWANCE: Duration = Duration::from_mins(4);
/// The identifies allowed in a burst, beyond one for each shard.
const BURST: u32 = 20;

const LEAST_SOCKET_GAP: Duration = Duration::from_millis(500);
const LONGEST_SOCKET_GAP: Duration = Duration::from_secs(10);
/// A socket that lasts this long resets the backoff.
const SOCKET_SETTLED: Duration = Duration::from_mins(1);

/// The gap from one of a shard's sockets to the next, which doubles each time.
#[derive(Default)]
pub struct Backoff {
    last: Option<Instant>,
    gap: Duration,
}

impl Backoff {
    /// When the next socket may be opened.
    pub fn due(&self) -> Instant {
        let now = Instant::now();
        self.last.map_or(now, |last| now.max(last + self.gap))
    }

    /// Waits until the next socket is due, and counts it as opened.
    pub async fn wait(&mut self) {
        sleep_until(self.due()).await;
        if self.last.is_none_or(|last| last.elapsed() > SOCKET_SETTLED) {
            self.reset();
        } else {
            self.gap = (self.gap * 2).min(LONGEST_SOCKET_GAP);
        }
        self.last = Some(Instant::now());
    }

    pub fn reset(&mut self) {
        self.gap = LEAST_SOCKET_GAP;
    }
}

/// Spaces out identifies. Discord resets the token of a bot that makes 1,000 in a day.
pub struct Pacing {
    last: Option<Instant>,
    /// When the leaky bucket of past identifies will be empty.
    bucket_empty_at: Instant,
    /// Sessions in a row that ended soon, with no interaction.
    failures: u32,
}

impl Pacing {
    pub fn new(now: Instant) -> Self {
        Self { last: None, bucket_empty_at: now, failures: 0 }
    }

    pub fn session_ended(&mut self, useful: bool) {
        self.failures = if useful { 0 } else { self.failures.saturating_add(1) };
    }

    /// The earliest time for the next identify.
    pub fn turn(&self, now: Instant, shards: u32) -> Instant {
        let gap = (GAP * (1 << self.failures.saturating_sub(1).min(8))).min(LONGEST_GAP);
        let debt = self.bucket_empty_at.saturating_duration_since(now);
        let affordable = now + debt.saturating_sub(ALLOWANCE * (BURST + shards));
        self.last.map_or(now, |last| last + gap).max(affordable)
    }

    pub fn identified(&mut self, at: Instant) {
        (self.last, self.bucket_empty_at) = (Some(at), self.bucket_empty_at.max(at) + ALLOWANCE);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn identifies_in_a_day(useful: bool) -> Vec<Duration> {
        let start = Instant::now();
        let (mut pacing, mut now) = (Pacing::new(start), start);
        let times = std::iter::repeat_with(|| {
            now = pacing.turn(now, 1);
            pacing.identified(now);
            pacing.session_ended(useful);
            now - start
        });
        times.take_while(|time| *time < Duration::from_hours(24)).collect()
    }

    #[test]
    fn a_gateway_that_drops_at_once_all_day_is_tried_soon_and_then_seldom() {
        let (useless, useful) = (identifies_in_a_day(false), identifies_in_a_day(true));
        assert_eq!(useless[..5], [0, 5, 15, 35, 75].map(Duration::from_secs));
        assert_eq!(useful[10], Duration::from_secs(50));
        assert!(
            useless.len() < 300 && useful.len() < 400,
            "{} and {}",
            useless.len(),
            useful.len()
        );
    }
}
