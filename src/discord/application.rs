//! The bot's application in Discord's developer portal, and the settings there that break it.

use serde::Deserialize;

pub const ROUTE: &str = "/oauth2/applications/@me";

#[derive(Deserialize)]
pub struct Application {
    pub id: String,
    interactions_endpoint_url: Option<String>,
    bot_require_code_grant: Option<bool>,
}

impl Application {
    /// Replies to interactions need no permission at all.
    pub fn invite_link(&self) -> String {
        format!(
            "https://discord.com/oauth2/authorize?client_id={}&scope=bot+applications.commands&permissions=0",
            self.id
        )
    }

    /// Why no command can reach the bot, with the remedy.
    pub fn fault(&self) -> Option<&'static str> {
        self.interactions_endpoint_url.as_ref().filter(|url| !url.is_empty()).map(|_| {
            "Discord sends every command to the application's Interactions Endpoint URL, and none to Entreat. \
             Open the application at https://discord.com/developers/applications, choose General Information, \
             and clear that URL"
        })
    }

    /// Why the invite link cannot work, with the remedy. Servers that have the bot are unaffected.
    pub fn invite_fault(&self) -> Option<&'static str> {
        (self.bot_require_code_grant == Some(true)).then_some(
            "the invite link will not work. Open the application at https://discord.com/developers/applications, \
             choose Bot, and turn off Requires OAuth2 Code Grant",
        )
    }
}
