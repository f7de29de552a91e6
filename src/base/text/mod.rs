//! Text with a little styling, which users' text cannot forge.
//!
//! Styles are marked by control characters, which are stripped from all user input. Everything else
//! is escaped when it is rendered.

mod decode;
mod direction;
pub mod words;

use std::fmt::Display;
use std::time::{Duration, UNIX_EPOCH};

pub use self::decode::{Region, decode};
pub use self::direction::isolate;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Plain,
    Code,
    Bold,
    Member,
    Role,
    Channel,
    /// Unix seconds, which Discord shows in each reader's own time zone.
    Time,
    /// A character's words, on a line of their own.
    Quote,
    /// The address of a Discord message.
    Link,
}

const END: char = '\u{1}';
const MARKS: [(char, Style); 8] = [
    ('\u{2}', Style::Code),
    ('\u{3}', Style::Bold),
    ('\u{4}', Style::Member),
    ('\u{5}', Style::Role),
    ('\u{6}', Style::Channel),
    ('\u{10}', Style::Time),
    ('\u{11}', Style::Quote),
    ('\u{12}', Style::Link),
];
/// Strikethrough can wrap other styles, so it has its own opening and closing marks.
pub const STRIKE: [char; 2] = ['\u{e}', '\u{f}'];

fn styled(style: Style, text: impl Display) -> String {
    format!("{}{text}{END}", MARKS[style as usize - 1].0)
}

/// Something to type.
pub fn code(text: impl Display) -> String {
    styled(Style::Code, text)
}

pub fn bold(text: impl Display) -> String {
    styled(Style::Bold, text)
}

pub fn member(id: &str) -> String {
    styled(Style::Member, id)
}

pub fn role(id: &str) -> String {
    styled(Style::Role, id)
}

pub fn channel(id: &str) -> String {
    styled(Style::Channel, id)
}

pub fn time(unix_seconds: u64) -> String {
    styled(Style::Time, unix_seconds)
}

pub fn quote(words: &str) -> String {
    styled(Style::Quote, words)
}

/// A link to a message. The three parts are ids that Discord gave.
pub fn message_link(server: &str, channel: &str, message: &str) -> String {
    styled(Style::Link, format!("https://discord.com/channels/{server}/{channel}/{message}"))
}

/// "26 Dec 2026" and "21:00 UTC".
pub fn day_and_time(unix_seconds: u64) -> (String, String) {
    const END_OF_9999: u64 = 253_402_300_799;
    let date =
        httpdate::fmt_http_date(UNIX_EPOCH + Duration::from_secs(unix_seconds.min(END_OF_9999)));
    (date[5..16].to_owned(), format!("{} UTC", &date[17..22]))
}

pub fn struck(text: &str) -> String {
    format!("{}{text}{}", STRIKE[0], STRIKE[1])
}

/// The project's own prose, in which backticks mark what to type.
pub fn prose(text: &'static str) -> String {
    let parts = text.split('`').enumerate();
    parts.map(|(index, part)| if index % 2 == 1 { code(part) } else { part.to_owned() }).collect()
}

pub fn spans(text: &str) -> impl Iterator<Item = (Style, &str)> {
    text.split(END).flat_map(|piece| {
        let marked = MARKS.iter().find_map(|&(mark, style)| Some((piece.split_once(mark)?, style)));
        let ((before, inside), style) = marked.unwrap_or(((piece, ""), Style::Plain));
        [(Style::Plain, before), (style, inside)].into_iter().filter(|(_, text)| !text.is_empty())
    })
}

/// Renders styled text for the terminal or a file.
pub fn plain(text: &str) -> String {
    let drawn = spans(text).map(|(style, text)| match style {
        Style::Plain | Style::Bold => text.replace(STRIKE, ""),
        Style::Code => format!("`{text}`"),
        Style::Member | Style::Role => format!("@{text}"),
        Style::Channel => format!("#{text}"),
        Style::Quote => format!("“{text}”"),
        Style::Link => text.to_owned(),
        Style::Time => {
            let (day, time) = day_and_time(text.parse().unwrap_or_default());
            format!("{day}, {time}")
        }
    });
    drawn.collect()
}

