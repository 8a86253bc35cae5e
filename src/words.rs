//! Numbers and quotations as messages spell them.

/// `1234567` as `1,234,567`.
pub fn grouped(number: impl ToString) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `1 move`, `2 moves`.
pub fn counted(count: impl ToString, noun: &str) -> String {
    let count = grouped(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

pub fn joined(items: impl IntoIterator<Item: ToString>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// `A`, `A and B`, `A, B and C`.
pub fn listed(items: &[impl ToString]) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => {
            format!(
                "{} and {}",
                joined(rest.iter().map(ToString::to_string), ", "),
                last.to_string()
            )
        }
        _ => joined(items.iter().map(ToString::to_string), ""),
    }
}

/// `1st`, `12th`, `22nd`.
pub fn ordinal(number: usize) -> String {
    let suffix = match (number % 10, number % 100) {
        (_, 11..=13) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
        _ => "th",
    };
    format!("{number}{suffix}")
}

/// Someone's text on one line, with nothing in it that a terminal would act on.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { ' ' } else { c }).collect()
}

/// The start of someone's text, which may be of any length, on one line.
pub fn excerpt(text: &str, longest: usize) -> String {
    let start: String = text.chars().take(longest).collect();
    format!("{}{}", printable(&start), if start.len() < text.len() { "…" } else { "" })
}

/// The start of someone's text, in quotation marks.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", excerpt(text, 60))
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A phrase with a capital and a full stop.
pub fn sentence(phrase: impl ToString) -> String {
    capitalised(&phrase.to_string()) + "."
}

/// Someone's text on one line, so that HTML and XML can't take it for markup.
pub fn escaped(text: &str) -> String {
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// And how many more there are.
pub fn first_few(items: &[impl ToString]) -> Vec<String> {
    const MOST_SHOWN: usize = 5;
    let mut lines = Vec::from_iter(items.iter().take(MOST_SHOWN).map(ToString::to_string));
    if items.len() > MOST_SHOWN {
        lines.push(format!("and {} more", items.len() - MOST_SHOWN));
    }
    lines
}

/// The top left of a text of any size.
pub fn first_lines(text: &str, count: usize, widest: usize) -> String {
    let lines = text.lines().take(count).map(|line| excerpt(line, widest));
    joined(lines.chain(text.lines().nth(count).map(|_| "…".into())), "\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_read_as_english() {
        assert_eq!(counted(1, "move"), "1 move");
        assert_eq!(counted(1_234_567, "state"), "1,234,567 states");
        assert_eq!([1, 12, 23, 104].map(ordinal), ["1st", "12th", "23rd", "104th"]);
        assert_eq!([listed(&["A"]), listed(&["A", "B", "C"])], ["A", "A, B and C"]);
    }

    #[test]
    fn quotations_are_short_and_inert() {
        assert_eq!(quoted("a\u{1b}[2J\n"), "\"a [2J \"");
        assert_eq!(quoted(&"é".repeat(99)), format!("\"{}…\"", "é".repeat(60)));
    }
}
