//! Pieces to lines.

use unicode_width::UnicodeWidthStr;

use super::pieces::Piece;
use crate::syntax::TokenKind;

const INDENT: usize = 2;
/// The least room before a comment that follows code.
const COMMENT_GAP: usize = 2;
/// Lines line up under an opening bracket only this far in, which also bounds the output's size.
const FURTHEST_ALIGNMENT: usize = 80;

#[derive(Default)]
struct Line<'p> {
    indent: usize,
    code: String,
    /// The column at which the code ends.
    end: usize,
    comment: Option<&'p str>,
}

/// An open bracket or block, or the file.
#[derive(Clone, Copy)]
struct Frame {
    /// The indent of the lines inside.
    inner: usize,
    /// The indent of the closing bracket, where it begins a line.
    outer: usize,
    holds_statements: bool,
    on_one_line: bool,
}

const FILE: Frame = Frame { inner: 0, outer: 0, holds_statements: true, on_one_line: false };

#[derive(Default)]
struct Printer<'p> {
    done: Vec<Line<'p>>,
    line: Line<'p>,
    frames: Vec<Frame>,
}

pub fn print(pieces: &[Piece]) -> String {
    let mut printer = Printer::default();
    let (on_one_line, mut between_statements) = (one_line_blocks(pieces), true);
    for (at, piece) in pieces.iter().enumerate() {
        if let Some(previous) = pieces[..at].last() {
            // A comment is between statements if the next code starts one or closes a block.
            if previous.kind != TokenKind::Comment {
                let next = pieces[at..].iter().find(|next| next.kind != TokenKind::Comment);
                between_statements =
                    next.is_none_or(|it| it.starts_statement || it.kind == TokenKind::CloseBlock);
            }
            printer.separate(previous, piece, between_statements);
        }
        printer.write(piece);
        printer.enter_or_leave(piece, pieces.get(at + 1), on_one_line[at]);
    }
    if !pieces.is_empty() {
        printer.new_line(0);
    }
    join(&printer.done)
}

/// For each `{` of a block, whether the block is on one line. The blocks of an `if` go together.
fn one_line_blocks(pieces: &[Piece]) -> Vec<bool> {
    let mut on_one_line = vec![false; pieces.len()];
    // The blocks so far of the statement that is being read, and of each around it.
    let (mut blocks, mut outer) = (Vec::new(), Vec::new());
    let mut last_break = 0;
    for (at, piece) in pieces.iter().enumerate() {
        if piece.breaks > 0 || piece.text.contains('\n') {
            last_break = at;
        }
        if piece.kind == TokenKind::OpenBlock {
            blocks.push(at);
            outer.push(std::mem::take(&mut blocks));
        } else if piece.kind == TokenKind::CloseBlock {
            blocks = outer.pop().unwrap_or_default();
            let next = pieces[at + 1..].iter().find(|next| next.kind != TokenKind::Comment);
            if next.is_none_or(|next| next.kind != TokenKind::Else) {
                let is_unbroken = blocks.first().is_some_and(|&first| last_break <= first);
                blocks.drain(..).for_each(|block| on_one_line[block] = is_unbroken);
            }
        }
    }
    on_one_line
}

impl<'p> Printer<'p> {
    fn frame(&self) -> Frame {
        self.frames.last().copied().unwrap_or(FILE)
    }

    fn new_line(&mut self, indent: usize) {
        self.done.push(std::mem::take(&mut self.line));
        (self.line.indent, self.line.end) = (indent, indent);
    }

    fn put(&mut self, text: &str) {
        self.line.code.push_str(text);
        self.line.end += text.width();
    }

    /// Writes what stands between two pieces.
    fn separate(&mut self, previous: &Piece, piece: &Piece, between_statements: bool) {
        use TokenKind as K;
        let frame = self.frame();
        let hugs = matches!(piece.kind, K::Else | K::OpenBlock | K::OpenMembers | K::Diagram);
        let must_break = between_statements && piece.kind != K::Comment && !frame.on_one_line;
        let keeps_break = piece.breaks > 0 && (!hugs || previous.kind == K::Comment);
        if !must_break && !keeps_break {
            if piece.starts_statement && previous.kind != K::OpenBlock {
                self.put(";");
            }
            if piece.spaced && piece.kind != K::Comment {
                self.put(" ");
            }
            return;
        }
        let closes = matches!(piece.kind, K::Close | K::CloseMembers | K::CloseBlock);
        let opens = matches!(previous.kind, K::Open | K::Attached | K::OpenMembers | K::OpenBlock);
        if piece.breaks > 1 && !closes && !opens {
            self.new_line(0);
        }
        let continues = frame.holds_statements && !between_statements && !hugs;
        let inner = frame.inner + INDENT * usize::from(continues);
        self.new_line(if closes { frame.outer } else { inner });
    }

    fn write(&mut self, piece: &'p Piece) {
        if piece.kind == TokenKind::Comment {
            self.line.comment = Some(&piece.text);
            return;
        }
        let (indent, mut lines) = (self.line.indent, piece.text.split('\n'));
        self.put(lines.next().unwrap_or_default());
        for line in lines {
            let code = line.trim_start_matches(' ');
            self.new_line(indent + line.len() - code.len());
            self.put(code);
        }
    }

    fn enter_or_leave(&mut self, piece: &Piece, next: Option<&Piece>, on_one_line: bool) {
        use TokenKind as K;
        let around = self.frame();
        match piece.kind {
            K::OpenBlock => {
                let outer = if around.holds_statements { around.inner } else { self.line.indent };
                let inner = outer + INDENT;
                self.frames.push(Frame { inner, outer, holds_statements: true, on_one_line });
            }
            K::Open | K::Attached | K::OpenMembers => {
                let outer = self.line.indent;
                let first_item = next
                    .filter(|next| next.breaks == 0 && next.kind != K::Comment)
                    .map(|next| self.line.end + usize::from(next.spaced))
                    .filter(|&column| column <= FURTHEST_ALIGNMENT);
                let inner = first_item.unwrap_or(outer + INDENT);
                self.frames.push(Frame { inner, outer, holds_statements: false, on_one_line });
            }
            K::Close | K::CloseMembers | K::CloseBlock => drop(self.frames.pop()),
            _ => {}
        }
    }
}

/// The text of the lines. Comments after neighbouring lines of code start in one column.
fn join(lines: &[Line]) -> String {
    let is_remarked = |line: &Line| line.comment.is_some() && !line.code.is_empty();
    let can_align = |line: &Line| is_remarked(line) && line.end <= FURTHEST_ALIGNMENT;
    let mut text = String::new();
    for run in lines.chunk_by(|above, below| can_align(above) && can_align(below)) {
        let column = run.iter().map(|line| line.end).max().unwrap_or(0) + COMMENT_GAP;
        for line in run {
            if !line.code.is_empty() || line.comment.is_some() {
                text += &" ".repeat(line.indent);
            }
            text += &line.code;
            if is_remarked(line) {
                text += &" ".repeat(column - line.end);
            }
            text += line.comment.unwrap_or_default();
            text.push('\n');
        }
    }
    text
}
