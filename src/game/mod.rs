//! One game as one speaker acts on it: its state, who may do what, and its journal.

mod acting;
mod aliases;
mod character;
mod documents;
mod effects;
mod entry;
pub mod footprint;
pub mod forget;
mod highlights;
mod journal;
mod known_effects;
mod namesakes;
mod obedience;
mod occasion;
mod pings;
mod presence;
mod refusals;
mod roller;
mod room;
mod roster;
pub mod rules;
mod settings;
mod sheet;
mod speaker;
mod spellbook;
mod stay;
mod step;
mod stop;
mod time;
mod undo;
mod viewer;

use std::cell::RefCell;
use std::collections::BTreeSet;

use crate::base::{Name, limits};
use crate::store::{GameId, GameRow, Rows, Server};
use footprint::Touched;
use journal::Note;
use rules::CharacterId;
use time::TimeHook;

pub use acting::Active;
pub use aliases::means_oneself;
pub use character::{Audience, Character, Party};
pub(crate) use documents::keyed_by_name;
pub use documents::{Document, DocumentKind, GAME, owner_of};
pub use entry::{ENTRY_VERSION, Entry, Record, Used};
pub use highlights::{Archive, GAP_SECONDS, Highlight};
pub use journal::{Inset, Said};
pub use known_effects::KnownEffect;
pub use namesakes::Displaced;
pub use occasion::Occasion;
pub use pings::{Addressee, Ping};
pub use refusals::{CharacterRefusal, GameRefusal, UndoRefusal};
pub use roller::Roller;
pub use room::{Count, Quota};
pub use roster::{AnyFight, Claim, Listed, Seen};
pub use settings::Settings;
pub use sheet::Sheet;
pub use speaker::{Member, Speaker, Venue};
pub use spellbook::Known;
pub use stay::Stay;
pub use step::{Event, Steps};
pub(crate) use stop::refusals;
pub use stop::{Refusal, Result, Stop, refuse};
pub use time::TimePassed;
pub use viewer::Viewer;

/// The binding of every channel that has none of its own.
pub const ELSEWHERE: &str = "";

pub struct Game<'a> {
    server: Server<'a>,
    rows: Rows<'a>,
    /// Every game of the server.
    games: Vec<GameRow>,
    row: GameRow,
    /// None if the stored settings cannot be read.
    settings: Option<Settings>,
    last_number: u32,
    touched: Touched,
    left_out: RefCell<BTreeSet<String>>,
    time_hook: TimeHook,
    pub speaker: &'a Speaker,
    pub venue: &'a Venue,
    pub dice: &'a mut Roller,
    /// The real time of the request, in Unix seconds.
    pub now: u64,
    /// What the journal cannot work out by itself.
    pub note: Note,
}

impl<'a> Game<'a> {
    /// The game that a control names or else the venue's, which is made if there is none.
    pub fn open(
        server: Server<'a>,
        named: Option<GameId>,
        speaker: &'a Speaker,
        venue: &'a Venue,
        dice: &'a mut Roller,
        now: u64,
        time_hook: TimeHook,
    ) -> Result<Self> {
        let mut games = server.games()?;
        let id = match named {
            Some(id) => id,
            None => game_at(server, venue, &mut games)?,
        };
        let row = games.iter().find(|game| game.id == id).cloned().ok_or(GameRefusal::GameGone)?;
        let (rows, (touched, left_out, note)) = (server.rows(&row), Default::default());
        let mut game = Self {
            server,
            rows,
            games,
            row,
            settings: None,
            last_number: 0,
            touched,
            left_out,
            time_hook,
            speaker,
            venue,
            dice,
            now,
            note,
        };
        game.switch_to(game.row())?;
        Ok(game)
    }

    pub fn id(&self) -> GameId {
        self.row.id
    }

    pub fn name(&self) -> Name {
        Name::clipped(&self.row.name)
    }

    pub fn row(&self) -> GameRow {
        self.row.clone()
    }

    pub fn games(&self) -> &[GameRow] {
        &self.games
    }

    /// Turns the handle to another of the server's games, before anything is written.
    pub fn switch_to(&mut self, row: GameRow) -> Result<()> {
        self.rows = self.server.rows(&row);
        self.row = row;
        self.settings = Settings::of(self.rows)?;
        self.last_number = self.rows.last_number()?;
        self.touched = Touched::default();
        Ok(())
    }

    /// Makes a game, binds this channel to it and turns the handle to it.
    pub fn create_game(&mut self, name: &Name) -> Result<()> {
        if self.games.iter().any(|game| Name::clipped(&game.name).is(name)) {
            return refuse(GameRefusal::GameNameTaken { name: name.clone() });
        }
        if self.games.len() >= limits::GAMES {
            return refuse(GameRefusal::TooManyGames);
        }
        let row = self.server.create_game(name.as_str())?;
        self.games.push(row.clone());
        self.switch_to(row)?;
        self.bind(&self.venue.channel)
    }

    pub fn bind(&mut self, channel: &str) -> Result<()> {
        self.note.irreversible = true;
        Ok(self.server.bind(channel, self.row.id)?)
    }

    /// Runs a look-up that the request's entry neither lists nor depends on.
    pub fn aside<T>(&mut self, look: impl FnOnce(&mut Self) -> T) -> T {
        let kept = (std::mem::take(&mut self.note), std::mem::take(&mut self.touched));
        let seen = look(self);
        (self.note, self.touched) = kept;
        seen
    }

    pub fn channels_of(&self, game: &GameRow) -> Result<Vec<String>> {
        Ok(self.server.rows(game).channels()?)
    }

    pub fn delete(&mut self) -> Result<()> {
        self.note.erased = true;
        self.games.retain(|game| game.id != self.row.id);
        Ok(self.server.delete_game(self.row.id)?)
    }

    /// It is false once this request has deleted the game.
    pub fn exists(&self) -> bool {
        self.games.iter().any(|game| game.id == self.row.id)
    }

    pub fn draft(&self, digest: &str) -> Result<Option<String>> {
        Ok(self.rows.draft(digest)?)
    }

    /// Keeps the bodies of controls that are too long for their ids, each under its digest.
    pub fn keep_drafts(
        &self,
        drafts: &[(String, String)],
        characters: &[CharacterId],
    ) -> Result<()> {
        Ok(self.rows.keep_drafts(drafts, characters)?)
    }
}

fn game_at(server: Server<'_>, venue: &Venue, games: &mut Vec<GameRow>) -> Result<GameId> {
    let outwards = [Some(venue.channel.as_str()), venue.parent.as_deref(), Some(ELSEWHERE)];
    for channel in outwards.into_iter().flatten() {
        if let Some(id) = server.bound_to(channel)? {
            return Ok(id);
        }
    }
    let taken = |name: &Name| games.iter().any(|game| Name::clipped(&game.name).is(name));
    let row = server.create_game(Name::clipped("Main").or_numbered(taken).as_str())?;
    server.bind(ELSEWHERE, row.id)?;
    games.push(row.clone());
    Ok(row.id)
}
