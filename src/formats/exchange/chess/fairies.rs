//! The fairy pieces of Popeye that Betza notation can state exactly.

#[derive(Debug, PartialEq, Eq)]
pub struct Fairy {
    pub name: &'static str,
    pub betza: &'static str,
    /// Popeye's codes in English, German and French.
    pub codes: [&'static str; 3],
}

const fn fairy(name: &'static str, betza: &'static str, codes: [&'static str; 3]) -> Fairy {
    Fairy { name, betza, codes }
}

pub static FAIRIES: [Fairy; 30] = [
    fairy("grasshopper", "gQ", ["g", "g", "s"]),
    fairy("nightrider", "NN", ["n", "n", "n"]),
    fairy("zebra", "Z", ["z", "z", "z"]),
    fairy("camel", "C", ["ca", "ca", "ch"]),
    fairy("wazir", "W", ["we", "we", "vi"]),
    fairy("fers", "F", ["fe", "fe", "fe"]),
    fairy("alfil", "A", ["al", "al", "al"]),
    fairy("dabbaba", "D", ["da", "da", "da"]),
    fairy("amazon", "QN", ["am", "am", "am"]),
    fairy("empress", "RN", ["em", "kn", "im"]),
    fairy("princess", "BN", ["pr", "pr", "pr"]),
    fairy("gnu", "NC", ["gn", "gn", "g"]),
    fairy("okapi", "NZ", ["ok", "ok", "ok"]),
    fairy("bison", "CZ", ["bi", "bi", "bi"]),
    fairy("squirrel", "NAD", ["sq", "ei", "ec"]),
    fairy("erlking", "K", ["ek", "ek", "re"]),
    fairy("elephant", "QNN", ["et", "et", "el"]),
    fairy("waran", "RNN", ["wa", "wa", "v"]),
    fairy("wazirrider", "R", ["wr", "wr", "vs"]),
    fairy("fersrider", "B", ["fr", "fr", "fs"]),
    fairy("leo", "mQcpQ", ["le", "le", "le"]),
    fairy("pao", "mRcpR", ["pa", "pa", "pa"]),
    fairy("vao", "mBcpB", ["va", "va", "va"]),
    fairy("mao", "nN", ["ma", "ma", "ma"]),
    fairy("lion", "pQ", ["li", "li", "li"]),
    fairy("rook_lion", "pR", ["rl", "tl", "tl"]),
    fairy("bishop_lion", "pB", ["bl", "ll", "fl"]),
    fairy("rook_hopper", "gR", ["rh", "th", "st"]),
    fairy("bishop_hopper", "gB", ["bh", "lh", "sf"]),
    fairy("gral", "AgR", ["gl", "gl", "gl"]),
];
