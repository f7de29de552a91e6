//! The bot as a process, pointed at the stand-in.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::ExitStatus;
use std::time::Duration;

use serde_json::json;
use tempfile::TempDir;
use tokio::process::{Child, Command};

use super::stand_in::{StandIn, TOKEN};
use crate::support::BINARY;

pub struct Bot {
    pub discord: StandIn,
    folder: TempDir,
    process: Child,
}

/// `job` is the arguments, with spaces between. A `roots.pem` in the folder is trusted.
fn spawn(folder: &TempDir, job: &str, token: &str) -> Child {
    let log = File::options().create(true).append(true).open(folder.path().join("log")).unwrap();
    let mut command = Command::new(BINARY);
    command
        .args(job.split(' '))
        .args(["--config", "config.toml"])
        .current_dir(folder)
        .env_clear()
        .env("DISCORD_TOKEN", token);
    if folder.path().join("roots.pem").exists() {
        command.env("SSL_CERT_FILE", "roots.pem");
    }
    command.stdout(log.try_clone().unwrap()).stderr(log).kill_on_drop(true).spawn().unwrap()
}

impl Bot {
    /// Connected, and ready for commands.
    pub async fn start() -> Self {
        let bot = Self::launch(StandIn::start().await, "run", TOKEN);
        bot.discord.session_after(0).await;
        bot
    }

    pub fn launch(discord: StandIn, job: &str, token: &str) -> Self {
        Self::launch_in(tempfile::tempdir().unwrap(), discord, job, token)
    }

    /// The folder may hold an `entreat.db` already.
    pub fn launch_in(folder: TempDir, discord: StandIn, job: &str, token: &str) -> Self {
        let (api, gateway) = (format!("http://{}", discord.origin), discord.gateway_url());
        Self::launch_at([&api, &gateway], folder, discord, job, token)
    }

    /// With these addresses for the API and the gateway, which must lead to the stand-in.
    pub fn launch_at(
        [api, gateway]: [&str; 2],
        folder: TempDir,
        discord: StandIn,
        job: &str,
        token: &str,
    ) -> Self {
        let config = format!("[discord]\napi_url = '{api}'\ngateway_url = '{gateway}'");
        fs::write(folder.path().join("config.toml"), config).unwrap();
        Self { process: spawn(&folder, job, token), discord, folder }
    }

    /// Checks that the everyday commands work.
    pub async fn plays(&self) {
        let member = self.discord.member(1);
        for (command, options, words) in [
            ("start", vec![], "joins"),
            ("cast", vec![("spell", json!("Crimson Bands"))], "Crimson Bands"),
            ("contact", vec![], "Cyttorak"),
            ("drain", vec![], "Thessaly"),
        ] {
            let text = member.slash(command, &options).await.text();
            assert!(text.contains(words) && !text.contains("Nothing changed"), "{text}");
        }
    }

    pub async fn kill_and_restart(&mut self) {
        self.process.kill().await.unwrap();
        let sessions = self.discord.sessions();
        self.process = spawn(&self.folder, "run", TOKEN);
        self.discord.session_after(sessions).await;
    }

    #[cfg(unix)]
    pub async fn terminate(&self) {
        let kill = format!("kill -TERM {}", self.process.id().unwrap());
        assert!(Command::new("sh").args(["-c", &kill]).status().await.unwrap().success());
    }

    pub async fn exit(&mut self) -> ExitStatus {
        tokio::time::timeout(Duration::from_mins(1), self.process.wait()).await.unwrap().unwrap()
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("log")).unwrap()
    }

    pub fn database(&self) -> rusqlite::Connection {
        let path: PathBuf = self.folder.path().join("entreat.db");
        rusqlite::Connection::open(path).unwrap()
    }

    pub fn count(&self, sql: &str) -> u32 {
        self.database().query_row(sql, [], |row| row.get(0)).unwrap()
    }
}
