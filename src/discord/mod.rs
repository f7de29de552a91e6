//! The Discord front end: gateway in, replies out.

mod admission;
mod attendance;
mod board;
mod bot;
mod clock;
mod gateway;
mod interaction;
mod lease;
mod message;
mod pacing;
mod payload;
mod registration;
mod respond;
mod rest;
mod rest_error;
mod series;
mod shard;
mod shelf;
mod socket;
#[cfg(test)]
mod tests;
mod throttle;
mod upkeep;
mod webhook;
mod writer;

use std::sync::Arc;
use std::time::Duration;

use anyhow::anyhow;
use reqwest::Method;
use secrecy::SecretString;
use serde::Deserialize;

use self::bot::Bot;
pub use self::message::overflow;
use self::rest::{Rest, RestError};
use self::writer::{Chore, Writer};
use crate::config;
use crate::engine::Engine;
use crate::store::Store;

/// How long the replies to accepted requests may take once the bot is told to stop.
const GRACE: Duration = Duration::from_secs(20);

#[derive(Deserialize)]
struct Application {
    id: String,
}

const APPLICATION: &str = "/oauth2/applications/@me";

impl Application {
    /// Replies to interactions need no permission at all.
    fn invite_link(&self) -> String {
        format!(
            "https://discord.com/oauth2/authorize?client_id={}&scope=bot+applications.commands&permissions=0",
            self.id
        )
    }
}

fn runtime() -> std::io::Result<tokio::runtime::Runtime> {
    tokio::runtime::Builder::new_current_thread().enable_all().max_blocking_threads(2).build()
}

/// Serves until it is told to stop, or meets a fault that waiting cannot cure.
pub fn serve(settings: &config::Discord, token: &SecretString, store: Store) -> anyhow::Result<()> {
    let (writer, thread) = Writer::start(Engine::new(store, None))?;
    let bot = Arc::new(Bot::new(Rest::new(&settings.api_url, token)?, writer));
    let served = runtime()?.block_on(async {
        let served = tokio::select! {
            biased;
            stop = told_to_stop() => stop.map_err(Into::into),
            fault = connect(&bot, settings, token) => fault,
            () = erase_hourly(&bot) => Ok(()),
        };
        tracing::info!("stopping");
        if tokio::time::timeout(GRACE, bot.finish()).await.is_err() {
            tracing::warn!("some replies could not be delivered; their results are in the log");
        }
        served
    });
    bot.writer.stop();
    thread.join().map_err(|_| anyhow!("the database thread failed"))?;
    served
}

async fn connect(
    bot: &Arc<Bot>,
    settings: &config::Discord,
    token: &SecretString,
) -> anyhow::Result<()> {
    let application: Application = bot.rest.insist(Method::GET, APPLICATION, None).await?;
    println!("Invite Entreat to a server with this link:\n{}", application.invite_link());
    // Commands outlive the process, so those of the last run are served meanwhile.
    let registration = async {
        registration::register(&bot.rest, &application.id).await;
        std::future::pending().await
    };
    tokio::select! {
        fault = gateway::run(bot, settings, token) => fault,
        never = registration => never,
    }
}

async fn erase_hourly(bot: &Bot) {
    loop {
        tokio::time::sleep(Duration::from_hours(1)).await;
        bot.writer.chore(Chore::EraseDeparted);
    }
}

#[cfg(unix)]
async fn told_to_stop() -> std::io::Result<()> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    // Caught, a limit on file size is a full disk and not a crash.
    let _file_too_large = signal(SignalKind::from_raw(libc::SIGXFSZ))?;
    tokio::select! {
        _ = terminate.recv() => Ok(()),
        interrupted = tokio::signal::ctrl_c() => interrupted,
    }
}

#[cfg(not(unix))]
async fn told_to_stop() -> std::io::Result<()> {
    tokio::signal::ctrl_c().await
}

/// Asks Discord whose token it is, and says so in words.
pub fn check_token(settings: &config::Discord, token: &SecretString) -> anyhow::Result<String> {
    let rest = Rest::new(&settings.api_url, token)?;
    let application: Result<Application, RestError> =
        runtime()?.block_on(rest.call(Method::GET, APPLICATION, None));
    Ok(format!("Discord accepts it. Invite the bot with {} ", application?.invite_link()))
}
