//! Shows the run: in place in a terminal, and as plain lines anywhere else.

use std::io::{self, Write};

use bt_core::NodeState;
use bt_core::observe::Monitor;
use bt_core::outline::{Outline, Style};
use terminal_size::{Height, terminal_size_of};

use crate::robot::Robot;

const HOME: &str = "\x1b[H";
const ERASE_LINE: &str = "\x1b[2K";
const ERASE_BELOW: &str = "\x1b[J";
const WRAP_OFF: &str = "\x1b[?7l";
const WRAP_ON: &str = "\x1b[?7h";
const JOURNAL_ROWS: usize = 3;

pub struct View {
    outline: Outline,
    /// How much of the journal has been printed as plain lines.
    printed: usize,
}

impl View {
    pub fn new(outline: Outline) -> Self {
        Self { outline, printed: 0 }
    }

    pub fn show<const N: usize>(&mut self, robot: &Robot, monitor: &Monitor<N>) -> io::Result<()> {
        let mut out = io::stdout().lock();
        if let Some((_, Height(rows))) = terminal_size_of(&out) {
            // One write, which restores wrapping, so that Ctrl-C leaves the terminal as it was.
            out.write_all(self.frame(robot, monitor, rows.into()).as_bytes())?;
            out.flush()?;
        } else {
            for line in &robot.journal[self.printed..] {
                writeln!(out, "{line}")?;
            }
            self.printed = robot.journal.len();
        }
        Ok(())
    }

    /// A terminal shows the last state already.
    pub fn finish<const N: usize>(robot: &Robot, monitor: &Monitor<N>) -> io::Result<()> {
        let mut out = io::stdout().lock();
        if terminal_size_of(&out).is_none() {
            write!(out, "\n{}\n\n{monitor}", panel(robot).join("\n"))?;
        }
        Ok(())
    }

    /// The map beside the tree, above the latest news. A short terminal follows the running nodes.
    fn frame<const N: usize>(&self, robot: &Robot, monitor: &Monitor<N>, rows: usize) -> String {
        // The cursor rests on the last row.
        let tree_rows = rows.saturating_sub(JOURNAL_ROWS + 1).min(self.outline.node_count());
        let last_running = self
            .outline
            .nodes()
            .filter(|node| monitor.state(node.id()) == NodeState::Running)
            .last();
        let end = last_running.map_or(usize::MAX, |node| node.id().index() + JOURNAL_ROWS);
        let hidden = end.min(self.outline.node_count()).saturating_sub(tree_rows);

        let tree = monitor.picture(Style::Ansi).to_string();
        let panel = panel(robot);
        let width = panel[0].len();
        let beside = panel.iter().map(String::as_str).chain(std::iter::repeat(""));
        let body = (beside.zip(tree.lines().skip(hidden).take(tree_rows)))
            .map(|(left, right)| format!("{left:width$}  {right}"));
        let news = &robot.journal[robot.journal.len().saturating_sub(JOURNAL_ROWS)..];

        let lines = body.chain(news.iter().cloned()).collect::<Vec<_>>();
        let lines = lines.join(&format!("\n{ERASE_LINE}"));
        format!("{HOME}{WRAP_OFF}{ERASE_LINE}{lines}\n{ERASE_BELOW}{WRAP_ON}")
    }
}

fn panel(robot: &Robot) -> Vec<String> {
    robot.map().into_iter().chain(robot.gauges()).collect()
}
