//! Which file names which item of the crate, and where that item is defined.

use std::collections::{BTreeMap, BTreeSet};

use crate::tokens::{is_word, item_length, tokens, without_tests};

type Path<'a> = Vec<&'a str>;

/// One file's use of an item.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Import {
    /// The file that names the item, such as `cli/solve.rs`.
    pub from: String,
    /// The file that defines it.
    pub to: String,
    /// Its path within that file, such as `Ledger::new`.
    pub item: String,
    /// The files whose re-exports lead to it.
    pub via: Vec<String>,
    /// `from` re-exports the item and makes no use of it.
    pub passed_on: bool,
}

/// A path as a file writes it.
struct Mention<'a> {
    path: Path<'a>,
    passed_on: bool,
}

#[derive(Default)]
struct File<'a> {
    name: &'a str,
    code: Vec<&'a str>,
    /// What each name brought in by `use` stands for.
    names: BTreeMap<&'a str, Path<'a>>,
    globs: Vec<Path<'a>>,
    mentions: Vec<Mention<'a>>,
}

/// The files of a crate, by the path of their module.
pub struct Sources<'a>(BTreeMap<Path<'a>, File<'a>>);

impl<'a> Sources<'a> {
    /// Reads files given by their name under `src` and their text.
    pub fn new(texts: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let (mut files, mut for_tests) = (BTreeMap::new(), Vec::new());
        for (name, text) in texts {
            let mut module: Path = name.trim_end_matches(".rs").split('/').collect();
            module.pop_if(|last| *last == "mod" || name == "lib.rs");
            let (code, test_modules) = without_tests(&tokens(text));
            for_tests.extend(test_modules.iter().map(|m| [&module[..], &[m]].concat()));
            files.insert(module, File::read(name, code));
        }
        files.retain(|module, _| !for_tests.iter().any(|test| module.starts_with(test)));
        Self(files)
    }

    /// Each file's name, and its tokens.
    pub fn files(&self) -> impl Iterator<Item = (&str, &[&str])> {
        self.0.values().map(|file| (file.name, &file.code[..]))
    }

    pub fn imports(&self) -> BTreeSet<Import> {
        let mut imports = BTreeSet::new();
        for (module, file) in &self.0 {
            for mention in &file.mentions {
                let mut via = Vec::new();
                let (home, item) = self.follow(module.clone(), &mention.path, &mut via);
                // The bare name of a module imports nothing until a path goes through it.
                if home != *module && !item.is_empty() {
                    imports.insert(Import {
                        from: file.name.to_owned(),
                        to: self.0[&home].name.to_owned(),
                        item: item.join("::"),
                        via,
                        passed_on: mention.passed_on,
                    });
                }
            }
        }
        imports
    }

    /// The module in which `path`, written in `module`, ends, and what is left of the path there.
    fn follow(
        &self,
        mut module: Path<'a>,
        path: &[&'a str],
        via: &mut Vec<String>,
    ) -> (Path<'a>, Path<'a>) {
        let Some((&first, rest)) = path.split_first() else {
            return (module, Vec::new());
        };
        let file = &self.0[&module];
        let child = [&module[..], &[first]].concat();
        match first {
            "self" => {}
            "crate" => module.clear(),
            "super" => drop(module.pop()),
            _ if self.0.contains_key(&child) => module = child,
            _ => {
                let Some(origin) = self.origin(&module, first) else {
                    return (module, path.to_vec());
                };
                via.push(file.name.to_owned());
                return self.follow(module, &[&origin[..], rest].concat(), via);
            }
        }
        self.follow(module, rest, via)
    }

    /// The path from which `module` takes `name`, unless it is its own or another crate's.
    fn origin(&self, module: &Path<'a>, name: &'a str) -> Option<Path<'a>> {
        let file = &self.0[module];
        if let Some(path) = file.names.get(name) {
            return (path[0] != name).then(|| path.clone());
        }
        let offers = |glob: &&Path<'a>| {
            let is_ours = matches!(glob[0], "crate" | "super" | "self")
                || self.0.contains_key(&[&module[..], &glob[..1]].concat());
            is_ours && {
                let (home, rest) = self.follow(module.clone(), glob, &mut Vec::new());
                let other = &self.0[&home];
                rest.is_empty() && (other.defines(name) || other.names.contains_key(name))
            }
        };
        let glob = file.globs.iter().find(offers)?;
        (!file.defines(name)).then(|| [&glob[..], &[name]].concat())
    }
}

