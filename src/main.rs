//! The `statewise` command.

fn main() {}
