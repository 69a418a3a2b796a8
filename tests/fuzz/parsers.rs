//! Feeds the parser that the environment variable `PARSER` names.

#![no_main]

use std::sync::LazyLock;

static PARSER: LazyLock<fn(&[u8])> = LazyLock::new(|| {
    let name = std::env::var("PARSER").expect("PARSER names a parser");
    hanahat::fuzz::parser(&name).expect("a known parser")
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| PARSER(bytes));
