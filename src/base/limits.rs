//! How much of each thing a user may store or send.

pub const NAME_CHARS: usize = 80;
pub const TEXT_CHARS: usize = 300;
/// An option that holds a list of names.
pub const LIST_CHARS: usize = 2_100;
pub const TARGETS: usize = 10;
pub const SPELLS: usize = 200;
pub const POWERS: usize = 200;
pub const FIGHTERS: usize = 60;
/// The sub-spells of a group or the spells of a being, which must fit one menu.
pub const LISTED_SPELLS: usize = 25;
pub const COPIES: u32 = 20;
pub const AREAS: usize = 12;
pub const ENCOUNTERS: usize = 100;
/// The uses of one spell or power, and the operations of one use.
pub const USES: usize = 8;
/// The creatures that one summoner keeps at once.
pub const SUMMONED: usize = 10;
pub const GAMES: usize = 100;
pub const CHARACTERS: usize = 500;
pub const OTHER_THINGS: usize = 5_000;
/// One player may use at most 1/`SHARES` of a game's characters, other things and bytes.
pub const SHARES: usize = 10;
/// Pending decisions in one game, and those started by one member.
pub const WAITING: usize = 200;
pub const WAITING_PER_MEMBER: usize = 20;
/// The most items, hung spells, sustained spells, backlashes or call counts of one character.
pub const CARRIED: usize = 50;
/// The largest Health, Karma, minutes of exertion or rank number.
pub const FIGURE: u32 = 1_000_000;
pub const POPULARITY: i32 = 1_000_000;
pub const HUNG_DAYS: u32 = 36_500;
pub const SHIFT: i32 = 100;
pub const SHEET_BYTES: usize = 2 << 20;
/// What Discord lets any member upload.
pub const GAME_FILE_BYTES: usize = 10 << 20;
/// A little less, to leave room for the rest of the message that carries an export.
pub const EXPORT_BYTES: usize = GAME_FILE_BYTES - (64 << 10);
/// The parts of an export's size allowed for sheets and for pending decisions.
pub const GAME_STORED_BYTES: usize = 7 << 20;
pub const WAITING_BYTES: usize = 2 << 20;
/// The most effects that an imported character may have, from all makers together.
pub const EFFECTS_IN_A_FILE: usize = 1_000;
/// The limit in play is lower, to leave room for pending spells and for states such as Dying.
pub const EFFECTS: usize = 600;

pub const WATCHES: usize = 25;
/// Well under what Discord lets any server attach.
pub const LOG_FILE_BYTES: usize = 8 << 20;

pub const SHEET_LINES: usize = 20_000;
