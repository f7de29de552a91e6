//! Who is mentioned: whoever is awaited now, was not before, and is not the speaker.

use super::{Game, Member};

/// Someone who is awaited or notified.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Addressee {
    Player(Member),
    Gm,
}

/// A mention that notifies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ping {
    Member(Member),
    Role(String),
}

impl Game<'_> {
    pub fn pings(&self, now: &[Addressee], before: &[Addressee]) -> Vec<Ping> {
        let settings = self.settings();
        let mut pings = Vec::new();
        for awaited in now.iter().filter(|it| settings.pings && !before.contains(it)) {
            match awaited {
                Addressee::Player(member) if *member == self.speaker.member => {}
                Addressee::Player(member) => pings.push(Ping::Member(member.clone())),
                Addressee::Gm if self.is_gm() => {}
                Addressee::Gm => {
                    pings.extend(settings.gm.clone().map(Ping::Member));
                    pings.extend(settings.gm_role.clone().map(Ping::Role));
                }
            }
        }
        pings
    }
}

impl From<Option<Member>> for Addressee {
    /// A character with no player is the GM's.
    fn from(player: Option<Member>) -> Self {
        player.map_or(Self::Gm, Self::Player)
    }
}
