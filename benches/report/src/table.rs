//! Markdown tables, and the targets that their rows missed.

use crate::unreached::UNREACHED;

#[derive(Default)]
pub struct Report {
    pub missed: Vec<String>,
    title: String,
}

/// The most that a figure may be.
#[derive(Clone, Copy)]
pub enum Target {
    /// A miss fails the run, unless the row is in [`UNREACHED`].
    Enforced(f64),
    /// A miss is only printed, because the figure depends on the machine and its load.
    Shown(f64),
    None,
}

impl Report {
    pub fn table(&mut self, title: &str, columns: &[&str]) {
        println!(
            "\n### {title}\n\n| {} |\n|{}",
            columns.join(" | "),
            " --- |".repeat(columns.len())
        );
        title.clone_into(&mut self.title);
    }

    /// A row of two figures, their ratio and its target.
    pub fn ratio(&mut self, label: &str, [figure, base]: [f64; 2], target: Target) {
        let ratio = figure / base;
        let verdict = self.judge(label, ratio, target, "×");
        let [figure, base] = [figure, base].map(show);
        println!("| {label} | {figure} | {base} | {}× | {verdict} |", round(ratio));
    }

    /// A row of figures that have no target.
    pub fn row(label: &str, cells: &[impl ToString]) {
        let cells: Vec<_> = cells.iter().map(ToString::to_string).collect();
        println!("| {label} | {} |", cells.join(" | "));
    }

    /// A row of a size and its target.
    pub fn bytes(&mut self, label: &str, bytes: usize, target: Target) {
        self.figure(label, float(bytes), target);
    }

    /// A row of any figure and its target.
    pub fn figure(&mut self, label: &str, figure: f64, target: Target) {
        let verdict = self.judge(label, figure, target, "");
        println!("| {label} | {} | {verdict} |", show(figure));
    }

    fn judge(&mut self, label: &str, figure: f64, target: Target, unit: &str) -> String {
        let (Target::Enforced(limit) | Target::Shown(limit)) = target else {
            return String::new();
        };
        // Written so that a figure that is not a number misses.
        if (0.0..=limit).contains(&figure) {
            return format!("≤ {limit}{unit}");
        }
        let row = format!("{}: {label}", self.title);
        if matches!(target, Target::Enforced(_))
            && !UNREACHED.iter().any(|open| row.starts_with(open))
        {
            self.missed.push(row);
        }
        format!("≤ {limit}{unit}, **missed**")
    }
}

fn show(figure: f64) -> String {
    if figure.fract() == 0.0 { figure.to_string() } else { round(figure) }
}

/// Three significant digits, or all of the whole ones.
pub fn round(figure: f64) -> String {
    let decimals = [100.0, 10.0, 0.1, 0.01].iter().filter(|&&step| figure < step).count();
    format!("{figure:.decimals$}")
}

#[allow(clippy::cast_precision_loss, reason = "the figures are far below 2⁵²")]
pub fn float(count: usize) -> f64 {
    count as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_figure_past_what_is_enforced_fails_the_run() {
        let mut report = Report::default();
        report.table("T", &[]);
        report.ratio("at", [5.0, 4.0], Target::Enforced(1.25));
        report.ratio("past", [5.1, 4.0], Target::Enforced(1.25));
        report.ratio("timed", [9.0, 4.0], Target::Shown(1.25));
        report.ratio("not measured", [0.0, 0.0], Target::Enforced(1.25));
        report.bytes("large", 5, Target::Enforced(4.0));
        assert_eq!(report.missed, ["T: past", "T: not measured", "T: large"]);
    }
}
