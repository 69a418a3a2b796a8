//! The report of an analysis file: its sections, each one run or a table of several.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::table;
use crate::formats::analysis_file::{Analysis, Section};
use crate::report::{Document, Report};
use crate::task::Findings;

pub(crate) struct Book<'a> {
    /// The file's name without its folder, so that the report is the same from anywhere.
    pub(crate) source: &'a str,
    pub(crate) analysis: &'a Analysis,
    /// One for each cell, in order.
    pub(crate) results: &'a [Findings],
}

impl Book<'_> {
    fn title(&self) -> &str {
        self.analysis.title.as_deref().unwrap_or(self.source)
    }

    fn sections(&self) -> impl Iterator<Item = (&Section, &[Findings])> {
        let mut rest = self.results;
        let sections = self.analysis.sections.iter();
        sections.map_while(move |section| Some((section, rest.split_off(..section.cells.len())?)))
    }
}

/// Text whose blank lines part its paragraphs.
fn paragraphs(text: Option<&str>) -> Document {
    let mut page = Document::default();
    let lines: Vec<_> = text.unwrap_or_default().lines().map(str::trim).collect();
    for paragraph in lines
        .split(|line| line.is_empty())
        .filter(|lines| !lines.is_empty())
    {
        page.text(paragraph.join(" "));
    }
    page
}

impl Serialize for Book<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let section =
            |(section, cells): (&Section, _)| json!({ "title": section.title, "cells": cells });
        let sections = Value::from_iter(self.sections().map(section));
        json!({ "title": self.title(), "sections": sections }).serialize(to)
    }
}

impl Report for Book<'_> {
    fn document(&self) -> Document {
        let mut book = Document::new(self.title());
        book.fact(
            "Source",
            format_args!(
                "{}, which \"hanahat run\" turns into this report",
                self.source
            ),
        );
        book.append(paragraphs(self.analysis.about.as_deref()));
        for (number, (section, results)) in self.sections().enumerate() {
            let mut body = match results {
                [only] => only.page(),
                several => table::document(section, several),
            };
            if number == 0 {
                // A table's finding does not name its subject.
                if let Some(title) = section.title.as_ref().filter(|_| results.len() > 1) {
                    book.finding(format_args!("{title}:"));
                }
                book.finding(std::mem::take(&mut body.finding));
                book.answers = std::mem::take(&mut body.answers);
            }
            let title = std::mem::take(&mut body.title);
            let mut part = paragraphs(section.about.as_deref());
            part.title = section.title.clone().unwrap_or(title);
            part.append(body);
            book.append(part);
        }
        book
    }

    fn rows(&self) -> Vec<Value> {
        let mut rows = Vec::new();
        for (section, results) in self.sections() {
            for mut row in results.iter().flat_map(Findings::rows) {
                if let Some(cells) = row.as_object_mut() {
                    cells.shift_insert(0, "section".into(), json!(section.title));
                }
                rows.push(row);
            }
        }
        rows
    }
}
