//! The chess pieces, each drawn in a square of 100 by 100.

use crate::outcome::board::Man;
use crate::report::markup::put;

struct Shape {
    name: &'static str,
    /// Filled with the side's colour, from back to front.
    parts: &'static [&'static str],
    /// Lines in the other colour.
    details: &'static str,
}

const BASE: &str = "M24 88v-4a6 6 0 0 1 6-6h40a6 6 0 0 1 6 6v4z";
const BAND: &str = "M31 69h38v9H31z";

/// The letters of the first shapes.
const ORTHODOX: &str = "KQRBNP";

/// The last stands for every fairy piece, and bears its letter.
const SHAPES: [Shape; 7] = [
    Shape {
        name: "king",
        parts: &[
            "M47 8h6v6h6v6h-6v10h-6V20h-6v-6h6z",
            "M50 56c-6-8-10-16-9-22 2-9 16-9 18 0 1 6-3 14-9 22z",
            "M31 69c-5-7-17-14-15-25 3-13 25-12 34 9 9-21 31-22 34-9 2 11-10 18-15 25z",
            BAND,
        ],
        details: "M50 54v15M34 69h32M34 78h32",
    },
    Shape {
        name: "queen",
        parts: &[
            "M31 69 15 33l18 18-1-29 12 26 6-31 6 31 12-26-1 29 18-18-16 36z",
            "M10 30a4.5 4.5 0 1 1 0 .1zM27 20a4.5 4.5 0 1 1 0 .1zM45.5 15a4.5 4.5 0 1 1 0 .1z\
             M64 20a4.5 4.5 0 1 1 0 .1zM81 30a4.5 4.5 0 1 1 0 .1z",
            BAND,
        ],
        details: "M34 69h32M34 78h32",
    },
    Shape {
        name: "rook",
        parts: &["M31 78l5-8V41h28v29l5 8z", "M28 17h10v8h7v-8h10v8h7v-8h10v17l-8 7H36l-8-7z"],
        details: "M39 41h22M39 70h22M34 78h32",
    },
    Shape {
        name: "bishop",
        parts: &[
            "M45 14a5 5 0 1 1 0 .1z",
            "M34 78l7-10h18l7 10z",
            "M50 19c-13 10-20 20-18 30 1 6 4 10 8 13h20c4-3 7-7 8-13 2-10-5-20-18-30z",
            "M38 62h24a3.5 3.5 0 0 1 0 7H38a3.5 3.5 0 0 1 0-7z",
        ],
        details: "M57 33l-8 14M41 62h18M34 78h32",
    },
    Shape {
        name: "knight",
        parts: &["M31 78c0-14 15-19 18-32-4 4-10 4-15 7-3 3-4 7-9 6-5-1-10-5-8-10 3-7 9-13 12-20 \
                  2-4 5-6 9-7l1-11 9 9c20 1 29 23 25 58z"],
        details: "M35 34l2-2M23 51l1-1M54 28c10 6 13 22 12 42M34 78h32",
    },
    Shape {
        name: "pawn",
        parts: &[
            "M33 78c8-8 11-16 11-27h12c0 11 3 19 11 27z",
            "M38.5 33a11.5 11.5 0 1 1 0 .1z",
            "M39 44h22a3.5 3.5 0 0 1 0 7H39a3.5 3.5 0 0 1 0-7z",
        ],
        details: "M36 78h28",
    },
    Shape {
        name: "fairy",
        parts: &[
            "M35 78l7-12h16l7 12z",
            "M50 12c8 6 17 8 26 8v22c0 15-11 25-26 31-15-6-26-16-26-31V20c9 0 18-2 26-8z",
        ],
        details: "M36 78h28",
    },
];

const DARK: &str = "#1f2328";
const LIGHT: &str = "#fff";

/// The drawings that [`draw`] refers to: those whose id is wanted.
pub fn definitions(is_wanted: impl Fn(&str) -> bool) -> String {
    let mut out = String::new();
    for Shape { name, parts, details } in &SHAPES {
        let id = format!("puz-{name}");
        if is_wanted(&id) {
            put!(out, r#"<g id="{id}" stroke="{DARK}" stroke-width="3" "#);
            out.push_str(r#"stroke-linejoin="round" stroke-linecap="round">"#);
            for part in parts.iter().chain([&BASE]) {
                put!(out, r#"<path d="{part}"/>"#);
            }
            put!(out, "<path d=\"{details}\" fill=\"none\" stroke=\"currentColor\"/></g>\n");
        }
    }
    if out.is_empty() { out } else { format!("<defs>\n{out}</defs>\n") }
}

/// A piece in the square of side `size` whose top left is given, and the paint for a fairy's letter.
pub fn write(out: &mut String, (x, y): (i32, i32), size: i32, man: Man) -> Option<String> {
    let (fill, detail) = if man.is_white { (LIGHT, DARK) } else { (DARK, LIGHT) };
    let orthodox = ORTHODOX.find(man.letter);
    let (name, scale) = (SHAPES[orthodox.unwrap_or(ORTHODOX.len())].name, f64::from(size) / 100.0);
    put!(out, r##"<use xlink:href="#puz-{name}" fill="{fill}" color="{detail}" "##);
    put!(out, "transform=\"translate({x} {y}) scale({scale})\"/>\n");
    orthodox.is_none().then(|| format!(r#"fill="{detail}" font-weight="700""#))
}

/// Such as "white rook" or "black A".
pub fn name(man: Man) -> String {
    let kind = ORTHODOX.find(man.letter).map_or(man.letter.into(), |at| SHAPES[at].name.to_owned());
    format!("{} {kind}", if man.is_white { "white" } else { "black" })
}
