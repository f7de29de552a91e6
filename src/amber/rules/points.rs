//! Attribute points, in hundredths so that no boundary depends on floating point.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Points(pub(super) i64);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("points are a number up to 10000, with at most two decimals")]
pub struct BadPoints;

const MOST_POINTS: i64 = 10_000;

impl Points {
    pub const fn whole(points: i64) -> Self {
        Self(points * 100)
    }

    /// The sum is clamped to the range that can be typed.
    pub fn plus(self, points: i32) -> Self {
        Self((self.0 + i64::from(points) * 100).clamp(-MOST_POINTS * 100, MOST_POINTS * 100))
    }

    /// Rounded down to a hundredth.
    pub fn half(self) -> Self {
        Self(self.0 / 2)
    }

    /// This figure, changed by as much as from `before` to `after`.
    pub fn moved(self, before: Self, after: Self) -> Self {
        Self(self.0 + after.0 - before.0).plus(0)
    }

    /// For the facts of `play --json`, in which a whole figure has no decimals.
    pub fn number(self) -> serde_json::Number {
        self.to_string().parse().expect("points are written as a number")
    }

    pub fn times(self, factor: i64) -> Self {
        Self(self.0 * factor)
    }
}

impl FromStr for Points {
    type Err = BadPoints;

    fn from_str(text: &str) -> Result<Self, BadPoints> {
        let (sign, digits) = match text.strip_prefix(['-', '−']) {
            Some(digits) => (-1, digits),
            None => (1, text.strip_prefix('+').unwrap_or(text)),
        };
        let (whole, decimals) = digits.split_once(['.', ',']).unwrap_or((digits, ""));
        let numeric = whole.chars().chain(decimals.chars()).all(|c| c.is_ascii_digit());
        // "1,000" may mean a thousand, so trailing zeros are dropped only after a full stop.
        let decimals = if digits.contains(',') { decimals } else { decimals.trim_end_matches('0') };
        if !numeric || decimals.len() > 2 || !digits.contains(|c: char| c.is_ascii_digit()) {
            return Err(BadPoints);
        }
        let hundredths = format!("{whole}{decimals:0<2}").parse::<i64>().ok();
        let hundredths = hundredths.filter(|&hundredths| hundredths <= MOST_POINTS * 100);
        hundredths.map(|hundredths| Self(sign * hundredths)).ok_or(BadPoints)
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.0 < 0 { "-" } else { "" };
        let full = format!("{sign}{}.{:02}", self.0.abs() / 100, self.0.abs() % 100);
        f.write_str(full.trim_end_matches('0').trim_end_matches('.'))
    }
}

impl TryFrom<String> for Points {
    type Error = BadPoints;

    fn try_from(text: String) -> Result<Self, BadPoints> {
        text.parse()
    }
}

impl From<Points> for String {
    fn from(points: Points) -> Self {
        points.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_read_exactly_or_not_at_all() {
        for (text, shown) in [("2.50", "2.5"), ("2,5", "2.5"), (".07", "0.07"), ("-10", "-10")] {
            assert_eq!(text.parse::<Points>().unwrap().to_string(), shown);
        }
        for text in ["2.555", "", ".", "1e3", "1,000", "10001", "--1"] {
            assert_eq!(text.parse::<Points>(), Err(BadPoints), "{text}");
        }
    }
}
