//! Where `-o` and `--junit` write.
//!
//! No run can know every file that some spec reads, so a file that exists is replaced only if it
//! is an earlier output of the same kind.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::console::Console;
use super::exit::Result;
use super::files;
use super::settings::FILE_NAME;
use super::spool::Spool;
use crate::outcome::WriteError;
use crate::report::clean;

pub struct Kind {
    name: &'static str,
    flag: &'static str,
    /// How such a file starts, in lower case and without white space.
    starts: &'static [&'static str],
    /// What it also holds near its start or its end, in the same form.
    mark: &'static str,
}

pub const JUNIT: Kind = Kind {
    name: "a JUnit report",
    flag: "--junit",
    starts: &[r#"<?xmlversion="1.0"encoding="utf-8"?><testsuite"#, "<testsuite"],
    mark: "",
};
pub const PAGE: Kind = Kind {
    name: "a page",
    flag: "-o",
    starts: &[concat!(
        r#"<!doctypehtml><htmllang="en"><head><metacharset="utf-8"><metaname="viewport""#,
        r#"content="width=device-width,initial-scale=1"><metahttp-equiv="content-security-policy""#
    )],
    mark: "",
};
pub const PICTURE: Kind = Kind {
    name: "a picture",
    flag: "-o",
    starts: &[
        r#"<svgxmlns="http://www.w3.org/2000/svg"xmlns:xlink="http://www.w3.org/1999/xlink"viewbox="#,
        "graphconstraints{label=",
        "graphlrv1(",
    ],
    mark: "",
};

/// Of the many programs that write these two, only our own files are replaced.
pub const PDF: Kind = Kind { name: "a PDF", flag: "-o", starts: &["%pdf-"], mark: "/creator(puz)" };
pub const PNG: Kind =
    Kind { name: "a picture", flag: "-o", starts: &["\u{fffd}png"], mark: "textsoftware\0puz" };

pub struct Output<'a> {
    /// `None` is standard output.
    path: Option<&'a Path>,
    kind: &'static Kind,
}

impl<'a> Output<'a> {
    /// Refuses, before any work is done, a file that may not or cannot be written.
    pub fn new(path: &'a Path, kind: &'static Kind) -> Result<Self> {
        const MOST_LINKS: usize = 40;
        const DATA: &[&str] = &["csv", "tsv", "json", "yaml", "yml", "txt"];
        if path.as_os_str() == "-" {
            return Ok(Self { path: None, kind });
        }
        let (name, flag) = (files::name_of(path), kind.flag);
        let follow = |link: &PathBuf| Some(files::folder_of(link).join(link.read_link().ok()?));
        let mut holds_data = false;
        for step in std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS) {
            let is_spec = files::has_extension(&step, &["puz"]);
            if is_spec || step.file_name().is_some_and(|it| it.eq_ignore_ascii_case(FILE_NAME)) {
                let what = if is_spec { "a spec" } else { "the settings file" };
                return Err(WriteError::ReservedName { name, what, flag }.into());
            }
            holds_data |= files::has_extension(&step, DATA);
        }
        let start = probe(path).map_err(|error| files::cannot_write(path, &error))?;
        let is_replaceable = |start: String| match start.as_str() {
            // As `mktemp` leaves it.
            "" => !holds_data,
            start => {
                kind.starts.iter().any(|it| start.starts_with(it)) && start.contains(kind.mark)
            }
        };
        if start.is_none_or(is_replaceable) {
            return Ok(Self { path: Some(path), kind });
        }
        Err(WriteError::NotAnOutput { name, kind: kind.name, flag }.into())
    }

    /// Writes through any link, unless the file is one of the run's `inputs`.
    pub fn write(&self, text: Spool, inputs: &[PathBuf], console: &Console) -> Result<()> {
        let Some(path) = self.path else {
            console.print(text);
            return Ok(());
        };
        let length = |path: &Path| Some(path.metadata().ok().filter(fs::Metadata::is_file)?.len());
        if let own @ Some(_) = length(path) {
            let mut alike = inputs.iter().filter(|input| length(input) == own);
            if alike.any(|input| same_file::is_same_file(input, path).unwrap_or(false)) {
                let (name, flag) = (files::name_of(path), self.kind.flag);
                return Err(WriteError::IsAnInput { name, flag }.into());
            }
        }
        fs::create_dir_all(files::folder_of(path))
            .and_then(|()| text.copy_to(&mut File::create(path)?))
            .map_err(|error| files::cannot_write(path, &error))
    }

    pub fn announce(&self, console: &Console) {
        if let Some(path) = self.path {
            console.remark(&format!("Wrote {}.\n", clean(&files::name_of(path))));
        }
    }
}

/// Makes sure that the path can be written, and gives both ends of any regular file that is there.
fn probe(path: &Path) -> io::Result<Option<String>> {
    const END: u64 = 1 << 16;
    let Ok(metadata) = path.metadata() else {
        let nearest = path.ancestors().find(|folder| folder.exists()).unwrap_or(Path::new("."));
        return tempfile::tempfile_in(nearest).map(|_| None);
    };
    if !metadata.is_file() && !metadata.is_dir() {
        return Ok(None);
    }
    let mut start = Vec::new();
    let mut file = File::options().read(true).write(true).open(path)?;
    for offset in [0, metadata.len().saturating_sub(END)] {
        file.seek(SeekFrom::Start(offset))?;
        (&file).take(END).read_to_end(&mut start)?;
    }
    Ok(Some(String::from_utf8_lossy(&start).to_lowercase().split_whitespace().collect()))
}
