//! Popeye's keywords, in English, German and French.

/// Each row is a meaning and its three words.
pub type Table<T> = &'static [(T, [&'static str; 3])];

pub const BEGIN: [&str; 3] = ["beginproblem", "anfangproblem", "debutprobleme"];

/// The king, queen, rook, bishop, knight and pawn.
pub const LETTERS: [&str; 3] = ["kqrbsp", "kdtlsb", "rdtfcp"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Command {
    End,
    Next,
    Twin,
    Zeroposition,
    Remark,
    Author,
    Origin,
    Title,
    /// Names a file for the output.
    Protocol,
    /// The same, and lines may follow that each give a piece its symbol.
    Latex,
    Pieces,
    Forsyth,
    GameArray,
    Condition,
    Option,
    Stipulation,
    Structured,
}

pub const COMMANDS: Table<Command> = &[
    (Command::End, ["endproblem", "endeproblem", "finprobleme"]),
    (Command::Next, ["nextproblem", "weiteresproblem", "asuivre"]),
    (Command::Twin, ["twin", "zwilling", "jumeau"]),
    (Command::Zeroposition, ["zeroposition", "nullstellung", "zeroposition"]),
    (Command::Remark, ["remark", "bemerkung", "remarque"]),
    (Command::Author, ["author", "autor", "auteur"]),
    (Command::Origin, ["origin", "quelle", "source"]),
    (Command::Origin, ["award", "auszeichnung", "prix"]),
    (Command::Title, ["title", "titel", "titre"]),
    (Command::Protocol, ["protocol", "protokoll", "protocol"]),
    (Command::Latex, ["latex", "latex", "latex"]),
    (Command::Latex, ["latexpieces", "latexsteine", "pieceslatex"]),
    (Command::Pieces, ["pieces", "steine", "pieces"]),
    (Command::Forsyth, ["forsyth", "forsyth", "forsyth"]),
    (Command::GameArray, ["initialgamearray", "partieanfangsstellung", "positioninitialepartie"]),
    (Command::Condition, ["condition", "bedingung", "condition"]),
    (Command::Option, ["option", "option", "option"]),
    (Command::Stipulation, ["stipulation", "forderung", "enonce"]),
    (Command::Structured, ["sstipulation", "sforderung", "senonce"]),
];

/// Whether it is White. The others are no colour that puz has.
pub const COLOURS: Table<Option<bool>> = &[
    (Some(true), ["white", "weiss", "blanc"]),
    (Some(false), ["black", "schwarz", "noir"]),
    (None, ["neutral", "neutral", "neutre"]),
    (None, ["totalinvisible", "totalunsichtbar", "totalinvisible"]),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    /// It only says what to print, or how to save time. At most so many numbers follow.
    Harmless(usize),
    Duplex,
    HalfDuplex,
    WhiteToPlay,
    EnPassant,
    NoCastling,
    /// It changes the rules in a way that puz lacks.
    Unsupported,
}

use Setting::{Harmless, Unsupported};

pub const OPTIONS: Table<Setting> = &[
    (Harmless(1), ["defence", "widerlegung", "defense"]),
    (Harmless(0), ["setplay", "satzspiel", "apparent"]),
    (Setting::WhiteToPlay, ["whitetoplay", "weissbeginnt", "apparentseul"]),
    (Harmless(0), ["variations", "varianten", "variantes"]),
    (Harmless(0), ["movenumbers", "zugnummern", "trace"]),
    (Harmless(1), ["startmovenumber", "startzugnummer", "enroute"]),
    (Harmless(1), ["uptomovenumber", "biszugnummer", "jusquaucoup"]),
    (Harmless(0), ["nowk", "ohnewk", "sansrb"]),
    (Harmless(0), ["nobk", "ohnesk", "sansrn"]),
    (Setting::Duplex, ["duplex", "duplex", "duplex"]),
    (Setting::HalfDuplex, ["halfduplex", "halbduplex", "demiduplex"]),
    (Harmless(1), ["threat", "drohung", "menace"]),
    (Harmless(0), ["nothreat", "ohnedrohung", "sansmenace"]),
    (Harmless(0), ["try", "verfuehrung", "essais"]),
    (Harmless(1), ["maxsolutions", "maxloesungen", "maxsolutions"]),
    (Harmless(1), ["maxflightsquares", "maxfluchtfelder", "maxcasesfuites"]),
    (Harmless(1), ["maxtime", "maxzeit", "maxtemps"]),
    (Harmless(0), ["search", "suchen", "search"]),
    (Harmless(0), ["multisolutions", "mehrereloesungen", "multisolutions"]),
    (Harmless(0), ["nosymmetry", "keinesymmetrie", "nonsymetrique"]),
    (Harmless(2), ["nontrivial", "nichttrivial", "nontrivial"]),
    (Harmless(0), ["keepmatingpiece", "haltemattsetzendenstein", "retienspiecematante"]),
    (Setting::EnPassant, ["enpassant", "enpassant", "enpassant"]),
    (Setting::NoCastling, ["nocastling", "keinerochade", "sansroquer"]),
    (Harmless(0), ["noboard", "ohnebrett", "sansechiquier"]),
    (Harmless(0), ["noshortvariations", "ohnekurzvarianten", "sansvariantescourtes"]),
    (Harmless(1), ["intelligent", "intelligent", "intelligent"]),
    (Harmless(0), ["stoponshortsolutions", "stopnachkurzloesungen", "finapressolutionscourtes"]),
    (Harmless(1), ["beep", "pieps", "bip"]),
    (Harmless(0), ["suppressgrid", "ohnegitter", "sansgrille"]),
    (Harmless(0), ["writegrid", "zeichnegitter", "ajoutegrille"]),
    (
        Harmless(0),
        ["trivialtriesavoid", "trivialefehlversucheunterdruecken", "trivialessaisupprimer"],
    ),
    (Harmless(0), ["matesin1", "mattsin1", "matsen1"]),
    (Unsupported, ["goalisend", "zielistende", "butestfin"]),
    (Unsupported, ["postkeyplay", "nachschluessel", "aprescle"]),
    (Unsupported, ["quodlibet", "quodlibet", "quodlibet"]),
    (Unsupported, ["nullmoves", "nullzuege", "coupsvides"]),
    (
        Unsupported,
        [
            "castlingmutuallyexclusive",
            "rochadengegenseitigausschliessend",
            "roquesmutuellementexclusifs",
        ],
    ),
];

/// By their English words, which are also those of `twin`.
pub const CHANGES: Table<&str> = &[
    ("move", ["move", "versetze", "deplacement"]),
    ("exchange", ["exchange", "tausche", "echange"]),
    ("remove", ["remove", "entferne", "ote"]),
    ("add", ["add", "hinzufuegen", "ajoute"]),
    ("substitute", ["substitute", "ersetze", "remplace"]),
    ("mirror", ["mirror", "spiegelung", "miroir"]),
    ("rotate", ["rotate", "drehung", "rotation"]),
    ("shift", ["shift", "verschiebung", "translation"]),
    ("polishtype", ["polishtype", "farbwechsel", "couleurechange"]),
    ("continued", ["continued", "ferner", "enplus"]),
    ("stipulation", ["stipulation", "forderung", "enonce"]),
    ("condition", ["condition", "bedingung", "condition"]),
];
