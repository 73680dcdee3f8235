//! Options and settings that have no effect, and so would let a run pass by accident.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::Ordering::Relaxed;

use super::find::{self, Exclusion, Spec};
use super::host::SpecHost;
use super::pool::{self, lock};
use super::runner::Runner;
use super::settings::{Entry, Settings};
use crate::dispatch;
use crate::outcome::{CallError, Diagnostic, FileOutcome, series};

/// After a run: each `-D` that no spec declares, and a `--filter` that matched nothing.
pub fn options(runner: &Runner) -> Vec<Diagnostic> {
    // An invalid spec may be the very one that has the param or the puzzle.
    let Some(declared) = &*lock(&runner.declared) else { return Vec::new() };
    let defined = runner.options.definitions.iter().map(|(name, _)| name);
    let given: BTreeSet<_> = defined.chain(runner.params.iter().map(|it| &it.name)).collect();
    let unknown = given.into_iter().filter_map(|name| unknown_param(name, declared));
    let filter = runner.options.filter.clone().filter(|_| !runner.filter_matched.load(Relaxed));
    unknown.chain(filter.map(|filter| CallError::NoMatch { filter }.into())).collect()
}

/// Before a run: each `puz.yaml` with a param that no spec of its project declares.
pub fn settings_params(runner: &Runner, specs: &[Spec]) -> Result<Vec<FileOutcome>, Diagnostic> {
    let all = specs.iter().map(|spec| &spec.folder.settings).filter(|it| !it.params.is_empty());
    let mut outcomes = Vec::new();
    for settings in all.map(|it| (&it.folder, it)).collect::<BTreeMap<_, _>>().into_values() {
        let declared = pool::install(1, || declared_in_project(runner, settings, specs))?;
        let fault = |it: &Entry| Some(unknown_param(&it.name, &declared)?.or_at(it.name_span));
        let diagnostics = settings.params.iter().filter_map(fault).collect();
        let sources = settings.sources.clone();
        outcomes.push(FileOutcome { sources, diagnostics, ..FileOutcome::default() });
    }
    outcomes.retain(|outcome| !outcome.diagnostics.is_empty());
    Ok(outcomes)
}

/// Reads only as far as it must to find each param of the settings, the likeliest specs first.
fn declared_in_project(runner: &Runner, settings: &Settings, specs: &[Spec]) -> BTreeSet<String> {
    let folder = std::slice::from_ref(&settings.folder);
    let all = std::cell::LazyCell::new(|| find::find_with(folder, Exclusion::Never).specs);
    let mut missing: Vec<&str> = settings.params.iter().map(|it| it.name.as_str()).collect();
    let mut declared = BTreeSet::new();
    for is_thorough in [false, true] {
        let specs = specs.iter().chain(std::iter::once(&all).flat_map(|all| all.iter()));
        // A pipe can be read only once.
        let specs = specs.filter(|spec| spec.path().is_none_or(std::path::Path::is_file));
        for spec in specs.filter(|spec| spec.folder.settings.folder == settings.folder) {
            let text = spec.text(&runner.options.allow_read).unwrap_or_default();
            let named: Vec<&str> = missing.iter().copied().filter(|it| text.contains(it)).collect();
            let may_declare = text.contains("param") || (is_thorough && text.contains("import"));
            if !may_declare || (named.is_empty() && !is_thorough) {
                continue;
            }
            let analysis = dispatch::analyse(&spec.name, text, &SpecHost::new(runner, spec));
            declared.extend(analysis.program.params());
            // In an invalid spec, the declaration may be the very line that is wrong.
            let is_invalid = !analysis.diagnostics.is_empty();
            declared.extend(named.into_iter().filter(|_| is_invalid).map(str::to_owned));
            missing.retain(|name| !declared.contains(*name));
            if missing.is_empty() {
                return declared;
            }
        }
    }
    declared
}

fn unknown_param(name: &str, declared: &BTreeSet<String>) -> Option<Diagnostic> {
    (!declared.contains(name)).then(|| {
        let mut fault = Diagnostic::from(CallError::UnknownParam { name: name.to_owned() });
        let known = series(declared.iter().map(|it| format!("`{it}`")), "and");
        if !known.is_empty() {
            fault = fault.help(format!("the specs declare {known}"));
        }
        fault.suggest(name, declared.iter().map(String::as_str))
    })
}
