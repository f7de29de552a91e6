//! A game's settings and clock, and who its GMs are.

use serde::{Deserialize, Serialize};

use super::{
    Audience, Document, GAME, Game, Kind,
    documents::{decode, path},
};
use crate::{
    refusal::{Result, refuse},
    request::{Member, Speaker},
    rules::{clock::Clock, marvel::HouseRules},
    store::Rows,
    view::{Ping, text::prose},
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    pub rules: HouseRules,
    pub gm: Option<Member>,
    pub gm_role: Option<String>,
    pub pings: bool,
}

impl Document for Settings {
    const KIND: Kind = Kind::Settings;
}

impl Document for Clock {
    const KIND: Kind = Kind::Clock;
}

impl Default for Settings {
    fn default() -> Self {
        Self { rules: HouseRules::default(), gm: None, gm_role: None, pings: true }
    }
}

impl Settings {
    pub(super) fn of(rows: Rows<'_>) -> Result<Self> {
        let stored = rows.document(&path::<Self>(GAME, ""))?;
        Ok(stored.as_ref().map(decode).transpose()?.unwrap_or_default())
    }

    pub fn has_gm(&self, speaker: &Speaker) -> bool {
        match (&self.gm, &self.gm_role) {
            (None, None) => speaker.manages_server,
            (gm, role) => {
                gm.as_ref() == Some(&speaker.member)
                    || role.as_ref().is_some_and(|role| speaker.roles.contains(role))
            }
        }
    }

    /// The named GM and GM role.
    pub fn gms(&self) -> impl Iterator<Item = Ping> + use<> {
        self.gm.clone().map(Ping::Member).into_iter().chain(self.gm_role.clone().map(Ping::Role))
    }
}

impl Game<'_> {
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn save_settings(&mut self, settings: Settings) -> Result<()> {
        if settings != self.settings {
            self.put(GAME, &settings)?;
            self.settings = settings;
        }
        Ok(())
    }

    /// The house rules, for an action that depends on them.
    pub fn rules(&mut self) -> HouseRules {
        self.footprint.read.insert(path::<Settings>(GAME, ""));
        self.settings.rules
    }

    /// The clock, for an action that depends on it.
    pub fn clock(&mut self) -> Result<Clock> {
        Ok(self.get(GAME, "")?.unwrap_or_default())
    }

    pub fn peek_clock(&self) -> Result<Clock> {
        Ok(self.peek(GAME, "")?.unwrap_or_default())
    }

    pub fn is_gm(&self) -> bool {
        self.settings.has_gm(self.speaker)
    }

    pub fn is_gm_anywhere(&self) -> Result<bool> {
        for game in &self.games {
            if Settings::of(self.server.rows(game))?.has_gm(self.speaker) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// `deed` completes "Only a GM can".
    pub fn require_gm(&mut self, deed: &str) -> Result<()> {
        self.note.needs_gm = true;
        if self.is_gm() {
            return Ok(());
        }
        refuse(format!("Only a GM can {deed}."), prose("Ask one: `/game show` says who they are."))
    }

    pub fn audience(&self) -> Audience {
        if self.is_gm() { Audience::Gm } else { Audience::Player(self.speaker.member.clone()) }
    }
}
