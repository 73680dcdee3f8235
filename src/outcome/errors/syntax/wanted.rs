//! What the parser can find missing.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    Value,
    Name,
    Field,
    Equals,
    In,
    Then,
    Else,
    Var,
    At,
    Score,
    SideAndKind,
    Shape,
    Parameters,
    Path,
    Block,
    /// A comma, or this closing bracket.
    CommaOr(char),
    Brace,
    Quote,
    End,
}

impl Wanted {
    /// Its name, and the usual way to supply it.
    pub(super) fn wording(self) -> (&'static str, &'static str) {
        match self {
            Self::Value => {
                ("a value", "a value is a number, a string, a name or something in brackets")
            }
            Self::Name => ("a name", "a name starts with a letter or `_`"),
            Self::Field => ("a name after the `.`", "take an item of a list or tuple with `x[1]`"),
            Self::Equals => ("`=`", "write it as in `let n = 8` or `def twice(x) = 2 * x`"),
            Self::In => ("`in`", "write it as in `var a, b in 1..9` or `for i in 1..9`"),
            Self::Then => ("`then`", "a value is chosen with `if c then a else b`"),
            Self::Else => (
                "`else`",
                "a chosen value needs both branches; for a condition, write `c implies a`",
            ),
            Self::Var => ("`var`", "write it as in `hidden var carry in 0..1`"),
            Self::At => ("`at`", "write it as in `place white rook at a1`"),
            Self::Score => ("`:`", "write the condition and then the score, as in `end stuck: 0`"),
            Self::SideAndKind => (
                "a side and a kind of piece",
                "write it as in `place white rook at a1`, with round brackets around a side or kind that is worked out",
            ),
            Self::Shape => ("a shape and its places", "write it as in `draw small circle((1, 2))`"),
            Self::Parameters => ("`(`", "the round brackets are needed even when they are empty"),
            Self::Path => ("a path in quotes", "write it as in `import \"rules.puz\"`"),
            Self::Block => ("`{`", "a block stands between `{` and `}`"),
            Self::CommaOr(_) => ("`,` or", "is a comma or an operator missing?"),
            Self::Brace => ("`}`", "add the `}`"),
            Self::Quote => ("`\"`", "add the `\"`"),
            Self::End => ("the end of the value", "put text in double quotes"),
        }
    }
}

impl std::fmt::Display for Wanted {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match (self, self.wording().0) {
            (Self::CommaOr(closer), name) => write!(f, "{name} `{closer}`"),
            (_, name) => f.write_str(name),
        }
    }
}
