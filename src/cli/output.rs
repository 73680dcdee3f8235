//! Where `-o` sends a picture or a page.

use std::path::Path;

use super::{Console, files};
use crate::outcome::Diagnostic;
use crate::outcome::codes::files::CANNOT_WRITE;
use crate::report::clean;

/// `None` is standard output.
pub struct Output<'a>(Option<&'a Path>);

impl<'a> Output<'a> {
    /// Refuses a spec's name, which `-o *.puz` gives by accident.
    pub fn new(path: &'a Path) -> Result<Self, Diagnostic> {
        if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("puz")) {
            let message = format!("`{}` is the name of a spec", files::name_of(path));
            return Err(
                Diagnostic::error(&CANNOT_WRITE, message).help("`-o` names the file to write")
            );
        }
        Ok(Self((path.as_os_str() != "-").then_some(path)))
    }

    pub fn write(&self, text: &str, console: &Console) -> Result<(), Diagnostic> {
        let Some(path) = self.0 else {
            console.print(text);
            return Ok(());
        };
        std::fs::create_dir_all(files::folder_of(path))
            .and_then(|()| std::fs::write(path, text))
            .map_err(|error| files::cannot_write(path, &error))?;
        console.remark(&format!("Wrote {}.\n", clean(&files::name_of(path))));
        Ok(())
    }
}
