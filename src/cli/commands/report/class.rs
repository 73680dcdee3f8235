//! `puz report --class`: a students' copy and a key for each row of a class list.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::document::{Document, Format, Part};
use super::{class_list, students};
use crate::cli::find::{Found, Spec};
use crate::cli::host::SpecHost;
use crate::cli::output::Output;
use crate::cli::runner::Runner;
use crate::cli::{Console, Exit, Refusal, files, pool, signal};
use crate::dispatch;
use crate::outcome::{ClassError, FileOutcome, count};
use crate::report::{Report, Tally, Terminal, clean};

pub struct Class<'a> {
    pub list: &'a Path,
    pub folder: &'a Path,
    pub title: &'a str,
    pub format: Format,
}

impl Class<'_> {
    pub fn run(&self, runner: &Runner, mut found: Found, console: &Console) -> Exit {
        if self.folder.as_os_str() == "-" || self.folder.is_file() {
            return Err(ClassError::NotAFolder { name: files::name_of(self.folder) }.into());
        }
        let encoding =
            found.specs.first().map(|it| it.folder.settings.encoding).unwrap_or_default();
        let class = class_list::read(self.list, encoding, &params(runner, &found)?)?;
        runner.inputs.note(self.list);
        let paths: Vec<_> = class.iter().map(|student| self.paths(&student.stem)).collect();
        let outputs = paths.iter().flatten().map(|path| Output::new(path, self.format.kind()));
        let outputs = outputs.collect::<Result<Vec<_>, _>>()?;

        let specs = std::mem::take(&mut found.specs);
        for (number, student) in class.iter().enumerate() {
            let own =
                |spec: &Spec| Spec { row: Some((number, student.params.clone())), ..spec.clone() };
            found.specs.extend(specs.iter().map(own));
        }
        let screen = console.error_screen();
        let faults = Terminal { screen, everything: false, headings: true, stats: false };
        let render = |spec: Option<&Spec>, outcome: &mut FileOutcome, tally: &mut Tally| {
            let key = Part::of_key(outcome, self.format);
            let copy = Part::of_handout(&students::run(runner, spec, outcome, tally), self.format);
            let row = spec.and_then(|spec| spec.row.as_ref()).map(|row| row.0);
            (faults.part(outcome.name(), outcome), row, [copy, key])
        };
        let mut parts: Vec<[Vec<Part>; 2]> = class.iter().map(|_| Default::default()).collect();
        let mut last_said = String::new();
        let (tally, of_the_run) = runner.report(&found, console, render, |(said, row, both), _| {
            if !said.is_empty() && said != last_said {
                let whose = row.map(|row| format!("For {}:\n", clean(&class[row].name)));
                console.remark(&(whose.unwrap_or_default() + &said));
                last_said = said;
            }
            if let Some(row) = row {
                parts[row].iter_mut().zip(both).for_each(|(all, part)| all.push(part));
            }
        });
        console.remark(&faults.closing(&tally, &of_the_run));
        if !of_the_run.is_empty() || !found.faults.is_empty() {
            return Ok(signal::received().unwrap_or(tally.exit_code()));
        }

        let inputs = runner.files_read(&found);
        let documents = class.iter().zip(parts).flat_map(|(student, both)| {
            both.into_iter().zip([false, true]).map(|(parts, has_answers)| {
                let title = format!("{}: {}", self.title, student.name);
                Document { title, format: self.format, has_answers, parts }
            })
        });
        let inputs: Vec<PathBuf> =
            inputs.into_iter().collect::<BTreeSet<_>>().into_iter().collect();
        for (document, output) in documents.zip(&outputs) {
            if let Some(code) = signal::received() {
                return Ok(code);
            }
            output.write(document.finish(&[], console)?.into(), &inputs, console)?;
        }
        let (folder, [copies, keys]) =
            (files::name_of(self.folder), ["handout", "key"].map(|it| count(class.len(), it)));
        console.remark(&format!("Wrote {copies} and {keys} in {}.\n", clean(&folder)));
        Ok(tally.exit_code())
    }

    /// The keys have a folder of their own, so that the handouts' can be shared whole.
    fn paths(&self, stem: &str) -> [PathBuf; 2] {
        let extension = if self.format == Format::Pdf { "pdf" } else { "html" };
        [format!("handouts/{stem}.{extension}"), format!("keys/{stem}-key.{extension}")]
            .map(|it| self.folder.join(it))
    }
}

/// The params that the specs declare and `-D` does not set. A spec that is invalid is refused once,
/// and not for each student.
fn params(runner: &Runner, found: &Found) -> Result<BTreeSet<String>, Refusal> {
    let mut params = BTreeSet::new();
    for spec in &found.specs {
        let text = spec.text(&runner.options.allow_read)?;
        let analyse = || {
            let analysis = dispatch::analyse(&spec.name, text, &SpecHost::new(runner, spec));
            match analysis.diagnostics.into_iter().next() {
                Some(diagnostic) => Err(Refusal { diagnostic, sources: analysis.sources }),
                None => Ok(analysis.program.params().collect::<Vec<_>>()),
            }
        };
        params.extend(pool::install(1, analyse)??);
    }
    params.retain(|name| runner.options.definitions.iter().all(|(defined, _)| defined != name));
    Ok(params)
}
