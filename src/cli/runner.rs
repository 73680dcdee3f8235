//! What the specs of one run share: the user's options, the limits, and what they have used.

use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use super::exit::Refusal;
use super::find::Spec;
use super::inputs::Inputs;
use super::limits::Limits;
use super::options::{self, RunOptions};
use super::settings::{self, Entry};
use super::{memory, tables};
use crate::eval::Detail;
use crate::kinds::Caches;

pub struct Runner {
    pub options: RunOptions,
    pub detail: Detail,
    /// What `puz draw` asks of each puzzle, in place of the spec's own questions.
    pub question: Option<String>,
    pub only_sets_up: bool,
    pub wants_keys: bool,
    pub exports: bool,
    /// From the file of `--params`.
    pub params: Vec<Entry>,
    pub cores: usize,
    pub limits: Limits,
    pub caches: Caches,
    pub inputs: Arc<Inputs>,
    pub filter_matched: AtomicBool,
    /// The params that the specs declare; `None` once one of them could not tell.
    pub declared: Mutex<Option<BTreeSet<String>>>,
}

impl Runner {
    pub fn new(options: &RunOptions, specs: &[Spec], detail: Detail) -> Result<Self, Refusal> {
        let encoding = specs.first().map(|spec| spec.folder.settings.encoding).unwrap_or_default();
        let params = options.params.as_deref().map(|path| settings::read_params(path, encoding));
        let cores = options::cores(options.jobs);
        let from_settings = specs.iter().filter_map(|spec| spec.folder.settings.memory).min();
        let memory_limit = options.memory.or(from_settings).unwrap_or_else(memory::default_limit);
        Ok(Self {
            options: options.clone(),
            detail,
            question: None,
            only_sets_up: false,
            wants_keys: false,
            exports: false,
            params: params.transpose()?.unwrap_or_default(),
            cores,
            limits: Limits::new(memory_limit, cores - specs.len().clamp(1, cores)),
            caches: Caches { tables: tables::for_a_run() },
            inputs: Arc::default(),
            filter_matched: AtomicBool::default(),
            declared: Mutex::new(Some(BTreeSet::new())),
        })
    }
}
