//! Cards and forms as Discord's JSON. Everything that is sent is escaped and clipped here.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::base::{clip, isolate, markdown, plain};
use crate::game::Ping;
use crate::store::GameId;
use crate::ui::{Button, Card, Control, Form, Menu, Suggestion, Tone, rgb};

const CONTENT_CHARS: usize = 2_000;
const TITLE_CHARS: usize = 256;
const DESCRIPTION_CHARS: usize = 4_096;
const FOOTER_CHARS: usize = 2_048;
const EMBED_CHARS: usize = 6_000;
const BUTTON_LABEL_CHARS: usize = 80;
const PLACEHOLDER_CHARS: usize = 150;
const OPTION_CHARS: usize = 100;
const FORM_LABEL_CHARS: usize = 45;
const ROWS: usize = 5;
const BUTTONS_PER_ROW: usize = 5;
pub const EPHEMERAL: u64 = 64;
pub const DONE: &str = "Done.";

const REST_REFUSED: &str = "Discord refused to show the rest of this reply. Any change stands.";
const FILE_REFUSED: &str = "The file is not attached, because Discord refused it as too large.";
const ALL_REFUSED: &str = "Discord refused to show this reply, perhaps for a word that AutoMod blocks. Any change stands, so check `/log` before you try again.";

pub struct Message {
    pub json: Value,
    pub files: Vec<(String, Vec<u8>)>,
}

impl From<Value> for Message {
    fn from(json: Value) -> Self {
        Self { json, files: Vec::new() }
    }
}

impl Message {
    /// An edit cannot change who sees a message.
    pub fn into_edit(mut self) -> Self {
        self.json.as_object_mut().map(|fields| fields.remove("flags"));
        self
    }

    pub fn quiet(mut self) -> Self {
        self.json["allowed_mentions"] = json!({"parse": []});
        self
    }

    /// An edit that replaces the whole message, and pings nobody.
    pub fn replacing(mut self) -> Self {
        if self.files.is_empty() {
            self.json["attachments"] = json!([]);
        }
        self.into_edit().quiet()
    }

    /// What to send if Discord refuses this message: first its line alone, and then a notice with
    /// no player's text, since AutoMod may object to the line itself.
    pub fn substitutes(&self, too_large: bool) -> Vec<Self> {
        let Some(line) = self.json["content"].as_str() else { return Vec::new() };
        let reason = if too_large { FILE_REFUSED } else { REST_REFUSED };
        let explained = format!("{line}\n{reason}");
        let line = if explained.chars().count() <= CONTENT_CHARS { &explained } else { line };
        let only = |content: &str| {
            let mut json = self.json.clone();
            json["content"] = content.into();
            for part in ["embeds", "components", "attachments"] {
                json[part] = json!([]);
            }
            Self::from(json)
        };
        vec![only(line), only(ALL_REFUSED)]
    }
}

pub fn without_controls() -> Message {
    Message::from(json!({"components": []})).quiet()
}

/// What a private panel shrinks to.
pub fn finished_panel() -> Message {
    Message::from(json!({"content": DONE, "embeds": [], "components": []})).quiet()
}

/// Markdown within a limit. The text is clipped before it is escaped, so no escape is split.
fn within(text: &str, chars: usize) -> String {
    let drawn = markdown(text);
    if drawn.chars().count() <= chars { drawn } else { fitted(&plain(text), chars, markdown) }
}

/// Text within a limit, for the places where Discord draws no Markdown.
fn label(text: &str, chars: usize) -> String {
    fitted(text, chars, |text| isolate(text).into_owned())
}

/// Clips the text until what `draw` makes of it is within the limit.
fn fitted(text: &str, chars: usize, draw: fn(&str) -> String) -> String {
    let mut kept = chars;
    loop {
        let drawn = draw(&clip(text, kept));
        match drawn.chars().count() {
            width if width <= chars => return drawn,
            width => kept = kept * chars / width,
        }
    }
}

/// The part of a card that exceeds Discord's limits.
pub fn overflow(card: &Card) -> Option<&'static str> {
    let width = |text: &str| text.chars().count();
    let [content, title, body] =
        [&card.content(), &card.title, &card.body()].map(|text| width(&markdown(text)));
    let footer = width(&card.footer.join(" · "));
    let menus = card.controls.iter().filter_map(|control| match control {
        Control::Menu(menu) => Some(menu),
        Control::Button(_) => None,
    });
    let menus: Vec<_> = menus.collect();
    let rows = menus.len() + (card.controls.len() - menus.len()).div_ceil(BUTTONS_PER_ROW);
    let is_sound = |menu: &&Menu| {
        let values: HashSet<_> = menu.items.iter().map(|item| &item.value).collect();
        let ticked = menu.items.iter().filter(|item| item.chosen).count();
        (1..=Menu::PAGE).contains(&menu.items.len())
            && values.len() == menu.items.len()
            && ticked <= menu.most.unwrap_or(1)
            && menu.items.iter().all(|it| width(&it.label).max(width(&it.value)) <= OPTION_CHARS)
    };
    let parts = [
        ("line", content <= CONTENT_CHARS),
        ("title", title <= TITLE_CHARS),
        ("body", body <= DESCRIPTION_CHARS),
        ("footer", footer <= FOOTER_CHARS),
        ("embed", title + body + footer <= EMBED_CHARS),
        ("rows", rows <= ROWS),
        ("menus", menus.iter().all(is_sound)),
    ];
    parts.into_iter().find(|(_, fits)| !fits).map(|(part, _)| part)
}

