//! Rust source as words and marks, without its comments, literals and test code.

/// The tokens of `source`: words, `::` and single marks. A literal leaves only a `"`.
pub fn tokens(source: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    let mut rest = source.trim_start();
    while let Some(first) = rest.chars().next() {
        let length = if let Some(length) = comment(rest) {
            length
        } else if let Some(length) = literal(rest) {
            tokens.push("\"");
            length
        } else {
            let length = match rest.find(|c| !in_word(c)).unwrap_or(rest.len()) {
                0 if rest.starts_with("::") => 2,
                0 => first.len_utf8(),
                word => word,
            };
            tokens.push(&rest[..length]);
            length
        };
        rest = rest[length..].trim_start();
    }
    tokens
}

pub fn is_word(token: &str) -> bool {
    token.starts_with(in_word)
}

fn in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// The length of the comment that opens `text`.
fn comment(text: &str) -> Option<usize> {
    if text.starts_with("//") {
        return Some(text.find('\n').unwrap_or(text.len()));
    }
    let (mut depth, mut at) = (text.starts_with("/*").then_some(1)?, 2);
    while depth > 0 {
        (depth, at) = match &text.as_bytes()[at..at + 2] {
            b"/*" => (depth + 1, at + 2),
            b"*/" => (depth - 1, at + 2),
            _ => (depth, at + 1),
        };
    }
    Some(at)
}

/// The length of the string or character that opens `text`.
fn literal(text: &str) -> Option<usize> {
    if let Some(raw) = text.trim_start_matches(['b', 'c']).strip_prefix('r') {
        let hashes = raw.len() - raw.trim_start_matches('#').len();
        let body = raw[hashes..].strip_prefix('"')?;
        let close = format!("\"{}", &raw[..hashes]);
        return Some(text.len() - body.len() + body.find(&close)? + close.len());
    }
    let quote = text.bytes().next().filter(|c| b"\"'".contains(c))?;
    let is_lifetime = !text[1..].starts_with('\\') && text.chars().nth(2) != Some('\'');
    if quote == b'\'' && is_lifetime {
        return None;
    }
    let mut at = 1;
    while text.as_bytes()[at] != quote {
        at += 1 + usize::from(text.as_bytes()[at] == b'\\');
    }
    Some(at + 1)
}

/// Parts `tokens` into the code that ships and the names of the modules that only tests build.
pub fn without_tests<'a>(mut tokens: &[&'a str]) -> (Vec<&'a str>, Vec<&'a str>) {
    let (mut code, mut modules) = (Vec::new(), Vec::new());
    while let Some((&first, rest)) = tokens.split_first() {
        if let ["#", "[", "cfg", "(", "test", ..] | ["#", "[", "cfg", "(", "all", "(", "test", ..] =
            tokens
        {
            let (item, rest) = tokens.split_at(item_length(tokens));
            if let [.., "mod", name, ";"] = item {
                modules.push(*name);
            }
            tokens = rest;
        } else {
            code.push(first);
            tokens = rest;
        }
    }
    (code, modules)
}

/// The length of the item that opens `tokens`, or of what is left of the block around it.
pub fn item_length(tokens: &[&str]) -> usize {
    let mut depth = 0;
    for (at, &token) in tokens.iter().enumerate() {
        match token {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" if depth == 0 => return at,
            ")" | "]" | "}" => depth -= 1,
            _ => {}
        }
        if depth == 0 && matches!(token, ";" | "}") {
            return at + 1;
        }
    }
    tokens.len()
}
