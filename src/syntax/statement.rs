//! Statements to IR.

use super::grammar::{Node, Rule};
use super::reader::{Children, Parsed, Reader};
use crate::outcome::{Locate, StringError, SyntaxError};
use crate::syntax::ir::{
    Block, Clause, Expr, ExprKind, Name, Pattern, Puzzle, Question, Setup, StmtKind, TextPart,
    VarDeclaration,
};

impl<'t> Reader<'t> {
    pub fn statement(&mut self, node: Node<'t>) -> Parsed<StmtKind> {
        let (rule, span) = (node.as_rule(), self.span(&node));
        let parts = &mut Children::of(node);
        let kind = match rule {
            Rule::puzzle => StmtKind::Puzzle(self.puzzle(parts)?),
            Rule::let_value => StmtKind::Let(self.pattern(parts)?, self.expression(parts)?),
            Rule::param => StmtKind::Param(self.declared(parts)?, self.expression(parts)?),
            Rule::def => StmtKind::Def {
                name: self.declared(parts)?,
                parameters: self.names(parts)?,
                body: self.expression(parts)?,
            },
            Rule::def_rule => StmtKind::Rule {
                name: self.declared(parts)?,
                parameters: self.names(parts)?,
                body: self.block(parts)?,
            },
            Rule::use_rule => {
                let (name, arguments) = (self.declared(parts)?, self.next(parts)?);
                let arguments = self.arguments(name.span, arguments)?;
                StmtKind::Use(name, arguments)
            }
            Rule::enumeration => StmtKind::Enum(self.declared(parts)?, self.names(parts)?),
            Rule::piece => StmtKind::Piece {
                name: self.declared(parts)?,
                betza: self.expression(parts)?,
                letter: self.optional_expression(parts)?,
            },
            Rule::import => self.import(parts)?,
            Rule::for_loop => StmtKind::For(self.clauses(parts)?, self.block(parts)?),
            Rule::if_chain => self.if_chain(parts)?,
            Rule::question => self.question(parts)?,
            Rule::prose => StmtKind::Text(self.expression(parts)?),
            Rule::variables => StmtKind::Var(self.variables(parts)?),
            Rule::setting => {
                let arguments = self.each(parts, Self::expression)?;
                StmtKind::Setup(Setup::new(self.keyword(parts), arguments))
            }
            Rule::move_block => {
                let (keyword, arguments) = (self.keyword(parts), vec![self.expression(parts)?]);
                let body = Some(self.block(parts)?);
                StmtKind::Setup(Setup { body, ..Setup::new(keyword, arguments) })
            }
            Rule::draw => StmtKind::Setup(self.drawing(parts)?),
            _ => return Err(SyntaxError::GrammarBug.at(span)),
        };
        self.finish(parts)?;
        Ok(kind)
    }

    fn keyword(&self, statement: &Children) -> Name {
        let word = statement.whole.split(|c: char| !c.is_ascii_lowercase() && c != '_').next();
        self.name(word.unwrap_or_default())
    }

    pub fn puzzle(&mut self, parts: &mut Children<'t>) -> Parsed<Puzzle> {
        let named = parts.peek() == Some(Rule::string);
        let name = named.then(|| self.expression(parts)).transpose()?;
        Ok(Puzzle { kind: self.keyword(parts), name, body: self.block(parts)? })
    }

    fn block(&mut self, parts: &mut Children<'t>) -> Parsed<Block> {
        let node = self.next(parts)?;
        let span = self.span(&node);
        let is_statement = |node: &Node| node.as_rule() != Rule::unclosed_block;
        let is_closed = node.clone().into_inner().next_back().as_ref().is_none_or(is_statement);
        let nodes = node.into_inner().filter(is_statement);
        let errors_before = self.diagnostics.len();
        let block = self.nested(1, span, |reader| Ok(reader.statements(nodes)))?;
        if is_closed {
            self.note_alignment(span.range());
        } else if self.diagnostics.len() == errors_before {
            // After another error the brace may only have been skipped.
            self.report(self.unclosed_block(span.range()));
        }
        Ok(block)
    }

    fn drawing(&mut self, parts: &mut Children<'t>) -> Parsed<Setup> {
        let words = std::iter::from_fn(|| parts.take(Rule::name));
        let words: Vec<Name> = words.map(|word| self.name(word.as_str())).collect();
        let (keyword, arguments) = (self.keyword(parts), self.next(parts)?);
        let arguments = self.arguments(words.last().unwrap_or(&keyword).span, arguments)?;
        Ok(Setup { words, ..Setup::new(keyword, arguments) })
    }

