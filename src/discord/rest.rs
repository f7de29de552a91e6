//! Discord's HTTP API, with every retry in one place.
//!
//! serenity's client is not used for this: its rate limiter keeps a bucket for every interaction
//! for ever, and without the limiter it hides how long a 429 asks to wait.

use std::time::Duration;

use reqwest::header::{AUTHORIZATION, CONTENT_TYPE, DATE, HeaderValue, RETRY_AFTER};
use reqwest::multipart::{Form, Part};
use reqwest::{Client, Method, RequestBuilder, Response, StatusCode};
use secrecy::{ExposeSecret, SecretString};
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::time::{Instant, sleep};

use super::clock::Clock;
use super::message::Message;
use crate::config::TOKEN_REMEDY;
use crate::text::clip;

const TIMEOUT: Duration = Duration::from_secs(15);
const UPLOAD_TIMEOUT: Duration = Duration::from_mins(2);
const FIRST_PAUSE: Duration = Duration::from_millis(50);
const LONGEST_PAUSE: Duration = Duration::from_secs(15);
const EXPLANATION_CHARS: usize = 1_000;
/// An earlier try arrived after all.
const ALREADY_ACKNOWLEDGED: u64 = 40_060;
const UNKNOWN_MESSAGE: u64 = 10_008;
const INVALID_WEBHOOK_TOKEN: u64 = 50_027;

pub struct Rest {
    pub client: Client,
    pub clock: Clock,
    base: String,
    authorization: HeaderValue,
}

/// None holds a URL, for an interaction's has its token in it.
#[derive(Debug, thiserror::Error)]
pub enum RestError {
    #[error("Discord rejects the token. {TOKEN_REMEDY}")]
    Token,
    #[error("Discord answered {status}, with code {code}{explanation}")]
    Status {
        status: StatusCode,
        code: u64,
        explanation: String,
        /// How long Discord asks to wait.
        wait: Option<Duration>,
    },
    /// A 403 that is a web page and not the API's JSON.
    #[error("Discord's edge refuses this host's address for now")]
    Edge,
    #[error("Discord cannot be reached ({0}). Check the network, and api_url if it is set")]
    Network(String),
    #[error("the answer is not Discord's. Check api_url")]
    Unreadable,
}

impl From<reqwest::Error> for RestError {
    fn from(error: reqwest::Error) -> Self {
        Self::Network(anyhow::Error::from(error.without_url()).root_cause().to_string())
    }
}

impl RestError {
    /// The message was deleted or its token has aged, which is nobody's fault.
    pub fn is_out_of_reach(&self) -> bool {
        matches!(self, Self::Status { code: UNKNOWN_MESSAGE | INVALID_WEBHOOK_TOKEN, .. })
    }

    fn wait(&self) -> Option<Duration> {
        if let Self::Status { wait, .. } = self { *wait } else { None }
    }

    fn may_pass(&self) -> bool {
        match self {
            Self::Status { status, .. } => {
                status.is_server_error() || *status == StatusCode::TOO_MANY_REQUESTS
            }
            Self::Network(_) => true,
            Self::Token | Self::Edge | Self::Unreadable => false,
        }
    }
}

impl Rest {
    pub fn new(origin: &str, token: &SecretString) -> anyhow::Result<Self> {
        let mut authorization = HeaderValue::try_from(format!("Bot {}", token.expose_secret()))?;
        authorization.set_sensitive(true);
        let client = Client::builder().user_agent(user_agent()).timeout(TIMEOUT).build()?;
        Ok(Self {
            client,
            clock: Clock::default(),
            base: format!("{}/api/v10", origin.trim_end_matches('/')),
            authorization,
        })
    }

    /// A call as the bot, tried for a few seconds.
    pub async fn call<T: DeserializeOwned>(
        &self,
        method: Method,
        route: &str,
        body: Option<&Value>,
    ) -> Result<T, RestError> {
        let request = || {
            let request =
                self.request(method.clone(), route).header(AUTHORIZATION, &self.authorization);
            if let Some(body) = body { with_json(request, body) } else { request }
        };
        let answer = self.retry(request, Instant::now() + Duration::from_secs(3)).await?;
        serde_json::from_slice(&answer).map_err(|_| RestError::Unreadable)
    }

    /// A call that the bot cannot go on without, tried for as long as waiting may help.
    pub async fn insist<T: DeserializeOwned>(
        &self,
        method: Method,
        route: &str,
        body: Option<&Value>,
    ) -> Result<T, RestError> {
        let mut pause = Duration::from_secs(1);
        loop {
            match self.call(method.clone(), route, body).await {
                Err(error) if error.may_pass() || matches!(error, RestError::Edge) => {
                    let wait = error.wait().unwrap_or_default().max(pause);
                    tracing::warn!(%error, route, "trying again in {} s", wait.as_secs());
                    sleep(wait).await;
                }
                answer => return answer,
            }
            pause = (pause * 2).min(LONGEST_PAUSE);
        }
    }

