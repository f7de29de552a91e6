//! Draws `docs/cast.png` from a real cast: `cargo run --example readme_picture`.

use std::error::Error;

use resvg::{tiny_skia, usvg};

const COMMAND: &str = "/cast spell:Crimson Bands home-turf:true";
const WIDTH: usize = 800;
const LINE: usize = 24;

fn text(x: usize, y: usize, style: &str, words: &str) -> String {
    format!(
        r#"<text x="{x}" y="{y}" {style}>{}</text>"#,
        words.replace('&', "&amp;").replace('<', "&lt;")
    )
}

fn main() -> Result<(), Box<dyn Error + Send + Sync>> {
    let mut session = entreat::Session::in_memory(None)?;
    session.send("/start");
    session.send(":dice 22");
    let cast = session.send(COMMAND).ok_or("no reply")?;
    let stripe = match cast.facts()["result"].as_str() {
        Some("white") => "#F5F5F5",
        Some("green") => "#2ECC71",
        Some("yellow") => "#F1C40F",
        _ => "#E74C3C",
    };
    let reply = cast.text();
    let (line, embed) = reply.split_once('\n').ok_or("no embed")?;
    let embed: Vec<_> = embed.lines().collect();

    let (top, tall) = (76, embed.len() * LINE + 20);
    let (dim, bold) = (r##"fill="#A3A6AE" font-size="14""##, r#"font-weight="bold""#);
    let mut svg = text(20, 30, dim, COMMAND) + &text(20, 58, "", line);
    svg +=
        &format!(r##"<rect x="20" y="{top}" width="660" height="{tall}" rx="4" fill="#232428"/>"##);
    svg += &format!(r#"<rect x="20" y="{top}" width="5" height="{tall}" fill="{stripe}"/>"#);
    for (index, words) in embed.iter().enumerate() {
        let style = match index {
            _ if index + 1 == embed.len() => dim,
            _ if index == 0 || embed[index - 1].is_empty() => bold,
            _ => "",
        };
        svg += &text(40, top + 28 + index * LINE, style, words);
    }
    for (label, x) in cast.buttons().into_iter().zip((20..).step_by(110)) {
        svg += &format!(
            r##"<rect x="{x}" y="{}" width="100" height="34" rx="6" fill="#4E5058"/>"##,
            top + tall + 12
        );
        svg += &text(x + 50, top + tall + 35, r#"text-anchor="middle""#, label);
    }
    let height = top + tall + 64;
    let svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" font-family="DejaVu Sans" font-size="16" fill="#EDEEF0">
        <rect width="100%" height="100%" fill="#313338"/>{svg}</svg>"##
    );

    let mut options = usvg::Options::default();
    for font in [dejavu::sans::regular(), dejavu::sans::bold()] {
        options.fontdb_mut().load_font_data(font.to_vec());
    }
    let mut picture =
        tiny_skia::Pixmap::new(2 * WIDTH as u32, 2 * height as u32).ok_or("no size")?;
    resvg::render(
        &usvg::Tree::from_str(&svg, &options)?,
        tiny_skia::Transform::from_scale(2.0, 2.0),
        &mut picture.as_mut(),
    );
    Ok(picture.save_png(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/cast.png"))?)
}
