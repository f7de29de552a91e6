//! Keeping every shard connected.
//!
//! serenity's shard runner speaks the protocol and resumes by itself. When to identify afresh is
//! decided here, for serenity's own queue does so every five seconds for ever, and never reshards.

use std::{
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use anyhow::bail;
use reqwest::Method;
use secrecy::{ExposeSecret, SecretString};
use serde::Deserialize;
use serenity::all::{
    GatewayError, GatewayIntents, Http, HttpBuilder, RawEventHandler, Shard, ShardId, ShardInfo,
    ShardManager, ShardManagerOptions, ShardRunner, ShardRunnerOptions,
};
use tokio::{
    task::JoinSet,
    time::{Instant, sleep, sleep_until, timeout},
};

use super::{bot::Bot, pacing::Pacing, watchdog::run_watched};
use crate::config::{self, TOKEN_REMEDY};

/// Only to learn of being removed from a server. Interactions need no intent.
const INTENTS: GatewayIntents = GatewayIntents::GUILDS;
const CONNECT_WITHIN: Duration = Duration::from_secs(15);
/// A connection that lasts this long was of use, even if nobody played.
const SETTLED: Duration = Duration::from_mins(1);
/// The last of a day's identifies are left unused.
const SPARE_IDENTIFIES: u32 = 10;

/// What `GET /gateway/bot` advises.
#[derive(Deserialize)]
struct Advice {
    url: String,
    shards: u32,
    session_start_limit: StartLimit,
}

#[derive(Deserialize)]
struct StartLimit {
    remaining: u32,
    /// In milliseconds.
    reset_after: u64,
}

struct Gateway {
    bot: Arc<Bot>,
    token: SecretString,
    url: Option<String>,
    http: Arc<Http>,
    manager: Arc<ShardManager>,
    pacing: Mutex<Pacing>,
}

/// Returns only with a fault that reconnecting cannot cure.
pub async fn run(
    bot: &Arc<Bot>,
    settings: &config::Discord,
    token: &SecretString,
) -> anyhow::Result<()> {
    let http = HttpBuilder::new(token.expose_secret()).client(bot.rest.client.clone());
    let http = Arc::new(http.proxy(&settings.api_url).ratelimiter_disabled(true).build());
    let gateway = Arc::new(Gateway {
        bot: bot.clone(),
        token: token.clone(),
        url: settings.gateway_url.clone(),
        manager: idle_manager(&http)?,
        http,
        pacing: Mutex::new(Pacing::new(Instant::now())),
    });
    loop {
        let total = gateway.advice().await?.shards.max(1);
        let shards =
            (0..total).map(|id| gateway.clone().keep_up(ShardInfo { id: ShardId(id), total }));
        // The first to end takes the rest with it.
        JoinSet::from_iter(shards).join_next().await.transpose()?.transpose()?;
        tracing::info!("Discord asks for another number of shards");
    }
}

/// A runner needs a manager to report to. Made on a runtime that never runs, its queue never starts.
fn idle_manager(http: &Arc<Http>) -> std::io::Result<Arc<ShardManager>> {
    let nowhere = tokio::runtime::Builder::new_current_thread().build()?;
    let entered = nowhere.enter();
    let (manager, _) = ShardManager::new(ShardManagerOptions {
        data: Arc::default(),
        event_handlers: Vec::new(),
        raw_event_handlers: Vec::new(),
        shard_index: 0,
        shard_init: 0,
        shard_total: 0,
        ws_url: Arc::default(),
        http: http.clone(),
        intents: INTENTS,
        presence: None,
    });
    drop(entered);
    nowhere.shutdown_background();
    Ok(manager)
}

impl Gateway {
    async fn advice(&self) -> anyhow::Result<Advice> {
        loop {
            let advice: Advice = self.bot.rest.insist(Method::GET, "/gateway/bot", None).await?;
            let StartLimit { remaining, reset_after } = advice.session_start_limit;
            if remaining > SPARE_IDENTIFIES {
                return Ok(advice);
            }
            tracing::warn!(
                remaining,
                "the day's identifies are nearly spent; waiting {} s",
                reset_after / 1000
            );
            sleep(Duration::from_millis(reset_after.max(1_000))).await;
        }
    }

    /// Ends well when the number of shards must change.
    async fn keep_up(self: Arc<Self>, info: ShardInfo) -> anyhow::Result<()> {
        let pacing = || self.pacing.lock().unwrap_or_else(PoisonError::into_inner);
        loop {
            let advice = self.advice().await?;
            if advice.shards.max(1) != info.total {
                return Ok(());
            }
            let turn = pacing().book(Instant::now(), info.total);
            sleep_until(turn).await;
            let (began, interactions) = (Instant::now(), self.bot.interactions());
            match self.connect(self.url.clone().unwrap_or(advice.url), info).await {
                Err(serenity::Error::Gateway(GatewayError::InvalidAuthentication)) => {
                    bail!("Discord's gateway rejects the token (4004). {TOKEN_REMEDY}");
                }
                Err(serenity::Error::Gateway(
                    GatewayError::InvalidGatewayIntents | GatewayError::DisallowedGatewayIntents,
                )) => {
                    bail!(
                        "Discord's gateway refuses the bot's intents (4013 or 4014), though it asks for no privileged one. \
                         Check the application's Bot page, and upgrade Entreat"
                    );
                }
                Err(error) => {
                    tracing::warn!(shard = info.id.0, %error, "cannot connect to the gateway")
                }
                Ok(()) => tracing::warn!(shard = info.id.0, "the gateway connection ended"),
            }
            pacing().connection_ended(
                began.elapsed() > SETTLED || self.bot.interactions() > interactions,
            );
        }
    }

    /// One session, with its resumes.
    async fn connect(&self, url: String, info: ShardInfo) -> serenity::Result<()> {
        let token = format!("Bot {}", self.token.expose_secret());
        let opening = Shard::new(Arc::new(url.into()), &token, info, INTENTS, None);
        let shard = timeout(CONNECT_WITHIN, opening).await.map_err(std::io::Error::from)??;
        run_watched(ShardRunner::new(ShardRunnerOptions {
            data: Arc::default(),
            event_handlers: Vec::new(),
            raw_event_handlers: vec![self.bot.clone() as Arc<dyn RawEventHandler>],
            manager: self.manager.clone(),
            shard,
            http: self.http.clone(),
        }))
        .await
    }
}
