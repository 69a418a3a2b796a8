//! The `hanahat` command.

fn main() -> std::process::ExitCode {
    hanahat::cli::main()
}