/// A file of more than `file_limit` bytes is left out, and the line says so.
pub async fn draw(card: &Card, game: GameId, file_limit: usize) -> Message {
    let (mut files, mut content) = (Vec::new(), card.content());
    for file in card.files.clone() {
        let name = file.name.clone();
        if let Ok((bytes, notice)) =
            tokio::task::spawn_blocking(move || file.contents.render()).await
        {
            if bytes.len() > file_limit {
                content += &too_large(&name, bytes.len(), file_limit);
            } else {
                files.push((name, bytes));
                content.extend(notice.map(|notice| format!(" {notice}")));
            }
        }
    }
    let (mut users, mut roles) = (Vec::new(), Vec::new());
    for ping in &card.pings {
        let (Ping::Member(id) | Ping::Role(id)) = ping;
        // A game imported from the terminal has names for its members.
        if id.parse::<u64>().is_ok() {
            if matches!(ping, Ping::Member(_)) { users.push(id) } else { roles.push(id) }
        }
    }
    let mut json = json!({
        "content": within(&content, CONTENT_CHARS),
        "allowed_mentions": {"parse": [], "users": users, "roles": roles},
    });
    json["embeds"] = card.has_embed().then(|| embed(card, &files)).into_iter().collect();
    json["components"] = rows(&card.controls, game).into();
    if card.private {
        json["flags"] = json!(EPHEMERAL);
    }
    if !files.is_empty() {
        json["attachments"] = files
            .iter()
            .enumerate()
            .map(|(id, (name, _))| json!({"id": id, "filename": name}))
            .collect();
    }
    Message { json, files }
}

fn too_large(name: &str, bytes: usize, limit: usize) -> String {
    format!(
        "\n{name} is not attached: it is {} KiB, and Discord allows {} KiB here. Ask whoever hosts the bot for a copy.",
        bytes.div_ceil(1024),
        limit / 1024
    )
}

fn embed(card: &Card, attached: &[(String, Vec<u8>)]) -> Value {
    let mut embed = json!({"color": rgb(card.colour)});
    for (key, text, chars) in
        [("title", &card.title, TITLE_CHARS), ("description", &card.body(), DESCRIPTION_CHARS)]
    {
        if !text.is_empty() {
            embed[key] = within(text, chars).into();
        }
    }
    if let Some(portrait) = &card.portrait {
        embed["thumbnail"] = json!({"url": portrait});
    }
    if !card.footer.is_empty() {
        embed["footer"] = json!({"text": label(&card.footer.join(" · "), FOOTER_CHARS)});
    }
    if let Some(picture) = card.files.iter().find(|file| file.name.ends_with(".png"))
        && attached.iter().any(|(name, _)| *name == picture.name)
    {
        embed["image"] = json!({"url": format!("attachment://{}", picture.name)});
    }
    embed
}

fn row(components: Vec<Value>) -> Value {
    Value::from_iter([("type", Value::from(1)), ("components", components.into())])
}

/// Each menu in a row of its own, and then the buttons.
fn rows(controls: &[Control], game: GameId) -> Vec<Value> {
    let (mut rows, mut buttons) = (Vec::new(), Vec::new());
    for (position, control) in controls.iter().enumerate() {
        let id = control.press().control_id(game, position);
        match control {
            Control::Menu(choices) => rows.push(row(vec![menu(choices, &id)])),
            Control::Button(Button { label: text, tone, .. }) => {
                let style = match tone {
                    Tone::NextStep => 1,
                    Tone::Plain => 2,
                    Tone::Irreversible => 4,
                };
                buttons.push(json!({"type": 2, "style": style, "label": label(text, BUTTON_LABEL_CHARS), "custom_id": id}));
            }
        }
    }
    while !buttons.is_empty() {
        rows.push(row(buttons.drain(..buttons.len().min(BUTTONS_PER_ROW)).collect()));
    }
    rows.truncate(ROWS);
    rows
}

fn menu(menu: &Menu, id: &str) -> Value {
    let options = menu.items.iter().map(|item| {
        let mut option = json!({"label": label(&item.label, OPTION_CHARS), "value": item.value, "default": item.chosen});
        if !item.about.is_empty() {
            option["description"] = label(&item.about, OPTION_CHARS).into();
        }
        option
    });
    let (least, most) = menu.most.map_or((1, 1), |most| (0, most.min(menu.items.len())));
    json!({
        "type": 3,
        "custom_id": id,
        "placeholder": label(&menu.prompt, PLACEHOLDER_CHARS),
        "options": options.collect::<Value>(),
        "min_values": least,
        "max_values": most,
    })
}

pub fn form(form: &Form, game: GameId) -> Value {
    let fields = form.fields.iter().map(|field| {
        let style = if field.paragraph { 2 } else { 1 };
        let mut input = json!({"type": 4, "custom_id": field.name, "label": label(&field.label, FORM_LABEL_CHARS), "style": style, "required": field.required});
        if !field.value.is_empty() {
            input["value"] = json!(field.value);
        }
        row(vec![input])
    });
    let (id, title) = (form.press.control_id(game, 0), label(&form.title, FORM_LABEL_CHARS));
    json!({"custom_id": id, "title": title, "components": fields.collect::<Value>()})
}

pub fn suggestions(suggestions: &[Suggestion]) -> Value {
    json!({"choices": suggestions.iter().map(|found| json!({"name": label(&found.label, OPTION_CHARS), "value": found.value})).collect::<Value>()})
}
