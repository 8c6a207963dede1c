//! Reads, filters, transforms and prints lines.

fn main() {}
