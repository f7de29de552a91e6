//! Discord's time, estimated from its own messages. The host's wall clock is never read.

use std::sync::Mutex;
use std::time::{Duration, SystemTime};

use serenity::all::InteractionId;
use tokio::time::Instant;

use super::mutex::lock;

/// The epoch of Discord's ids, in Unix milliseconds.
const FIRST_ID: u64 = 1_420_070_400_000;
/// A `Date` header is rounded down to this.
const DATE_STEP: Duration = Duration::from_secs(1);

/// A local instant, and the Unix time that Discord had reached by then.
#[derive(Default)]
pub struct Clock(Mutex<Option<(Instant, Duration)>>);

impl Clock {
    /// Takes the `Date` of the answer to a request that was under way from `asked` until `now`.
    pub fn saw_date(&self, date: SystemTime, asked: Instant, now: Instant) {
        if let Ok(date) = date.duration_since(SystemTime::UNIX_EPOCH) {
            self.correct(now, date, date + DATE_STEP + (now - asked));
        }
    }

    /// How old an interaction is on arrival. Its id also corrects the clock, as an id is never from
    /// the future.
    pub fn age(&self, id: InteractionId, now: Instant) -> Duration {
        let made = Duration::from_millis((id.get() >> 22) + FIRST_ID);
        self.correct(now, made, Duration::MAX) - made
    }

    fn correct(&self, now: Instant, least: Duration, most: Duration) -> Duration {
        let mut known = lock(&self.0);
        let time = known.map_or(least, |(then, time)| (time + (now - then)).clamp(least, most));
        *known = Some((now, time));
        time
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_sharpen_a_date_and_a_later_date_corrects_a_host_that_gains() {
        let (clock, start) = (Clock::default(), Instant::now());
        let here = |millis| start + Duration::from_millis(millis);
        let date = |millis| SystemTime::UNIX_EPOCH + Duration::from_millis(FIRST_ID + millis);
        let age = |made: u64, at| clock.age(InteractionId::new(made << 22), here(at)).as_millis();
        clock.saw_date(date(50_000), here(0), here(0));
        assert_eq!(age(40_000, 0), 10_000);
        assert_eq!(age(50_900, 100), 0);
        assert_eq!(age(50_000, 200), 1_000);
        clock.saw_date(date(60_000), here(20_000), here(20_000));
        assert_eq!(age(60_500, 20_000), 500);
    }
}
