//! The FEATs on Resources and on Popularity, which Karma cannot help.

use crate::base::keywords;
use crate::game::rules::{Colour, Rank};

use super::Challenge;

keywords! {
 /// How a listener feels about the character who asks.
 Attitude { Friendly = "friendly", Neutral = "neutral", Unfriendly = "unfriendly" }
}

impl Challenge {
    /// The FEAT to buy something. None if the price is out of reach.
    pub fn to_buy(resources: Rank, price: Rank) -> Option<Self> {
        (price <= resources).then(|| Self::against(resources, price, true))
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
            Challenge::to_buy(Rank::REMARKABLE, Rank::REMARKABLE.shifted(above))
                .map(|it| (it.foregone, it.needed))
        };
        let green = Some((None, Colour::Green));
        assert_eq!(
            [-3, -2, -1, 0, 1].map(buy),
            [Some((Some(true), Colour::Green)), green, green, Some((None, Colour::Yellow)), None]
        );
    }
}
