//! Draws the README's pictures from real replies: `cargo run --example readme_picture`.

use std::error::Error;
use std::fs;
use std::path::Path;

use entreat::{Response, Session};

/// Each picture's file, and the lines that are played for it. The reply to the last one is drawn.
const PICTURES: &[(&str, &[&str])] = &[
    ("docs/act.svg", &["/start", "/adjust health:-12", "/act"]),
    (
        "docs/cast.svg",
        &[
            "/start",
            ":dice 22",
            "/cast spell:Crimson Bands home-turf:true say:Cyttorak, lend me your bands!",
        ],
    ),
    (
        "docs/fight.svg",
        &[
            "/start",
            ":dice 9 2 31 50 50 51",
            ":press Sample fight",
            ":press Attack",
            "/cast spell:Crimson Bands target:Vex",
            "/fight auto who:Cultist 2",
            ":as ana",
            "/fight show",
        ],
    ),
];

const WIDTH: usize = 820;
const MARGIN: usize = 20;
const LINE: usize = 24;
/// The reader's own font is used, so a character is given the room that a wide one needs.
const CHARACTER: usize = 9;
const DIM: &str = r##" fill="#A3A6AE" font-size="14""##;

/// A message as Discord lays it out, drawn from the top down.
struct Drawing {
    shapes: Vec<String>,
    /// Where the next thing begins.
    y: usize,
}

impl Drawing {
    fn paragraph(&mut self, x: usize, style: &str, words: &str) {
        for line in wrap(words, (WIDTH - 2 * x) / CHARACTER) {
            self.shapes.push(text(x, self.y + 17, style, &line));
            self.y += LINE;
        }
    }

    fn embed(&mut self, words: &str, stripe: &str) {
        let (top, behind) = (self.y + 6, self.shapes.len());
        self.y = top + 10;
        words.lines().for_each(|line| self.paragraph(2 * MARGIN, "", line));
        self.y += 10;
        let panel = |width, fill| rectangle(MARGIN, top, width, self.y - top, fill);
        let panels = [panel(WIDTH - 2 * MARGIN, "#232428"), panel(5, stripe)];
        self.shapes.splice(behind..behind, panels);
    }

    fn buttons(&mut self, labels: &[&str], blue: Option<&str>) {
        // No room is left at first, so the first button begins a row.
        let mut x = WIDTH;
        for label in labels {
            let width = label.chars().count() * CHARACTER + 32;
            if x + width > WIDTH - MARGIN {
                (x, self.y) = (MARGIN, self.y + 44);
            }
            let fill = if blue == Some(label) { "#5865F2" } else { "#4E5058" };
            self.shapes.push(rectangle(x, self.y - 34, width, 34, fill));
            self.shapes.push(text(x + width / 2, self.y - 11, r#" text-anchor="middle""#, label));
            x += width + 8;
        }
    }

    fn svg(&self) -> String {
        let height = self.y + MARGIN;
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" font-family="Helvetica, Arial, sans-serif" font-size="16" fill="#EDEEF0">
{}{}</svg>
"##,
            rectangle(0, 0, WIDTH, height, "#313338"),
            self.shapes.concat()
        )
    }
}

fn text(x: usize, y: usize, style: &str, words: &str) -> String {
    let words = words.replace('&', "&amp;").replace('<', "&lt;");
    format!("<text x=\"{x}\" y=\"{y}\"{style}>{words}</text>\n")
}

fn rectangle(x: usize, y: usize, width: usize, height: usize, fill: &str) -> String {
    format!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="4" fill="{fill}"/>"#)
        + "\n"
}

fn wrap(words: &str, most: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in words.split(' ') {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < most => {
                *line += &format!(" {word}");
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

fn draw(command: &str, reply: &Response) -> String {
    let stripe = match reply.facts()["result"].as_str() {
        Some("white") => "#F5F5F5",
        Some("green") => "#2ECC71",
        Some("yellow") => "#F1C40F",
        Some("red") => "#E74C3C",
        _ => "#8E6FD8",
    };
    let words = reply.text();
    let (quote, words) =
        words.split_once("”\n").map_or((None, words.as_str()), |(quote, rest)| (Some(quote), rest));
    let (plain, embed) = words.split_once('\n').unwrap_or((words, ""));
    let mut drawing = Drawing { shapes: Vec::new(), y: 14 };
    drawing.paragraph(MARGIN, DIM, command);
    quote.iter().for_each(|quote| {
        drawing.paragraph(MARGIN, r#" font-style="italic""#, &format!("{quote}”"))
    });
    drawing.paragraph(MARGIN, "", plain);
    if !embed.is_empty() {
        drawing.embed(embed, stripe);
    }
    drawing.buttons(&reply.buttons(), reply.next_step());
    drawing.svg()
}

fn main() -> Result<(), Box<dyn Error + Send + Sync>> {
    for (file, lines) in PICTURES {
        let mut session = Session::in_memory(None)?;
        let mut last = None;
        for line in *lines {
            last = session.send(line).map(|reply| (line, reply));
            if let Some((_, refusal)) = last.as_ref().filter(|(_, reply)| !reply.is_ok()) {
                return Err(format!("{line} was refused: {}", refusal.text()).into());
            }
        }
        let (command, reply) = last.ok_or("the last line has no reply")?;
        fs::write(Path::new(env!("CARGO_MANIFEST_DIR")).join(file), draw(command, &reply))?;
    }
    Ok(())
}
