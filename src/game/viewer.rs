//! Who may see a log entry. Every list of entries, effects or decisions is filtered here.

use super::rules::CharacterId;
use super::rules::effect::Effect;
use super::{Audience, Character, ELSEWHERE, Entry, Game, Record, Result, UndoRefusal, refuse};
use crate::base::Name;
use crate::game::rules::Shown;

/// An audience, and the channel from which it is reading.
#[derive(Clone, Debug)]
pub struct Viewer {
    pub audience: Audience,
    /// The channels whose public entries are visible. `None` means all channels.
    channels: Option<Vec<String>>,
    characters: Vec<(CharacterId, Name)>,
}

impl Viewer {
    /// A viewer of every channel, for entries already known to involve the audience's character.
    pub fn everywhere(audience: Audience) -> Self {
        Self { audience, channels: None, characters: Vec::new() }
    }

    pub fn shown(&self, entry: &Entry) -> Shown {
        let record = &entry.record;
        if self.audience.is_gm_or(&record.author) {
            Shown::Whole
        } else if !record.hidden && (self.sees_channel_of(entry) || self.is_touched_by(entry)) {
            Shown::Public
        } else if record.is_seen() && self.sees_channel_of(entry) {
            Shown::Stub
        } else {
            Shown::Nothing
        }
    }

    pub fn sees(&self, entry: &Entry) -> bool {
        self.shown(entry) > Shown::Nothing
    }

    /// Whether the viewer may read more of an entry than a stub.
    pub fn is_told(&self, entry: &Entry) -> bool {
        self.shown(entry) > Shown::Stub
    }

    pub fn line<'e>(&self, entry: &'e Entry) -> &'e str {
        match self.shown(entry) {
            Shown::Whole => &entry.record.line,
            Shown::Public | Shown::Stub => entry.table_line(),
            Shown::Nothing => Entry::PRIVATE,
        }
    }

    /// An entry's line, with what its character said and its sheet changes.
    pub fn summary(&self, entry: &Entry) -> String {
        let Record { say, details, .. } = &entry.record;
        let told = |text: &Option<String>| text.clone().filter(|_| self.is_told(entry));
        let parts = [
            told(say).map(|words| format!("“{words}”")),
            Some(self.line(entry).to_owned()),
            told(details),
        ];
        Vec::from_iter(parts.into_iter().flatten()).join(" ")
    }

    fn sees_channel_of(&self, entry: &Entry) -> bool {
        entry.record.channel.as_ref().is_none_or(|channel| self.sees_channel(channel))
    }

    fn sees_channel(&self, channel: &String) -> bool {
        channel == ELSEWHERE || self.channels.as_ref().is_none_or(|open| open.contains(channel))
    }

    /// Undoing a secret involves its targets, so an undo counts only if its line names them.
    fn is_touched_by(&self, entry: &Entry) -> bool {
        self.characters.iter().any(|(id, name)| {
            entry.characters.contains(id)
                && (!entry.record.is_undo || entry.table_line().contains(name.as_str()))
        })
    }

    fn plays(&self, id: CharacterId) -> bool {
        self.characters.iter().any(|(own, _)| *own == id)
    }
}

impl Game<'_> {
    /// The speaker, in the current channel.
    pub fn viewer(&self) -> Result<Viewer> {
        self.viewer_for(self.audience())
    }

    pub fn viewer_for(&self, audience: Audience) -> Result<Viewer> {
        let mut viewer = Viewer::everywhere(audience);
        if viewer.audience != Audience::Gm && !self.settings().shared_log {
            // Whoever is in a thread can also see its parent.
            let here = [Some(&self.venue.channel), self.venue.parent.as_ref()];
            viewer.channels = Some(here.into_iter().flatten().cloned().collect());
        }
        if viewer.channels.is_some() && viewer.audience != Audience::Table {
            let own = self.roster()?.into_iter().filter(|it| it.is_played_by(&viewer.audience));
            viewer.characters = own.map(|listed| (listed.id, listed.name)).collect();
        }
        Ok(viewer)
    }

    /// Loads an entry for the speaker. A hidden entry is refused as if it did not exist.
    pub fn visible_entry(&self, number: u32) -> Result<Entry> {
        let entry = self.entry(number)?;
        if self.viewer()?.sees(&entry) {
            Ok(entry)
        } else {
            refuse(UndoRefusal::NoSuchEntry { number })
        }
    }

    /// Whether an effect was made in a visible channel, or is on or by the viewer's character.
    pub fn was_made_in_view(&self, viewer: &Viewer, bearer: CharacterId, effect: &Effect) -> bool {
        viewer.plays(bearer)
            || effect.maker.is_some_and(|maker| viewer.plays(maker))
            || self.unseen_channel_of(viewer, effect).is_none()
    }

    /// The characters that the speaker knows of, without the effects that were made out of view.
    pub fn characters_in_view(&self, viewer: &Viewer) -> Result<Vec<Character>> {
        let mut characters = self.known_characters()?;
        for Character { id, sheet, .. } in &mut characters {
            sheet.effects_mut().end(|effect| !self.was_made_in_view(viewer, *id, effect));
        }
        Ok(characters)
    }

    /// The channel of the entry that this request follows up, amends or undoes, if it is not
    /// visible from the current channel. The reply must then not be posted in the current channel.
    pub fn distant_channel(&self) -> Result<Option<String>> {
        // Reveal always posts in the current channel.
        let followed = self.note.parent.filter(|_| !self.note.irreversible);
        let earlier = followed.or(self.note.replaces.last().copied()).or(self.note.undoes);
        earlier.map_or(Ok(None), |number| self.distant_channel_of(number))
    }

    /// An entry's channel, if it is not visible from the current channel.
    pub fn distant_channel_of(&self, number: u32) -> Result<Option<String>> {
        let table = self.viewer_for(Audience::Table)?;
        Ok(self.entry(number)?.record.channel.filter(|channel| !table.sees_channel(channel)))
    }

    /// The channel in which an effect was made, if the viewer cannot see that channel.
    pub fn unseen_channel_of(&self, viewer: &Viewer, effect: &Effect) -> Option<String> {
        let made_in = || self.entry(effect.made.0).ok()?.record.channel;
        let channel =
            viewer.channels.as_ref().and_then(|_| effect.channel.clone().or_else(made_in));
        channel.filter(|channel| !viewer.sees_channel(channel))
    }
}
