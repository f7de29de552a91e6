//! Supervises one shard: when it identifies, when it resumes, and when it gives a session up.

use std::future::pending;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::bail;
use serenity::all::{Context, GatewayError, RawEventHandler, ShardInfo};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until, timeout, timeout_at};

use super::bot::Bot;
use super::event::Event;
use super::gateway::Gateway;
use super::pacing::Backoff;
use super::runner::{Runner, Step};
use crate::config::TOKEN_REMEDY;

const OPEN_WITHIN: Duration = Duration::from_secs(10);
/// serenity identifies when Discord greets it, which is about this long after the socket opens.
const GREETING_DELAY: Duration = Duration::from_millis(500);
/// Heartbeats continue during this wait, so a dead socket is detected sooner.
const READY_WITHIN: Duration = Duration::from_mins(2);
/// After this, replayed events would be too old to answer, and the resume URL may be at fault.
const RESUME_WITHIN: Duration = Duration::from_secs(15);
/// A session that lasts this long was useful, even if nobody played.
const SETTLED: Duration = Duration::from_mins(1);

pub struct Shard {
    gateway: Arc<Gateway>,
    info: ShardInfo,
    backoff: Backoff,
}

struct Session {
    runner: Runner,
    listener: Arc<Listener>,
    milestones: mpsc::UnboundedReceiver<Milestone>,
    /// When READY came.
    ready_at: Option<Instant>,
    /// Whether an interaction has come, on any of its sockets.
    played: bool,
}

enum Milestone {
    Ready { resume_url: String },
    Resumed,
}

/// Why a session ended, or never began.
#[derive(Debug, thiserror::Error)]
enum End {
    #[error("the session is over")]
    Over,
    #[error("Discord did not answer in time")]
    Silence,
    #[error("{0}")]
    Failed(#[from] serenity::Error),
}

impl Shard {
    pub fn new(gateway: Arc<Gateway>, info: ShardInfo) -> Self {
        Self { gateway, info, backoff: Backoff::default() }
    }

    /// Runs one session after another. Returns `Ok` when the number of shards must change.
    pub async fn keep_connected(mut self) -> anyhow::Result<()> {
        loop {
            self.backoff.wait().await;
            let Some(url) = self.gateway.address(self.info).await? else { return Ok(()) };
            let end = match self.open(&url).await {
                Ok(session) => self.run(session).await,
                Err(end) => end,
            };
            fail_if_incurable(&end)?;
            tracing::warn!(shard = self.info.id.0, "no connection to the gateway: {end}");
        }
    }

    /// Shards take turns. A socket that fails to open uses up none of the day's identifies.
    async fn open(&self, url: &str) -> Result<Session, End> {
        let _turn = self.gateway.identifying.lock().await;
        let due = self.gateway.pacing().turn(Instant::now(), self.info.total);
        sleep_until(due).await;
        let (sender, milestones) = mpsc::unbounded_channel();
        let listener = Arc::new(Listener {
            bot: self.gateway.bot.clone(),
            info: self.info,
            milestones: sender,
            played: AtomicBool::new(false),
        });
        let opening = self.gateway.connector.open(url, self.info, listener.clone());
        let runner = timeout(OPEN_WITHIN, opening).await.map_err(|_| End::Silence)??;
        self.gateway.pacing().identified(Instant::now() + GREETING_DELAY);
        Ok(Session { runner, listener, milestones, ready_at: None, played: false })
    }

    /// Never returns once the bot is stopping.
    async fn run(&mut self, mut session: Session) -> End {
        let gateway = self.gateway.clone();
        let open = gateway.sessions.token();
        let supervised = gateway.stopping.run_until_cancelled(self.supervise(&mut session)).await;
        let Some(end) = supervised else {
            session.runner.close().await;
            drop(open);
            return pending().await;
        };
        self.socket_ended(&mut session).await;
        if let Some(ready_at) = session.ready_at {
            gateway.pacing().session_ended(session.played || ready_at.elapsed() > SETTLED);
        }
        end
    }

    async fn supervise(&mut self, session: &mut Session) -> End {
        // None while the session is live.
        let mut deadline = Some(Instant::now() + READY_WITHIN);
        loop {
            tokio::select! {
                biased;
                Some(milestone) = session.milestones.recv() => {
                    session.note(milestone);
                    deadline = None;
                }
                step = session.runner.step() => {
                    if let Step::Ended(result) = step {
                        return result.map_or_else(End::Failed, |()| End::Over);
                    }
                    tracing::info!(shard = self.info.id.0, "the socket is lost; resuming");
                    if self.socket_ended(session).await {
                        deadline = None;
                    }
                    let limit = *deadline.get_or_insert(self.backoff.due() + RESUME_WITHIN);
                    if timeout_at(limit, self.backoff.wait()).await.is_err() {
                        return End::Silence;
                    }
                }
                () = expiry(deadline) => return End::Silence,
            }
        }
    }

    /// Takes in the socket's last events, and says whether they made the session live.
    async fn socket_ended(&mut self, session: &mut Session) -> bool {
        // serenity gives each event a task. The runtime has one thread and runs tasks in order, so
        // they have all run when this one has.
        _ = tokio::spawn(async {}).await;
        let mut went_live = false;
        while let Ok(milestone) = session.milestones.try_recv() {
            session.note(milestone);
            went_live = true;
        }
        if session.listener.played.swap(false, Ordering::Relaxed) {
            session.played = true;
            self.backoff.reset();
        }
        went_live
    }
}

impl Session {
    fn note(&mut self, milestone: Milestone) {
        if let Milestone::Ready { resume_url } = milestone {
            self.runner.resume_at(&resume_url);
            self.ready_at = Some(Instant::now());
        }
    }
}

async fn expiry(deadline: Option<Instant>) {
    match deadline {
        Some(deadline) => sleep_until(deadline).await,
        None => pending().await,
    }
}

fn fail_if_incurable(end: &End) -> anyhow::Result<()> {
    let End::Failed(serenity::Error::Gateway(error)) = end else { return Ok(()) };
    match error {
        GatewayError::InvalidAuthentication => {
            bail!("Discord's gateway rejects the token (4004). {TOKEN_REMEDY}")
        }
        GatewayError::InvalidGatewayIntents | GatewayError::DisallowedGatewayIntents => bail!(
            "Discord's gateway refuses the bot's intents (4013 or 4014), though it asks for no privileged one. \
             Check the application's Bot page, and upgrade Entreat"
        ),
        _ => Ok(()),
    }
}

/// Passes a session's events to the bot, and its milestones to the supervisor.
struct Listener {
    bot: Arc<Bot>,
    info: ShardInfo,
    milestones: mpsc::UnboundedSender<Milestone>,
    /// Whether an interaction has come on the present socket.
    played: AtomicBool,
}

#[serenity::async_trait]
impl RawEventHandler for Listener {
    async fn raw_event(&self, _: Context, event: serenity::all::Event) {
        let Some(event) = Event::from_serenity(event) else { return };
        match &event {
            Event::Interaction(_) => self.played.store(true, Ordering::Relaxed),
            Event::Ready(ready) => {
                let resume_url = ready.resume_gateway_url.clone();
                _ = self.milestones.send(Milestone::Ready { resume_url });
            }
            Event::Resumed => _ = self.milestones.send(Milestone::Resumed),
            Event::Joined(_) | Event::Removed(_) => {}
        }
        self.bot.event(self.info, event);
    }
}
