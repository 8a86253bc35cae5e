//! The brackets, strings and words of JSON or source code, as a tree with no comments.

use std::borrow::Cow;
use std::ops::Range;

use crate::format::line::is_space;
use crate::format::{ReadError, expected};

pub struct Node<'a> {
    /// What leads up to a list or a string in its statement, such as `int map[3][4] =`, `"rows":` or `Array`.
    pub lead: &'a str,
    /// Of the lead and the value.
    pub span: Range<usize>,
    first_line: usize,
    /// Where the value begins.
    pub line: usize,
    pub value: Value<'a>,
}

pub enum Value<'a> {
    Word(&'a str),
    Text(Cow<'a, str>),
    List(Vec<Node<'a>>),
}

impl<'a> Node<'a> {
    pub fn is_assigned(&self) -> bool {
        self.lead.ends_with([':', '='])
    }

    pub fn atom(&self) -> Option<&str> {
        match &self.value {
            Value::Word(word) => Some(word),
            Value::Text(text) => Some(text),
            Value::List(_) => None,
        }
    }

    pub fn children(&self) -> &[Node<'a>] {
        if let Value::List(children) = &self.value { children } else { &[] }
    }

    /// The numbers of its lines in `text`, from that of its lead.
    pub fn lines(&self, text: &str) -> Range<usize> {
        self.first_line..self.first_line + text[self.span.clone()].lines().count()
    }

    /// Of a JSON object.
    pub fn field(&self, name: &str) -> Option<&Node<'a>> {
        self.children().iter().find(|child| child.lead.trim_matches(['"', ':', ' ']) == name)
    }

    pub fn items(&self, name: &str) -> &[Node<'a>] {
        self.field(name).map_or(&[], Self::children)
    }

    pub fn word(&self, name: &str) -> Option<&str> {
        self.field(name)?.atom()
    }

    pub fn number(&self, name: &str) -> Option<f64> {
        self.word(name)?.parse().ok()
    }
}

/// The text's statements.
pub fn parse(text: &str) -> Result<Vec<Node<'_>>, ReadError> {
    Parser { text, at: 0, line: 1 }.list(None, 0)
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    line: usize,
}

impl<'a> Parser<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let taken = &self.text[self.at..self.at + length];
        self.at += length;
        self.line += taken.matches('\n').count();
        taken
    }

    /// Reads up to and including `closer`.
    fn list(&mut self, closer: Option<char>, depth: usize) -> Result<Vec<Node<'a>>, ReadError> {
        const DEEPEST: usize = 100;
        let (mut nodes, opened_on) = (Vec::<Node>::new(), self.line);
        // The first node of this statement, and the lead that its last `:` or `=` ended.
        let (mut statement, mut assignment) = (0, None::<Range<usize>>);
        loop {
            let (start, line, rest) = (self.at, self.line, &self.text[self.at..]);
            let next = rest.chars().next();
            if next == closer {
                self.take(rest.len().min(1));
                return Ok(nodes);
            }
            let value = match next {
                None | Some(']' | '}' | ')') => {
                    return Err(ReadError::at(
                        opened_on,
                        expected("brackets that match", "one that doesn't"),
                    ));
                }
                _ if depth > DEEPEST => {
                    return Err(ReadError::at(
                        line,
                        expected("a grid", "brackets nested too deeply"),
                    ));
                }
                _ if let Some(length) = comment_length(rest) => {
                    self.take(length);
                    continue;
                }
                Some(sign @ (',' | ';' | ':' | '=' | '\n')) if !rest.starts_with("::") => {
                    self.take(1);
                    if matches!(sign, ':' | '=') {
                        assignment = Some(
                            nodes.get(statement).map_or(start, |first| first.span.start)..self.at,
                        );
                        nodes.truncate(statement);
                    }
                    statement = nodes.len();
                    continue;
                }
                Some(space) if is_space(space) => {
                    self.take(space.len_utf8());
                    continue;
                }
                Some(opener) if let Some(kind) = "[{(".find(opener) => {
                    self.take(1);
                    Value::List(self.list("]})".chars().nth(kind), depth + 1)?)
                }
                _ if let Some(text) = self.string(rest) => Value::Text(text),
                _ => Value::Word(self.take(word_length(rest))),
            };
            let mut lead = assignment.take().unwrap_or(start..start);
            // Words just before a list or a string are its type or its function, or a `+`.
            while !matches!(value, Value::Word(_))
                && nodes.len() > statement
                && let Some(word) = nodes.pop_if(|node| matches!(node.value, Value::Word(_)))
            {
                lead = word.span.start..if lead.is_empty() { word.span.end } else { lead.end };
            }
            let first_line = line - self.text[lead.start..start].matches('\n').count();
            nodes.push(Node {
                span: lead.start..self.at,
                lead: &self.text[lead],
                first_line,
                line,
                value,
            });
        }
    }

    /// `None` if no string opens here, or it is never closed, as with an apostrophe.
    fn string(&mut self, rest: &'a str) -> Option<Cow<'a, str>> {
        if let Some(quotes) =
            ["\"\"\"", "'''", "`"].into_iter().find(|&quotes| rest.starts_with(quotes))
        {
            let (inside, _) = rest[quotes.len()..].split_once(quotes)?;
            self.take(inside.len() + 2 * quotes.len());
            return Some(inside.strip_prefix("\\\n").unwrap_or(inside).into());
        }
        let quote = rest.chars().next().filter(|c| matches!(c, '"' | '\''))?;
        let mut letters = rest.char_indices().skip(1);
        while let Some((at, letter)) = letters.next().filter(|&(_, letter)| letter != '\n') {
            if letter == '\\' {
                letters.next();
            } else if letter == quote {
                let inside = &self.take(at + 1)[1..at];
                let unescaped = inside
                    .contains('\\')
                    .then(|| serde_json::from_str(&format!("\"{inside}\"")).ok());
                return Some(unescaped.flatten().map_or(inside.into(), Cow::Owned));
            }
        }
        None
    }
}

fn comment_length(rest: &str) -> Option<usize> {
    if rest.starts_with("/*") {
        return Some(rest.find("*/").map_or(rest.len(), |end| end + 2));
    }
    let is_comment = ["//", "#", "-- ", "```"].iter().any(|mark| rest.starts_with(mark));
    is_comment.then(|| rest.find('\n').unwrap_or(rest.len()))
}

/// `::`, `[]` and `[,]` are parts of a type's name.
fn word_length(rest: &str) -> usize {
    let mut length = 0;
    while let Some(next) = rest[length..].chars().next() {
        if let Some(part) =
            ["::", "[]", "[,]"].iter().find(|&part| rest[length..].starts_with(part))
        {
            length += part.len();
        } else if length == 0 || !(is_space(next) || "[]{}(),;:=\"'`#/".contains(next)) {
            length += next.len_utf8();
        } else {
            break;
        }
    }
    length
}