impl<'a> File<'a> {
    fn read(name: &'a str, code: Vec<&'a str>) -> Self {
        let mut file = Self {
            name,
            ..Self::default()
        };
        let (mut at, mut exports, mut used) = (0, Vec::new(), BTreeSet::new());
        // Where each `mod name { … }` around this point ends. From within, `super` is this file.
        let mut inline: Vec<usize> = Vec::new();
        while at < code.len() {
            inline.retain(|&end| at < end);
            let lift = |mut path: Path<'a>| {
                let steps = path.iter_mut().take(inline.len());
                (steps.take_while(|step| **step == "super")).for_each(|step| *step = "self");
                path
            };
            let before = at.checked_sub(1).map_or("", |at| code[at]);
            match code[at..] {
                ["use", next, ..] if next != "<" => {
                    let mut leaves = Vec::new();
                    at += 1;
                    use_tree(&code, &mut at, Vec::new(), &mut leaves);
                    for (name, path) in leaves {
                        let path = lift(path);
                        if path == ["self", name] {
                            continue;
                        }
                        if name == "*" {
                            file.globs.push(path.clone());
                            file.mention([&path[..], &["*"]].concat(), false);
                            continue;
                        }
                        file.names.insert(name, path.clone());
                        match before {
                            "pub" | ")" => exports.push((name, path)),
                            _ => file.mention(path, false),
                        }
                    }
                }
                ["mod", _, after, ..] => {
                    inline.extend((after == "{").then(|| at + item_length(&code[at..])));
                    at += 2;
                }
                // A visibility, such as `pub(in crate::game)`, imports nothing.
                ["pub", "(", "in", ..] => at += code[at..].iter().position(|&t| t == ")").unwrap(),
                [word, ..] if is_word(word) => {
                    let mut path = vec![word];
                    at += 1;
                    while let ["::", next, ..] = code[at..]
                        && is_word(next)
                    {
                        path.push(next);
                        at += 2;
                    }
                    used.insert(word);
                    // A lone word is an item of another file only by way of `use`.
                    if path.len() > 1
                        || !file.globs.is_empty() && word.starts_with(char::is_uppercase)
                    {
                        file.mention(lift(path), false);
                    }
                }
                _ => at += 1,
            }
        }
        for (name, path) in exports {
            file.mention(path, !used.contains(name));
        }
        Self { code, ..file }
    }

    fn mention(&mut self, path: Path<'a>, passed_on: bool) {
        self.mentions.push(Mention { path, passed_on });
    }

    fn defines(&self, name: &str) -> bool {
        const KINDS: [&str; 7] = ["struct", "enum", "trait", "type", "fn", "const", "static"];
        (self.code.windows(2)).any(|pair| KINDS.contains(&pair[0]) && pair[1] == name)
    }
}

/// Reads the tree at `at`, and lists each name that it brings in with the path that it stands for.
fn use_tree<'a>(
    code: &[&'a str],
    at: &mut usize,
    mut path: Path<'a>,
    leaves: &mut Vec<(&'a str, Path<'a>)>,
) {
    loop {
        let token = code[*at];
        *at += 1;
        match token {
            "::" => continue,
            "*" => return leaves.push(("*", path)),
            "{" => {
                while code[*at] != "}" {
                    use_tree(code, at, path.clone(), leaves);
                    *at += usize::from(code[*at] == ",");
                }
                *at += 1;
                return;
            }
            "self" if !path.is_empty() => {}
            step => path.push(step),
        }
        match code[*at..] {
            ["::", ..] => {}
            ["as", name, ..] => {
                *at += 2;
                return leaves.push((name, path));
            }
            _ => return leaves.push((path[path.len() - 1], path)),
        }
    }
}
