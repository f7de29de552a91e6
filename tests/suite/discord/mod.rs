//! The real binary against a loopback stand-in for Discord.

mod bot;
mod client;
mod connection;
mod delivery;
mod faults;
mod fight;
mod hosting;
mod interactions;
mod play;
mod released;
mod stand_in;
mod updates;
