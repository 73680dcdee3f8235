//! SVG as PNG and as PDF.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock, Mutex};

use krilla::geom::Size;
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla_svg::{SurfaceExt, SvgSettings};
use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::fontdb::{Database, Source};
use resvg::usvg::{FontResolver, Options, Tree};

use super::console::Console;
use super::exit::Result;
use super::pool::lock;
use crate::outcome::{RenderError, Sources, some_of};

/// Written into each file, so that a later run knows that it may replace it.
const MAKER: &str = "puz";
const MAX_PAGES: usize = 2_000;
const POINTS_PER_PIXEL: f32 = 0.75;
/// A PNG has two dots to a pixel, unless that makes more dots than this.
const MAX_DOTS: f32 = 64e6;

/// The condensed cut is about as wide as Helvetica, for which pictures leave room.
static FONTS: LazyLock<Arc<Database>> = LazyLock::new(|| {
    use dejavu::{sans_condensed, sans_mono};
    let mut fonts = Database::new();
    for font in [sans_condensed::regular(), sans_condensed::bold(), sans_mono::regular()] {
        fonts.load_font_source(Source::Binary(Arc::new(font)));
    }
    fonts.set_sans_serif_family("DejaVu Sans");
    fonts.set_serif_family("DejaVu Sans");
    fonts.set_monospace_family("DejaVu Sans Mono");
    Arc::new(fonts)
});

static WITH_INSTALLED_FONTS: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let mut fonts = Database::clone(&FONTS);
    fonts.load_system_fonts();
    Arc::new(fonts)
});

/// A page for each SVG document, of that document's size.
pub fn pdf(pages: &[String], title: &str, console: &Console) -> Result<Vec<u8>> {
    if pages.len() > MAX_PAGES {
        return Err(RenderError::TooManyPages { pages: pages.len(), most: MAX_PAGES }.into());
    }
    let mut document = krilla::Document::new();
    document.set_metadata(Metadata::new().title(title.to_owned()).creator(MAKER.to_owned()));
    for page in pages {
        let tree = parse(page, console)?;
        let [width, height] = [tree.size().width(), tree.size().height()];
        let size = Size::from_wh(width * POINTS_PER_PIXEL, height * POINTS_PER_PIXEL);
        let size = size.ok_or_else(|| failed("a page has no size"))?;
        let mut page = document.start_page_with(PageSettings::new(size));
        page.surface().draw_svg(&tree, size, SvgSettings::default());
    }
    Ok(document.finish().map_err(|error| failed(format!("{error:?}")))?)
}

pub fn png(svg: &str, console: &Console) -> Result<Vec<u8>> {
    let tree = parse(svg, console)?;
    let [width, height] = [tree.size().width(), tree.size().height()];
    let scale = (MAX_DOTS / (width * height)).sqrt().min(2.0);
    let dots = Pixmap::new((width * scale).ceil() as u32, (height * scale).ceil() as u32);
    let mut dots = dots.ok_or_else(|| failed("the picture has no size"))?;
    dots.fill(Color::WHITE);
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut dots.as_mut());

    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, dots.width(), dots.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.add_text_chunk("Software".to_owned(), MAKER.to_owned()).map_err(failed)?;
    encoder.write_header().and_then(|mut it| it.write_image_data(dots.data())).map_err(failed)?;
    Ok(bytes)
}

/// Installed fonts are looked at only for a character that ours lack.
fn parse(svg: &str, console: &Console) -> Result<Tree> {
    static REPORTED: Mutex<BTreeSet<char>> = Mutex::new(BTreeSet::new());
    let missing = Mutex::new(Vec::new());
    let fallback = FontResolver::default_fallback_selector();
    let font_resolver = FontResolver {
        select_fallback: Box::new(|character, tried, fonts| {
            let found = fallback(character, tried, fonts).or_else(|| {
                *fonts = Arc::clone(&WITH_INSTALLED_FONTS);
                fallback(character, tried, fonts)
            });
            if found.is_none() && lock(&REPORTED).insert(character) {
                lock(&missing).push(format!("`{character}`"));
            }
            found
        }),
        select_font: Box::new(|font, _| {
            FontResolver::default_font_selector()(font, &mut Arc::clone(&FONTS))
        }),
    };
    let options = Options { fontdb: Arc::clone(&FONTS), font_resolver, ..Options::default() };
    let tree = Tree::from_str(svg, &options).map_err(failed)?;
    let characters = some_of(lock(&missing).drain(..), 5, "and");
    if !characters.is_empty() {
        console.complain(&RenderError::NoFont { characters }.into(), &Sources::default());
    }
    Ok(tree)
}

#[expect(clippy::needless_pass_by_value, reason = "to fit `map_err`")]
fn failed(reason: impl ToString) -> RenderError {
    RenderError::Failed { reason: reason.to_string() }
}
