//! Runs rustfmt, with the settings of one place.

use std::collections::HashMap;
use std::io::Write;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{env, thread};

use anyhow::{Context, Result, ensure};
use cargo_metadata::Edition;
use clap::builder::{PathBufValueParser, TypedValueParser};

const CANNOT_RUN: &str = "cannot run rustfmt; install it with `rustup component add rustfmt`";

#[derive(Clone, Default, clap::Args)]
pub struct Overrides {
    /// Settings that go before those of rustfmt.toml
    #[arg(long, value_name = "KEY=VALUE,…")]
    config: Vec<String>,
    /// The rustfmt.toml to use, or its directory
    #[arg(long, value_name = "PATH", value_parser = PathBufValueParser::new().try_map(path::absolute))]
    config_path: Option<PathBuf>,
    /// The edition, in place of the package's
    #[arg(long)]
    pub edition: Option<String>,
    /// Accepted, since scripts pass it to `cargo fmt`. Nothing here has colour
    #[arg(long = "color", value_name = "WHEN")]
    _color: Option<String>,
}

#[derive(Clone)]
pub struct Rustfmt {
    /// rustfmt looks for its settings from here upwards.
    directory: PathBuf,
    edition: Edition,
    overrides: Overrides,
}

impl Rustfmt {
    pub fn new(directory: PathBuf, edition: Edition, overrides: Overrides) -> Self {
        Self { directory, edition, overrides }
    }

    pub fn settings(&self) -> Result<HashMap<String, String>> {
        // It takes the settings for a file, which need not exist.
        let file = self.directory.join("lib.rs");
        let print = |setting| {
            let mut command = self.command(setting);
            command.args(["--print-config", "current"]).arg(&file).output().context(CANNOT_RUN)
        };
        let mut output = print(None)?;
        if !output.status.success() {
            // The widths of "Off" are too large to print: rust-lang/rustfmt#6364. Both mean that
            // only `max_width` limits a call.
            output = print(Some("use_small_heuristics=Max"))?;
        }
        ensure!(output.status.success(), "rustfmt gives no settings: {}", complaint(&output));
        let settings = String::from_utf8(output.stdout)?;
        let pairs = settings.lines().filter_map(|line| line.split_once(" = "));
        Ok(pairs.map(|(name, value)| (name.into(), value.trim_matches('"').into())).collect())
    }

    /// The files that `cargo fmt` reaches from `root`. Only rustfmt knows all its rules for
    /// `#[path]`, `cfg_if!` and what to skip, so this asks it.
    pub fn files_of_crate(&self, root: &Path) -> Result<Vec<PathBuf>> {
        let mut command = self.command(None);
        command.args(["--check", "--files-with-diff", "--verbose"]).arg(root);
        let output = command.output().context(CANNOT_RUN)?;
        let log = String::from_utf8_lossy(&output.stdout);
        let files: Vec<_> =
            log.lines().filter_map(|line| line.strip_prefix("Formatting ")).collect();
        // It also fails over a file that it would change, but lists none if one does not parse.
        let is_listed =
            output.status.success() || output.status.code() == Some(1) && !files.is_empty();
        ensure!(is_listed, "rustfmt cannot read the crate:\n{}", complaint(&output));
        let real =
            |file| Path::new(file).canonicalize().with_context(|| format!("cannot find {file}"));
        files.into_iter().map(real).collect()
    }

    /// All of a file, or an error.
    pub fn file(&self, text: &str, setting: Option<&str>) -> Result<String> {
        let output = self.run(text, setting)?;
        let complaint = complaint(&output);
        // It also fails over a line that it had to leave as it was, and then still gives them all.
        let is_whole = output.status.success()
            || output.status.code() == Some(1) && complaint.contains("error[internal]");
        let is_lost = output.stdout.is_empty() && !text.trim().is_empty();
        ensure!(is_whole && !is_lost, "rustfmt failed ({}):\n{complaint}", output.status);
        Ok(String::from_utf8(output.stdout)?)
    }

    /// Its output, with `\n` for line ends, and its complaint.
    pub fn what_it_can(&self, text: &str) -> Result<(String, String)> {
        let output = self.run(text, Some("newline_style=Unix"))?;
        let complaint = complaint(&output);
        Ok((String::from_utf8(output.stdout)?, complaint))
    }

    fn run(&self, input: &str, setting: Option<&str>) -> Result<Output> {
        let mut command = self.command(setting);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().context(CANNOT_RUN)?;
        let mut stdin = child.stdin.take().context(CANNOT_RUN)?;
        Ok(thread::scope(|scope| {
            // If it stops reading, its output says why.
            scope.spawn(move || stdin.write_all(input.as_bytes()).ok());
            child.wait_with_output()
        })?)
    }

    /// `setting` goes before all others.
    fn command(&self, setting: Option<&str>) -> Command {
        let Overrides { config, config_path, edition, .. } = &self.overrides;
        let mut command = Command::new(env::var_os("RUSTFMT").unwrap_or_else(|| "rustfmt".into()));
        command.current_dir(&self.directory).arg("--color=never");
        command.args(["--edition", edition.as_deref().unwrap_or(self.edition.as_str())]);
        if let Some(path) = config_path {
            command.arg("--config-path").arg(path);
        }
        for setting in config.iter().map(String::as_str).chain(setting) {
            command.args(["--config", setting]);
        }
        command
    }
}

fn complaint(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).trim().to_owned()
}
