//! When Discord has asked the bot not to send: a ban of the host's address, and spent rate limits.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::time::Instant;

use super::mutex::lock;

/// A ban of the host's address by Discord's edge. Clones share it.
#[derive(Clone, Default)]
pub struct Ban(Arc<Mutex<Option<Instant>>>);

impl Ban {
    pub fn impose(&self, length: Duration) {
        let mut end = lock(&self.0);
        *end = (*end).max(Some(Instant::now() + length));
    }

    /// None if no ban is in force.
    pub fn remaining(&self) -> Option<Duration> {
        time_until((*lock(&self.0))?)
    }
}

/// The rate limits that are used up, and when each resets. Others take no memory.
#[derive(Default)]
pub struct SpentBuckets(Mutex<HashMap<String, Instant>>);

impl SpentBuckets {
    pub fn insert(&self, bucket: &str, reset_after: Duration) {
        let mut resets = lock(&self.0);
        let now = Instant::now();
        resets.retain(|_, reset| *reset > now);
        resets.insert(bucket.to_owned(), now + reset_after);
    }

    /// None if the bucket has requests left.
    pub fn resets_in(&self, bucket: &str) -> Option<Duration> {
        time_until(*lock(&self.0).get(bucket)?)
    }
}

fn time_until(end: Instant) -> Option<Duration> {
    Some(end.saturating_duration_since(Instant::now())).filter(|left| !left.is_zero())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn buckets_that_have_reset_are_dropped() {
        let spent = SpentBuckets::default();
        spent.insert("slow", Duration::from_hours(1));
        (0..100).for_each(|bucket| spent.insert(&bucket.to_string(), Duration::ZERO));
        assert!(spent.resets_in("slow").is_some() && spent.resets_in("99").is_none());
        assert_eq!(spent.0.lock().unwrap().len(), 2);
    }
}