/// Renders styled text for Discord.
pub fn markdown(text: &str) -> String {
    let mut out = String::with_capacity(text.len() + 16);
    for (style, text) in spans(&isolate(text)) {
        let is_id = text.bytes().all(|byte| byte.is_ascii_digit());
        match style {
            // Code spans cannot escape a backtick. An apostrophe still matches the same name.
            Style::Code => out.extend(["`", &text.replace('`', "'"), "`"]),
            Style::Member if is_id => out.extend(["<@", text, ">"]),
            Style::Role if is_id => out.extend(["<@&", text, ">"]),
            Style::Channel if is_id => out.extend(["<#", text, ">"]),
            Style::Time => out.extend(["<t:", text, ":f>"]),
            Style::Link => out.push_str(text),
            Style::Quote => {
                out.push_str("> ");
                let mut words = String::new();
                escape(text, &mut words);
                out.push_str(&words);
            }
            Style::Bold => {
                out.push_str("**");
                escape(text, &mut out);
                out.push_str("**");
            }
            Style::Plain | Style::Member | Style::Role | Style::Channel => escape(text, &mut out),
        }
    }
    out
}

fn escape(text: &str, out: &mut String) {
    for (at, c) in text.char_indices() {
        let rest = &text[at..];
        let line = || out.rsplit('\n').next().unwrap_or_default();
        let special = match c {
            '\\' | '*' | '_' | '~' | '|' | '`' | '<' | '[' => true,
            '#' | '>' | '-' | '+' => line().is_empty(),
            '.' if rest.starts_with(". ") => line().parse::<u64>().is_ok(),
            // Discord links an address such as discord.gg/x even without "https://".
            '.' => has_word_then(&rest[1..], char::is_alphabetic, '/'),
            ':' => rest.starts_with("://") || has_word_then(&rest[1..], is_in_emoji_name, ':'),
            _ => false,
        };
        if special {
            out.push('\\');
        }
        if STRIKE.contains(&c) { out.push_str("~~") } else { out.push(c) }
    }
}

/// Whether `text` starts with one or more word characters, followed by `end`.
fn has_word_then(text: &str, is_in_word: fn(char) -> bool, end: char) -> bool {
    let after = text.trim_start_matches(is_in_word);
    after.len() < text.len() && after.starts_with(end)
}

fn is_in_emoji_name(c: char) -> bool {
    c.is_alphanumeric() || "_+-".contains(c)
}

/// Truncates to `chars` characters, ending with an ellipsis if anything was cut.
pub fn clip(text: &str, chars: usize) -> String {
    if text.chars().count() <= chars {
        return text.to_owned();
    }
    text.chars().take(chars - 1).chain(['…']).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn users_text_never_becomes_markdown() {
        let drawn =
            markdown(&format!("# {} [a](https://b) <@1> ||c|| {}", bold("*x*"), code("`y")));
        assert_eq!(drawn, r"\# **\*x\*** \[a](https\://b) \<@1> \|\|c\|\| `'y`");
        assert_eq!(markdown("1. Thug\n- a-b"), "1\\. Thug\n\\- a-b");
    }

    #[test]
    fn a_name_becomes_no_emoji_and_no_invite() {
        assert_eq!(markdown(":skull::+1: discord.gg/x"), r"\:skull:\:+1: discord\.gg/x");
        assert_eq!(markdown("Dr. Who: 21:00, 1.5/2"), "Dr. Who: 21:00, 1.5/2");
    }

    #[test]
    fn only_an_id_becomes_a_mention() {
        assert_eq!(markdown(&struck(&member("12"))), "~~<@12>~~");
        assert_eq!(markdown(&member("&12> <@3")), r"&12> \<@3");
    }
}
