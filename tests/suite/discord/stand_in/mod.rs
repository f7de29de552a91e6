//! A small gateway and API on loopback, which records what the bot sends and can misbehave.

mod application;
mod gateway;
mod rest;

use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, SystemTime};

use axum::extract::State;
use axum::extract::ws::Message;
use axum::http::StatusCode;
use axum::middleware::map_response_with_state;
use axum::response::Response;
use serde_json::Value;
use tokio::net::TcpListener;
use tokio::sync::mpsc;

pub use rest::*;

pub const TOKEN: &str = "fake.token.for-the-stand-in";

#[derive(Clone)]
pub struct StandIn {
    pub origin: String,
    world: Arc<Mutex<World>>,
}

#[derive(Default)]
pub struct World {
    api: Api,
    socket: Option<mpsc::UnboundedSender<Message>>,
    sequence: u64,
    pub interactions: u64,
    /// The shard of each identify.
    pub identifies: Vec<Value>,
    pub resumes: usize,
    pub hang_ups: usize,
    pub shards: u64,
    pub withholds_acks: bool,
    /// The path of each socket.
    pub paths: Vec<String>,
    pub stalls_a_handshake: bool,
    pub ignores_resumes: bool,
    /// An identify is not answered until [`World::send_ready`] is called.
    pub withholds_ready: bool,
    /// In milliseconds. None is Discord's usual.
    pub heartbeat_interval: Option<u64>,
    pub heartbeats: usize,
    /// The code of each close frame from the bot.
    pub close_codes: Vec<u16>,
    /// More fields of the application.
    pub application: serde_json::Map<String, Value>,
    /// `GET /gateway/bot` gets a 403 page, as from Discord's edge.
    pub blocks_advice: bool,
    /// Each new socket is closed at once.
    pub hangs_up: bool,
    /// Milliseconds by which Discord's clock is ahead of the host's.
    pub skew: i64,
    pub commands: Vec<Value>,
    pub registration_fault: Option<StatusCode>,
    pub user_agent: String,
}

impl Deref for World {
    type Target = Api;

    fn deref(&self) -> &Api {
        &self.api
    }
}

impl DerefMut for World {
    fn deref_mut(&mut self) -> &mut Api {
        &mut self.api
    }
}

impl StandIn {
    pub async fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let world = Arc::new(Mutex::new(World { shards: 1, ..World::default() }));
        let this = Self { origin: listener.local_addr().unwrap().to_string(), world };
        let app = rest::routes()
            .merge(gateway::routes())
            .layer(map_response_with_state(this.clone(), dated));
        let app = app.with_state(this.clone());
        tokio::spawn(async { axum::serve(listener, app).await });
        this
    }

    pub fn world(&self) -> MutexGuard<'_, World> {
        self.world.lock().unwrap()
    }

    /// The deadline only turns a hang into a failure.
    pub async fn until<T>(&self, found: impl Fn(&World) -> Option<T>) -> T {
        for _ in 0..12_000 {
            if let Some(found) = found(&self.world()) {
                return found;
            }
            tokio::time::sleep(Duration::from_millis(5)).await;
        }
        panic!("the bot never did it");
    }
}

impl World {
    pub fn now(&self) -> SystemTime {
        let skew = Duration::from_millis(self.skew.unsigned_abs());
        if self.skew < 0 { SystemTime::now() - skew } else { SystemTime::now() + skew }
    }
}

async fn dated(State(this): State<StandIn>, mut response: Response) -> Response {
    let date = httpdate::fmt_http_date(this.world().now());
    response.headers_mut().insert("date", date.parse().unwrap());
    response
}
