//! Paying for a roll from one's own Karma, and then from the party's pool.

use super::MarvelSheet;

/// The pool as one member sees it. For anyone else it is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PoolShare {
    /// What the pool held when the sheet was loaded.
    pub loaded: u32,
    /// What this character's rolls have taken from it since.
    pub drawn: u32,
}

impl PoolShare {
    pub fn left(self) -> u32 {
        self.loaded - self.drawn
    }
}

impl MarvelSheet {
    /// The most Karma that the character can declare for a roll.
    pub fn stakeable(&self) -> u32 {
        self.karma + self.pool.left()
    }

    /// Spends Karma that was staked on a roll, the character's own first.
    pub fn spend(&mut self, karma: u32) {
        let own = karma.min(self.karma);
        self.karma -= own;
        self.pool.drawn += karma - own;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pool_pays_only_what_the_character_cannot() {
        let mut sheet = MarvelSheet::new([10.into(); 7]);
        sheet.pool.loaded = 40;
        sheet.spend(20);
        assert_eq!((sheet.karma, sheet.pool.left(), sheet.stakeable()), (10, 40, 50));
        sheet.spend(21);
        assert_eq!((sheet.karma, sheet.pool.left()), (0, 29));
    }
}
