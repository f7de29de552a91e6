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
pub const GAMES: usize = 100;
pub const CHARACTERS: usize = 500;
pub const OTHER_THINGS: usize = 5_000;
/// One player may take one part in so many of a game's characters, things and bytes.
pub const SHARES: usize = 10;
/// The decisions that wait in one game, and those of them that one member began.
pub const WAITING: usize = 200;
pub const WAITING_PER_MEMBER: usize = 20;
/// The items, hung spells, sustained spells, backlashes or counts of calls of one character.
pub const CARRIED: usize = 50;
/// Health, Karma, minutes of exertion and rank numbers.
pub const FIGURE: u32 = 1_000_000;
pub const SHIFT: i32 = 100;
pub const SHEET_BYTES: usize = 2 << 20;
/// What Discord lets any member upload.
pub const GAME_FILE_BYTES: usize = 10 << 20;
/// A little less, to leave room for the rest of the message that carries an export.
pub const EXPORT_BYTES: usize = GAME_FILE_BYTES - (64 << 10);
/// The shares of an export that a game's sheets and its waiting decisions may take.
pub const GAME_STORED_BYTES: usize = 7 << 20;
pub const WAITING_BYTES: usize = 2 << 20;
/// The effects that a file may put on one character, from all their makers together.
pub const EFFECTS_IN_A_FILE: usize = 1_000;
/// Play stops short of that, to leave room for the spells that wait and for the rules' own states.
pub const EFFECTS: usize = 600;

pub const WATCHES: usize = 25;
/// Well under what Discord lets any server attach.
pub const LOG_FILE_BYTES: usize = 8 << 20;

pub const SHEET_LINES: usize = 20_000;
