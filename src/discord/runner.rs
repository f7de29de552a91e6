//! serenity's `ShardRunner` for one session, made to stop before each resume.
//!
//! serenity resumes with no pause, no deadline and no notice, at the address where it identified.
//! But each resume first locks the mutex that holds that address. Holding the lock shows when a
//! resume is wanted, delays it, and lets READY's address be put in.

use std::future::poll_fn;
use std::io;
use std::sync::Arc;
use std::task::Poll;

use secrecy::{ExposeSecret, SecretString};
use serenity::all::{
    GatewayIntents, Http, HttpBuilder, RawEventHandler, Shard, ShardId, ShardInfo, ShardManager,
    ShardManagerOptions, ShardMessenger, ShardRunner, ShardRunnerOptions,
};
use serenity::futures::future::BoxFuture;
use tokio::sync::{Mutex, OwnedMutexGuard};

use super::watchdog::Watchdog;

/// Needed only to learn of removal from a server. Interactions need no intent.
const INTENTS: GatewayIntents = GatewayIntents::GUILDS;

/// What every runner needs.
pub struct Connector {
    token: SecretString,
    /// serenity requires an HTTP client, but never calls it.
    http: Arc<Http>,
    manager: Arc<ShardManager>,
}

pub struct Runner {
    run: BoxFuture<'static, serenity::Result<()>>,
    messenger: ShardMessenger,
    watchdog: Watchdog,
    url: Arc<Mutex<String>>,
    /// None from when a resume is given the lock until it has read the address.
    url_lock: Option<OwnedMutexGuard<String>>,
    knows_resume_url: bool,
}

pub enum Step {
    /// The socket is lost. The next call of [`Runner::step`] opens another and resumes.
    WantsToResume,
    /// The session is over, and the runner must not be stepped again.
    Ended(serenity::Result<()>),
}

impl Connector {
    pub fn new(token: &SecretString) -> io::Result<Self> {
        // A client without root certificates is cheap to build.
        let client = reqwest::Client::builder().tls_built_in_root_certs(false).build();
        let http = HttpBuilder::new("").client(client.map_err(io::Error::other)?);
        let http = Arc::new(http.ratelimiter_disabled(true).build());
        Ok(Self { token: token.clone(), manager: idle_manager(&http)?, http })
    }

    /// Opens a socket. The runner identifies when it is stepped and Discord has greeted it.
    pub async fn open(
        &self,
        url: &str,
        info: ShardInfo,
        handler: Arc<dyn RawEventHandler>,
    ) -> serenity::Result<Runner> {
        let url = Arc::new(Mutex::new(without_query(url)));
        let shard =
            Shard::new(url.clone(), self.token.expose_secret(), info, INTENTS, None).await?;
        let mut runner = ShardRunner::new(ShardRunnerOptions {
            data: Arc::default(),
            event_handlers: Vec::new(),
            raw_event_handlers: vec![handler],
            manager: self.manager.clone(),
            shard,
            http: self.http.clone(),
        });
        let messenger = ShardMessenger::new(&runner);
        Ok(Runner {
            run: Box::pin(async move { runner.run().await }),
            watchdog: Watchdog::start(messenger.clone())?,
            messenger,
            url_lock: Some(url.clone().lock_owned().await),
            url,
            knows_resume_url: false,
        })
    }
}

/// A runner reports to a manager, whose queue would identify every five seconds for ever. This one
/// is made on a runtime that never runs, so its queue never starts.
fn idle_manager(http: &Arc<Http>) -> io::Result<Arc<ShardManager>> {
    let unused = tokio::runtime::Builder::new_current_thread().build()?;
    let entered = unused.enter();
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
    unused.shutdown_background();
    // A runner that ends waits five seconds for such a notice, and leaves one for the next.
    manager.shutdown_finished(ShardId(0));
    Ok(manager)
}

/// serenity appends its own query.
fn without_query(url: &str) -> String {
    url.split_once('?').map_or(url, |(address, _)| address).to_owned()
}

impl Runner {
    /// No resume begins until this has been called.
    pub fn resume_at(&mut self, url: &str) {
        if let Some(lock) = &mut self.url_lock {
            **lock = without_query(url);
        }
        self.knows_resume_url = true;
    }

    /// Reads events and keeps the heartbeat. It is safe to cancel.
    pub async fn step(&mut self) -> Step {
        poll_fn(|context| match self.watchdog.watch(|| self.run.as_mut().poll(context)) {
            Poll::Ready(result) => Poll::Ready(Step::Ended(result)),
            Poll::Pending if self.knows_resume_url && self.hand_over_lock() => {
                Poll::Ready(Step::WantsToResume)
            }
            Poll::Pending => Poll::Pending,
        })
        .await
    }

    /// Whether a resume was waiting for the lock. The mutex is fair, so a lock that is released
    /// goes to the waiter, and can be taken straight back only if there is none.
    fn hand_over_lock(&mut self) -> bool {
        let was_held = self.url_lock.take().is_some();
        self.url_lock = self.url.clone().try_lock_owned().ok();
        was_held && self.url_lock.is_none()
    }

    /// Sends close code 1000, which shows the bot as offline at once, and waits for the answer.
    pub async fn close(mut self) {
        self.messenger.shutdown_clean();
        self.step().await;
    }
}
