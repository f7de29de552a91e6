//! The FEATs on Resources and on Popularity, which Karma cannot help.

use crate::base::keywords;
use crate::game::rules::{Colour, Rank};

use super::Challenge;

keywords! {
 /// How a listener feels about the character who asks.
 Attitude { Friendly = "friendly", Neutral = "neutral", Unfriendly = "unfriendly" }
}

impl Challenge {
    /// The FEAT to buy something, rolled on `column`. No shift brings a price above `resources` within reach.
    pub fn to_buy(resources: Rank, column: Rank, price: Rank) -> Self {
        let feat = Self::against(column, price, true);
        if price > resources { Self { foregone: Some(false), ..feat } } else { feat }
    }
}

impl Attitude {
    pub fn needs(self) -> Colour {
        match self {
            Self::Friendly => Colour::Green,
            Self::Neutral => Colour::Yellow,
            Self::Unfriendly => Colour::Red,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_purchase_gets_harder_as_its_price_nears_resources() {
        let buy = |above| {
            let feat = Challenge::to_buy(
                Rank::REMARKABLE,
                Rank::REMARKABLE,
                Rank::REMARKABLE.shifted(above),
            );
            (feat.foregone, feat.needed)
        };
        let green = (None, Colour::Green);
        assert_eq!(
            [-3, -2, -1, 0, 1].map(buy),
            [
                (Some(true), Colour::Green),
                green,
                green,
                (None, Colour::Yellow),
                (Some(false), Colour::Red)
            ]
        );
    }
}
