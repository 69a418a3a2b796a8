//! The exhaustive counts in `counts`, which were stopped halfway in format 1. They are never
//! rewritten, so they also hold a count to the order in which it takes the deals.

use std::fs;

use serde_json::json;

use crate::command::Folder;

/// The histograms are those that hanahat 0.1.0 counts in one piece.
#[test]
fn a_stored_count_resumes_on_any_number_of_threads() {
    let folder = Folder::new();
    for (stored, deck, histogram) in [
        (
            &include_bytes!("counts/shared.count")[..],
            "-p 2 --hand-size 2 --suits 3 --copies 2,1,1",
            json!({"6": 64_896, "7": 1_674_720, "8": 20_269_008, "9": 37_866_576}),
        ),
        (
            include_bytes!("counts/solved.count"),
            "-p 3 --hand-size 1 --suits 2 --copies 3,2,1",
            json!({"4": 3_606, "5": 130_114, "6": 3_192_680}),
        ),
    ] {
        let command = format!("bound --exhaustive {deck} --save count");
        for threads in [1, 4] {
            folder.write("count", stored);
            let counted = folder.json(&format!("{command} --threads {threads}"));
            assert_eq!(counted["histogram"], histogram);
        }
        let (_, note) = folder.ends(0, &command);
        assert!(note.contains("resuming") && !note.contains("counting"));
        folder.refuses(&format!("{command} --strikes 1"), "another count");
        folder.refuses("merge count", "an exhaustive count has no shards");

        for (place, message) in [
            ("hanahat count\n".len() + 1, "newer format"),
            (40, "damaged"),
        ] {
            let mut bytes = stored.to_vec();
            bytes[place] ^= 1;
            folder.write("count", &bytes);
            folder.refuses(&command, message);
            assert_eq!(fs::read(folder.path("count")).unwrap(), bytes);
        }
    }
}
