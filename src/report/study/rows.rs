//! A run's figures as rows of CSV.

use serde_json::{Map, Value};

/// The JSON as one flat row, or one for each item of its main list.
pub(super) fn rows(json: &Value) -> Vec<Value> {
    let mut row = Map::new();
    flatten("", json, &mut row);
    let reasons = json.get("losses").unwrap_or(json);
    let reasons = reasons.get("unavoidable").and(reasons.get("reasons"));
    // The rows of `analyze` are as they were released.
    let causes = json.get("causes").filter(|_| json.get("losses").is_none());
    let lists = [reasons, json.get("rule_worth"), causes]
        .into_iter()
        .flatten();
    let items: Vec<_> = lists.filter_map(Value::as_array).flatten().collect();
    if items.is_empty() {
        return vec![row.into()];
    }
    let with_item = |item: &Value| {
        let mut cells = Map::new();
        flatten("", item, &mut cells);
        if let Some(games) = cells.shift_remove("games") {
            cells.insert("reason_games".into(), games);
        }
        cells.extend(row.clone());
        cells.into()
    };
    items.into_iter().map(with_item).collect()
}

/// Names nested fields `outer_inner`, splits intervals into `_low` and `_high`, and drops lists.
fn flatten(prefix: &str, json: &Value, row: &mut Map<String, Value>) {
    for (key, value) in json.as_object().into_iter().flatten() {
        match (value, key.strip_suffix("interval")) {
            (_, Some(stem))
                if value.is_array() || stem == "gain_" || stem.starts_with("lost_by_") =>
            {
                row.insert(format!("{prefix}{stem}low"), value[0].clone());
                row.insert(format!("{prefix}{stem}high"), value[1].clone());
            }
            (Value::Array(_), _) => {}
            (Value::Object(_), _) if key == "histogram" || key == "counterexample" => {}
            (Value::Object(_), _) => flatten(&format!("{prefix}{key}_"), value, row),
            _ => drop(row.insert(format!("{prefix}{key}"), value.clone())),
        }
    }
}
