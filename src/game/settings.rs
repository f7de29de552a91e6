//! A game's settings and clock, and who its GMs are.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::documents::path;
use super::rules::{Clock, HouseRules};
use super::{
    Audience, Document, DocumentKind, GAME, Game, GameRefusal, Member, Result, Speaker, Stop,
    refuse,
};
use crate::base::{is_default, yes};
use crate::store::Rows;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    pub rules: HouseRules,
    pub gm: Option<Member>,
    pub gm_role: Option<String>,
    pub pings: bool,
    /// A player's gains on a sheet wait for approval.
    #[serde(default, skip_serializing_if = "is_default")]
    pub locked_sheets: bool,
    /// A sorcerer can hang one spell, and one more for each slot of a rack.
    #[serde(default, skip_serializing_if = "is_default")]
    pub needs_rack: bool,
    /// Every channel is open to every player, so the log shows them all.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shared_log: bool,
    /// A player's journey needs no approval.
    #[serde(default = "yes", skip_serializing_if = "Clone::clone")]
    pub free_travel: bool,
    /// The days after which a hung spell goes stale, or 0 for never.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hung_days: u32,
}

impl Document for Settings {
    const KIND: DocumentKind = DocumentKind::Settings;
}

impl Document for Clock {
    const KIND: DocumentKind = DocumentKind::Clock;
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            rules: HouseRules::default(),
            gm: None,
            gm_role: None,
            pings: true,
            locked_sheets: false,
            needs_rack: false,
            shared_log: false,
            free_travel: true,
            hung_days: 0,
        }
    }
}

impl Settings {
    /// Loads the settings. `None` if they are unreadable.
    pub(super) fn of(rows: Rows<'_>) -> Result<Option<Self>> {
        let stored = rows.document(&path::<Self>(GAME, ""))?;
        Ok(stored.map_or_else(|| Some(Self::default()), |stored| Self::decode(&stored)))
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
}

impl Game<'_> {
    /// Falls back to the defaults if the stored settings are unreadable, so that a GM can repair
    /// them.
    pub fn settings(&self) -> &Settings {
        static DEFAULTS: LazyLock<Settings> = LazyLock::new(Settings::default);
        self.settings.as_ref().unwrap_or(&DEFAULTS)
    }

    pub fn save_settings(&mut self, settings: Settings) -> Result<()> {
        if Some(&settings) != self.settings.as_ref() {
            self.put(GAME, &settings)?;
            self.settings = Some(settings);
        }
        Ok(())
    }

    /// The house rules, for an action that depends on them.
    pub fn rules(&mut self) -> Result<HouseRules> {
        self.depend_on::<Settings>(GAME, "");
        let damaged = || Stop::Damaged(path::<Settings>(GAME, ""));
        Ok(self.settings.as_ref().ok_or_else(damaged)?.rules)
    }

    /// The clock, for an action that depends on it.
    pub fn clock(&mut self) -> Result<Clock> {
        Ok(self.get(GAME, "")?.unwrap_or_default())
    }

    pub fn peek_clock(&self) -> Result<Clock> {
        Ok(self.peek(GAME, "")?.unwrap_or_default())
    }

    pub fn is_gm(&self) -> bool {
        self.settings().has_gm(self.speaker)
    }

    pub fn is_gm_anywhere(&self) -> Result<bool> {
        for game in &self.games {
            if Settings::of(self.server.rows(game))?.unwrap_or_default().has_gm(self.speaker) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// `to` completes "Only a GM can".
    pub fn require_gm(&mut self, to: &'static str) -> Result<()> {
        self.note.needs_gm = true;
        if self.is_gm() { Ok(()) } else { refuse(GameRefusal::NotAGm { to }) }
    }

    pub fn audience(&self) -> Audience {
        if self.is_gm() { Audience::Gm } else { Audience::Player(self.speaker.member.clone()) }
    }
}