    fn names(&mut self, parts: &mut Children<'t>) -> Parsed<Vec<Name>> {
        let names = &mut Children::of(self.next(parts)?);
        self.each(names, |reader, names| reader.declared(names))
    }

    fn import(&mut self, parts: &mut Children<'t>) -> Parsed<StmtKind> {
        let path = self.expression(parts)?;
        match &path.kind {
            ExprKind::Text(text) if let [TextPart::Literal(literal)] = &text[..] => {
                Ok(StmtKind::Import(literal.to_string(), path.span))
            }
            _ => Err(StringError::ComputedImport
                .label(path.span, "this is empty, or has a part to fill in")),
        }
    }

    fn if_chain(&mut self, parts: &mut Children<'t>) -> Parsed<StmtKind> {
        let mut branches = Vec::new();
        while parts.peek().is_some_and(|rule| rule != Rule::block) {
            branches.push((self.expression(parts)?, self.block(parts)?));
        }
        Ok(StmtKind::If(branches, parts.peek().map_or(Ok(Vec::new()), |_| self.block(parts))?))
    }

    fn question(&mut self, parts: &mut Children<'t>) -> Parsed<StmtKind> {
        let (keyword, first) = (self.keyword(parts), self.expression(parts)?);
        let (label, expr) = match parts.take(Rule::colon) {
            None => (None, first),
            Some(_) if matches!(first.kind, ExprKind::Text(_)) => {
                (Some(first), self.expression(parts)?)
            }
            Some(colon) => {
                return Err(SyntaxError::LabelNotString { keyword: keyword.text.to_string() }
                    .label(first.span, "this is not a string")
                    .label(self.span(&colon), "the colon makes it a label"));
            }
        };
        Ok(match &*keyword.text {
            "ask" => StmtKind::Ask(Question { label, expr }),
            "expect" => StmtKind::Expect(Question { label, expr }),
            _ => {
                self.check_prolog_operator(expr.span.range().end)?;
                StmtKind::Setup(Setup { label, ..Setup::new(keyword, vec![expr]) })
            }
        })
    }

    /// Prolog writes a constraint as `a #= b`, of which only the `a` would be left here.
    fn check_prolog_operator(&self, end: usize) -> Parsed<()> {
        const OPERATORS: [&str; 11] =
            ["=", "\\=", "<", ">", "=<", ">=", "==>", "<==", "<==>", "/\\", "\\/"];
        let comment = self.text[end..].trim_start_matches(' ');
        let symbols =
            comment.strip_prefix('#').and_then(|it| it.split(|c| !"=<>/\\-".contains(c)).next());
        let Some(symbols) = symbols.filter(|it| OPERATORS.contains(it)) else { return Ok(()) };
        let operator = &comment[..=symbols.len()];
        Err(SyntaxError::OperatorOrComment { operator: operator.into() }.at(self.text.of(operator)))
    }

    fn variables(&mut self, parts: &mut Children<'t>) -> Parsed<VarDeclaration> {
        let hidden = parts.take(Rule::hidden).is_some();
        let mut names = Vec::new();
        while parts.peek() == Some(Rule::word) {
            let name = self.declared(parts)?;
            let dimensions = parts.take(Rule::index).map(|index| self.arguments(name.span, index));
            names.push((name, dimensions.transpose()?.unwrap_or_default()));
        }
        Ok(VarDeclaration { hidden, names, domain: self.expression(parts)? })
    }

    fn optional_expression(&mut self, parts: &mut Children<'t>) -> Parsed<Option<Expr>> {
        parts.peek().map(|_| self.expression(parts)).transpose()
    }

    pub fn clauses(&mut self, parts: &mut Children<'t>) -> Parsed<Vec<Clause>> {
        let mut clauses = Vec::new();
        while let Some(node) = parts.take(Rule::clause).or_else(|| parts.take(Rule::head_clause)) {
            // Each clause is a loop inside the last.
            let clause = self.nested(clauses.len(), self.span(&node), |reader| {
                let parts = &mut Children::of(node);
                Ok(Clause {
                    pattern: reader.pattern(parts)?,
                    source: reader.expression(parts)?,
                    filter: reader.optional_expression(parts)?,
                })
            })?;
            clauses.push(clause);
        }
        Ok(clauses)
    }

    fn pattern(&mut self, parts: &mut Children<'t>) -> Parsed<Pattern> {
        let Some(node) = parts.take(Rule::tuple_pattern) else {
            return self.declared(parts).map(Pattern::Name);
        };
        let span = self.span(&node);
        let tuple = |items| Pattern::Tuple(items, span);
        self.nested(1, span, |reader| reader.tuple(&mut Children::of(node), Self::pattern, tuple))
    }
}
