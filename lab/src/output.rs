//! This module turns a command's result into the text that it prints, for people or as JSON.

use std::fmt::Display;

use serde::Serialize;
use serde_json::Value;

/// A command ends by printing `text`, and its exit code says whether it `succeeded`.
pub struct Output {
    pub text: String,
    pub succeeded: bool,
}

impl Output {
    pub fn success(text: String) -> Self {
        Self {
            text,
            succeeded: true,
        }
    }
}

/// Formats a report that has wording of its own.
pub fn report(report: &(impl Serialize + Display), json: bool) -> anyhow::Result<String> {
    if json {
        return Ok(serde_json::to_string_pretty(report)?);
    }
    Ok(report.to_string())
}

/// Formats a report that is only figures, with a line for each of its fields.
pub fn figures(report: &impl Serialize, json: bool) -> anyhow::Result<String> {
    let report = serde_json::to_value(report)?;
    if json {
        return Ok(format!("{report:#}"));
    }

    let mut lines = Vec::new();
    if let Value::Object(fields) = &report {
        for (name, value) in fields {
            let Value::Object(parts) = value else {
                lines.push(figure_line(name, value));
                continue;
            };
            lines.push(name.clone());
            for (part, value) in parts {
                lines.push(figure_line(&format!("  {part}"), value));
            }
        }
    }
    Ok(lines.join("\n"))
}

fn figure_line(name: &str, value: &Value) -> String {
    match value.as_f64() {
        Some(number) if value.is_f64() => format!("{name:<24} {number:.3}"),
        _ => format!("{name:<24} {value}"),
    }
}
