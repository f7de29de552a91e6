//! What people do, each as a plain value and a function: load, ask the rules, save, and give back
//! what came of it. An action holds ids and not names, so it means the same whenever it is done.

mod action;
pub mod amber;
mod amend;
mod call;
pub mod campaign;
pub mod damaged;
pub mod effects;
mod episode;
mod feat;
pub mod fight;
pub mod game_file;
pub mod import;
pub mod leaving;
pub mod marvel;
mod pending;
mod question;
mod replay;
mod scene;
pub mod targets;
mod time;
mod turn;

pub use action::Action;
pub use amend::{Amend, Amended, taken_back_with};
pub use call::{Call, CallRecord, roll_the_rest};
pub use episode::{Episode, Outcome};
pub use feat::{FeatOn, FeatRoll, RollFeat};
pub use pending::Pending;
pub use question::{Answer, Choice, Question, Topic};
use replay::{FollowUp, Replay};
pub use scene::{Scene, bearers_of};
pub use time::TimePassed;
pub use turn::Intent;

pub use crate::rules::fight::PassTime;
