//! Points as they are typed and printed.

use enfilade::nav::Vec3;
use serde_json::{Value, json};

/// Parses `COLUMN,ROW`.
pub fn parse(text: &str) -> Result<Vec3, String> {
    let numbers: Option<Vec<f32>> = text
        .split(',')
        .map(|part| part.trim().parse().ok().filter(|n: &f32| n.abs() <= 1e6))
        .collect();
    match numbers.as_deref() {
        Some(&[column, row]) => Ok(Vec3::new(column, 0.0, row)),
        _ => Err("a point is COLUMN,ROW, counted from 0 at the top left, such as 12,7".to_owned()),
    }
}

pub fn to_text(point: Vec3) -> String {
    format!("{},{}", point.x, point.z)
}

/// `[column, row]`, with cell centres as integers so that they can index an array.
pub fn to_json(point: Vec3) -> Value {
    json!([point.x, point.z].map(|number| if number.fract() == 0.0 {
        json!(number as i64)
    } else {
        json!(number)
    }))
}