    /// Sends to one of an interaction's routes, which its own token authorises.
    pub async fn deliver(
        &self,
        method: Method,
        route: &str,
        message: &Message,
        deadline: Instant,
    ) -> Result<Vec<u8>, RestError> {
        let request = || {
            let request = self.request(method.clone(), route);
            if message.files.is_empty() {
                return with_json(request, &message.json);
            }
            let form = Form::new().text("payload_json", message.json.to_string());
            request.timeout(UPLOAD_TIMEOUT).multipart(message.files.iter().enumerate().fold(
                form,
                |form, (index, (name, bytes))| {
                    form.part(
                        format!("files[{index}]"),
                        Part::bytes(bytes.clone()).file_name(name.clone()),
                    )
                },
            ))
        };
        match self.retry(request, deadline).await {
            Err(RestError::Status { code: ALREADY_ACKNOWLEDGED, .. }) => Ok(Vec::new()),
            // Discord's words about a reply may quote it.
            Err(RestError::Status { status, code, wait, .. }) => {
                Err(RestError::Status { status, code, wait, explanation: String::new() })
            }
            answer => answer,
        }
    }

    /// Stops one chunk past the limit, whatever size was claimed.
    pub async fn download(&self, url: &str, limit: usize) -> Result<Vec<u8>, RestError> {
        let mut response = self.client.get(url).send().await?.error_for_status()?;
        let mut bytes = Vec::new();
        while bytes.len() <= limit
            && let Some(chunk) = response.chunk().await?
        {
            bytes.extend_from_slice(&chunk);
        }
        Ok(bytes)
    }

    /// Sends once, and learns Discord's time from the answer.
    pub async fn send(&self, request: RequestBuilder) -> Result<Response, RestError> {
        let asked = Instant::now();
        let response = request.send().await?;
        let date = response.headers().get(DATE).and_then(|date| date.to_str().ok());
        if let Some(Ok(date)) = date.map(httpdate::parse_http_date) {
            self.clock.saw_date(date, asked, Instant::now());
        }
        Ok(response)
    }

    async fn retry(
        &self,
        request: impl Fn() -> RequestBuilder,
        deadline: Instant,
    ) -> Result<Vec<u8>, RestError> {
        let mut pause = FIRST_PAUSE;
        loop {
            let error = match async { body(self.send(request()).await?).await }.await {
                Ok(answer) => return Ok(answer),
                Err(error) => error,
            };
            let wait = error.wait().unwrap_or(pause);
            if !error.may_pass() || Instant::now() + wait > deadline {
                return Err(error);
            }
            sleep(wait).await;
            pause *= 2;
        }
    }

    fn request(&self, method: Method, route: &str) -> RequestBuilder {
        self.client.request(method, format!("{}{route}", self.base))
    }
}

fn with_json(request: RequestBuilder, body: &Value) -> RequestBuilder {
    request.header(CONTENT_TYPE, "application/json").body(body.to_string())
}

/// Discord demands a URL in it. Until the package names a repository, it is one that is nobody's.
fn user_agent() -> String {
    let url = match env!("CARGO_PKG_REPOSITORY") {
        "" => "https://entreat.invalid",
        repository => repository,
    };
    format!("DiscordBot ({url}, {})", env!("CARGO_PKG_VERSION"))
}

async fn body(response: Response) -> Result<Vec<u8>, RestError> {
    let status = response.status();
    let header =
        response.headers().get(RETRY_AFTER).and_then(|value| value.to_str().ok()?.parse().ok());
    let body = response.bytes().await?;
    if status.is_success() {
        return Ok(body.into());
    }
    let details: Value = serde_json::from_slice(&body).unwrap_or_default();
    let code = details["code"].as_u64().unwrap_or(0);
    if status == StatusCode::UNAUTHORIZED && code == 0 {
        return Err(RestError::Token);
    }
    if status == StatusCode::FORBIDDEN && !details.is_object() {
        return Err(RestError::Edge);
    }
    let seconds = details["retry_after"].as_f64().or(header).filter(|seconds| *seconds >= 0.0);
    let words = ["message", "errors"].iter().filter_map(|key| details.get(key));
    let explanation: String = words.map(|words| format!(" {words}")).collect();
    Err(RestError::Status {
        status,
        code,
        explanation: clip(&explanation, EXPLANATION_CHARS),
        wait: seconds
            .map(|seconds| Duration::from_secs_f64(seconds.min(86_400.0)).max(FIRST_PAUSE)),
    })
}
