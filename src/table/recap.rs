//! Gathering recent events and the current state for one audience.

use serde::{Deserialize, Serialize};

use crate::amber::casting::wards::Alarm;
use crate::base::Name;
use crate::game::rules::{Clock, Shown, System};
use crate::game::{Audience, Character, Entry, GAP_SECONDS, Game, Highlight, Result, Viewer};
use crate::marvel::fight::Lineup;
use crate::marvel::rules::magic::{Energy, Spell};
use crate::marvel::uses::inquiry::Inquiry;
use crate::play::{Episode, Pending};

/// A recap takes at most this many entries of each kind, so it does not slow as the log grows.
const MAX_PER_KIND: usize = 50;

const SECTIONS: [Highlight; 6] = [
    Highlight::Fight,
    Highlight::Karma,
    Highlight::Contact,
    Highlight::Sheet,
    Highlight::Sorcery,
    Highlight::Note,
];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Since {
    Entry(u32),
    /// The evening that this entry began, including private entries just before it.
    Evening(u32),
    /// In Unix seconds.
    Time(u64),
}

pub struct Recap {
    pub viewer: Viewer,
    /// The entries of each kind, oldest first.
    pub sections: Vec<(Highlight, Vec<Entry>)>,
    /// The questions that the GM has answered for the audience, oldest first.
    pub answers: Vec<Inquiry>,
    /// The alarms of the audience's sorcerers that are new, or were raised in the time covered.
    pub alarms: Vec<Alarm>,
    pub clock: Clock,
    /// The characters that the audience knows of.
    pub characters: Vec<Character>,
    /// `(character, group)` for each group with no pick today.
    pub unpicked: Vec<(Name, Name)>,
    pub waiting: Vec<Episode>,
    pub fight: Option<Lineup>,
}

impl Since {
    /// The last evening that began before an entry, or else the whole log.
    pub fn evening_before(game: &Game<'_>, number: u32) -> Result<Self> {
        Ok(game.evening_before(number)?.map_or(Self::Entry(1), Self::Evening))
    }

    /// The first entry number and the earliest time that the recap covers.
    fn start(self, game: &Game<'_>) -> Result<(u32, u64)> {
        Ok(match self {
            Self::Entry(number) => (number, 0),
            Self::Evening(number) => {
                (1, game.entry(number)?.record.at.unwrap_or(0).saturating_sub(GAP_SECONDS - 1))
            }
            Self::Time(time) => (1, time),
        })
    }
}

impl Recap {
    pub fn gather(game: &Game<'_>, since: Since, audience: Audience) -> Result<Self> {
        let viewer = game.viewer_for(audience.clone())?;
        let (first, earliest) = since.start(game)?;
        let covers =
            |it: &Entry| it.number >= first && it.record.at.is_none_or(|at| at >= earliest);
        let mut sections = Vec::new();
        for kind in SECTIONS {
            let lately = game.highlights(kind).take_while(|it| it.as_ref().map_or(true, covers));
            let seen = lately
                .filter(|it| it.as_ref().map_or(true, |it| it.stands() && viewer.is_told(it)));
            let mut entries = seen.take(MAX_PER_KIND).collect::<Result<Vec<_>>>()?;
            entries.reverse();
            sections.push((kind, entries));
        }
        let mut answers = Vec::new();
        for entry in game
            .highlights(Highlight::Answer)
            .take_while(|it| it.as_ref().map_or(true, covers))
            .take(4 * MAX_PER_KIND)
        {
            let episode = Some(entry?)
                .filter(Entry::stands)
                .map(|it| Episode::stored_in(game, it.number))
                .transpose()?
                .flatten();
            answers.extend(
                episode
                    .and_then(|it| Inquiry::of(&*it.outcome).cloned())
                    .filter(|it| it.answer_for(&audience).is_some()),
            );
        }
        answers.reverse();
        let (mut characters, mut unpicked) = (Vec::new(), Vec::new());
        for character in game.characters_in_view(&viewer)? {
            if audience.plays(&character) && !character.npc {
                let picks = game.todays_picks(character.id)?;
                let mut groups = game.peek_all::<Spell>(character.id)?;
                groups.retain(|it| {
                    it.energy == Energy::Group && !picks.iter().any(|pick| pick.group.is(&it.name))
                });
                unpicked
                    .extend(groups.into_iter().map(|group| (character.name.clone(), group.name)));
            }
            if audience == Audience::Gm || game.table_has_met(character.id, character.npc)? {
                characters.push(character);
            }
        }
        let mut alarms = Vec::new();
        for own in
            characters.iter().filter(|it| audience.plays(it) && it.sheet.system() == System::Amber)
        {
            let new = game.new_alarms(own.id)?;
            let is_told = |alarm: &Alarm| {
                new.contains(alarm) || game.entry(alarm.raised.0).is_ok_and(|entry| covers(&entry))
            };
            alarms.extend(game.peek_all(own.id)?.into_iter().filter(is_told));
        }
        let mut waiting = Pending::known_to(game, &viewer)?;
        waiting.retain(|episode| episode.shown_to(&audience) >= Shown::Public);
        let fight = game.peek_fight()?.map(|fight| game.lineup(fight)).transpose()?;
        Ok(Self {
            viewer,
            sections,
            answers,
            alarms,
            clock: game.peek_clock()?,
            characters,
            unpicked,
            waiting,
            fight,
        })
    }
}
