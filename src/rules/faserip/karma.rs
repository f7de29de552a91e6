//! Karma declared before a roll.

const LEAST: u32 = 10;

/// The least and the most that a character will spend on one roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stake {
    least: u32,
    most: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadKarma {
    OutOfRange { declared: u32, least: u32, held: u32 },
    NothingRolled,
    Popularity,
}

impl Stake {
    pub fn declare(declared: u32, held: u32) -> Result<Self, BadKarma> {
        let least = LEAST.min(held);
        if (least..=held).contains(&declared) {
            Ok(Self { least, most: declared })
        } else {
            Err(BadKarma::OutOfRange { declared, least, held })
        }
    }

    /// For a roll that had to wait, by when less may be held than was declared.
    pub fn within(declared: u32, held: u32) -> Self {
        let most = declared.min(held);
        Self { least: LEAST.min(most), most }
    }

    /// What is spent on a roll that falls so far short.
    pub fn spent(self, shortfall: u32) -> u32 {
        if shortfall <= self.most { shortfall.max(self.least) } else { self.least }
    }
}
