//! Discord's HTTP API, with every retry in one place.
//!
//! serenity's client is not used for this: its rate limiter keeps a bucket for every interaction
//! for ever, and without the limiter it hides how long a 429 asks to wait.

use std::time::Duration;

use reqwest::{
    Client, Method, RequestBuilder, StatusCode,
    header::{AUTHORIZATION, CONTENT_TYPE, HeaderValue, RETRY_AFTER},
    multipart::{Form, Part},
};
use secrecy::{ExposeSecret, SecretString};
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::time::{Instant, sleep};

use super::message::Message;
use crate::config::TOKEN_REMEDY;

const TIMEOUT: Duration = Duration::from_secs(15);
const FIRST_PAUSE: Duration = Duration::from_millis(50);
const LONGEST_PAUSE: Duration = Duration::from_secs(60);
/// An earlier try arrived after all.
const ALREADY_ACKNOWLEDGED: u64 = 40_060;

pub struct Rest {
    pub client: Client,
    base: String,
    authorization: HeaderValue,
}

/// None holds a URL, for an interaction's has its token in it.
#[derive(Debug, thiserror::Error)]
pub enum RestError {
    #[error("Discord rejects the token. {TOKEN_REMEDY}")]
    Token,
    #[error("Discord answered {status}, with code {code}")]
    Status { status: StatusCode, code: u64 },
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
    fn may_pass(&self) -> bool {
        match self {
            Self::Status { status, .. } => {
                status.is_server_error() || *status == StatusCode::TOO_MANY_REQUESTS
            }
            Self::Network(_) => true,
            Self::Token | Self::Unreadable => false,
        }
    }
}

impl Rest {
    pub fn new(origin: &str, token: &SecretString) -> anyhow::Result<Self> {
        let agent = concat!("DiscordBot (entreat, ", env!("CARGO_PKG_VERSION"), ")");
        let mut authorization = HeaderValue::try_from(format!("Bot {}", token.expose_secret()))?;
        authorization.set_sensitive(true);
        let client = Client::builder().user_agent(agent).timeout(TIMEOUT).build()?;
        Ok(Self {
            client,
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
        let answer = retry(request, Instant::now() + Duration::from_secs(3)).await?;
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
                Err(error) if error.may_pass() => {
                    tracing::warn!(%error, "trying again in {} s", pause.as_secs())
                }
                answer => return answer,
            }
            sleep(pause).await;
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
    ) -> Result<(), RestError> {
        let request = || {
            let request = self.request(method.clone(), route);
            if message.files.is_empty() {
                return with_json(request, &message.json);
            }
            let form = Form::new().text("payload_json", message.json.to_string());
            request.multipart(message.files.iter().enumerate().fold(
                form,
                |form, (index, (name, bytes))| {
                    form.part(
                        format!("files[{index}]"),
                        Part::bytes(bytes.clone()).file_name(name.clone()),
                    )
                },
            ))
        };
        match retry(request, deadline).await {
            Ok(_) | Err(RestError::Status { code: ALREADY_ACKNOWLEDGED, .. }) => Ok(()),
            Err(error) => Err(error),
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

    fn request(&self, method: Method, route: &str) -> RequestBuilder {
        self.client.request(method, format!("{}{route}", self.base))
    }
}

fn with_json(request: RequestBuilder, body: &Value) -> RequestBuilder {
    request.header(CONTENT_TYPE, "application/json").body(body.to_string())
}

async fn retry(
    request: impl Fn() -> RequestBuilder,
    deadline: Instant,
) -> Result<Vec<u8>, RestError> {
    let mut pause = FIRST_PAUSE;
    loop {
        let (error, asked) = match attempt(request()).await {
            Ok(answer) => return Ok(answer),
            Err(failure) => failure,
        };
        let wait = asked.unwrap_or(pause);
        if !error.may_pass() || Instant::now() + wait > deadline {
            return Err(error);
        }
        sleep(wait).await;
        pause *= 2;
    }
}

/// A failure comes with how long Discord asks to wait, if it does.
async fn attempt(request: RequestBuilder) -> Result<Vec<u8>, (RestError, Option<Duration>)> {
    let response = request.send().await.map_err(|error| (error.into(), None))?;
    let status = response.status();
    let header =
        response.headers().get(RETRY_AFTER).and_then(|value| value.to_str().ok()?.parse().ok());
    let body = response.bytes().await.map_err(|error| (error.into(), None))?;
    if status.is_success() {
        return Ok(body.into());
    }
    let details: Value = serde_json::from_slice(&body).unwrap_or_default();
    let seconds = details["retry_after"].as_f64().or(header).filter(|seconds| *seconds >= 0.0);
    let code = details["code"].as_u64().unwrap_or(0);
    let error = if status == StatusCode::UNAUTHORIZED && code == 0 {
        RestError::Token
    } else {
        RestError::Status { status, code }
    };
    Err((
        error,
        seconds.map(|seconds| Duration::from_secs_f64(seconds.min(86_400.0)).max(FIRST_PAUSE)),
    ))
}
