//! A spec in the page, and the outside world as its run sees it.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Deserialize;

use super::clocks::{Clocks, Limits};
use crate::dispatch;
use crate::editor::{Document, Outline};
use crate::eval::{Detail, File, Host, Questions};
use crate::kinds::Caches;
use crate::model::Budget;
use crate::outcome::{Diagnostic, FileOutcome, NameError};

thread_local! {
    /// Kept from run to run, so that an edit does not build the pattern databases again.
    static CACHES: Caches = Caches::default();
}

#[derive(Deserialize)]
pub struct Spec {
    pub name: String,
    pub text: String,
    /// The text of each file that it may read, by name.
    files: BTreeMap<String, String>,
}

impl Spec {
    /// Checks the text without running it.
    pub fn analyse(&self) -> Document {
        let limits = Limits { seconds: None, megabytes: 1024, stop_after: None };
        let host = SpecHost { spec: self, clocks: Clocks::new(limits), is_for_handout: false };
        let analysis = dispatch::analyse(&self.name, self.text.clone(), &host);
        Document { outline: Outline::of(analysis), run: None }
    }

    pub fn run(&self, limits: Limits) -> FileOutcome {
        SpecHost { spec: self, clocks: Clocks::new(limits), is_for_handout: false }.run()
    }

    /// Runs no more of it than its students' copy shows.
    pub fn run_for_handout(&self, limits: Limits) -> FileOutcome {
        SpecHost { spec: self, clocks: Clocks::new(limits), is_for_handout: true }.run()
    }
}

struct SpecHost<'a> {
    spec: &'a Spec,
    clocks: Clocks,
    is_for_handout: bool,
}

impl SpecHost<'_> {
    fn run(&self) -> FileOutcome {
        CACHES.with(|caches| dispatch::run(&self.spec.name, self.spec.text.clone(), self, caches))
    }
}

impl Host for SpecHost<'_> {
    fn read(&self, _from: &str, path: &str) -> Result<File, Diagnostic> {
        let name = path.trim_start_matches("./");
        let Some(text) = self.spec.files.get(name) else {
            let missing = Diagnostic::from(NameError::NotOffered { path: path.to_owned() })
                .help("drop the file on this page, and write its name without a folder");
            return Err(missing.suggest(name, self.spec.files.keys().map(String::as_str)));
        };
        Ok(File { name: name.to_owned(), identity: name.to_owned(), text: text.clone() })
    }

    fn start_clock(&self, title: &str) -> Budget {
        self.clocks.start(title)
    }

    fn stop_clock(&self) -> Duration {
        Clocks::stop()
    }

    fn questions(&self) -> Questions<'_> {
        if self.is_for_handout { Questions::Labels } else { Questions::Own }
    }

    fn detail(&self) -> Detail {
        if self.is_for_handout { Detail::Exhibits } else { Detail::Pictures }
    }
}
