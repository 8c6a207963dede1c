//! The command line.

use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use clap::{Parser, Subcommand, ValueEnum};
use gen_compiler::stages::Pass;

use crate::cfg;

/// Shows the state machines that `#[generator]` builds.
#[derive(Parser)]
#[command(version)]
pub struct Args {
    #[command(subcommand)]
    pub command: Command,
    /// Write to this file instead of standard output
    #[arg(short, long, global = true, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print the machine as a person would write it: its enum, and a `match` with an arm for each state
    Explain {
        #[command(flatten)]
        input: Input,
    },
    /// Print each state: the code that it runs, where it may stop next, and what it stores
    Table {
        #[command(flatten)]
        input: Input,
        /// Print JSON, for tools
        #[arg(long)]
        json: bool,
        /// The width to fit [default: $COLUMNS, the terminal's, or 120]
        #[arg(long, value_name = "COLUMNS")]
        width: Option<u16>,
    },
    /// Print the Rust that the macro generates
    Expand {
        #[command(flatten)]
        input: Input,
        /// Print all of one file, with its generators expanded in place
        #[arg(long)]
        whole_file: bool,
        /// Print the body as this pass of the compiler leaves it
        #[arg(long, value_name = "PASS", conflicts_with = "whole_file", value_parser = PossibleValuesParser::new(Pass::ALL.map(Pass::name)))]
        stage: Option<String>,
    },
    /// Print the state diagram
    Graph {
        #[command(flatten)]
        input: Input,
        /// The diagram's language
        #[arg(long, value_enum, default_value_t = Format::Mermaid)]
        format: Format,
    },
    /// Print one HTML page with each generator's source, explanation, table, diagram and expansion
    Report {
        #[command(flatten)]
        input: Input,
    },
}

/// Which generators to show, and how to compile them.
#[derive(clap::Args)]
pub struct Input {
    /// A Rust file, a folder, or a crate's Cargo.toml
    pub path: PathBuf,
    /// Only the generators of this name, such as `walk` or `Tree::walk`
    pub name: Option<String>,
    /// The Rust edition [default: that of the nearest Cargo.toml, or 2024]
    #[arg(long, value_enum)]
    pub edition: Option<Edition>,
    /// Set an option for `#[cfg]` inside generators, such as `unix` or `feature="std"`
    #[arg(long, value_name = "OPTION", value_parser = cfg::parse_option)]
    pub cfg: Vec<String>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Edition {
    #[value(name = "2021")]
    E2021,
    #[value(name = "2024")]
    E2024,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Mermaid,
    Dot,
    Svg,
}
