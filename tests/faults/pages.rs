//! What the pages show, and the words of a report.
