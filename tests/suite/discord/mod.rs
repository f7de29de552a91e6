//! The real binary against a loopback stand-in for Discord.

mod bot;
mod client;
mod faults;
mod play;
mod stand_in;
