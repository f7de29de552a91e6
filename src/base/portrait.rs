//! The address of a character's picture. Discord fetches the picture, and the bot never does.

use std::fmt;
use std::str::FromStr;

use url::Url;

use super::stored_as_text;

const MOST_CHARS: usize = 500;

/// An `https` address that Discord accepts as a thumbnail.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Portrait(String);

stored_as_text!(Portrait);

impl Portrait {
    /// Whether this is a link to a Discord attachment, which stops working after about a day.
    pub fn expires(&self) -> bool {
        Url::parse(&self.0).is_ok_and(|url| {
            matches!(url.domain(), Some("cdn.discordapp.com" | "media.discordapp.net"))
                && url.path().contains("attachments/")
        })
    }
}

impl FromStr for Portrait {
    type Err = String;

    /// Also reads an address in angle brackets, which is how Discord hides a preview.
    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim().trim_start_matches('<').trim_end_matches('>');
        let is_usable = |url: &Url| {
            url.scheme() == "https"
                && url.username().is_empty()
                && url.password().is_none()
                && url.domain().is_some_and(is_a_public_host)
        };
        let url =
            Url::parse(text).ok().filter(is_usable).filter(|_| !text.contains(char::is_whitespace));
        match url.map(String::from) {
            Some(address) if address.len() <= MOST_CHARS => Ok(Self(address)),
            Some(_) => Err(format!("an address has up to {MOST_CHARS} characters")),
            None => {
                Err("it must be a picture's address, such as https://example.com/hero.png, or none"
                    .to_owned())
            }
        }
    }
}

/// Discord refuses a whole message if its thumbnail's host is not a dotted domain name.
fn is_a_public_host(host: &str) -> bool {
    let is_a_label = |label: &str| {
        (1..=63).contains(&label.len())
            && label.trim_matches('-') == label
            && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
    };
    host.rsplit_once('.').is_some_and(|(_, top)| top.len() > 1) && host.split('.').all(is_a_label)
}

impl fmt::Display for Portrait {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_plain_https_address_is_a_portrait() {
        let read = |text: &str| text.parse::<Portrait>().map(|it| it.to_string()).ok();
        assert_eq!(read("<HTTPS://Example.com/é.png>").unwrap(), "https://example.com/%C3%A9.png");
        for bad in [
            "http://example.com/a.png",
            "attachment://a.png",
            "javascript:alert(1)",
            "hero.png",
            "https://localhost/a.png",
            "https://10.0.0.1/a.png",
            "https://me:pw@example.com/a.png",
            "https://example.com/a b.png",
            "https://a_b.com/a.png",
            "https://example..com/",
        ] {
            assert_eq!(read(bad), None, "{bad}");
        }
        assert_eq!(read(&format!("https://example.com/{}", "a".repeat(MOST_CHARS))), None);
    }

    #[test]
    fn an_attachment_expires_and_an_avatar_does_not() {
        let expires = |text: &str| text.parse::<Portrait>().unwrap().expires();
        assert!(expires("https://cdn.discordapp.com/attachments/1/2/a.png?ex=1"));
        assert!(!expires("https://cdn.discordapp.com/avatars/1/2.png"));
    }
}
