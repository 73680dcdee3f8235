//! `puz import`.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser};

use crate::cli::conversion::NewFile;
use crate::cli::exit::Result;
use crate::cli::find::STANDARD_INPUT;
use crate::cli::project::Folders;
use crate::cli::{Console, Exit, files};
use crate::formats::exchange::{self, Input, READERS};
use crate::outcome::codes::syntax::NOT_TEXT;
use crate::outcome::{ExchangeError, Source, Sources};
use crate::syntax::Encoding;

pub const EXAMPLES: &str = "\
Examples:
  puz import problems.olv -o problems.puz   Write a collection as specs
  puz import mates.pgn | puz check -        Test it at once
  puz import 'https://puzz.link/p?slither/3/2/cd'
                                            An address holds its puzzle; nothing is fetched

Exit codes:
  0  Every puzzle was stated
  1  Some were left out; each is listed with the reason
  2  Nothing was written";

#[derive(clap::Args)]
pub struct Import {
    /// A file, an address that holds a puzzle, or `-` for standard input
    input: PathBuf,

    /// The spec to write, which must not exist, or `-` for standard output
    #[arg(short, long, value_name = "OUT", default_value = "-")]
    output: PathBuf,

    /// What to read [default: what the extension or the text tells]
    #[arg(long, value_parser = formats())]
    format: Option<String>,

    /// The file's encoding, such as `windows-1252` [default: that of puz.yaml, or UTF-8]
    #[arg(long, value_name = "LABEL", value_parser = encoding)]
    encoding: Option<Encoding>,
}

fn formats() -> PossibleValuesParser {
    PossibleValuesParser::new(READERS.iter().map(|it| PossibleValue::new(it.name).help(it.summary)))
}

fn encoding(label: &str) -> Result<Encoding, &'static str> {
    Encoding::named(label).ok_or("write a label such as `windows-1252` or `utf-16le`")
}

impl Import {
    pub fn run(&self, console: &Console) -> Exit {
        let output = NewFile::new(&self.output, "import")?;
        let mut sources = Sources::default();
        let source = sources.add(self.read()?);
        let Source { name, text, .. } = &**sources.get(source);
        let input = Input { name, source, text };
        let reader = exchange::reader(self.format.as_deref(), input)?;
        let specs = (reader.read)(input);
        if specs.puzzles + specs.left_out() == 0 {
            return Err(ExchangeError::NoPuzzles { name: name.clone(), format: reader.name }.into());
        }
        Ok(output.deliver(specs, &sources, console)?)
    }

    fn read(&self) -> Result<Source> {
        let argument = self.input.to_string_lossy();
        if exchange::is_address(&argument) && !self.input.exists() {
            return Ok(Source::new("<address>".to_owned(), argument.into_owned()));
        }
        let (name, folder, bytes) = if argument == "-" {
            let bytes = files::read_to_limit(std::io::stdin().lock(), STANDARD_INPUT)?;
            (STANDARD_INPUT.to_owned(), Path::new("."), bytes)
        } else {
            let name = files::name_of(&self.input);
            let bytes = files::read(&self.input, &name)?;
            (name, files::folder_of(&self.input), bytes)
        };
        let stated = || Folders::new().resolve(folder).settings.encoding;
        let text = self.encoding.unwrap_or_else(stated).decode(&bytes).map_err(|fault| {
            let help = "save it as UTF-8, or name its encoding, as in `--encoding windows-1252`";
            if *fault.code == NOT_TEXT { fault.help(help) } else { fault }
        })?;
        Ok(Source::new(name, text))
    }
}
